"""What is read before some questions, and after them."""

from collections.abc import Callable

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.engine.rules import Table
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.reading import Reading


class SummaryScreen(GameScreen):
    """Not left by Space, which a player may still be pressing."""

    DEFAULT_CSS = """
    SummaryScreen {
        #example { height: auto; margin-top: 1; }
        #example Static { width: 1fr; }
        Hands { width: 40; height: 6; }
        &.tall #example { layout: vertical; }
        &.tall Hands { width: 100%; height: 12; }
    }
    """
    BINDINGS = [in_order("enter", "back", "Go on")]

    def __init__(
        self, title: str, table: Table, page: RenderableType, top: Widget | None = None
    ) -> None:
        super().__init__(title, table.title)
        self._top = [top] if top else []
        self._page = page

    def body(self) -> ComposeResult:
        page = Static(self._page, classes="more", markup=False)
        yield Reading(*self._top, page, classes="column")


class LessonScreen(SummaryScreen):
    BINDINGS = [in_order("enter", "start", "Start the questions")]

    def __init__(
        self,
        title: str,
        table: Table,
        page: RenderableType,
        questions: Callable[[], GameScreen],
        top: Widget | None = None,
    ) -> None:
        super().__init__(title, table, page, top)
        self._questions = questions

    async def action_start(self) -> None:
        await self.app.switch_screen(self._questions())
