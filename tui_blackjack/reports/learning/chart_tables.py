"""The strategy chart, the table of starting hands, and the point counts."""

from collections import defaultdict
from collections.abc import Callable, Collection
from itertools import chain, zip_longest

from rich.console import Group
from rich.style import Style
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.coach.teaching.rules_of_thumb import PARTS, rules_of_thumb
from tui_blackjack.engine import UP_CARDS, percent, value_name
from tui_blackjack.engine.amounts import ev
from tui_blackjack.reports.common.columns import aligned_columns
from tui_blackjack.solver.solution import SwitchPoints
from tui_blackjack.strategy.advisor import POINT_LISTS, Advisor
from tui_blackjack.strategy.chart import chart_for, hand_name, starting_hand_values
from tui_blackjack.strategy.chart_rows import DOUBLED_ROWS, EVERY_ROW, SECTIONS, Cell, ChartRow

_CELL_WIDTH = 3
_LABEL_WIDTH = 6
_WIDE_CELL_WIDTH = 5
_GAP = 4  # between the halves, where there is room
_DEFAULT_WIDTH = 80
_ROWS_PER_HEADING = 19
FREE_HANDS = "A free hand is one that the house put up the bet for, so it has nothing to lose."
_LEGEND = [
    [("H", "hit"), ("S", "stand"), ("P", "split")],
    [("Dh", "double, or hit if not allowed")],
    [("Ds", "double, or stand if not allowed")],
]
_LEGEND_WITH_SURRENDER = [
    _LEGEND[0],
    [("D", "double"), ("R", "surrender")],
    [("", "   a small letter: if not allowed")],
]


def chart_grid(
    advisor: Advisor,
    current: Cell | None = None,
    wrong: Collection[Cell] | None = None,
    room: int = _DEFAULT_WIDTH,
    free: bool = False,
) -> Text:
    """Draw the strategy chart with its legend, to fit a width of `room`.

    The `current` cell is bracketed. If `wrong` is given, those cells stand out with a "!".
    """
    chart = chart_for(advisor)
    width = (
        _WIDE_CELL_WIDTH
        if room >= 2 * (_LABEL_WIDTH + _WIDE_CELL_WIDTH * len(UP_CARDS) + _GAP)
        else _CELL_WIDTH
    )

    def cell(row: ChartRow, up: int) -> Text:
        code = chart.marked(row, up)
        short = code[: width - 2]
        words = f" {code}"
        style = f"move.{code[0]}" if code else ""
        if (row, up) == current:
            words, style = f">{short}<", "here"
        elif wrong is not None:
            if (row, up) in wrong:
                words = f" {short}!"
            else:
                style = "faint"
        return Text(words.ljust(width), style)

    legend = [
        Text("  ").join(
            Text.assemble((f" {c:<2}", f"move.{c[0]}") if c else "", f" {says}") for c, says in line
        )
        for line in _legend(advisor)
    ]
    return chart_layout(cell, legend, free, room)


def _legend(advisor: Advisor) -> list[list[tuple[str, str]]]:
    marks = chart_for(advisor).marks.values()
    surrender = [("R", "surrender")] if advisor.rules.surrender != "never" else []
    if not any(map(any, marks)):
        return _LEGEND_WITH_SURRENDER if surrender else _LEGEND
    if any(each.stands for each in marks):
        extra = "s3: stand 3+"
    elif any(each.trio for each in marks):
        extra = "* ' \" hit for 6-7-8"
    else:
        extra = ""
    return [_LEGEND[0], [("D", "double"), *surrender], [("", f"4: hit 4+ cards  {extra}")]]


def chart_notes(advisor: Advisor) -> list[str]:
    """Say when to rescue and what the chart's marks mean, at a table that has them."""
    chart = chart_for(advisor)
    notes = []
    for free in (False, True):
        part = PARTS["rescue"]._replace(rows=[row for row in DOUBLED_ROWS if row.free == free])
        if lines := [line.replace(": rescue", "") for line in rules_of_thumb(chart, part)]:
            notes.append(f"After a double, rescue {'; '.join(lines)}.")
    if any(marks.cards and not marks.stands for marks in chart.marks.values()):
        notes.append(
            "A number means hit with that many cards: S4 is stand, but hit with four or more."
        )
    if any(marks.stands for marks in chart.marks.values()):
        notes.append(
            "An s means stand with that many cards: Hs3 is hit, but stand with three or more."
        )
    if advisor.rules.boosts:
        notes.append("With boosts, a switched or split hand may play otherwise. A hint is exact.")
    if any(marks.trio for marks in chart.marks.values()):
        notes.append(
            "With two cards that could make 6-7-8 or 7-7-7, hit: at * always, at ' if they are of "
            'one suit, and at " if they are spades.'
        )
    return notes


def chart_layout(
    cell: Callable[[ChartRow, int], Text],
    under_hard_totals: list[Text],
    free: bool = False,
    room: int = _DEFAULT_WIDTH,
) -> Text:
    """Lay out a grid in the chart's shape, calling `cell` to draw each cell.

    It takes twenty lines, unless its halves are too wide to stand side by side.
    """
    hard, *others = SECTIONS
    left, right = _draw_sections([hard], cell, free), _draw_sections(others, cell, free)
    if len(left[0]) + len(right[0]) + 2 > room:  # the hard totals' labels can spare some
        left = _draw_sections([hard], cell, free, label=len(hard))
    right_starts = min(len(left[0]) + _GAP, room - len(right[0]))
    if right_starts <= len(left[0]):
        return Text("\n", no_wrap=True).join([*left, *right, *under_hard_totals])
    return Text("\n", no_wrap=True).join(
        Text.assemble(first, " " * (right_starts - len(first)), second)
        for first, second in zip_longest(left + under_hard_totals, right, fillvalue=Text())
    )


