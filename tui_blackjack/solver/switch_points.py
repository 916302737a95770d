"""A point count for the switch: score both pairs of hands, and take the pair with more."""

from typing import NamedTuple

from tui_blackjack.engine.cards import ACE, TEN, UP_CARDS
from tui_blackjack.engine.hands import Hand

MOST_POINTS = 20

# The columns of each count: a heading, and the up cards that it covers.
SIMPLE_COLUMNS: dict[str, tuple[int, ...]] = {"any": UP_CARDS}
DEALER_COLUMNS: dict[str, tuple[int, ...]] = {
    "2-6": (2, 3, 4, 5, 6),
    "7-8": (7, 8),
    "9-A": (9, TEN, ACE),
}
_COLUMNS = SIMPLE_COLUMNS | DEALER_COLUMNS
_HARD_RANGES = {"hard 4-7": range(4, 8), "hard 13-14": range(13, 15), "hard 15-16": range(15, 17)}


def kind_of(hand: Hand) -> str:
    """The line of the count that a two-card hand is scored by."""
    if hand.total == 21:
        return "blackjack" if hand.blackjack else "plain 21"
    if hand.total >= 18:
        return f"any {hand.total}"
    if hand.values == (ACE, ACE):
        return "A,A"
    if hand.values == (8, 8):
        return "8,8"
    if hand.soft:
        return "soft 13-17"
    ranges = (name for name, totals in _HARD_RANGES.items() if hand.total in totals)
    return next(ranges, f"hard {hand.total}")


class SwitchPoints(NamedTuple):
    points: dict[str, dict[str, int]]  # by column, then by kind of hand
    cost: float  # what it adds to the house edge, beside the best switch

    @property
    def numbers(self) -> int:
        return sum(map(len, self.points.values()))

    def score(self, hand: Hand, up: int) -> int:
        column = next(name for name in self.points if up in _COLUMNS[name])
        return self.points[column][kind_of(hand)]
