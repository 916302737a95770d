"""What is on the table at one moment."""

from typing import NamedTuple

from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.hands import Hand, hand_of
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.moves import Phase, Position, switched
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.view import View
from tui_blackjack.reports.rounds import SWITCH_QUESTION, hand_results, question_text

DEALER = -1
Slot = tuple[int, int]  # a seat (a hand's number, or DEALER), and a card's place in it


class Scene(NamedTuple):
    hands: tuple[Hand, ...]
    stakes: tuple[Cents, ...] = ()
    dealer: Hand = Hand()
    face_down: bool = False
    active: int | None = None
    if_switched: tuple[Hand, ...] = ()  # these take the seats after `hands`
    results: tuple[tuple[str, Cents], ...] = ()
    net: Cents | None = None
    headline: str = ""
    welcome: tuple[str, ...] = ()  # shown where the dealer's cards will be

    def cards(self, seat: int) -> tuple[Card | None, ...]:
        if seat == DEALER:
            return (*self.dealer.cards, *[None] * self.face_down)
        return (*self.hands, *self.if_switched)[seat].cards


def scene_of(view: View) -> Scene:
    return Scene(
        hands=view.hands,
        stakes=view.stakes,
        dealer=view.dealer,
        face_down=view.has_hole_card and view.outcome is None,
        active=view.active,
        if_switched=view.if_switched,
        results=tuple(hand_results(view)),
        net=view.outcome.net if view.outcome else None,
        headline=question_text(view),
    )


def scene_at(rules: Rules, position: Position) -> Scene:
    """A position out of any round, as in a drill."""
    questions = {
        Phase.INSURANCE: "Take insurance?",
        Phase.SWITCH: SWITCH_QUESTION,
        Phase.PLAY: "After a split: your move?" if position.split_hands > 1 else "Your move?",
    }
    return Scene(
        hands=position.hands,
        dealer=hand_of(position.up),
        if_switched=switched(rules, position.hands) if position.phase is Phase.SWITCH else (),
        headline=questions[position.phase],
    )
