"""All that a seed settles about a tour. It is saved whole, so a change of the data spares it."""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, NamedTuple

from tui_blackjack.config.built_in import built_in_tables, variant_rules
from tui_blackjack.config.files import read_asset
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.money import CHIP, Cents
from tui_blackjack.engine.rules import Rules, read_rules
from tui_blackjack.play.tour.favours import Changes, Favour

DEALS = 1_000_000  # a seed's last six digits choose the cards, and the three before them the kit


class Kit(NamedTuple):
    """What a player has unlocked and chosen. It is in the seed, so a seed is one tour for all."""

    level: int = 0
    perk: int = 0
    packs: int = 0  # a bit for each

    def seed(self, deal: int) -> int:
        return (100 * self.level + 10 * self.perk + self.packs) * DEALS + deal

    @staticmethod
    def of(seed: int) -> "Kit":
        """A digit that stands for nothing is as 0."""
        data, (level, perk, packs) = read_asset("tour"), map(int, f"{seed // DEALS % 1000:03}")
        return Kit(
            level * (level < len(data["levels"])),
            perk * (perk < len(data["perks"])),
            packs * (packs < 2 ** len(data["packs"])),
        )


class Stop(NamedTuple):
    name: str
    stakes: list[Cents]  # on each hand
    toll: Cents
    twist: str
    brief: str
    changes: Changes
    colour: str
    emblem: str


class Itinerary(NamedTuple):
    seed: int
    title: str
    level: int
    perk: str  # in a sentence; empty for none
    purse: Cents
    rounds: int  # at each stop
    hints: int
    points_a_stop: int
    rules: Rules  # before any favour or twist
    stops: list[Stop]
    favours: list[Favour]  # that may be offered
    starts_with: list[Favour]

    def in_any_order(self, names: Iterable[str], purpose: object) -> list[str]:
        return _in_any_order(names, f"{self.seed} {purpose}")

    def to_text(self) -> str:
        lists = {
            name: [each._asdict() for each in getattr(self, name)]
            for name in ("stops", "favours", "starts_with")
        }
        return json.dumps(self._asdict() | lists | {"rules": self.rules.to_data()})


def itinerary_for(seed: int) -> Itinerary:
    data, kit = read_asset("tour"), Kit.of(seed)
    level, perk = data["levels"][kit.level], data["perks"][kit.perk]
    favours = [Favour(name, **each) for name, each in data["favours"].items()]

    def stop(number: int, planned: dict[str, Any]) -> Stop:
        name = _in_any_order(planned["places"], f"{seed} place {number}")[0]
        stakes = [stake * CHIP for stake in planned["stakes"]]
        return Stop(name, stakes, planned["toll"] * level["tolls"] // 100 * CHIP, **places[name])

    places = data["places"]
    return Itinerary(
        seed=seed,
        title=level["name"],
        level=kit.level,
        perk=perk["sentence"] if kit.perk else "",
        purse=(data["purse"] + perk.get("purse", 0)) * CHIP,
        rounds=data["rounds"],
        hints=data["hints"] + perk.get("hints", 0),
        points_a_stop=level["points_a_stop"],
        rules=variant_rules(data["rules"], built_in_tables()),
        stops=[stop(*each) for each in enumerate(data["stops"])],
        favours=[each for each in favours if not each.pack or kit.packs >> (each.pack - 1) & 1],
        starts_with=[each for each in favours if each.name == perk.get("favour")],
    )


def read_itinerary(text: str) -> Itinerary:
    try:
        data = json.loads(text)
        data["rules"] = read_rules(data["rules"])
        for name, kind in (("stops", Stop), ("favours", Favour), ("starts_with", Favour)):
            data[name] = [kind(**each) for each in data[name]]
        return Itinerary(**data)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BadInput("a tour's itinerary cannot be read") from None


def _in_any_order(names: Iterable[str], purpose: str) -> list[str]:
    """By SHA-256, since `random` may change with Python."""
    return sorted(names, key=lambda name: sha256(f"tour {purpose} {name}".encode()).digest())
