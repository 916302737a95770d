"""The Textual app: what every screen shares, and the navigators that open each area."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.binding import Binding
from textual.filter import LineFilter

from tui_blackjack.config.settings import Settings, save_settings
from tui_blackjack.engine import BadInput, Table
from tui_blackjack.play.common.player import Player
from tui_blackjack.store.errors import StoreError
from tui_blackjack.ui.appearance import Appearance
from tui_blackjack.ui.keyboard import MODIFIER_KEYS, key_display, priority_binding
from tui_blackjack.ui.pages import PAGES, PageContext, PageNeeds, PaletteCommands
from tui_blackjack.ui.patched_app import PatchedApp
from tui_blackjack.ui.screen_stack import ScreenStack
from tui_blackjack.ui.screens.learning.navigation import LearningNavigator
from tui_blackjack.ui.screens.lobby.navigation import LobbyNavigator
from tui_blackjack.ui.screens.table.navigation import DailyNavigator, TableNavigator
from tui_blackjack.ui.screens.tour.navigation import TourNavigator

if TYPE_CHECKING:
    from tui_blackjack.counting.systems import CountingSystem

Opening = Callable[["BlackjackApp"], Awaitable[None]]


class BlackjackApp(PatchedApp):
    """The game's app. Screens reach it and its navigators by actions, and never import it."""

    CSS_PATH = "app.tcss"
    COMMANDS = {PaletteCommands}
    ALLOW_SELECT = False
    BINDINGS = [
        # Declared here so that they are listed last. Only a GameScreen has these two actions.
        priority_binding("escape", "screen.back", "Back"),
        priority_binding("q", "screen.quit", "Quit"),
        priority_binding("ctrl+c,ctrl+q,ctrl+с", "quit"),  # the last is C on a Cyrillic layout
        priority_binding("ctrl+z", "suspend_process"),
        priority_binding(MODIFIER_KEYS, "ignore"),
        Binding("ctrl+p", "command_palette", "Find", show=False, priority=True),
    ]

    def __init__(
        self, player: Player, opening: Opening, settings: Settings, saves_settings: bool = True
    ) -> None:
        super().__init__()
        self.player = player
        player.points = settings.points
        self.appearance = Appearance(self, settings)
        self.copied: list[list[str]] = []  # lines to share, which are printed on the way out
        self._stack = stack = ScreenStack(self, restart=partial(opening, self))
        self.tables = TableNavigator(self, player, stack)
        self.lobby = LobbyNavigator(self, player, stack, self.tables)
        self.dailies = DailyNavigator(self, player, stack)
        self.tours = TourNavigator(self, player, stack)
        self.learning = LearningNavigator(self, player, stack)
        self.add_action_namespaces("tables", "lobby", "dailies", "tours", "learning")
        self._saves_settings = saves_settings
        self._has_toast = False

    def on_load(self) -> None:
        self.call_later(self.run_action, "begin")  # so it is ahead of any key

    def on_unmount(self) -> None:
        if self.tours.tour:
            self.tours.tour.evaluator.close()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self.appearance.line_filters

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or key_display(binding.key)

    def notify(self, message: str, **options: Any) -> None:
        """Show a notification in place of any other, until the next action.

        The message is never read as markup, since it may quote the player.
        """
        self.clear_notifications()
        self._has_toast = True
        options["markup"] = False
        super().notify(message, **options)

    async def run_action(self, action: Any, *namespaces: Any, **named: Any) -> bool:
        """Run an action, and show any refusal or store error that it raises."""
        if self.return_code is not None or action == "ignore":  # a key behind Q, or Shift alone
            return True
        if self._has_toast:
            self._has_toast = False
            self.clear_notifications()
        try:
            return await super().run_action(action, *namespaces, **named)
        except BadInput as refusal:
            self.refuse(refusal)
        except StoreError as error:
            from tui_blackjack.ui.screens.common.store_error_screen import StoreErrorScreen

            with self.tours.changing_to(None):
                self.tables.session = self.dailies.daily = None
                await self._stack.show_only(StoreErrorScreen(error, self.player))
        return True

    def action_change_settings(self, settings: Settings) -> None:
        old = self.appearance.settings
        self.appearance.change(settings)
        self.player.points = settings.points
        if self._saves_settings:
            save_settings(old, settings)

    def action_toggle_values(self, on: bool = False) -> None:
        """Switch the hints between words and values. `on` forces values."""
        settings = self.appearance.settings
        shown = "values" if on or settings.hints == "words" else "words"
        self.action_change_settings(settings._replace(hints=shown))

    def action_copy_to_share(self, lines: list[str]) -> None:
        self.copied.append(lines)
        self.copy_to_clipboard("\n".join(lines))
        self.notify("Copied, if your terminal allows it. They are also printed when you quit.")

    async def action_begin(self) -> None:
        """Open the screen that the command asked for or, after a store error, the last game."""
        await self._stack.restart()

    async def action_back(self) -> None:
        """Close the top page, or go home if there is none."""
        if self._stack.has_a_page:
            await self.pop_screen()
        else:
            await self.lobby.action_home()

    async def action_open(
        self, name: str, table: Table | None = None, system: "CountingSystem | None" = None
    ) -> None:
        """Open one of the pages; by default, for the table that is in view."""
        from tui_blackjack.play.counting.card_counter import last_system

        page, session = PAGES[name], self.tables.open_session
        if page.is_for_a_trip:
            if not (trip := self.player.trip()):
                await self.learning.action_ask_for_a_trip(("app", "open", (name, table, system)))
                return
            table = table or trip.table
        if not table:
            needs_a_table = page.needs >= PageNeeds.TABLE
            table = self.tables.table_in_view if needs_a_table else self.player.usual_table()
        if not system:
            counter = session.counter if session else None
            system = counter.system if counter else last_system(self.player)
        practice = session.purse.practice if session else None
        context = PageContext(
            self.player, table, self._stack.position, system.at(table.rules), practice
        )
        await self._stack.open(page, context)

    async def action_jump(self, action: Any) -> None:
        """Close the pages, so that they do not pile up, and then run the action."""
        if self._stack.bottom_is_a_page:
            await self.lobby.action_home()
        await self._stack.close_pages()
        await self.run_action(action)
