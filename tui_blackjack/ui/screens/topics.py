"""Choosing what to drill."""

from collections.abc import Iterable
from functools import partial

from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from tui_blackjack.coach.topics import MISTAKES, Topic, cell_topic, topics_for
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.drilling import drill_for
from tui_blackjack.reports.chart import chart_grid
from tui_blackjack.solver.ev_table import UP_CARDS
from tui_blackjack.strategy.chart import ROWS, Row
from tui_blackjack.ui.screens.drill import DrillPage
from tui_blackjack.ui.screens.lists import Choice, ChoicePage
from tui_blackjack.ui.screens.page import BACK, QUIT, Page
from tui_blackjack.ui.widgets.bars import Key
from tui_blackjack.ui.widgets.lines import Lines

_DETAILS = {
    "switch": "Trade the second cards, or keep them?",
    "hard": "Hit, stand or double, with no ace that counts 11.",
    "soft": "Hit, stand or double, with an ace that counts 11.",
    "pair": "Split, or play the total?",
    MISTAKES.name: "What you got wrong at this table or in a drill, until you have learnt it.",
}


async def _start(page: Page, table: Table, topic: Topic) -> None:
    game = page.game
    await game.open(
        DrillPage(table, drill_for(game.player, table.rules, topic), game.settings.keys)
    )


class TopicsPage(ChoicePage):
    def __init__(self, table: Table) -> None:
        choices = [
            Choice(topic.title, _DETAILS[topic.name], partial(_start, self, table, topic))
            for topic in topics_for(table.rules)
        ]
        cell = Choice(
            "One cell of the chart",
            "Pick it on the chart.",
            lambda: self.game.open(CellPage(table)),
        )
        question = "Close and costly positions come up most. Those that you miss come back."
        super().__init__(f"Drills: {table.title}", question, [*choices, cell])


class CellPage(Page):
    BINDINGS = [
        Binding("up", "step(-1, 0)"),
        Binding("down", "step(1, 0)"),
        Binding("left", "step(0, -1)"),
        Binding("right", "step(0, 1)"),
        Binding("enter,space", "choose"),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._row, self._up = Row("hard", 16), UP_CARDS[-2]
        self._lines = Lines(classes="column")

    def heading(self) -> Text:
        return Text(f"Drill one cell: {self._table.title}", "heading")

    def figures(self) -> Iterable[Text]:
        yield Text(cell_topic((self._row, self._up)).title)

    def keys(self) -> Iterable[Key]:
        return Key("Enter", "Drill it", "choose"), Key("↑↓←→", "Move", "step(1, 0)"), BACK, QUIT

    def body(self) -> Iterable[Widget]:
        yield self._lines

    def draw_body(self) -> None:
        self._lines.show(chart_grid(self._table.rules, (self._row, self._up)))

    def action_step(self, rows: int, columns: int) -> None:
        self._row = ROWS[(ROWS.index(self._row) + rows) % len(ROWS)]
        self._up = UP_CARDS[(UP_CARDS.index(self._up) + columns) % len(UP_CARDS)]

    async def action_pick_cell(self, row: int, up: int) -> None:
        self._row, self._up = ROWS[row], up
        await self.action_choose()

    async def action_choose(self) -> None:
        await _start(self, self._table, cell_topic((self._row, self._up)))
