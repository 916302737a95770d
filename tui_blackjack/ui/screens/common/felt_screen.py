"""What the screens with cards on felt share: the hint panel, a notice, and a light key bar."""

from collections.abc import Awaitable, Callable, Collection, Coroutine, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.engine.errors import BadInput, IllegalMove, sentence
from tui_blackjack.engine.events import Event
from tui_blackjack.engine.moves import MOVES_OF, Move, Phase, as_meant
from tui_blackjack.engine.playing import table_moves
from tui_blackjack.engine.position import Position, free_moves
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.view import View
from tui_blackjack.reports.rounds import in_shown_order, move_name
from tui_blackjack.reports.rules_text import felt_print
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.buttons import Button
from tui_blackjack.ui.felt.moments import Moment
from tui_blackjack.ui.felt.motion import steps_to
from tui_blackjack.ui.felt.painting import Dressing
from tui_blackjack.ui.felt.scene import Scene
from tui_blackjack.ui.felt.trays import Trays
from tui_blackjack.ui.keyboard import foreign_layout, in_order, key_display, move_action, remappable
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.felt_widget import Felt
from tui_blackjack.ui.widgets.hint_panel import HintPanel
from tui_blackjack.ui.widgets.key_bar import KeyBar, Offer
from tui_blackjack.ui.widgets.line import ACCENT, Line
from tui_blackjack.ui.widgets.title_bar import TitleBar

_PLAYS = set(map(move_action, MOVES_OF[Phase.PLAY]))
_Screen = TypeVar("_Screen", bound="FeltScreen")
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


def legal_in(position: Position | None, word: str) -> tuple[Position, Move]:
    """For a position that is out of any round."""
    if not position or (move := as_meant(Move(word), position.moves)) not in position.moves:
        raise IllegalMove(f"you cannot {word} here")
    return position, move


def verdict_text(verdict: Verdict, after: str = "") -> Content:
    tone = "$error" if verdict.decision.is_mistake else "$success"
    return Content.assemble((verdict.headline, tone), (after, ACCENT), f"\n{verdict.reason}")


class FeltScreen(GameScreen):
    """Nothing on it takes the focus. A subclass sets the widgets in `redraw`."""

    DEFAULT_CSS = """
    FeltScreen #rail { background: $felt; }
    FeltScreen.tall #rail { border: thick $rail; }
    FeltScreen.wide SidePanel { margin: 0 1 1 1; }
    FeltScreen.wide TallyPanel { display: block; }
    FeltScreen #side { width: auto; }
    FeltScreen SidePanel { height: 100%; max-height: 20; }  /* the tally has what is left */
    """
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide")]
    VERTICAL_BREAKPOINTS = [(0, "short"), (34, "tall")]
    BINDINGS = [
        remappable("deal", "go_on"),
        in_order("enter", "enter"),
        in_order("left", "sideways(-1)"),
        in_order("right", "sideways(1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.title_bar = TitleBar()
        self.felt = Felt()
        self.hints = HintPanel()
        self.notice = Line()
        self.key_bar = KeyBar()
        self._offers: dict[str, Offer] = {}  # by action
        self.news = Content()  # it holds the notice until the next key

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Horizontal(Vertical(self.felt, id="rail"), Vertical(*self.panels(), id="side"))
        yield self.notice
        yield self.key_bar

    def panels(self) -> list[Widget]:
        """Beside the felt, from the top."""
        return [self.hints]

    def redraw(self) -> None:
        raise NotImplementedError

    def choices(self) -> list[Offer]:
        """The moves that are waited for."""
        return []

    def wake(self) -> None:
        self.news, self.key_bar.chosen = Content(), None
        self.felt.finish()

    async def settle(self) -> None:
        """Called after an action has been drawn."""

    def buttons(self) -> list[Offer]:
        """What is offered on the felt."""
        return self.choices()

    def lay(self, scene: Scene, rules: Rules, trays: Trays | None = None) -> None:
        """A move that is not legal keeps its place, so that the others never shift."""
        offers = {offer.action: offer for offer in self.buttons()}
        moves = table_moves(rules) if offers.keys() & _PLAYS else ()
        if scene.if_switched and "go_on" not in offers:
            moves = tuple(in_shown_order(MOVES_OF[Phase.SWITCH]))
        places = {move_action(move): Offer(" ", move.title(), "") for move in moves}
        places |= offers
        buttons = (Button(*offer, at == self.key_bar.chosen) for at, offer in places.items())
        self.felt.lay(
            scene,
            Dressing(tuple(felt_print(rules)), tuple(buttons), appearance_of(self).pixels, trays),
        )

    def animate_to(
        self, view: View, happened: Sequence[Event], start: Scene, last: Moment | None = None
    ) -> None:
        self.felt.play(steps_to(view, happened, start, last), appearance_of(self).settings.speed)

    def move_offers(self, rules: Rules, position: Position | None) -> list[Offer]:
        moves, free = (position.moves, free_moves(rules, position)) if position else ((), ())
        return [self.move_offer(move, free) for move in in_shown_order(moves)]

    def move_offer(self, move: Move, free: Collection[Move] = ()) -> Offer:
        return self.offer(move_action(move), move_name(move, free).capitalize())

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

    def on_felt_landed(self) -> None:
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
