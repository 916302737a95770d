"""Choosing what to drill."""

from collections.abc import Awaitable, Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from tui_blackjack.coach.teaching.topics import MISTAKES, QUESTIONS, Topic, cell_topic, topics_for
from tui_blackjack.engine import TEN, UP_CARDS, Table, value_name
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import chart_for
from tui_blackjack.strategy.chart_rows import ROWS, ChartRow
from tui_blackjack.ui.pages import PAGES, PageContext
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.menu_screen import ChoiceScreen, MenuChoice
from tui_blackjack.ui.screens.learning.drill_screen import drill_screen
from tui_blackjack.ui.widgets.tables import TextTable

_DETAILS = {
    "switch": "Trade the second cards, or keep them?",
    "hard": "Hands with no ace that counts 11.",
    "soft": "Hands with an ace that counts 11.",
    "pair": "Split, or play the total?",
    "free": "Split hands that the house put up the bet for.",
    "mixed": "Every kind of hand, mixed as at the table.",
    MISTAKES.name: "What you got wrong at this table or in a drill, until you have learnt it.",
}


class TopicsScreen(ChoiceScreen):
    """The list of topics to drill."""

    def __init__(self, context: PageContext) -> None:
        self._learner = Learner(context.player, context.table)
        self._table = table = context.table
        self._topics = {topic.name: topic for topic in topics_for(table.rules)}
        choices = [
            MenuChoice(topic.title, _DETAILS[name], f"drill('{name}')")
            for name, topic in self._topics.items()
        ]
        choices.insert(
            -1, MenuChoice("One cell of the chart", "Pick it on the chart.", "pick_cell")
        )
        if context.player.counts_cards():
            drills = PAGES["counting_drills"]
            choices.append(MenuChoice(drills.title, drills.about, "app.open('counting_drills')"))
        about = "Close and common hands come most, and missed ones come back."
        super().__init__(
            f"Drills: {table.title}", f"{QUESTIONS} questions. {about}", choices, table
        )

    async def action_drill(self, name: str) -> None:
        await self._start(self._topics[name])

    async def action_pick_cell(self) -> None:
        await self.app.push_screen(CellScreen(self._table, self._learner.advisor, self._start))

    async def _start(self, topic: Topic) -> None:
        await self.app.push_screen(drill_screen(self._learner, topic))


class _CellTable(TextTable):
    BINDINGS = [Binding("enter,space", "select_cursor", "Drill it")]


class CellScreen(GameScreen):
    """The strategy chart with a cursor, for picking one cell to drill."""

    def __init__(
        self, table: Table, advisor: Advisor, start: Callable[[Topic], Awaitable[None]]
    ) -> None:
        super().__init__(f"Drill one cell: {table.title}")
        self._start = start
        self._cells = _CellTable()
        self._cells.add_columns(*(value_name(up).ljust(2) for up in UP_CARDS))
        chart = chart_for(advisor)
        for row in ROWS:
            codes = (Text(chart.marked(row, up)) for up in UP_CARDS)
            self._cells.add_row(*codes, label=str(row).capitalize())

    def body(self) -> ComposeResult:
        yield self._cells

    def on_mount(self) -> None:
        hardest = Coordinate(ROWS.index(ChartRow("hard", 16)), UP_CARDS.index(TEN))
        self._cells.set_reactive(DataTable.cursor_coordinate, hardest)  # so it does not scroll
        self.on_data_table_cell_highlighted()

    def on_data_table_cell_highlighted(self) -> None:
        self.title_bar.figures = (("", self._topic.title),)

    def on_data_table_cell_selected(self) -> None:
        self.act("drill")

    async def action_drill(self) -> None:
        await self._start(self._topic)

    @property
    def _topic(self) -> Topic:
        return cell_topic((ROWS[self._cells.cursor_row], UP_CARDS[self._cells.cursor_column]))