def _draw_sections(
    sections: list[str],
    cell: Callable[[ChartRow, int], Text],
    free: bool,
    label: int = _LABEL_WIDTH,
) -> list[Text]:
    """Draw some sections of the chart, with each column as wide as its widest cell.

    Each cell's style carries its row and up card, so that a click can identify it.
    """
    rows = {name: [row._replace(free=free) for row in SECTIONS[name]] for name in sections}
    every_row = list(chain(*rows.values()))
    cells = {(row, up): cell(row, up) for row in every_row for up in UP_CARDS}
    widths = {up: max(_CELL_WIDTH, *(len(cells[row, up]) for row in every_row)) for up in UP_CARDS}
    for (row, up), text in cells.items():
        text.pad_right(widths[up] - len(text))
        text.stylize(Style.from_meta({"row": EVERY_ROW.index(row), "up": up}))
    ups = "".join(f"{value_name(up):>2}".ljust(widths[up]) for up in UP_CARDS)
    lines = []
    for name in sections:
        lines.append(Text(f"{name.title():<{label}}{ups}", "heading"))
        for row in rows[name]:
            row_cells = (cells[row, up] for up in UP_CARDS)
            lines.append(Text.assemble(f"{row.label:>{label - 1}} ", *row_cells))
    return lines


def departures(advisor: Advisor) -> Group:
    """List the two-card hands whose best play differs from the chart's."""
    groups = defaultdict(list)
    for each in chart_for(advisor).departures:
        groups[hand_name(each.hand), each.move, each.chart_move].append(value_name(each.up))
    lines = [
        Text(f"{hand:>5} against {', '.join(ups)}: {move}, not {chart_move}")
        for (hand, move, chart_move), ups in groups.items()
    ]
    title = "Where the exact two cards change the play" + ("" if lines else ": nowhere")
    note = Text("Hands of three or more cards can differ too; a hint is exact for them.", "faint")
    return Group(Text(title, "heading"), *lines, note)


def values_table(advisor: Advisor, marked: Collection[str] = ()) -> Text:
    """Draw the value of each starting hand against each up card.

    The heading is repeated down the table, which is longer than a screen.
    """
    ups = Text(f"{'Hand':<14}" + "".join(f"{value_name(up):>6}" for up in UP_CARDS), "heading")
    lines = []
    for row, (name, values) in enumerate(starting_hand_values(advisor).items()):
        label = (f"{name + ' ◀':<14}", "accent") if name in marked else f"{name:<14}"
        cells = (
            (f"{ev(value, 2):>6}", "good" if value > 0 else "bad") for value in values.values()
        )
        if row % _ROWS_PER_HEADING == 0:
            lines.append(ups)
        lines.append(Text.assemble(label, *cells))
    return Text("\n", no_wrap=True).join(lines)


def points_list(advisor: Advisor, column_width: int = 7) -> Text:
    """Draw the list of switch points that the player is learning."""
    columns = advisor.point_list.points
    headings = ["Points"] if len(columns) == 1 else list(columns)
    heading = "".join(f"{each:>{column_width}}" for each in headings)
    lines = [Text(f"{'Hand':<10}{heading}", "heading")]
    for kind in kinds_in_order(advisor.point_list):
        figures = "".join(f"{points[kind]:>{column_width}}" for points in columns.values())
        lines.append(Text(f"{kind:<10}{figures}"))
    return Text("\n", no_wrap=True).join(lines)


def how_to_add_points(advisor: Advisor) -> str:
    how = "Add the points of your two hands as dealt, then as switched. Switch only for more."
    return f"{how} {points_notes(advisor)}"


def points_notes(advisor: Advisor) -> str:
    """Explain how to look a hand up in the list of switch points."""
    column = " Use the column for the dealer's card." if len(advisor.point_list.points) > 1 else ""
    return f"A pair goes by its total, but for A,A and 8,8.{column}"


def kinds_in_order(point_list: SwitchPoints) -> list[str]:
    """Return the kinds of hand in a list of switch points, the highest scoring first."""
    columns = list(point_list.points.values())
    return sorted(columns[0], key=lambda kind: -sum(points[kind] for points in columns))


def points_table(advisor: Advisor) -> Grid:
    """Draw the switch points, beside how to use them and what each list costs."""
    solution = advisor.solution
    lists = {name.title(): solution.point_lists[key] for name, key in POINT_LISTS.items()}
    costs = {f"{name} list, {each.numbers} numbers": each.cost for name, each in lists.items()}
    costs["Never switching"] = solution.never_switch_cost
    notes = Text.assemble(
        (f"The {advisor.points} list\n", "heading"),
        f"{how_to_add_points(advisor)}\n\n",
        ("What each costs, of your bets", "heading"),
        *(f"\n{name:<26}{percent(cost, 3):>7}" for name, cost in costs.items()),
    )
    return aligned_columns(
        [(points_list(advisor), notes)], Column(no_wrap=True), Column(width=36), gap=4
    )
