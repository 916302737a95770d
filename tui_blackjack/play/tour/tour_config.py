"""A tour's fixed settings, built from its seed and its edition's file."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from tui_blackjack.config.built_in import built_in_tables, variant_rules
from tui_blackjack.engine import CHIP, Cents, Rules
from tui_blackjack.engine.boosts import Boost, read_boost
from tui_blackjack.play.tour.editions import EditionData, edition_data
from tui_blackjack.play.tour.favours import Favour, Twist
from tui_blackjack.play.tour.seeds import Loadout, edition_of, loadout_of


class Boss(NamedTuple):
    """The opponent at the last stop: its possible twists, its face and its lines."""

    twists: list[Twist]  # it picks one. Any that silences "*" is tried on each favour
    face: list[str]  # in letters, where its emblem cannot be drawn
    says: Mapping[str, str]  # {favour} stands for the one that it aims at


class Place(NamedTuple):
    """A casino where a stop can be played, with its twist and its reward."""

    name: str
    twist: Twist
    colour: str
    emblem: str
    reward: Mapping[str, Any] = {}  # for passing: coins, hints, lives or a trick
    boss: Boss | None = None


class Stop(NamedTuple):
    """One stage of a tour: the places to choose from, the stakes and the toll."""

    roads: list[Place]
    stakes: list[Cents]  # on each hand
    toll: Cents
    purse: Cents = 0  # a fresh one; or none, if the last stop's goes on

    @property
    def target(self) -> Cents:
        """What there is to win: the toll, less the fresh purse."""
        return self.toll - self.purse


class TourConfig(NamedTuple):
    """Everything that a seed fixes about a tour.

    From `purse` on, the fields are keys of the edition's file, which says what each means.
    """

    seed: int
    edition: int
    title: str
    level: int
    perk: str  # in a sentence; empty for none
    rules: Rules  # before any favour or twist
    stops: list[Stop]
    places: dict[str, Place]
    favours: dict[str, Favour]  # that may be offered
    starts_with: list[Favour]
    purse: Cents
    rounds: int
    hints: int
    lives: int
    coins: int
    most_favours: int
    most_tricks: int
    first_picks: int
    may_pass: bool
    pays_early: bool
    asks_everything: bool
    forgives_the_chart: bool
    house_uses_the_solver: bool
    boss_reads_after: int
    sharp_gain: float
    earnings: Mapping[str, float]
    prices: Mapping[str, int]
    points: Mapping[str, int]
    # The first two editions leave these at their defaults.
    opens_with_a_stop: bool = False
    one_sharp_a_hand: bool = False
    house_lays_the_forks: bool = False
    picks_between_tries: bool = False
    favours_stocked: int = 1
    rotates_tricks: bool = False
    sale_price: int = 0
    toll_growth: int = 0

    @property
    def last_stop(self) -> int:
        """The index of the boss's stop."""
        return len(self.stops) - 1

    def stop(self, number: int) -> Stop:
        """Return the stop with this index. Those beyond the boss have ever higher tolls."""
        if number <= self.last_stop:
            return self.stops[number]
        beyond, last = number - self.last_stop, self.stops[-1]
        grown = last.target * self.toll_growth**beyond // (100**beyond * CHIP)
        rounded = round(grown, 2 - len(str(grown)))  # to two figures
        return last._replace(roads=self.stops[-2].roads, toll=last.purse + rounded * CHIP)

    def shuffled(self, names: Iterable[str], purpose: object) -> list[str]:
        """Return the names in an order that is fixed by the seed and the purpose."""
        return _stable_shuffle(names, f"{self.seed} {purpose}")


def favours_of(edition: int) -> dict[str, Favour]:
    listed = edition_data(edition)["favours"].items()
    return {
        name: Favour(name, **each | {"boost": _optional_boost(name, each)}) for name, each in listed
    }


def places_of(edition: int) -> dict[str, Place]:
    return {name: _read_place(name, each) for name, each in edition_data(edition)["places"].items()}


@lru_cache(maxsize=4)
def config_for(seed: int) -> TourConfig:
    edition = edition_of(seed)
    data = edition_data(edition)
    # A level, perk or set of packs that the edition does not have is read as 0.
    limits = len(data["levels"]), len(data["perks"]), 2 ** len(data["packs"])
    choices = zip(loadout_of(seed), limits, strict=True)
    loadout = Loadout(*(choice if choice < limit else 0 for choice, limit in choices))
    level = data["levels"][loadout.level]
    perk = data["perks"][loadout.perk]
    favours = favours_of(edition)
    places = places_of(edition)
    keys = TourConfig._fields[TourConfig._fields.index("purse") :]
    settings = {key: data[key] for key in keys if key in data}
    settings |= level.get("changes", {})
    for key, more in perk.get("adds", {}).items():
        settings[key] += more
    settings["purse"] *= CHIP
    settings["prices"] = {
        ware: n + level.get("dearer", 0) for ware, n in settings["prices"].items()
    }
    settings["points"] = {**settings["points"], "stops": level["points_a_stop"]}
    return TourConfig(
        seed=seed,
        edition=edition,
        title=level["name"],
        level=loadout.level,
        perk=perk["sentence"] if loadout.perk else "",
        rules=variant_rules(data["rules"], built_in_tables()),
        stops=_build_stops(seed, data["stops"], places, level["tolls"]),
        places=places,
        favours={
            n: f for n, f in favours.items() if not f.pack or loadout.packs >> (f.pack - 1) & 1
        },
        starts_with=[each for each in favours.values() if each.name == perk.get("favour")],
        **settings,
    )


def scaled_toll(stop: Stop, percent: int) -> Cents:
    """Return a stop's toll, with the part above its fresh purse scaled to `percent`."""
    return stop.purse + stop.target * percent // (100 * CHIP) * CHIP


def _build_stops(
    seed: int, planned: list[EditionData], places: dict[str, Place], tolls: int
) -> list[Stop]:
    stops: list[Stop] = []
    for number, each in enumerate(planned):
        met = {road.name for stop in stops for road in stop.roads}
        left = (name for name, place in places.items() if not (place.boss or name in met))
        names = _stable_shuffle(each.get("places", left), f"{seed} place {number}")
        roads = [places[name] for name in names[: each.get("roads", 1)]]
        stakes = [stake * CHIP for stake in each["stakes"]]
        stop = Stop(roads, stakes, each["toll"] * CHIP, each.get("purse", 0) * CHIP)
        stops.append(stop._replace(toll=scaled_toll(stop, tolls)))
    return stops


def _read_place(name: str, data: EditionData) -> Place:
    boss = None
    if "twists" in data:
        twists = [_read_twist(name, each) for each in data["twists"] or [data]]
        boss = Boss(twists, data["face"], data["says"])
    twist = _read_twist(name, data)
    reward = data.get("reward", {})
    return Place(name, twist, data["colour"], data["emblem"], reward, boss)


def _read_twist(name: str, data: EditionData) -> Twist:
    given = {key: data[key] for key in Twist._fields if key in data}
    return Twist(data["twist"], **given)._replace(boost=_optional_boost(name, data))


def _optional_boost(name: str, data: EditionData) -> Boost | None:
    return read_boost({**data["boost"], "name": name}) if "boost" in data else None


def _stable_shuffle(names: Iterable[str], purpose: str) -> list[str]:
    """Shuffle names by SHA-256, since `random` may change between versions of Python."""
    return sorted(names, key=lambda name: sha256(f"tour {purpose} {name}".encode()).digest())
