"""The end of a drill, a lesson or an exam."""

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.widgets import Static

from tui_blackjack.engine.rules import Table
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.base import GameScreen
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.title_bar import TitleBar


class SummaryScreen(GameScreen):
    """Not left by Space, which a player may still be pressing."""

    BINDINGS = [in_order("enter", "done", "Go on")]

    def __init__(self, title: str, table: Table, summary: RenderableType) -> None:
        super().__init__()
        self._title_bar = TitleBar(title, table.title)
        self._summary = summary

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Reading(Static(self._summary, classes="more"), classes="column")
        yield Footer()

    async def action_done(self) -> None:
        await self.action_back()
