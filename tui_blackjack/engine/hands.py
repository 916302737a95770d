"""A hand of cards, and how it is counted."""

from collections.abc import Iterable
from dataclasses import dataclass

from tui_blackjack.engine.cards import ACE, Card


def count(total: int, soft: bool, value: int) -> tuple[int, bool]:
    """The total after one more card, and whether an ace in it still counts 11."""
    total += value
    if value == ACE and total <= 11:
        return total + 10, True
    if total > 21 and soft:
        return total - 10, False
    return total, soft


def total_of(values: Iterable[int]) -> tuple[int, bool]:
    total, soft = 0, False
    for value in values:
        total, soft = count(total, soft, value)
    return total, soft


@dataclass(slots=True, unsafe_hash=True)
class Hand:
    """Never changed once made. It is not declared frozen, which would triple the cost of that."""

    cards: tuple[Card, ...] = ()
    total: int = 0
    soft: bool = False
    blackjack: bool = False

    @property
    def values(self) -> tuple[int, ...]:
        """The cards' values in order of size, which is all that strategy depends on."""
        return tuple(sorted([card.value for card in self.cards]))

    def plus(self, card: Card, may_be_blackjack: bool = True) -> "Hand":
        total, soft = count(self.total, self.soft, card.value)
        blackjack = total == 21 and may_be_blackjack and len(self.cards) == 1
        return Hand((*self.cards, card), total, soft, blackjack)


def hand_of(*cards: Card, may_be_blackjack: bool = True) -> Hand:
    total, soft = 0, False
    for card in cards:
        total, soft = count(total, soft, card.value)
    return Hand(cards, total, soft, total == 21 and may_be_blackjack and len(cards) == 2)
