"""The app: it takes keys in order, opens pages, and sees to every way out."""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, cast

from rich.text import Text
from textual import events
from textual.app import App
from textual.filter import LineFilter, NoColor

from tui_blackjack.config.settings import Settings, save_settings
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.figures import sentence
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.player import Player, Style
from tui_blackjack.solver.library import ready_solution
from tui_blackjack.store.database import StoreFault
from tui_blackjack.ui.look import PALETTES, AsciiOnly, named_styles, textual_theme
from tui_blackjack.ui.screens.page import LEAST_HEIGHT, LEAST_WIDTH, Act, Page

if TYPE_CHECKING:
    from tui_blackjack.play.sitting import Sitting

Opening = Callable[["BlackjackApp"], Awaitable[None]]


class BlackjackApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self, player: Player, opening: Opening, settings: Settings, saves_settings: bool = True
    ) -> None:
        super().__init__()
        self.player = player
        self.sitting: Sitting | None = None  # the last one, for a review on the way out
        self.failure: Exception | None = None
        self._opening = opening
        self._saves_settings = saves_settings
        for name in PALETTES:
            self.register_theme(textual_theme(name))
        self._apply(settings)
        # Not by assignment, which would have the stylesheet parsed twice.
        self.set_reactive(App.theme, settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def page(self) -> Page:
        return cast(Page, self.screen)

    @property
    def too_small(self) -> bool:
        return self.size.width < LEAST_WIDTH or self.size.height < LEAST_HEIGHT

    async def on_mount(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            # Windows has no SIGHUP, and its event loop takes no signal handlers.
            with suppress(AttributeError, NotImplementedError):
                number = getattr(signal, name)
                leave = partial(self.exit, return_code=128 + number)
                asyncio.get_running_loop().add_signal_handler(number, leave)
        await self._carry_out(self._opening(self))

    # Input

    async def on_event(self, event: events.Event) -> None:
        """A key is finished with before the next is looked at.

        Textual would pass it down to the screen and wait for it to come back, and so lose it
        if the key before it closes that screen.
        """
        if isinstance(event, events.Key):
            await self.press(event)
        else:
            await super().on_event(event)

    async def press(self, event: events.Key) -> None:
        key = event.key if event.key == "shift+tab" else event.key.lower().removeprefix("shift+")
        if key in ("ctrl+c", "ctrl+q") or (key == "q" and self.too_small):
            self.exit()
        elif not (self.too_small or self._exit):
            self.page.wake()
            await self._carry_out(self._obey(key, event))

    async def on_act(self, message: Act) -> None:
        if message.page is self.screen and not self._exit:
            if message.by_player:
                self.page.wake()
            await self._carry_out(self.run_action(message.action, message.page))

    async def _obey(self, key: str, event: events.Key) -> None:
        page = self.page
        if page.takes_text(event):
            return
        if action := page.actions.get(key):
            await self.run_action(action, page)
        else:
            page.stray_key(event)

    async def _carry_out(self, action: Awaitable[object]) -> None:
        try:
            try:
                await action
            except BadInput as refusal:
                self.page.notice = Text(sentence(refusal), "bad")
            self.page.redraw()
        except StoreFault as fault:
            from tui_blackjack.ui.screens.fault import FaultPage

            await self.start_over(partial(self.open, FaultPage(fault)))
            self.page.redraw()

    # Pages

    async def open(self, page: Page) -> None:
        with self.batch_update():  # so that it is not painted before it is drawn
            await self.push_screen(page)

    async def replace(self, page: Page) -> None:
        with self.batch_update():
            await self.switch_screen(page)

    async def back(self) -> None:
        """To the page beneath, or to table selection if there is none."""
        if len(self.screen_stack) > 2:
            await self.pop_screen()
        else:
            await self.replace(self._menu())

    async def start_over(self, first: Callable[[], Awaitable[None]] | None = None) -> None:
        """Close every page, and open `first`, or else the last table or what was asked for."""
        with self.batch_update():
            while len(self.screen_stack) > 1:
                await self.pop_screen()
            self.sitting = None
            await (first() if first else self._opening(self))

    async def open_solved(self, tables: Sequence[Table], page: Callable[[], Page]) -> None:
        if all(map(ready_solution, {table.rules for table in tables})):
            await self.open(page())
        else:
            from tui_blackjack.ui.screens.solving import SolvingPage

            await self.open(SolvingPage(tables, page))

    async def open_home(self) -> None:
        self._opening = BlackjackApp.open_home
        for practice in (False, True):
            if table := self.player.unfinished_table(practice):
                await self.open_table(table, self.player.last_style() if practice else None)
                return
        await self.open(self._menu())

    async def open_table(
        self, table: Table, style: Style | None = None, top: Sequence[Card] = ()
    ) -> None:
        from tui_blackjack.play.sitting import Sitting
        from tui_blackjack.ui.screens.table import TablePage

        self._opening = lambda app: app.open_table(table, style)
        self.sitting = sitting = Sitting(self.player, table, style, top)
        await self.open_solved(
            [table, sitting.table], partial(TablePage, sitting, self.settings.keys)
        )

    async def open_drills(self, table: Table | None) -> None:
        from tui_blackjack.ui.screens.topics import TopicsPage

        table = table or self.player.last_table()
        await self.open_solved([table], partial(TopicsPage, table))

    def _menu(self) -> Page:
        from tui_blackjack.ui.screens.menu import MenuPage

        at = self.sitting.chosen_table if self.sitting else self.player.last_table()
        return MenuPage(self.player, at.name)

    # Settings

    def change_settings(self, settings: Settings) -> None:
        self.console.pop_theme()
        self._apply(settings)
        self.theme = settings.theme
        self.refresh_css(animate=False)
        if self._saves_settings:
            save_settings(settings)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
        self.console.push_theme(named_styles(settings))
        self.set_keymap(settings.keys)
        # Textual's own answer to NO_COLOR is shades of grey.
        self._line_filters: list[LineFilter] = [NoColor()] if self.no_color else []
        if settings.characters == "ascii":
            self._line_filters.append(AsciiOnly())

    def _handle_exception(self, error: Exception) -> None:
        """Keep the error for a short message, in place of Textual's page of local variables."""
        self.failure = self.failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()
