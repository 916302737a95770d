"""A screen that paints itself, with a notice and a light key bar. Nothing takes the focus."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from tui_blackjack.engine.errors import BadInput, sentence
from tui_blackjack.ui.keyboard import foreign_layout, in_order, key_display, remappable
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.key_bar import KeyBar, Offer
from tui_blackjack.ui.widgets.line import Line
from tui_blackjack.ui.widgets.title_bar import TitleBar

_Screen = TypeVar("_Screen", bound="KeyedScreen")
_Arguments = ParamSpec("_Arguments")


def redrawing(
    action: Callable[Concatenate[_Screen, _Arguments], Awaitable[None]],
) -> Callable[Concatenate[_Screen, _Arguments], Coroutine[Any, Any, None]]:
    """An action that first ends any animation, and then shows its result or why it was refused."""

    @wraps(action)
    async def run(screen: _Screen, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
        screen.wake()
        try:
            await action(screen, *args, **kwargs)
        except BadInput as refusal:
            screen.news = Content.styled(sentence(refusal), "$error")
        if screen.is_active:
            screen.redraw()
            await screen.settle()

    return run


class KeyedScreen(GameScreen):
    """A subclass sets its widgets in `redraw`."""

    DEFAULT_CSS = """
    KeyedScreen { background: $page; }
    """
    CONTENT_WIDTH = 0
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide")]
    BINDINGS = [
        remappable("deal", "go_on"),
        in_order("enter", "enter"),
        in_order("left", "sideways(-1)"),
        in_order("right", "sideways(1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.title_bar = TitleBar()
        self.notice = Line()
        self.key_bar = KeyBar()
        self._offers: dict[str, Offer] = {}  # by action
        self.news = Content()  # it holds the notice until the next key

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.middle()
        yield self.notice
        yield self.key_bar

    def middle(self) -> ComposeResult:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def choices(self) -> list[Offer]:
        """The moves that are waited for."""
        return []

    def wake(self) -> None:
        self.news, self.key_bar.chosen = Content(), None

    async def settle(self) -> None:
        """Called after an action has been drawn."""

    def offer(self, action: str, label: str = "") -> Offer:
        """The key that is bound to an action, with the binding's own label unless one is given."""
        return self._offers[action]._replace(label=label) if label else self._offers[action]

    def show_keys(self, *offers: Offer) -> None:
        self.key_bar.offers = (*offers, self.offer("screen.back"), self.offer("screen.quit"))

    def on_mount(self) -> None:
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """The keys may have been changed meanwhile."""
        if not self.is_active:  # a key typed ahead has covered it again
            return
        self._offers = {}
        for _, binding, *_ in self.active_bindings.values():
            offer = Offer(self.app.get_key_display(binding), binding.description, binding.action)
            self._offers.setdefault(binding.action, offer)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        self.act(event.style.meta.get("action", "hurry"))

    def stray_key(self, event: events.Key) -> None:
        why = f"{key_display(event.key)} does nothing here: the keys are shown below."
        if layout := foreign_layout(event):
            why = f"{layout} Change it, or choose a move with ← → and Enter.\n"
            why += "In Settings, any letter can be a key."
        self.wake()
        self.news = Content.styled(why, "$error")
        self.redraw()

    @redrawing
    async def action_hurry(self) -> None:
        """A click on nothing in particular only ends the animation."""

    async def action_enter(self) -> None:
        """It makes a move only straight after an arrow, so a held Enter never does."""
        await self.app.run_action(self.key_bar.chosen or "go_on", self)

    async def action_sideways(self, direction: int) -> None:
        actions = [offer.action for offer in self.choices()]
        if not actions:
            await self.nothing_to_choose(direction)
        elif self.key_bar.chosen in actions:
            await self._choose(
                actions[(actions.index(self.key_bar.chosen) + direction) % len(actions)]
            )
        else:
            await self._choose(actions[0 if direction > 0 else -1])

    async def nothing_to_choose(self, direction: int) -> None:
        """What ← and → do when no move is waited for."""

    @redrawing
    async def _choose(self, action: str) -> None:
        self.key_bar.chosen = action
        self.news = Content.styled("Enter makes the move that is marked below.", "$faint")
