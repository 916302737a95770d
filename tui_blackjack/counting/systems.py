"""Counting systems, and the count that they give."""

from collections.abc import Iterable
from functools import cache
from operator import mul
from typing import NamedTuple

from tui_blackjack.config.files import read_asset
from tui_blackjack.counting.ramps import Ramp, read_ramp
from tui_blackjack.engine.errors import unknown
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import Seen, cards_by_value

USUAL_SYSTEM = "hi-lo"


class Count(NamedTuple):
    running: int
    unseen: int  # cards
    deck: int  # the cards in one

    @property
    def true(self) -> int:
        """For each deck unseen, rounded down."""
        return self.running * self.deck // self.unseen

    @property
    def decks_left(self) -> float:
        return self.unseen / self.deck


class System(NamedTuple):
    name: str
    title: str
    tags: tuple[int, ...]  # ace first
    ramp: Ramp

    def squares(self, rules: Rules) -> int:
        """The tags of one deck, squared and summed."""
        return sum(self.tags[card.value - 1] ** 2 for card in rules.cards)

    def tags_of(self, values: Iterable[int]) -> int:
        return sum(self.tags[value - 1] for value in values)

    def count_of(self, rules: Rules, seen: Seen) -> Count:
        return Count(sum(map(mul, self.tags, seen)), rules.shoe_size - sum(seen), len(rules.cards))

    def shoe_at(self, rules: Rules, true_count: float) -> list[float]:
        """The average shoe at a true count, scaled up to full size."""
        tagged = zip(cards_by_value(rules).values(), self.tags, strict=True)
        return [cards * (1 - true_count * tag / self.squares(rules)) for cards, tag in tagged]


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
