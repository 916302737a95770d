"""The strategy chart, the values of the starting hands, and the points for the switch."""

from textual.widgets import Static

from tui_blackjack.coach.reasons import points_sums
from tui_blackjack.coach.topics import cell_topic
from tui_blackjack.engine.moves import Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Table
from tui_blackjack.reports import chart as reports
from tui_blackjack.reports.rounds import position_text
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import Cell, cell_of, chart_for, hand_name
from tui_blackjack.ui.keyboard import remappable
from tui_blackjack.ui.screens.tabbed import TabbedScreen
from tui_blackjack.ui.widgets.chart_grid import ChartGrid
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.title_bar import TitleBar


class ChartScreen(TabbedScreen):
    BINDINGS = [remappable("chart", "close")]

    def __init__(self, table: Table, advisor: Advisor, position: Position | None) -> None:
        self._advisor = advisor
        self._position = position
        tabs = {"Strategy": self._plays, "Starting hands": self._values}
        if table.rules.can_switch:
            tabs["Switch points"] = self._points
        figures = (("You have", position_text(position)),) if position else ()
        super().__init__(TitleBar(f"Chart: {table.title}", figures=figures), tabs)

    async def action_close(self) -> None:
        await self.action_back()

    async def _plays(self) -> Reading:
        position = self._position
        cell = cell_of(position) if position and position.phase is Phase.PLAY else None
        note = self._by_points() or "Below the chart: the hands whose exact cards change the play."
        return Reading(
            ChartGrid(self._advisor, self._ranking, cell),
            Static(note, classes="note"),
            Static(reports.departures(self._advisor), classes="more"),
        )

    async def _values(self) -> Reading:
        position = self._position
        hands = position.hands if position else ()
        if position and position.phase is Phase.SWITCH:
            hands = sum(self._advisor.switch_options(position).values(), ())
        return Reading(
            Static(
                "The EV of each hand with best play, against the dealer's card.", classes="note"
            ),
            Static(reports.values_table(self._advisor, {hand_name(hand) for hand in hands})),
        )

    async def _points(self) -> Reading:
        table = Static(reports.points_table(self._advisor))
        return Reading(table, Static(self._by_points(), classes="note"))

    def _by_points(self) -> str:
        if not (self._position and self._position.phase is Phase.SWITCH):
            return ""
        sums = points_sums(self._advisor, self._position)
        both = " ".join(f"{move.title()}: {text}." for move, text in sums.items())
        return f"{both} The points say {self._advisor.points_choice(self._position)}."

    def _ranking(self, cell: Cell) -> str:
        moves = ", then ".join(chart_for(self._advisor).ranked[cell])
        return f"{cell_topic(cell).title}, best first: {moves}."
