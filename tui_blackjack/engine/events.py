"""What a round reports as it goes, in the order that it happens. Seats count from the left."""

from typing import NamedTuple

from tui_blackjack.engine.hands import Hand, Stake
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.settlement import FiredBoost
from tui_blackjack.engine.tricks import Trick, VisibleCards


class CardDealt(NamedTuple):
    seat: int
    hand: Hand  # with the new card last


class UpCardDealt(NamedTuple):
    dealer: Hand


class HoleCardDealt(NamedTuple):
    """Face down, so it does not say which card."""


class DealerShowed(NamedTuple):
    """The hole card is turned over, or the dealer draws."""

    dealer: Hand


class CardsSwitched(NamedTuple):
    hands: tuple[Hand, ...]
    blackjacks_made: int  # more than were dealt


class BetDoubled(NamedTuple):
    seat: int
    stake: Stake


class PairSplit(NamedTuple):
    """The second half takes the next seat, with a bet of its own."""

    seat: int
    halves: tuple[Hand, ...]


class HandSurrendered(NamedTuple):
    seat: int


class TrickPlayed(NamedTuple):
    trick: Trick
    before: VisibleCards
    after: VisibleCards


class BoostFired(NamedTuple):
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
