"""What lasts between tours: the things that a player has met, and what they have unlocked."""

from collections.abc import Collection
from typing import Any, NamedTuple

from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.tour.editions import edition_data, lineage
from tui_blackjack.play.tour.seeds import EDITIONS, NEWEST
from tui_blackjack.play.tour.state import TourState
from tui_blackjack.store.tours import TourResult, TourStore

KINDS = "packs", "perks", "levels"


class UnlockCondition(NamedTuple):
    """What a single tour must achieve to earn an unlock."""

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
    """A favour pack, perk or level, and the condition that unlocks it."""

    kind: str
    number: int  # in its list
    name: str
    sentence: str
    needs: UnlockCondition | None  # None if everyone has it
    favours: tuple[str, ...] = ()  # of a pack


def all_unlocks(edition: int = NEWEST) -> list[Unlock]:
    data = edition_data(edition)

    def unlock(kind: str, number: int, each: dict[str, Any]) -> Unlock:
        pack = number + 1 if kind == "packs" else None
        names = tuple(name for name, f in data["favours"].items() if f.get("pack", 0) == pack)
        needs = UnlockCondition(**each["needs"]) if "needs" in each else None
        return Unlock(kind, number, each["name"], each.get("sentence", ""), needs, names)

    return [unlock(kind, *each) for kind in KINDS for each in enumerate(data[kind])]


def unlocked(results: Collection[TourResult]) -> list[Unlock]:
    """Return the newest edition's unlocks that these results have earned.

    Whatever was unlocked in an earlier edition carries over, by name.
    """
    names = {
        each.name
        for edition in EDITIONS
        for each in all_unlocks(edition)
        if not each.needs or any(r.edition == edition and each.needs.met_by(r) for r in results)
    }
    return [each for each in all_unlocks() if each.name in names]


def names_met(state: TourState) -> set[str]:
    """Return the names of the favours, places and tricks met in a tour, taken or only offered."""
    if state.config.edition not in lineage(NEWEST):
        return set()
    offered = (*state.offers, *(favour for pick in state.picks for favour in pick.offered))
    stocked = (step.split(" ", 1)[1] for step in state.steps if step.startswith("stock "))
    wares = {ware.partition(" ")[2] for each in stocked for ware in each.split("|")}
    places = {road.name for attempt in state.attempts for road in attempt.stop.roads}
    tricks = {trick for attempt in state.attempts for trick in attempt.held.tricks}
    names = {each.name for each in (*offered, *state.held.favours)}
    return names | places | tricks | (wares & {*state.config.favours, *HELD_TRICKS})


def collect(tours: TourStore, state: TourState, is_won: bool) -> None:
    """Add what a tour met to the player's collection.

    A win is credited to the favours held at the end, the tricks played and the places visited.
    """
    met = names_met(state)
    tours.collect(met)
    if is_won:
        used = {*state.steps, *(each.name for each in state.held.favours)}
        tours.collect(met & (used | {attempt.place.name for attempt in state.attempts}), won=True)
