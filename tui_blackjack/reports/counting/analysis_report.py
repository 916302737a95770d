"""What counting is worth at a table, and the chart with its indices in it."""

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.index_chart import CellPlay, IndexChart, IndexedMove
from tui_blackjack.counting.ramp_stats import betting_correlation
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import UP_CARDS, VALUES, Move, Rules, percent, signed, value_name
from tui_blackjack.reports.common.columns import SideBySide
from tui_blackjack.reports.counting.count_text import index_notes, insurance_text
from tui_blackjack.reports.learning.chart_tables import chart_layout
from tui_blackjack.reports.records.results import grid
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import Chart, chart_for
from tui_blackjack.strategy.chart_rows import ROWS, Cell, ChartRow

_LONGEST_BAR = 20
_NO_SHOE_NOTE = "This table shuffles every round: these are for the same game from a shoe."
_LOWEST_TO_STAND = 12
_LABEL_WIDTH = 10
_SURRENDER_WIDTH = 6


def how_to_count(rules: Rules, system: CountingSystem) -> str:
    """Explain in a few sentences how to keep this system's count."""
    system = system.at(rules)
    start = signed(system.first_count(rules))
    adding = f"Add up each card's tag, from {start} at the shuffle: that is the running count."
    if not system.is_balanced:
        red = f" A red 7 has {signed(system.red_seven)} more." if system.red_seven else ""
        return f"{adding}{red} Bet and play by it alone."
    rounding = "to the nearest" if system.rounding == "nearest" else system.rounding
    return f"{adding} Divide it by the decks unseen and round {rounding}: that is the true count."


def analysis_report(rules: Rules, analysis: CountAnalysis) -> Group:
    """Build the full report on a system at a table: tags, indices and the edge by count."""
    system = analysis.system
    index_chart = IndexChart(rules, analysis)
    title = Text(f"{system.title}, with {analysis.penetration}% of the shoe dealt", "accent")
    if not rules.penetration:
        title.append(f"\n{_NO_SHOE_NOTE}", "bad")
    figures = (
        "An effect is what one such card's leaving adds to your edge, in percent.\n"
        f"Betting correlation {betting_correlation(rules, analysis):.3f}. "
        f"{insurance_text(analysis)}.\n"
        f"{_key_count_text(analysis)}{index_notes(rules, system)}"
    )
    return Group(
        title,
        Text(how_to_count(rules, system)),
        tags_table(analysis),
        Text(f"{figures.strip()}\n"),
        index_grid(index_chart),
        Text(),
        SideBySide(index_table(index_chart), _edge_by_count_table(analysis), (68, 48)),
    )


def _key_count_text(analysis: CountAnalysis) -> str:
    if analysis.system.is_balanced or analysis.key_count is None:
        return ""
    key = signed(analysis.key_count)
    return f"The key count, from which you are ahead, is {key}. "


def tags_table(analysis: CountAnalysis) -> Grid:
    """Build the table of each card's tag and effect of removal."""
    table = grid("Card", *map(value_name, VALUES))
    table.padding = (0, 0, 0, 1)
    table.add_row("Tag", *map(signed, analysis.system.tags))
    table.add_row("Effect", *(f"{100 * effect:+z.3f}" for effect in analysis.effects))
    return table


def index_table(index_chart: IndexChart) -> RenderableType:
    """Build the list of index plays, the most valuable first."""
    table = grid("Your index plays", "Play", "Gain")
    table.columns[1].justify = "left"
    for play in sorted(index_chart.plays(), key=lambda play: -play.gain):
        table.add_row(cell_name(play.cell), "\n".join(play_lines(play)), f"{100 * play.gain:.3f}")
    note = f"Gain is in units for 100 rounds, with the ramp {index_chart.analysis.system.ramp}."
    return Group(table, Text(note, "faint"))


def cell_name(cell: Cell) -> str:
    """Name a chart cell by its hand and the dealer's up card."""
    return f"{cell[0]} against {value_name(cell[1])}"


def play_lines(play: CellPlay) -> list[str]:
    """Describe an index play, such as "surrender", then "if you cannot: stand from 0, else hit"."""

    def describe(steps: list[IndexedMove]) -> str:
        return ", else ".join(m if n is None else f"{m} from {signed(n)}" for m, n in steps)

    otherwise = [f"if you cannot: {describe(play.otherwise)}"] if play.otherwise else []
    return [describe(play.steps), *otherwise]


