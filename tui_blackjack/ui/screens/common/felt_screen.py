"""What the screens with cards on felt share: the felt, its buttons, and the hint panel."""

from collections.abc import Collection, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.engine.errors import IllegalMove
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
from tui_blackjack.ui.keyboard import move_action
from tui_blackjack.ui.screens.common.keyed_screen import KeyedScreen
from tui_blackjack.ui.widgets.felt_widget import Felt
from tui_blackjack.ui.widgets.hint_panel import HintPanel
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.line import ACCENT

_PLAYS = set(map(move_action, MOVES_OF[Phase.PLAY]))


def legal_in(position: Position | None, word: str) -> tuple[Position, Move]:
    """For a position that is out of any round."""
    if not position or (move := as_meant(Move(word), position.moves)) not in position.moves:
        raise IllegalMove(f"you cannot {word} here")
    return position, move


def verdict_text(verdict: Verdict, after: str = "") -> Content:
    tone = "$error" if verdict.decision.is_mistake else "$success"
    return Content.assemble((verdict.headline, tone), (after, ACCENT), f"\n{verdict.reason}")


class FeltScreen(KeyedScreen):
    DEFAULT_CSS = """
    FeltScreen #rail { background: $felt; }
    FeltScreen.tall #rail { border: thick $rail; }
    FeltScreen.wide SidePanel { margin: 0 1 1 1; }
    FeltScreen.wide TallyPanel { display: block; }
    FeltScreen #side { width: auto; }
    FeltScreen SidePanel { height: 100%; max-height: 20; }  /* the tally has what is left */
    """

    def __init__(self, cloth: str = "") -> None:
        super().__init__()
        self.felt = Felt(cloth)
        self.hints = HintPanel()
        self.was_hurried = False  # by the key in hand

    @property
    def has_others(self) -> bool:
        return False

    def middle(self) -> ComposeResult:
        if self.has_others:
            yield self._seat_others()
        rail = Vertical(self.felt, id="rail")
        if self.felt.cloth:
            rail.styles.background = appearance_of(self).palette(self.felt.cloth).felt
        yield Horizontal(rail, Vertical(*self.panels(), id="side"))

    def panels(self) -> list[Widget]:
        """Beside the felt, from the top."""
        return [self.hints]

    def wake(self) -> None:
        super().wake()
        self.was_hurried = self.felt.moving
        self.felt.finish()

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
        cloth, pixels = tuple(felt_print(rules)), appearance_of(self).pixels
        self.felt.lay(scene, self.dressed(Dressing(cloth, tuple(buttons), pixels, trays)))

    def dressed(self, dressing: Dressing) -> Dressing:
        """With whatever the screen has of its own."""
        return dressing

    def animate_to(
        self, view: View, happened: Sequence[Event], start: Scene, last: Moment | None = None
    ) -> None:
        self.felt.play(steps_to(view, happened, start, last), appearance_of(self).settings.speed)

    def move_offers(self, rules: Rules, position: Position | None) -> list[Offer]:
        moves, free = (position.moves, free_moves(rules, position)) if position else ((), ())
        return [self.move_offer(move, free) for move in in_shown_order(moves)]

    def move_offer(self, move: Move, free: Collection[Move] = ()) -> Offer:
        return self.offer(move_action(move), move_name(move, free).capitalize())

    def _seat_others(self) -> Widget:
        from tui_blackjack.ui.widgets.neighbours_strip import NeighboursStrip

        strip = NeighboursStrip()
        self.felt.on_scene = lambda scene: strip.show(scene.others)
        return strip

    def stray_key(self, event: events.Key) -> None:
        if self.felt.moving and self.felt.scene.others:  # any key hurries them along
            self.act("hurry")
        else:
            super().stray_key(event)

    def on_felt_landed(self) -> None:
        self.redraw()

    async def toggle_values(self, on: bool = False) -> None:
        settings = appearance_of(self).settings
        changed = settings._replace(hints="values" if on or settings.hints == "words" else "words")
        await self.app.run_action(("app", "change_settings", (changed,)))
