"""Counting systems, and the count that they give."""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import floor, trunc
from operator import mul
from typing import Any, NamedTuple

from tui_blackjack.counting.ramps import Ramp
from tui_blackjack.engine import ACE, Card, Move, Rules, Seen
from tui_blackjack.engine.cards import RANKS, RED_SEVENS, deck_of
from tui_blackjack.engine.shoe import full_shoe, red_sevens_in
from tui_blackjack.strategy.chart_rows import Cell

USUAL_SYSTEM = "hi-lo"
USUAL_INDICES = "20"  # as many as a person is expected to know
ROUNDINGS: dict[str, Callable[[float], int]] = {
    "down": floor,
    "nearest": lambda count: floor(count + 0.5),
    "toward zero": trunc,
}
_SEVEN = 7 - 1


class CustomIndex(NamedTuple):
    """A player's change to the indices of one cell, or of insurance."""

    cell: Cell | None
    true_count: int | None  # None drops them
    move: Move | None = None  # from that count; by default, the one that has an index there

    def can_mean(self, move: Move, instead_of: Move) -> bool:
        """Return whether this can be the index between these two moves.

        A bare number is for playing the hand, so it is never about surrender.
        """
        return move is self.move if self.move else Move.SURRENDER not in (move, instead_of)


class CountingSystem(NamedTuple):
    """A card counting system: its tags, its default ramp, and the player's choices for it."""

    name: str  # as records keep it: for a player's own, its whole definition
    title: str
    tags: tuple[float, ...]  # ace first
    ramp: Ramp
    red_seven: float = 0  # what a red seven has besides its tag
    start: float = 0
    start_per_deck: float = 0
    rounding: str = "down"
    own_indices: tuple[CustomIndex, ...] = ()
    deck: str = RANKS  # the ranks over which it is judged to be balanced
    use: str = USUAL_INDICES  # the best so many, or the names of lists joined by "+"
    ace_count: bool = False  # on the side, for the bets
    adjusts: bool = False  # for what average cards would add, so it divides though unbalanced

    @property
    def listed(self) -> list[CustomIndex]:
        """The player's own indices, without those that only drop one."""
        return [each for each in self.own_indices if each.true_count is not None]

    @property
    def can_count_aces(self) -> bool:
        return not self.tags[0] and not self._deck_of_tags(RANKS).total

    @property
    def for_betting(self) -> "CountingSystem":
        """The system that bets go by: this one, or with an ace side count, one that tags aces.

        Each ace left over is worth a ten, so aces get the ten's tag.
        """
        if not self.ace_count:
            return self
        return self._replace(tags=(self.tags[-1], *self.tags[1:]), ace_count=False, adjusts=True)

    def at(self, rules: Rules) -> "CountingSystem":
        """Return the system for a table: balanced, if its tags add up to 0 on that table's deck."""
        deck = RANKS if self.surplus(rules) else rules.deck
        return self if deck == self.deck else self._replace(deck=deck)

    @property
    def is_balanced(self) -> bool:
        """Whether it uses a true count. If not, the running count stands in for it everywhere."""
        return self.adjusts or not self._deck_of_tags(self.deck).total

    @property
    def count_name(self) -> str:
        return "true count" if self.is_balanced else "running count"

    @property
    def bets_by(self) -> str:
        """The name of the count that bets go by."""
        return "betting count" if self.ace_count else self.count_name

    @property
    def definition(self) -> dict[str, Any]:
        """The system as the keys of a system file."""
        return dict(json.loads(self.name)) if self.name.startswith("{") else {"base": self.name}

    @property
    def is_own(self) -> bool:
        """Whether the player defined it, beyond choosing indices or an ace count."""
        return bool(self.definition.keys() - {"base", "use", "ace_count"})

    @property
    def family(self) -> str:
        """A built-in system's name, whichever of its indices are used."""
        return self.name if self.is_own else str(self.definition["base"])

    @property
    def label(self) -> str:
        return self.title if self.is_own else self.family

    def tag(self, card: Card) -> float:
        return _tag(self.tags, self.red_seven, card)

    def tags_of(self, cards: Iterable[Card]) -> float:
        return sum(map(self.tag, cards))

    def first_count(self, rules: Rules) -> float:
        """Return the running count at the start of a shoe."""
        return self.start + self.start_per_deck * rules.decks if self.surplus(rules) else 0

    def surplus(self, rules: Rules) -> float:
        """Return the sum of one deck's tags."""
        return self._deck_of_tags(rules.deck).total

    def balanced(self, rules: Rules) -> list[float]:
        """Return the mean tag of each card value, less the mean of all."""
        tags = list(self.tags)
        tags[_SEVEN] += self.red_seven / 2
        return [tag - self.surplus(rules) / len(rules.cards) for tag in tags]

    def squares(self, rules: Rules) -> float:
        """Return the sum of the squares of one deck's tags, each less their mean."""
        return self._deck_of_tags(rules.deck).squares

    def _deck_of_tags(self, ranks: str) -> "_DeckOfTags":
        return _deck_of_tags(self.tags, self.red_seven, ranks)  # a whole system is a slow key

    def tags_seen(self, seen: Seen) -> float:
        tags: float = sum(map(mul, self.tags, seen))
        return tags + self.red_seven * red_sevens_in(seen)

    def count_of(self, rules: Rules, seen: Seen) -> "Count":
        running = self.first_count(rules) + self.tags_seen(seen)
        unseen = rules.shoe_size - sum(seen)
        return Count(self.at(rules), rules, running, unseen, seen[ACE - 1])

    def middle_of(self, true_count: int) -> float:
        """Return the middle of the exact counts that a balanced system rounds to this one."""
        sign = max(-1, min(true_count, 1))
        lean = {"down": 1, "nearest": 0, "toward zero": sign}
        return true_count + lean[self.rounding] / 2

    def shoe_at(self, rules: Rules, true_count: float) -> list[float]:
        """Return the average shoe at an unrounded true count, scaled up to full size."""
        squares = self.squares(rules)
        tagged = zip(full_shoe(rules), self.balanced(rules), strict=True)
        return [max(cards * (1 - true_count * tag / squares), 0) for cards, tag in tagged]


