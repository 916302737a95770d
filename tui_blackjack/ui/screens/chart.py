"""The strategy chart, the values of the starting hands, and the points for the switch."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from tui_blackjack.coach.reasons import switch_points
from tui_blackjack.engine.cards import value_name
from tui_blackjack.engine.moves import Phase, Position
from tui_blackjack.engine.rules import Table
from tui_blackjack.reports import chart as reports
from tui_blackjack.reports.rounds import position_text
from tui_blackjack.solver.library import solution_for
from tui_blackjack.strategy.advice import switch_options
from tui_blackjack.strategy.chart import ROWS, cell_of, chart_for, hand_name
from tui_blackjack.ui.screens.felt_page import remappable
from tui_blackjack.ui.screens.reading import ReadingPage, Tabs

_PLAYS, _VALUES, _POINTS = "Strategy", "Starting hands", "Switch points"


class ChartPage(ReadingPage):
    BINDINGS = [remappable("chart", "back")]

    def __init__(self, table: Table, position: Position | None = None) -> None:
        super().__init__()
        self._table = table
        self._position = position
        self._cell = cell_of(position) if position and position.phase is Phase.PLAY else None

    def heading(self) -> Text:
        return Text(f"Chart: {self._table.title}", "heading")

    def figures(self) -> Iterable[Text]:
        return [Text(f"You have {position_text(self._position)}")] if self._position else []

    def tabs(self) -> Tabs:
        rules = self._table.rules
        points = {_POINTS: lambda: reports.points_table(rules)} if rules.can_switch else {}
        return {_PLAYS: self._plays, _VALUES: self._values, **points}

    def standing_notice(self) -> Text:
        rules, position = self._table.rules, self._position
        if self.tab_title == _VALUES:
            return Text("The EV of each hand with best play, against the dealer's card.", "faint")
        if position and position.phase is Phase.SWITCH:
            best = solution_for(rules).counts["points"].choice(rules, position)
            sums = (
                f"{move.title()}: {text}." for move, text in switch_points(rules, position).items()
            )
            return Text(f"{' '.join(sums)} The points say {best}.")
        if self.tab_title == _PLAYS:
            return Text("Below the chart: the hands whose exact cards change the play.", "faint")
        return Text()

    def action_pick_cell(self, row: int, up: int) -> None:
        moves = ", then ".join(chart_for(self._table.rules).ranked[ROWS[row], up])
        self.notice = Text(f"{ROWS[row]} against {value_name(up)}, best first: {moves}.")

    def _plays(self) -> RenderableType:
        rules = self._table.rules
        return Group(reports.chart_grid(rules, self._cell), Text(), reports.departures(rules))

    def _values(self) -> RenderableType:
        rules, position = self._table.rules, self._position
        hands = position.hands if position else ()
        if position and position.phase is Phase.SWITCH:
            hands = sum(switch_options(rules, position).values(), ())
        return reports.values_table(rules, {hand_name(hand) for hand in hands})
