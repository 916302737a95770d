"""A screen with cards on felt, a notice and a light key bar. Nothing takes the focus."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.engine import BadInput, Move, Phase, Rules, Table
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.engine.playing import table_moves
from tui_blackjack.reports.common.rounds import in_display_order
from tui_blackjack.reports.common.rules_text import felt_lines
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.fittings import FeltButton
from tui_blackjack.ui.felt.motion import Keyframe
from tui_blackjack.ui.felt.painting import FeltOptions
from tui_blackjack.ui.felt.scene import Scene
from tui_blackjack.ui.keyboard import (
    foreign_layout,
    key_display,
    move_action,
    priority_binding,
    remappable_binding,
)
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.bars import ACCENT, NoticeLine, refusal_text
from tui_blackjack.ui.widgets.felt_widget import Felt, NeighboursStrip
from tui_blackjack.ui.widgets.key_bar import KeyBar, KeyHint

_PLAYS = set(map(move_action, MOVES_OF[Phase.PLAY]))
_Screen = TypeVar("_Screen", bound="FeltScreen")
_Arguments = ParamSpec("_Arguments")


def redrawing(
    action: Callable[Concatenate[_Screen, _Arguments], Awaitable[None]],
) -> Callable[Concatenate[_Screen, _Arguments], Coroutine[Any, Any, None]]:
    """Decorate an action to end any animation first, and then show its result or its refusal."""

    @wraps(action)
    async def run(screen: _Screen, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
        screen.prepare_for_key()
        try:
            await action(screen, *args, **kwargs)
        except BadInput as refusal:
            screen.news = refusal_text(refusal)
        await screen.show_result()

    return run


def verdict_text(verdict: Verdict, after: str = "") -> Content:
    """Return a verdict's coloured headline, then `after`, with its reason on the next line."""
    tone = "$error" if verdict.decision.is_mistake else "$success"
    return Content.assemble((verdict.headline, tone), (after, ACCENT), f"\n{verdict.reason}")


