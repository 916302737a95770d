"""What reaching further and playing well unlock. It follows from the results of past tours."""

from collections.abc import Collection
from typing import Any, NamedTuple

from tui_blackjack.config.files import read_asset
from tui_blackjack.store.tours import TourResult

KINDS = "packs", "perks", "levels"


class Needs(NamedTuple):
    """Of one tour."""

    stops: int = 0
    right: int = 0  # percent of its decisions
    level: int = 0

    def met_by(self, result: TourResult) -> bool:
        is_skilful = 100 * result.correct >= self.right * result.decisions
        return result.stops >= self.stops and result.level >= self.level and is_skilful


class Unlock(NamedTuple):
    kind: str
    number: int  # in its list
    name: str
    sentence: str
    needs: Needs | None  # None if everyone has it

    def is_open(self, results: Collection[TourResult]) -> bool:
        return self.needs is None or any(map(self.needs.met_by, results))


def all_unlocks() -> list[Unlock]:
    data = read_asset("tour")

    def unlock(kind: str, number: int, each: dict[str, Any]) -> Unlock:
        names = [name for name, f in data["favours"].items() if f.get("pack") == number + 1]
        sentence = each.get("sentence") or f"{', '.join(names)}."
        needs = Needs(**each["needs"]) if "needs" in each else None
        return Unlock(kind, number, each["name"], sentence, needs)

    return [unlock(kind, *each) for kind in KINDS for each in enumerate(data[kind])]


def unlocked(results: Collection[TourResult], kind: str) -> list[Unlock]:
    return [each for each in all_unlocks() if each.kind == kind and each.is_open(results)]
