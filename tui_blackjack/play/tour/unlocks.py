"""What reaching further and playing well unlock. It follows from the results of past tours."""

from collections.abc import Collection
from typing import Any, NamedTuple

from tui_blackjack.play.tour.rulebook import edition_data
from tui_blackjack.play.tour.seeds import EDITIONS, NEWEST
from tui_blackjack.store.tours import TourResult

KINDS = "packs", "perks", "levels"


class Feat(NamedTuple):
    """Of one tour."""

    level: int = 0
    wins: bool = False
    sharp: int = 0
    stops: int = 0
    right: int = 0  # percent of its decisions

    def met_by(self, result: TourResult) -> bool:
        return (
            result.level >= self.level
            and result.won >= self.wins
            and result.sharp >= self.sharp
            and result.stops >= self.stops
            and 100 * result.correct >= self.right * result.decisions
        )


class Unlock(NamedTuple):
    kind: str
    number: int  # in its list
    name: str
    sentence: str
    needs: Feat | None  # None if everyone has it
    favours: tuple[str, ...] = ()  # of a pack


def all_unlocks(edition: int = NEWEST) -> list[Unlock]:
    data = edition_data(edition)

    def unlock(kind: str, number: int, each: dict[str, Any]) -> Unlock:
        pack = number + 1 if kind == "packs" else None
        names = tuple(name for name, f in data["favours"].items() if f.get("pack", 0) == pack)
        needs = Feat(**each["needs"]) if "needs" in each else None
        return Unlock(kind, number, each["name"], each.get("sentence", ""), needs, names)

    return [unlock(kind, *each) for kind in KINDS for each in enumerate(data[kind])]


def unlocked(results: Collection[TourResult]) -> list[Unlock]:
    """Of the newest edition. Whatever an earlier one unlocked is open too, under the same name."""
    names = {
        each.name
        for edition in EDITIONS
        for each in all_unlocks(edition)
        if not each.needs or any(r.edition == edition and each.needs.met_by(r) for r in results)
    }
    return [each for each in all_unlocks() if each.name in names]