class Count(NamedTuple):
    """The count at one point in a shoe, from which the true count follows."""

    system: CountingSystem
    rules: Rules
    running: float
    unseen: int  # cards
    aces: int = 0  # that have been seen

    @property
    def surplus_aces(self) -> float:
        """The aces still to come, beyond the average for the cards that are left."""
        dealt = 1 - self.unseen / self.rules.shoe_size
        return full_shoe(self.rules)[ACE - 1] * dealt - self.aces

    @property
    def betting(self) -> "Count":
        """The count that bets go by, which includes any side count of aces."""
        if not self.system.ace_count:
            return self
        running = self.running + self.system.tags[-1] * self.aces
        return Count(self.system.for_betting, self.rules, running, self.unseen)

    @property
    def decks_left(self) -> float:
        return self.unseen / len(self.rules.cards)

    @property
    def excess(self) -> float:
        """The running count, beyond what average cards would have made it."""
        dealt = self.rules.decks - self.decks_left
        usual = self.system.first_count(self.rules) + self.system.surplus(self.rules) * dealt
        return self.running - usual

    @property
    def true(self) -> int:
        """The rounded true count, or the running count of an unbalanced system.

        Indices go by it, and so do bets unless aces are counted on the side.
        """
        return self._true_count_for(self.decks_left)

    @property
    def rough(self) -> int:
        """The true count with the decks left judged to the nearest half, as a person would."""
        return self._true_count_for(max(floor(2 * self.decks_left + 0.5), 1) / 2)

    def _true_count_for(self, decks_left: float) -> int:
        if not self.system.is_balanced:
            return floor(self.running)
        count = self.excess / decks_left
        return ROUNDINGS[self.system.rounding](round(count, 9))


def _tag(by_value: tuple[float, ...], red_seven: float, card: Card) -> float:
    tag = by_value[card.value - 1]
    return tag + red_seven if card in RED_SEVENS else tag


class _DeckOfTags(NamedTuple):
    total: float
    squares: float


@lru_cache(maxsize=64)
def _deck_of_tags(by_value: tuple[float, ...], red_seven: float, ranks: str) -> _DeckOfTags:
    tags = [_tag(by_value, red_seven, card) for card in deck_of(ranks)]
    return _DeckOfTags(sum(tags), sum((tag - sum(tags) / len(tags)) ** 2 for tag in tags))