class FeltScreen(GameScreen):
    """The base class of screens that make moves on the felt and animate them.

    A subclass supplies `play`, `keyframes_from` and `redraw`.
    """

    DEFAULT_CSS = """
    FeltScreen { background: $page; }
    FeltScreen #table { visibility: hidden; }  /* or each key would draw it behind its parts */
    FeltScreen CanvasWidget { visibility: visible; }
    FeltScreen.tall #rail { visibility: visible; background: $felt; border: thick $rail; }
    FeltScreen.wide SidePanel { margin: 0 1 1 1; }
    FeltScreen.wide SessionPanel { display: block; }
    FeltScreen #side { width: auto; }
    FeltScreen SidePanel { height: 100%; max-height: 20; }  /* the session has what is left */
    FeltScreen.wide.tall HintPanel { max-height: 17; }
    """
    NEXT = "lobby.home"
    CONTENT_WIDTH = 0
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide")]
    BINDINGS = [
        remappable_binding("deal", "go_on"),
        priority_binding("enter", "enter"),
        priority_binding("left", "sideways(-1)"),
        priority_binding("right", "sideways(1)"),
    ]

    def __init__(
        self, heading: str = "", note: str = "", table: Table | None = None, cloth: str = ""
    ) -> None:
        super().__init__(heading, note, table)
        self.felt, self.notice, self.key_bar = Felt(cloth), NoticeLine(), KeyBar()
        self.offer = self.key_bar.offer
        self.panels: list[Widget] = []  # beside the felt, from the top
        self.has_others = False
        self.news = Content()  # a message that replaces the usual notice until the next key
        self.was_hurried = False  # whether the current key cut an animation short

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, *self.body(), self.notice, self.key_bar)

    def body(self) -> ComposeResult:
        if self.has_others:
            strip = NeighboursStrip()
            yield strip
            self.felt.on_scene = lambda scene: strip.show(scene.others)
        rail = Vertical(self.felt, id="rail")
        if self.felt.cloth:
            rail.styles.background = appearance_of(self).palette(self.felt.cloth).felt
        yield Horizontal(rail, Vertical(*self.panels, id="side"), id="table")

    # What a subclass supplies

    def redraw(self) -> None:
        """Bring the felt, the notice, the panels and the key bar up to date."""
        raise NotImplementedError

    def choices(self) -> list[KeyHint]:
        """Return the moves or answers that the player can choose from now."""
        return []

    def buttons(self) -> list[KeyHint]:
        """Return the buttons to draw on the felt."""
        return self.choices()

    def play(self, move: Move) -> bool:
        """Make a move, and return whether any cards moved."""
        raise NotImplementedError

    def keyframes_from(self, start: Scene) -> Iterable[Keyframe]:
        """Return the animation of the latest deal or move."""
        raise NotImplementedError

    @property
    def is_current(self) -> bool:
        """Whether the game still belongs on this screen. If not, the action `NEXT` is run."""
        return True

    async def nothing_to_choose(self, direction: int) -> None:
        """Handle ← or → when there are no choices."""

    # Drawing

    def lay(self, scene: Scene, rules: Rules, **options: Any) -> None:
        """Show a scene on the felt, with its buttons. `options` are fields of `FeltOptions`.

        A move that is not legal keeps its place, so that the others never shift.
        """
        offers = {offer.action: offer for offer in self.buttons()}
        moves = table_moves(rules) if offers.keys() & _PLAYS else ()
        if scene.if_switched and "go_on" not in offers:
            moves = tuple(in_display_order(MOVES_OF[Phase.SWITCH]))
        places = {move_action(move): KeyHint(" ", move.title(), "") for move in moves} | offers
        buttons = (FeltButton(*offer, at == self.key_bar.chosen) for at, offer in places.items())
        usual = FeltOptions(felt_lines(rules), tuple(buttons), appearance_of(self).pixels)
        self.felt.lay(scene, usual._replace(**options))

    def animate_from(self, start: Scene) -> None:
        self.felt.play(self.keyframes_from(start), appearance_of(self).settings.speed)

    async def show_result(self) -> None:
        """Redraw, and go to the next screen if the game has moved on."""
        if self.is_active:
            self.redraw()
            if not self.is_current:
                await self.app.run_action(self.NEXT)

    def prepare_for_key(self) -> None:
        """Prepare for a new key: clear the message and the picked move, and end any animation."""
        self.news = Content()
        self.key_bar.chosen = None
        self.was_hurried = self.felt.moving
        self.felt.finish()

    def on_mount(self) -> None:
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """Read the keys again, since they may have been changed, and redraw."""
        if self.is_active:  # or else a key typed ahead has covered it again
            self.key_bar.read_bindings(self)
            self.redraw()

    def on_felt_landed(self) -> None:
        self.redraw()

    # Keys

    def on_click(self, event: events.Click) -> None:
        self.act(event.style.meta.get("action", "hurry"))

    def stray_key(self, event: events.Key) -> None:
        if self.felt.moving and self.felt.scene.others:  # any key hurries them along
            self.act("hurry")
            return
        why = f"{key_display(event.key)} does nothing here: the keys are shown below."
        if layout := foreign_layout(event):
            why = f"{layout} Change it, or choose a move with ← → and Enter.\n"
            why += "In Settings, any letter can be a key."
        self.prepare_for_key()
        self.news = Content.styled(why, "$error")
        self.redraw()

    @redrawing
    async def action_move(self, word: str) -> None:
        start = self.felt.scene
        if self.play(Move(word)):
            self.animate_from(start)

    @redrawing
    async def action_hurry(self) -> None:
        """Only end the animation, as a click on nothing in particular does."""

    async def action_enter(self) -> None:
        """Run the choice that an arrow has just picked, or else go on.

        So a held Enter never makes a move.
        """
        await self.app.run_action(self.key_bar.chosen or "go_on", self)

    async def action_sideways(self, direction: int) -> None:
        """Pick the next or the previous choice, for ← and →."""
        if offers := self.choices():
            await self._choose(self.key_bar.next_among(offers, direction))
        else:
            await self.nothing_to_choose(direction)

    @redrawing
    async def _choose(self, action: str) -> None:
        self.key_bar.chosen = action
        self.news = Content.styled("Enter makes the move that is marked below.", "$faint")
