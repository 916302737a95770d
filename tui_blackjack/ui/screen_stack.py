"""The open screens: one at the bottom, such as home or a table, and pages on top of it."""

from collections.abc import Awaitable, Callable
from pkgutil import resolve_name
from typing import Any

from textual.app import App

from tui_blackjack.engine import Position, Table
from tui_blackjack.ui.pages import Page, PageContext, PageNeeds
from tui_blackjack.ui.screens.common.game_screen import GameScreen

_BOTTOM = 2  # screens, since Textual's own default one is beneath ours


class ScreenStack:
    """The app's open screens, with the ways to open a page or replace them all."""

    def __init__(self, app: App[Any], restart: Callable[[], Awaitable[None]]) -> None:
        self._app = app
        self.restart = restart  # opens the first screen; after a store error, the last game
        self.bottom_is_a_page = False  # as when a command opens one

    @property
    def has_a_page(self) -> bool:
        return len(self._app.screen_stack) > _BOTTOM

    @property
    def table(self) -> Table | None:
        """The table that the top screen is about, if any."""
        top = self._app.screen
        return top.table_in_view() if isinstance(top, GameScreen) else None

    @property
    def position(self) -> Position | None:
        """The decision that the top screen shows, if any."""
        top = self._app.screen
        return top.position_in_view() if isinstance(top, GameScreen) else None

    async def open(self, page: Page, context: PageContext) -> None:
        """Open a page, after a waiting screen if its values or indices must first be computed."""
        from tui_blackjack.counting.analysis_cache import cached_analysis
        from tui_blackjack.ui.screens.common.waiting_screens import AnalysisScreen, wait_for_solver

        app = self._app
        if len(app.screen_stack) < _BOTTOM:
            self.bottom_is_a_page = True
        screen = resolve_name(f"tui_blackjack.ui.screens.{page.screen}")
        if page.needs >= PageNeeds.VALUES:
            for each in app.screen_stack:
                if isinstance(each, GameScreen):
                    each.check_help_allowed()
            await wait_for_solver(app, context.table)
        if page.needs is PageNeeds.INDICES and not cached_analysis(
            context.table.rules, context.system
        ):
            wait = AnalysisScreen(
                context.table, context.system, lambda: app.switch_screen(screen(context))
            )
            await app.push_screen(wait)
        else:
            await app.push_screen(screen(context))

    async def close_pages(self) -> None:
        with self._app.batch_update():
            while self.has_a_page:
                await self._app.pop_screen()

    async def show_only(self, screen: GameScreen) -> None:
        """Close every page, and make `screen` the bottom one."""
        await self.close_pages()
        self.bottom_is_a_page = False
        app = self._app
        if len(app.screen_stack) == _BOTTOM:
            await app.switch_screen(screen)
        else:
            await app.push_screen(screen)
