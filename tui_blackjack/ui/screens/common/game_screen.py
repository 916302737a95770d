"""What every screen shares: its title, leaving it, and a warning if the terminal is too small."""

from textual import events, on
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from tui_blackjack.engine import IllegalMove, Position, Table
from tui_blackjack.ui.keyboard import foreign_layout
from tui_blackjack.ui.widgets.bars import TitleBar

_LEAST_WIDTH = 80
_LEAST_HEIGHT = 24
TALL = 34  # lines
_ORNAMENTS_WIDTH = 40  # spare columns


class GameScreen(Screen[None], inherit_bindings=False):
    """The base class of the game's screens: a title bar, a `body` and a footer.

    A screen reads the saved game only in `__init__` or in an action, where the app handles store
    errors.
    """

    DEFAULT_CSS = """
    GameScreen {
        layers: under default cover;
        overflow: hidden;
        align-horizontal: center;
        & > * { min-width: 78; }  /* behind the warning, nothing has to fit a tiny terminal */
        .too-small { layer: cover; min-width: 0; height: 100%; background: $background; }
    }
    """
    VERTICAL_BREAKPOINTS = [(0, "short"), (TALL, "tall")]
    CONTENT_WIDTH = 80  # cards and chips lie on any felt to the sides of that; 0 for none
    NO_HELP = ""  # why there are no hints and no chart, for as long as this screen is open

    IGNORES_HELD_KEYS = False  # true where one key would answer question after question

    was_covered = False
    _deferred_actions: tuple[str, ...] = ()

    def __init__(self, heading: str = "", note: str = "", table: Table | None = None) -> None:
        super().__init__()
        self.title_bar, self._table_in_view = TitleBar(heading, note), table

    def compose(self) -> ComposeResult:
        from tui_blackjack.ui.widgets.footer import Footer  # a table does without it

        yield self.title_bar
        yield from self.body()
        yield Footer()

    def body(self) -> ComposeResult:
        """Yield the widgets between the title bar and the footer."""
        raise NotImplementedError

    def table_in_view(self) -> Table | None:
        """Return the table that "the chart" or "the rules" would mean on this screen."""
        return self._table_in_view

    def position_in_view(self) -> Position | None:
        """Return the decision that the chart would mark."""
        return None

    def check_help_allowed(self) -> None:
        """Raise `IllegalMove` if this screen allows no hints and no chart."""
        if self.NO_HELP:
            raise IllegalMove(self.NO_HELP)

    def act(self, action: str) -> None:
        """Run an action for a click or a message: in its turn, or once the screen is uncovered."""

        async def run() -> None:
            if self.app.screen is self and not self.too_small:
                await self.app.run_action(action, self)
            elif action not in self._deferred_actions:
                self._deferred_actions += (action,)

        self.app.call_later(run)

    @on(events.ScreenResume)
    @on(events.Resize)
    def run_deferred_actions(self) -> None:
        """Retry the actions that came while the screen was covered or too small."""
        actions, self._deferred_actions = self._deferred_actions, ()
        for action in actions:
            self.act(action)

    @property
    def too_small(self) -> bool:
        return self.app.size.width < _LEAST_WIDTH or self.app.size.height < _LEAST_HEIGHT

    def is_action_enabled(self, action: str) -> bool:
        """Return whether an action is available. If not, its key does nothing and is not listed."""
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not self.is_action_enabled(action):
            return False
        if self.too_small and action != "quit":
            return None  # listed, but disabled
        return True

    async def run_app_action(self, action: str, *arguments: object) -> None:
        """Run the app's action, or a navigator's, with arguments that have no text form."""
        namespace, _, name = action.rpartition(".")
        await self.app.run_action((namespace or "app", name, arguments))

    async def action_back(self) -> None:
        await self.app.action_back()

    def on_screen_suspend(self) -> None:
        self.was_covered = True

    @on(events.ScreenResume)
    def keep_first_styles(self, event: events.ScreenResume) -> None:
        """Skip restyling when the screen is first shown, since nothing can have changed."""
        event.refresh_styles &= self.was_covered

    def on_key(self, event: events.Key) -> None:
        if not self.too_small:
            self.stray_key(event)

    def stray_key(self, event: events.Key) -> None:
        """Handle a key that no priority binding and no widget took."""
        if layout := foreign_layout(event):
            self.notify(f"{layout} Change it, or use the arrows, Enter and Ctrl+P.")

    def action_quit(self) -> None:
        self.app.exit()

    async def on_resize(self) -> None:
        has_room = (
            self.CONTENT_WIDTH and self.app.size.width >= self.CONTENT_WIDTH + _ORNAMENTS_WIDTH
        )
        if has_room and not self.query_children("Ornaments"):
            from tui_blackjack.ui.widgets.pictures import Ornaments

            await self.mount(Ornaments(self.CONTENT_WIDTH))
        if warnings := self.query_children(".too-small"):
            await warnings.remove()
            self.refresh_bindings()
        if self.too_small:
            width, height = self.app.size
            warning = (
                f"Terminal too small: it is {width}x{height}, and the game needs "
                f"{_LEAST_WIDTH}x{_LEAST_HEIGHT}. Make it larger to continue. Q quits."
            )
            await self.mount(Static(warning, classes="too-small"))
