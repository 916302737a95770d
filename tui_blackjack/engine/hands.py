"""A hand of cards, and how it is counted."""

from collections.abc import Iterable
from dataclasses import dataclass

from tui_blackjack.engine.cards import ACE, TEN, Card


def total_after(total: int, soft: bool, value: int) -> tuple[int, bool]:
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
        total, soft = total_after(total, soft, value)
    return total, soft


def blackjack_partner(value: int) -> int | None:
    """The value that makes a blackjack with this one."""
    return {ACE: TEN, TEN: ACE}.get(value)


@dataclass(slots=True, unsafe_hash=True)
class Hand:
    """Never changed once made. It is not declared frozen, which would triple the cost of that."""

    cards: tuple[Card, ...] = ()
    drawn: tuple[int, ...] = ()  # the cards' values
    total: int = 0
    soft: bool = False
    blackjack: bool = False

    @property
    def values(self) -> tuple[int, ...]:
        """The cards' values in order of size, which is all that strategy depends on."""
        return tuple(sorted(self.drawn))

    def plus(self, card: Card, may_be_blackjack: bool = True) -> "Hand":
        value = card.value
        total, soft = total_after(self.total, self.soft, value)
        blackjack = total == 21 and may_be_blackjack and len(self.cards) == 1
        # Adding tuples is twice as fast as unpacking them, and this runs for every card.
        return Hand(self.cards + (card,), self.drawn + (value,), total, soft, blackjack)  # noqa: RUF005


NO_CARDS = Hand()


def hand_of(*cards: Card, may_be_blackjack: bool = True) -> Hand:
    drawn = tuple([card.value for card in cards])
    total, soft = total_of(drawn)
    return Hand(cards, drawn, total, soft, total == 21 and may_be_blackjack and len(cards) == 2)
