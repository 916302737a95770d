"""What lasts between tours: the things that a player has met, and what they have unlocked."""

from collections.abc import Collection
from typing import Any, NamedTuple

from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.tour.journey import Journey
from tui_blackjack.play.tour.rulebook import edition_data
from tui_blackjack.play.tour.seeds import EDITIONS, NEWEST
from tui_blackjack.store.tours import TourResult, Tours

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


def met_on(journey: Journey) -> set[str]:
    """By name. Whatever was on offer was met, though it was not taken."""
    if journey.book.edition != NEWEST:
        return set()
    offered = (*journey.offers, *(favour for pick in journey.picks for favour in pick.offered))
    stocked = (step.split(" ", 1)[1] for step in journey.steps if step.startswith("stock "))
    wares = {ware.partition(" ")[2] for each in stocked for ware in each.split("|")}
    places = {road.name for visit in journey.visits for road in visit.stop.roads}
    tricks = {trick for visit in journey.visits for trick in visit.held.tricks}
    names = {each.name for each in (*offered, *journey.held.favours)}
    return names | places | tricks | (wares & {*journey.book.favours, *HELD_TRICKS})


def collect(tours: Tours, journey: Journey, is_won: bool) -> None:
    """A win is with the favours held at the end, the tricks played, and the places on the way."""
    tours.collect(met := met_on(journey))
    if is_won:
        used = {*journey.steps, *(each.name for each in journey.held.favours)}
        tours.collect(met & (used | {visit.place.name for visit in journey.visits}), won=True)
