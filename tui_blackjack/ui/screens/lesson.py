"""One lesson, to be read before its questions."""

from collections.abc import Callable

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.widgets import Static

from tui_blackjack.engine.rules import Table
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.base import GameScreen
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.title_bar import TitleBar


class LessonScreen(GameScreen):
    BINDINGS = [in_order("enter", "start", "Start the questions")]

    def __init__(
        self, title: str, table: Table, page: RenderableType, questions: Callable[[], GameScreen]
    ) -> None:
        super().__init__()
        self._title_bar = TitleBar(title, table.title)
        self._page = page
        self._questions = questions

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Reading(Static(self._page, classes="more"), classes="column")
        yield Footer()

    async def action_start(self) -> None:
        await self.app.switch_screen(self._questions())
