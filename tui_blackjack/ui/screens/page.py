"""What every screen shares: a title, a body, a line for messages, and the keys that work now."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tui_blackjack.engine.errors import BadInput
from tui_blackjack.ui.widgets.bars import Key, key_bar, title_bar
from tui_blackjack.ui.widgets.lines import Lines

if TYPE_CHECKING:
    from tui_blackjack.ui.app import BlackjackApp

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
BACK = Key("Esc", "Back", "back")
QUIT = Key("Q", "Quit", "app.quit")


def key_name(event: events.Key) -> str:
    """The character for a plain key that types one; else a name, such as "space" or "alt+h"."""
    plain = (
        event.is_printable and event.key != "space" and "+" not in event.key.removeprefix("shift+")
    )
    return (event.character if plain and event.character else event.key).lower()


class Act(Message):
    """Asks the app to run a page's action in turn with the keys."""

    def __init__(self, page: "Page", action: str, by_player: bool) -> None:
        super().__init__()
        self.by_player = by_player
        self.page = page
        self.action = action


class Page(Screen[None], inherit_bindings=False):
    """A page keeps its own state. Actions change that, and the app then calls `redraw`."""

    AUTO_FOCUS = ""
    BINDINGS = [Binding("escape", "back"), Binding("q", "app.quit")]

    def __init__(self) -> None:
        super().__init__()
        self.notice = Text()
        self._title_bar = Lines(id="title")
        self._notice_line = Lines(id="notice")
        self._key_bar = Lines(id="keys")
        self._size_warning = Lines(id="too-small")

    @property
    def game(self) -> "BlackjackApp":
        return cast("BlackjackApp", self.app)

    @cached_property
    def actions(self) -> dict[str, str]:
        """By key. Nothing on a page takes the focus, so its bindings never change."""
        return {key: active.binding.action for key, active in self.active_bindings.items()}

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def draw_body(self) -> None:
        raise NotImplementedError

    def heading(self) -> Text:
        raise NotImplementedError

    def keys(self) -> Iterable[Key]:
        return BACK, QUIT

    def figures(self) -> Iterable[Text]:
        """For the right of the title bar."""
        return ()

    def standing_notice(self) -> Text:
        """What the message line says when there is no news."""
        return Text()

    def above_body(self) -> Iterable[Widget]:
        return ()

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield from self.above_body()
        yield Container(*self.body(), id="body")
        yield from (self._notice_line, self._key_bar, self._size_warning)

    def redraw(self) -> None:
        self.draw_body()
        self._title_bar.draw_from(title_bar, self.heading(), list(self.figures()))
        self._notice_line.show(self.notice or self.standing_notice())
        self._key_bar.draw_from(key_bar, tuple(self.keys()))

    def wake(self) -> None:
        """Called before any key or click acts."""
        self.notice = Text()

    def takes_text(self, event: events.Key) -> bool:
        """A page that is being typed into uses the key here, before any binding can."""
        return False

    def stray_key(self, event: events.Key) -> None:
        raise BadInput(f"{key_name(event).title()} does nothing here: the keys are shown below")

    async def action_back(self) -> None:
        await self.game.back()

    def action_redraw(self) -> None:
        """Nothing more: the app redraws after every action."""

    def act_later(self, action: str, by_player: bool = False) -> None:
        """Safe to call from any thread."""
        self.app.post_message(Act(self, action, by_player))

    def on_click(self, event: events.Click) -> None:
        self.act_later(event.style.meta.get("action", "redraw"), by_player=True)

    def on_resize(self) -> None:
        width, height = self.app.size
        self._size_warning.display = self.game.too_small
        self._size_warning.show(
            Text(
                f"The terminal is too small: it is {width}x{height}, and the game needs "
                f"{LEAST_WIDTH}x{LEAST_HEIGHT}. Make it larger to go on where you were. Q quits."
            )
        )
