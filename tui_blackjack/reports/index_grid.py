"""The chart with its indices in it. It can be read without colour."""

from rich.text import Text

from tui_blackjack.counting.index_chart import CellPlay, IndexChart, Rung
from tui_blackjack.engine.cards import UP_CARDS, value_name
from tui_blackjack.engine.figures import signed
from tui_blackjack.engine.moves import Move
from tui_blackjack.reports.chart_tables import grid_of
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import Chart, chart_for
from tui_blackjack.strategy.chart_rows import ROWS, Cell, Row

_LOWEST_TO_STAND = 12
_LABEL, _SURRENDER_CELL = 10, 6


def index_grid(index_chart: IndexChart) -> Text:
    """Surrender has a grid of its own, since a hand may have an index for that and one to play."""
    plays = {play.cell: play for play in index_chart.plays()}
    chart = chart_for(advisor_for(index_chart.rules))
    count_name = index_chart.analysis.system.count_name
    indexed = {cell: step for cell, play in plays.items() if (step := _playing_index(play))}

    def cell(row: Row, up: int) -> Text:
        if not (step := indexed.get((row, up))):
            return Text(f" {chart.code(row, up, [Move.SURRENDER])[:1].lower():<2}", "faint")
        move, count = step
        assert count is not None
        said = f"{count:>2}" if count > 9 else f"{signed(count):>2}"  # or two would touch
        if move is not _usual_move(row):
            said = f"{said}*" if len(said) < 3 else " *"
        return Text(said.ljust(3), _style(move))

    stand, double, split = ((f" {m} ", _style(m)) for m in (Move.STAND, Move.DOUBLE, Move.SPLIT))
    is_starred = any(step.move is not _usual_move(row) for (row, _), step in indexed.items())
    legend = [
        Text(f"From that {count_name} up:"),
        Text.assemble(stand, f" on hard {_LOWEST_TO_STAND} or more,"),
        Text.assemble(split, " a pair, ", double, " the rest."),
        *[Text("* is another move: see the list.")] * is_starred,
    ]
    return Text("\n").join([grid_of(cell, legend), *_surrenders(chart, plays, count_name)])


def _style(move: Move) -> str:
    return f"move.{move.letter.upper()}"


def _usual_move(row: Row) -> Move:
    if row.section == "pair":
        return Move.SPLIT
    return Move.STAND if row.section == "hard" and row.number >= _LOWEST_TO_STAND else Move.DOUBLE


def _playing_index(play: CellPlay) -> Rung | None:
    surrenders = any(step.move is Move.SURRENDER for step in play.steps)
    steps = play.otherwise if surrenders else play.steps + play.otherwise
    return next((step for step in steps if step.from_count is not None), None)


def _surrenders(chart: Chart, plays: dict[Cell, CellPlay], count_name: str) -> list[Text]:
    """No lines, if no hand is ever given up."""
    rows = {row: [_surrender(chart, plays, (row, up)) for up in UP_CARDS] for row in ROWS}
    if not (rows := {row: cells for row, cells in rows.items() if any(cells)}):
        return []
    ups = "".join(f"{value_name(up):>{_SURRENDER_CELL - 1}} " for up in UP_CARDS)
    lines = [Text(), Text(f"{'Surrender':<{_LABEL}}{ups}", "heading")]
    for row, cells in rows.items():
        lines.append(line := Text(f"{row!s:>{_LABEL - 1}} "))
        for said in cells:
            shown = (f" {said:>2} ", _style(Move.SURRENDER)) if said else (". ", "faint")
            line.append(" " * (_SURRENDER_CELL - len(shown[0]))).append(*shown)
    below = ", < is below it" * any("<" in said for cells in rows.values() for said in cells)
    return [*lines, Text(f"Surrender from that {count_name} up{below}, and r is at any count.")]


def _surrender(chart: Chart, plays: dict[Cell, CellPlay], cell: Cell) -> str:
    """When to: empty for never."""
    if cell not in plays:
        return "r" * chart.code(*cell).startswith("R")
    above = None
    for move, count in plays[cell].steps:
        if move is Move.SURRENDER and count is not None:
            return signed(count)
        if move is Move.SURRENDER:
            return "r" if above is None else f"<{signed(above)}"
        above = count
    return ""
