"""Waiting for the solver, or for a system's indices, the first time that a table needs them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Static

from tui_blackjack.counting.systems import System
from tui_blackjack.engine.rules import Table
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.analysis_progress import AnalysisProgress
from tui_blackjack.ui.widgets.title_bar import TitleBar


class SolvingScreen(Screen[None]):
    DEFAULT_CSS = """
    SolvingScreen Static { padding: 1; }
    """

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table

    def compose(self) -> ComposeResult:
        yield TitleBar(self._table.title)
        yield Static(
            "Working out the best moves for this table. It takes a moment, and only the first time."
        )


async def solved(app: App[Any], table: Table) -> Advisor:
    """Await it in an action: the screen stays alive, and keys wait their turn for what follows."""
    advisor = advisor_for(table.rules, appearance_of(app).settings.points)
    if not advisor.is_ready:
        await app.push_screen(SolvingScreen(table))
        await asyncio.to_thread(advisor.solve)
        await app.pop_screen()
    return advisor


class AnalysisScreen(GameScreen):
    def __init__(self, table: Table, system: System, then: Callable[[], Awaitable[object]]) -> None:
        super().__init__(table.title)
        self._progress, self._then = AnalysisProgress(table.rules, system), then

    def body(self) -> ComposeResult:
        yield Vertical(self._progress, classes="column")

    def on_analysis_progress_done(self) -> None:
        self.act("go_on")

    async def action_go_on(self) -> None:
        await self._then()
