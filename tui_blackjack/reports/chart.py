"""The strategy chart, the table of starting hands, and the point counts."""

from collections import defaultdict
from collections.abc import Collection
from itertools import zip_longest

from rich.console import Group
from rich.style import Style
from rich.text import Text

from tui_blackjack.engine.cards import value_name
from tui_blackjack.engine.figures import ev, percent
from tui_blackjack.solver.ev_table import UP_CARDS
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import (
    ROWS,
    SECTIONS,
    Cell,
    Chart,
    chart_for,
    hand_name,
    starting_hand_values,
)

_CELL = 3
_LABEL = 6
_SECTION_WIDTH = _LABEL + _CELL * len(UP_CARDS) + 4
_ROWS_A_HEADING = 19
_LEGEND = [
    [("H", "hit"), ("S", "stand"), ("P", "split")],
    [("Dh", "double, or hit if not allowed")],
    [("Ds", "double, or stand if not allowed")],
]
_LEGEND_WITH_SURRENDER = [
    _LEGEND[0],
    [("D", "double"), ("R", "surrender")],
    [("", "a small letter: if not allowed")],
]


def chart_grid(
    advisor: Advisor, current: Cell | None = None, wrong: Collection[Cell] | None = None
) -> Text:
    """Twenty lines. `current` is bracketed; with `wrong` cells, those stand out with a "!".

    Each cell's style says which it is, for a click on it.
    """
    chart = chart_for(advisor)
    hard, soft, pairs = (_section(chart, name, current, wrong) for name in SECTIONS)
    legend = [
        Text("  ").join(
            Text.assemble((f" {c:<2}", f"move.{c[0]}" if c else ""), f" {says}") for c, says in line
        )
        for line in (_LEGEND if advisor.rules.surrender == "never" else _LEGEND_WITH_SURRENDER)
    ]
    lines = []
    for left, right in zip_longest(hard + legend, soft + pairs, fillvalue=Text()):
        lines.append(Text.assemble(left, " " * (_SECTION_WIDTH - len(left)), right))
    return Text("\n", no_wrap=True).join(lines)


def _section(
    chart: Chart, name: str, current: Cell | None, wrong: Collection[Cell] | None
) -> list[Text]:
    ups = "".join(f"{value_name(up):>2} " for up in UP_CARDS)
    lines = [Text(f"{name.title():<{_LABEL}}{ups}", "heading")]
    for row in SECTIONS[name]:
        line = Text()
        line.append(
            f"{row.label:>{_LABEL - 1}} ", "accent" if current and row == current[0] else ""
        )
        for up in UP_CARDS:
            code = chart.code(row, up)
            text, style = f" {code:<2}", f"move.{code[0]}"
            if (row, up) == current:
                text, style = f">{code:<<2}", "here"
            elif wrong is not None:
                text, style = (f"!{code:<2}", style) if (row, up) in wrong else (text, "faint")
            cell = Text(text, style)
            cell.stylize(Style.from_meta({"row": ROWS.index(row), "up": up}))
            line.append(cell)
        lines.append(line)
    return lines


def departures(advisor: Advisor) -> Group:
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
    """The up cards are repeated down the table, which is longer than a screen."""
    ups = Text(f"{'Hand':<14}" + "".join(f"{value_name(up):>6}" for up in UP_CARDS), "heading")
    lines = []
    for row, (name, values) in enumerate(starting_hand_values(advisor).items()):
        label = (f"{name + ' ◀':<14}", "accent") if name in marked else f"{name:<14}"
        cells = (
            (f"{ev(value, 2):>6}", "good" if value > 0 else "bad") for value in values.values()
        )
        if row % _ROWS_A_HEADING == 0:
            lines.append(ups)
        lines.append(Text.assemble(label, *cells))
    return Text("\n", no_wrap=True).join(lines)


def points_table(advisor: Advisor) -> Text:
    solution = advisor.solution
    simple, by_dealer = solution.counts["simple-points"], solution.counts["points"]
    columns = simple.points | by_dealer.points
    widths = [8, 10, 5, 5]

    def line(label: str, cells: list[object], style: str = "") -> Text:
        figures = "".join(f"{cell:>{width}}" for cell, width in zip(cells, widths, strict=True))
        return Text(f"{label:<11}{figures}", style)

    order = sorted(columns["any"], key=lambda kind: -columns["any"][kind])
    table = [
        Text(f"{'Simple':>19}{'By dealer card':>20}", "heading"),
        line("Hand", list(columns), "heading"),
        *(line(kind, [points[kind] for points in columns.values()]) for kind in order),
    ]
    notes = [
        Text("To decide a switch", "heading"),
        Text("Add the points of the two hands"),
        Text("as dealt, then as switched."),
        Text("Switch only for more points."),
        Text("A pair goes by its total,"),
        Text("but for A,A and 8,8."),
        Text(),
        Text("What it adds to the house edge", "heading"),
        Text(f"{f'By dealer card, {by_dealer.numbers} numbers':<28}{percent(by_dealer.cost, 3)}"),
        Text(f"{f'Simple, {simple.numbers} numbers':<28}{percent(simple.cost, 3)}"),
        Text(f"{'Never switching':<28}{percent(solution.never_switch_cost, 3)}"),
    ]
    rows = zip_longest(table, notes, fillvalue=Text())
    return Text("\n", no_wrap=True).join(Text.assemble(left, "   ", right) for left, right in rows)
