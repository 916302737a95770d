"""What is on the table at one moment."""

from typing import NamedTuple

from tui_blackjack.engine import Card, Cents, Hand, Move, Phase, Position, Rules
from tui_blackjack.engine.hands import NO_CARDS, Stake, hand_of
from tui_blackjack.engine.playing import switched
from tui_blackjack.engine.seating import ALONE, Seating
from tui_blackjack.engine.view import HandInPlay, RoundView
from tui_blackjack.reports.common.rounds import (
    dealer_result_text,
    drill_question,
    question_text,
    result_text,
)

DEALER = -1
NO_STAKE = Stake(0)
Slot = tuple[int, int]  # a seat (a hand's number, or DEALER), and a card's place in it


class Spot(NamedTuple):
    """One of the player's hands, with what is written under it."""

    hand: Hand
    stake: Stake = NO_STAKE
    result: str = ""
    net: Cents = 0


class OtherPlayer(NamedTuple):
    """Another player's hands, with their current move or their result."""

    hands: tuple[Hand, ...] = ()
    move: Move | None = None  # that they are making
    net: Cents | None = None


class Scene(NamedTuple):
    """The cards, bets and text on the table at one moment."""

    spots: tuple[Spot, ...]
    dealer: Hand = NO_CARDS
    face_down: bool = False
    active: int | None = None
    if_switched: tuple[Hand, ...] = ()  # these take the seats after `spots`
    net: Cents | None = None
    headline: str = ""
    welcome: tuple[str, ...] = ()  # shown where the dealer's cards will be
    dealer_result: str = ""
    has_totals: bool = True
    others: tuple[OtherPlayer, ...] = ()
    in_sight: Card | None = None  # the next card, after a look at it
    firing: str = ""  # the name of the boost that is being counted
    banked: Cents = 0  # of the round's result, on its way into a pot

    @property
    def hands(self) -> tuple[Hand, ...]:
        """The player's hands and then any switch preview, indexed by seat."""
        return *(spot.hand for spot in self.spots), *self.if_switched

    def cards(self, seat: int) -> tuple[Card | None, ...]:
        """Return the cards at a seat, with None for a card that is face down."""
        if seat != DEALER:
            return self.hands[seat].cards
        return (*self.dealer.cards, None) if self.face_down else self.dealer.cards


def bets_placed(rules: Rules, bet: Cents, seating: Seating = ALONE) -> Scene:
    """Return the scene before a deal, with bets and no cards."""
    spots = (Spot(NO_CARDS, Stake(bet)),) * rules.hands * seating.spots
    return Scene(spots, others=(OtherPlayer(),) * seating.others)


def scene_of(view: RoundView) -> Scene:
    """Return the scene that shows a round as it stands."""

    def spot(each: HandInPlay) -> Spot:
        return Spot(each.hand, each.stake, result_text(each, view.dealer), each.net)

    def other(hands: tuple[HandInPlay, ...]) -> OtherPlayer:
        net = sum(each.net for each in hands) if view.outcome else None
        return OtherPlayer(tuple(each.hand for each in hands), net=net)

    return Scene(
        spots=tuple(map(spot, view.hands)),
        dealer=view.dealer,
        face_down=view.has_hole_card and view.outcome is None,
        active=view.active,
        if_switched=view.if_switched,
        net=view.outcome.net if view.outcome else None,
        headline=question_text(view),
        dealer_result=dealer_result_text(view),
        others=tuple(map(other, view.others)),
        in_sight=view.in_sight,
    )


def scene_at(rules: Rules, position: Position) -> Scene:
    """Return the scene for a position that is not part of a round, as in a drill."""
    traded = switched(rules, position.hands) if position.phase is Phase.SWITCH else ()
    spots, dealer = tuple(map(Spot, position.hands)), hand_of(position.up)
    return Scene(spots, dealer, if_switched=traded, headline=drill_question(position, traded))