def _edge_by_count_table(analysis: CountAnalysis) -> Grid:
    table = grid(analysis.system.bets_by.capitalize(), "Your edge", "Rounds")
    most = max(at.frequency for at in analysis.by_count)
    table.add_column()
    ends = {analysis.by_count[0]: " or less", analysis.by_count[-1]: " or more"}
    for at in analysis.by_count:
        table.add_row(
            f"{signed(at.true_count):>3}{ends.get(at, '')}",
            Text(f"{at.edge:+z.2%}", "good" if at.edge > 0 else "bad"),
            percent(at.frequency, 1),
            Text("━" * round(_LONGEST_BAR * at.frequency / most), "accent"),
        )
    return table


def index_grid(index_chart: IndexChart) -> Text:
    """Draw the strategy chart with the indices in its cells.

    Surrender has a grid of its own, since a hand may have one index to surrender and another to
    play.
    """
    plays = {play.cell: play for play in index_chart.plays()}
    chart = chart_for(advisor_for(index_chart.rules))
    count_name = index_chart.analysis.system.count_name
    indexed = {cell: step for cell, play in plays.items() if (step := _playing_index(play))}

    def cell(row: ChartRow, up: int) -> Text:
        if not (step := indexed.get((row, up))):
            return Text(f" {chart.code(row, up, [Move.SURRENDER])[:1].lower():<2}", "faint")
        move, count = step
        assert count is not None
        text = f"{count:>2}" if count > 9 else f"{signed(count):>2}"  # or two would touch
        if move is not _usual_move(row):
            text = f"{text}*" if len(text) < 3 else " *"
        return Text(text.ljust(3), _style(move))

    stand, double, split = ((f" {m} ", _style(m)) for m in (Move.STAND, Move.DOUBLE, Move.SPLIT))
    is_starred = any(step.move is not _usual_move(row) for (row, _), step in indexed.items())
    legend = [
        Text(f"From that {count_name} up:"),
        Text.assemble(stand, f" on hard {_LOWEST_TO_STAND} or more,"),
        Text.assemble(split, " a pair, ", double, " the rest."),
    ]
    if is_starred:
        legend.append(Text("* is another move: see the list."))
    return Text("\n").join([chart_layout(cell, legend), *_surrender_grid(chart, plays, count_name)])


def _style(move: Move) -> str:
    return f"move.{move.letter.upper()}"


def _usual_move(row: ChartRow) -> Move:
    if row.section == "pair":
        return Move.SPLIT
    return Move.STAND if row.section == "hard" and row.number >= _LOWEST_TO_STAND else Move.DOUBLE


def _playing_index(play: CellPlay) -> IndexedMove | None:
    surrenders = any(step.move is Move.SURRENDER for step in play.steps)
    steps = play.otherwise if surrenders else play.steps + play.otherwise
    return next((step for step in steps if step.from_count is not None), None)


def _surrender_grid(chart: Chart, plays: dict[Cell, CellPlay], count_name: str) -> list[Text]:
    """Return the lines of the surrender grid, or none if no hand is ever surrendered."""
    rows = {row: [_surrender_cell(chart, plays, (row, up)) for up in UP_CARDS] for row in ROWS}
    rows = {row: cells for row, cells in rows.items() if any(cells)}
    if not rows:
        return []
    ups = "".join(f"{value_name(up):>{_SURRENDER_WIDTH - 1}} " for up in UP_CARDS)
    lines = [Text(), Text(f"{'Surrender':<{_LABEL_WIDTH}}{ups}", "heading")]
    for row, cells in rows.items():
        line = Text(f"{row!s:>{_LABEL_WIDTH - 1}} ")
        lines.append(line)
        for cell in cells:
            shown = (f" {cell:>2} ", _style(Move.SURRENDER)) if cell else (". ", "faint")
            line.append(" " * (_SURRENDER_WIDTH - len(shown[0]))).append(*shown)
    has_upper_limit = any("<" in cell for cells in rows.values() for cell in cells)
    below = ", < is below it" if has_upper_limit else ""
    return [*lines, Text(f"Surrender from that {count_name} up{below}, and r is at any count.")]


def _surrender_cell(chart: Chart, plays: dict[Cell, CellPlay], cell: Cell) -> str:
    """Return the counts at which to surrender in a cell: "r" for any, and "" for never."""
    if cell not in plays:
        return "r" if chart.code(*cell).startswith("R") else ""
    above = None
    for move, count in plays[cell].steps:
        if move is Move.SURRENDER and count is not None:
            return signed(count)
        if move is Move.SURRENDER:
            return "r" if above is None else f"<{signed(above)}"
        above = count
    return ""
