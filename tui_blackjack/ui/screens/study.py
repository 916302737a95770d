"""Waiting for a system's indices, before a screen that needs them."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.containers import Vertical

from tui_blackjack.counting.systems import System
from tui_blackjack.engine.rules import Table
from tui_blackjack.ui.screens.base import GameScreen
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.studying import Studying
from tui_blackjack.ui.widgets.title_bar import TitleBar


class StudyScreen(GameScreen):
    def __init__(self, table: Table, system: System, then: Callable[[], Awaitable[object]]) -> None:
        super().__init__()
        self._table, self._system, self._then = table, system, then

    def compose(self) -> ComposeResult:
        yield TitleBar(self._table.title)
        yield Vertical(Studying(self._table.rules, self._system), classes="column")
        yield Footer()

    def on_studying_done(self) -> None:
        self.act("go_on")

    async def action_go_on(self) -> None:
        await self._then()
