"""Counting systems, and the count that they give."""

from collections.abc import Iterable
from functools import cache
from operator import mul
from typing import NamedTuple

from tui_blackjack.config.files import read_asset
from tui_blackjack.counting.ramps import Ramp, read_ramp
from tui_blackjack.engine.errors import unknown
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import Seen, full_shoe

USUAL_SYSTEM = "hi-lo"


class Count(NamedTuple):
    running: int
    unseen: int  # cards
    deck: int  # the cards in one
    surplus: int = 0  # what one deck's tags add up to, times the cards seen

    @property
    def true(self) -> int:
        """For each deck unseen, rounded down."""
        return (self.running * self.deck - self.surplus) // self.unseen

    @property
    def decks_left(self) -> float:
        return self.unseen / self.deck


class System(NamedTuple):
    name: str
    title: str
    tags: tuple[int, ...]  # ace first
    ramp: Ramp

    def surplus(self, rules: Rules) -> int:
        """What one deck's tags add up to: nothing, unless the table has changed the deck."""
        return sum(map(mul, self.tags, full_shoe(rules))) // rules.decks

    def balanced(self, rules: Rules) -> list[float]:
        """The tags, each less their mean."""
        return [tag - self.surplus(rules) / len(rules.cards) for tag in self.tags]

    def squares(self, rules: Rules) -> float:
        """The balanced tags of one deck, squared and summed."""
        tags = self.balanced(rules)
        return sum(tags[card.value - 1] ** 2 for card in rules.cards)

    def tags_of(self, values: Iterable[int]) -> int:
        return sum(self.tags[value - 1] for value in values)

    def count_of(self, rules: Rules, seen: Seen) -> Count:
        running, cards = sum(map(mul, self.tags, seen)), sum(seen)
        return Count(
            running, rules.shoe_size - cards, len(rules.cards), self.surplus(rules) * cards
        )

    def shoe_at(self, rules: Rules, true_count: float) -> list[float]:
        """The average shoe at a true count, scaled up to full size."""
        tagged = zip(full_shoe(rules), self.balanced(rules), strict=True)
        squares = self.squares(rules)
        return [max(cards * (1 - true_count * tag / squares), 0) for cards, tag in tagged]


@cache
def all_systems() -> dict[str, System]:
    return {
        name: System(name, data["title"], tuple(data["tags"]), read_ramp(data["ramp"]))
        for name, data in read_asset("systems").items()
    }


def find_system(name: str) -> System:
    """By its name or its title, whatever the case and the hyphens."""
    for system in all_systems().values():
        if _letters(name) in (_letters(system.name), _letters(system.title)):
            return system
    raise unknown("counting system", name, all_systems())


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
