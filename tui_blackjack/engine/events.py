"""The events that a round reports, in order. A `seat` is a hand's index from the left."""

from typing import NamedTuple

from tui_blackjack.engine.hands import Hand, Stake
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.settlement import FiredBoost
from tui_blackjack.engine.tricks import Trick, VisibleCards


class CardDealt(NamedTuple):
    """A card is dealt to one of the player's hands."""

    seat: int
    hand: Hand  # with the new card last


class UpCardDealt(NamedTuple):
    """The dealer's up card is dealt."""

    dealer: Hand


class HoleCardDealt(NamedTuple):
    """The dealer's hole card is dealt face down, so the event does not name it."""


class DealerShowed(NamedTuple):
    """The hole card is turned over, or the dealer draws."""

    dealer: Hand


class CardsSwitched(NamedTuple):
    """The player's two hands trade their second cards."""

    hands: tuple[Hand, ...]
    blackjacks_made: int  # more than were dealt


class BetDoubled(NamedTuple):
    """The bet on a hand is doubled."""

    seat: int
    stake: Stake


class PairSplit(NamedTuple):
    """A pair is split into two hands.

    The second half takes the next seat, with a bet of its own.
    """

    seat: int
    halves: tuple[Hand, ...]


class HandSurrendered(NamedTuple):
    """A hand is given up, by a surrender or a rescue."""

    seat: int


class TrickPlayed(NamedTuple):
    """The player uses a trick, which changes the visible cards."""

    trick: Trick
    before: VisibleCards
    after: VisibleCards


class BoostFired(NamedTuple):
    """A boost raises the payout of a winning hand."""

    seat: int
    fired: FiredBoost


class NeighbourPlayed(NamedTuple):
    """Another player is dealt to, or makes that move."""

    number: int
    hands: tuple[Hand, ...]
    move: Move | None


Event = (
    CardDealt
    | UpCardDealt
    | HoleCardDealt
    | DealerShowed
    | CardsSwitched
    | BetDoubled
    | PairSplit
    | HandSurrendered
    | TrickPlayed
    | BoostFired
    | NeighbourPlayed
)
