"""A hand of cards, and how it is counted."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from tui_blackjack.engine.cards import ACE, TEN, Card, card_of_value


def total_after(total: int, soft: bool, value: int) -> tuple[int, bool]:
    """Return the total after one more card, and whether it is soft."""
    total += value
    if value == ACE and total <= 11:
        return total + 10, True
    if total > 21 and soft:
        return total - 10, False
    return total, soft


def total_of(values: Collection[int]) -> tuple[int, bool]:
    """Return the total of these card values, and whether it is soft."""
    total = sum(values)
    return (total + 10, True) if total <= 11 and ACE in values else (total, False)


def blackjack_partner(value: int) -> int | None:
    """Return the value that makes a blackjack with this one, or None."""
    return {ACE: TEN, TEN: ACE}.get(value)


class Stake(NamedTuple):
    """The bet on a hand: the player's own part, and any free bet from the house.

    The house's part wins as the player's does, but the player never loses or keeps it.
    """

    own: int
    house: int = 0

    @property
    def total(self) -> int:
        return self.own + self.house

    def plus(self, other: "Stake") -> "Stake":
        return Stake(self.own + other.own, self.house + other.house)

    def of(self, bet: int) -> "Stake":
        """Convert a stake counted in bets to cents."""
        return Stake(self.own * bet, self.house * bet)


ONE_BET = Stake(1)
FREE_BET = Stake(0, 1)


class HandHistory(NamedTuple):
    """What has been done with a hand: split, switched or doubled, and its stake.

    Each half of a split starts a new history, and does not count as switched.
    """

    split: bool = False
    split_aces: bool = False
    switched: bool = False
    doubled: bool = False
    doubled_free: bool = False
    natural: bool = True  # so that an ace and a ten are a blackjack
    stake: Stake = ONE_BET  # in first bets

    @property
    def is_free(self) -> bool:
        """Whether the house put up the hand's first bet."""
        return self.stake.house > (1 if self.doubled_free else 0)


AS_DEALT = HandHistory()
_TRIOS: dict[tuple[int, ...], str] = {(6, 7, 8): "6-7-8", (7, 7, 7): "7-7-7"}


class HandFacts(NamedTuple):
    """Everything about a hand that a rule may depend on.

    The solver asks the rules once for all the hands that have the same facts.
    """

    total: int
    soft: bool
    cards: int
    pair: int  # its value, if the hand is two cards of one value
    holds: tuple[int, ...]  # each value among its cards. Only a boost may ask
    past: HandHistory
    trio: str = ""  # "6-7-8" or "7-7-7"
    suit: str = ""  # of such a trio, if it is all of one

    @property
    def blackjack(self) -> bool:
        return self.total == 21 and self.cards == 2 and self.past.natural


@lru_cache(maxsize=1024)
def facts_of(values: tuple[int, ...], past: HandHistory = AS_DEALT) -> HandFacts:
    """Return the facts of a hand with these card values, ignoring suits."""
    pair = values[0] if len(values) == 2 and values[0] == values[1] else 0
    trio = _TRIOS.get(tuple(sorted(values)), "") if len(values) == 3 else ""
    return HandFacts(*total_of(values), len(values), pair, tuple(sorted({*values})), past, trio)


@lru_cache(maxsize=4096)
def _kind_of(values: tuple[int, ...], past: HandHistory) -> HandFacts:
    """Return the facts without `holds`, as one shared object for all equal hands."""
    return _intern(facts_of.__wrapped__(values, past)._replace(holds=()))


_intern: Callable[[HandFacts], HandFacts] = cache(lambda facts: facts)


@lru_cache(maxsize=4096)
def trio_card(values: tuple[int, ...]) -> int:
    """Return the value that would complete 6-7-8 or 7-7-7 with these two, or 0."""
    value = 21 - sum(values)
    return value if len(values) == 2 and facts_of((*values, value)).trio else 0


@dataclass(slots=True, unsafe_hash=True)
class Hand:
    """An immutable hand of cards, with its total and its history.

    It is not declared frozen, which would triple the cost of making one.
    """

    cards: tuple[Card, ...] = ()
    values: tuple[int, ...] = ()  # the cards' values, in order of size
    total: int = 0
    soft: bool = False
    past: HandHistory = AS_DEALT

    @property
    def drawn(self) -> tuple[int, ...]:
        """The cards' values, in the order that they were dealt."""
        return tuple([card.value for card in self.cards])

    @property
    def facts(self) -> HandFacts:
        return self.kind._replace(holds=facts_of(self.values).holds)

    @property
    def kind(self) -> HandFacts:
        """The hand's facts without `holds`, so that many hands share one cached ruling.

        Only boosts depend on `holds`.
        """
        kind = _kind_of(self.values, self.past)
        return kind._replace(suit=self.suit) if kind.trio else kind

    @property
    def suit(self) -> str:
        """The suit that all the cards share, or "" if they differ."""
        suits = {card.suit for card in self.cards}
        return suits.pop() if len(suits) == 1 else ""

    @property
    def blackjack(self) -> bool:
        return self.total == 21 and self.kind.blackjack

    def with_past(self, past: HandHistory) -> "Hand":
        return Hand(self.cards, self.values, self.total, self.soft, past)

    def plus(self, card: Card) -> "Hand":
        """Return the hand with one more card."""
        values, total, soft = _with_one_more(self.values, card.value)
        # Adding tuples is twice as fast as unpacking them, and this runs for every card.
        return Hand(self.cards + (card,), values, total, soft, self.past)  # noqa: RUF005


@lru_cache(maxsize=4096)
def _with_one_more(values: tuple[int, ...], value: int) -> tuple[tuple[int, ...], int, bool]:
    more = tuple(sorted((*values, value)))
    return more, *total_of(more)


NO_CARDS = Hand()


def hand_of(*cards: Card, past: HandHistory = AS_DEALT) -> Hand:
    values = tuple(sorted([card.value for card in cards]))
    return Hand(cards, values, *total_of(values), past)


one_card = lru_cache(maxsize=128)(hand_of)
BLACKJACK = hand_of(card_of_value(ACE), card_of_value(TEN))
