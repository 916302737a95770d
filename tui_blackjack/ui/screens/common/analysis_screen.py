"""Waiting for a system's indices, before a screen that needs them."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.containers import Vertical

from tui_blackjack.counting.systems import System
from tui_blackjack.engine.rules import Table
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.analysis_progress import AnalysisProgress
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.title_bar import TitleBar


class AnalysisScreen(GameScreen):
    def __init__(self, table: Table, system: System, then: Callable[[], Awaitable[object]]) -> None:
        super().__init__()
        self._table, self._system, self._then = table, system, then

    def compose(self) -> ComposeResult:
        yield TitleBar(self._table.title)
        yield Vertical(AnalysisProgress(self._table.rules, self._system), classes="column")
        yield Footer()

    def on_analysis_progress_done(self) -> None:
        self.act("go_on")

    async def action_go_on(self) -> None:
        await self._then()
