"""Counting systems, and the count that they give."""

from collections.abc import Iterable
from functools import cache
from operator import mul
from typing import NamedTuple

from tui_blackjack.config.files import read_toml
from tui_blackjack.config.folders import assets_folder
from tui_blackjack.counting.ramps import Ramp, read_ramp
from tui_blackjack.engine.cards import DECK
from tui_blackjack.engine.errors import unknown
from tui_blackjack.engine.shoe import Seen, value_counts

USUAL_SYSTEM = "hi-lo"


class Count(NamedTuple):
    running: int
    unseen: int  # cards

    @property
    def true(self) -> int:
        """For each deck unseen, rounded down."""
        return self.running * len(DECK) // self.unseen

    @property
    def decks_left(self) -> float:
        return self.unseen / len(DECK)


class System(NamedTuple):
    name: str
    title: str
    tags: tuple[int, ...]  # ace first
    ramp: Ramp

    @property
    def squares(self) -> int:
        """The tags of one deck, squared and summed."""
        return sum(n * tag**2 for n, tag in zip(value_counts(1).values(), self.tags, strict=True))

    def tags_of(self, values: Iterable[int]) -> int:
        return sum(self.tags[value - 1] for value in values)

    def count_of(self, decks: int, seen: Seen) -> Count:
        return Count(sum(map(mul, self.tags, seen)), decks * len(DECK) - sum(seen))

    def shoe_at(self, decks: int, true_count: float) -> list[float]:
        """The average shoe at a true count, scaled up to full size."""
        tagged = zip(value_counts(decks).values(), self.tags, strict=True)
        return [cards * (1 - true_count * tag / self.squares) for cards, tag in tagged]


@cache
def all_systems() -> dict[str, System]:
    return {
        name: System(name, data["title"], tuple(data["tags"]), read_ramp(data["ramp"]))
        for name, data in read_toml(assets_folder() / "systems.toml").items()
    }


def find_system(name: str) -> System:
    """By its name or its title, whatever the case and the hyphens."""
    for system in all_systems().values():
        if _letters(name) in (_letters(system.name), _letters(system.title)):
            return system
    raise unknown("counting system", name, all_systems())


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
