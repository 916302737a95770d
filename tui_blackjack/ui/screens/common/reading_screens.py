"""What is read before some questions, and after them."""

from collections.abc import Callable

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.widgets import Static

from tui_blackjack.engine.rules import Table
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.title_bar import TitleBar


class SummaryScreen(GameScreen):
    """Not left by Space, which a player may still be pressing."""

    BINDINGS = [in_order("enter", "back", "Go on")]

    def __init__(self, title: str, table: Table, page: RenderableType) -> None:
        super().__init__()
        self._title_bar = TitleBar(title, table.title)
        self._page = page

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Reading(Static(self._page, classes="more"), classes="column")
        yield Footer()


class LessonScreen(SummaryScreen):
    BINDINGS = [in_order("enter", "start", "Start the questions")]

    def __init__(
        self, title: str, table: Table, page: RenderableType, questions: Callable[[], GameScreen]
    ) -> None:
        super().__init__(title, table, page)
        self._questions = questions

    async def action_start(self) -> None:
        await self.app.switch_screen(self._questions())
