"""What a player carries from stop to stop, and the wares that add to it."""

from collections.abc import Mapping
from functools import reduce
from typing import Any, NamedTuple

from tui_blackjack.engine import CHIP, Cents, IllegalMove, Rules, pluralise
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.tour.favours import (
    NO_TWIST,
    Changes,
    Favour,
    Twist,
    apply_changes,
    with_favours,
)
from tui_blackjack.play.tour.tour_config import Stop, TourConfig, scaled_toll

HINTS_PER_WARE = 3
MOST_ROUNDS_CARRIED = 4


class Ware(NamedTuple):
    """An item for sale in the shop.

    Its kind is "trick", "favour", "without", "twice", "hints", "life" or "restock".
    """

    kind: str
    what: str = ""  # the trick, the favour's name, or the rank

    def __str__(self) -> str:
        return f"{self.kind} {self.what}".strip()

    @property
    def deck_change(self) -> Changes:
        return {self.kind: self.what} if self.kind in ("without", "twice") else {}

    def price(self, config: TourConfig) -> int:
        is_rare = self.kind == "favour" and config.favours[self.what].rare
        return config.prices["rare" if is_rare else self.kind]


def read_ware(text: str) -> Ware:
    return Ware(*text.split(" ", 1))


class Inventory(NamedTuple):
    """What the player holds: lives, coins, hints, favours, tricks and changes to the deck."""

    lives: int
    coins: int
    hints: int
    favours: tuple[Favour, ...] = ()
    tricks: tuple[Trick, ...] = ()
    deck: tuple[Changes, ...] = ()  # what was bought for it
    spare_rounds: int = 0  # at the last stop
    spare_chips: Cents = 0

    def rules(self, config: TourConfig, twist: Twist = NO_TWIST) -> Rules:
        """Return the tour's rules with the deck changes, the favours and a twist applied."""
        rules = reduce(apply_changes, self.deck, config.rules)
        return with_favours(rules, self.in_force(config, twist), self.facing(twist))

    def in_force(self, config: TourConfig, twist: Twist = NO_TWIST) -> list[Favour]:
        """Return the favours with their boosts as they would be at a stop that began now."""
        counts = {
            "coins": self.coins,
            "tricks": len(self.tricks),
            "empty places": max(config.most_favours - len(self.favours), 0),
            "lives lost": max(config.lives - self.lives, 0),
        }
        favours = [each.counting(counts[each.per]) if each.per else each for each in self.favours]
        for place, favour in enumerate(favours):
            left = favours[place - 1]  # for the first, that is the last
            if favour.repeats and left.boost and self.facing(twist).spares(left):
                boost = left.boost._replace(name=favour.name)
                favours[place] = favour._replace(boost=boost, brief=left.brief)
        return [each.halved() for each in favours] if twist.halves_each_plus else favours

    def facing(self, twist: Twist) -> Twist:
        """Return the twist as it falls on these favours."""
        if not twist.silences_the_top_earner:
            return twist
        earners = sorted((each for each in self.favours if each.paid), key=lambda each: -each.paid)
        return twist._replace(silences=[each.name for each in earners[:1]])

    def terms(self, config: TourConfig, stop: Stop, twist: Twist = NO_TWIST) -> tuple[Stop, int]:
        """Return a stop with its toll, and its rounds, as the twist and the favours leave them."""
        rounds = config.rounds + twist.rounds
        stop = stop._replace(toll=scaled_toll(stop, twist.toll))
        for favour in self.favours:
            stop = stop._replace(toll=scaled_toll(stop, favour.toll))
            if favour.carries == "rounds":
                rounds += min(self.spare_rounds, MOST_ROUNDS_CARRIED)
            elif favour.carries == "chips":
                carried = min(self.spare_chips, stop.target // 2) // CHIP * CHIP
                stop = stop._replace(toll=stop.toll - carried)
        return stop, rounds

    def without(self, name: str) -> "Inventory":
        """Return the inventory without the named favour."""
        return self._replace(favours=tuple(each for each in self.favours if each.name != name))

    def plus(self, favour: Favour) -> "Inventory":
        """Return the inventory with one more favour, ignoring the limit."""
        return self._replace(favours=(*self.favours, favour))

    def is_full(self, config: TourConfig) -> bool:
        """Return whether there is no room for another favour."""
        return len(self.favours) >= config.most_favours

    def taking(self, config: TourConfig, favour: Favour, dropped: str) -> "Inventory":
        """Return the inventory with a new favour, which replaces `dropped` if there is no room."""
        if not self.is_full(config):
            return self.plus(favour)
        if self.without(dropped) == self:
            raise IllegalMove(f"you can hold {config.most_favours} favours: choose one to give up")
        return self.replacing(dropped, favour)

    def replacing(self, name: str, favour: Favour) -> "Inventory":
        """Return the inventory with a favour in the place of the named one."""
        favours = tuple(favour if each.name == name else each for each in self.favours)
        return self._replace(favours=favours)

    def rewarded(self, config: TourConfig, reward: Mapping[str, Any]) -> "Inventory":
        """Return the inventory with a reward added. A trick that does not fit is paid in coins."""
        has_room = "trick" in reward and len(self.tricks) < config.most_tricks
        refund = config.prices["trick"] if "trick" in reward and not has_room else 0
        return self._replace(
            lives=self.lives + reward.get("lives", 0),
            coins=self.coins + reward.get("coins", 0) + refund,
            hints=self.hints + reward.get("hints", 0),
            tricks=(*self.tricks, Trick(reward["trick"])) if has_room else self.tricks,
        )

    def refusal(self, config: TourConfig, ware: Ware) -> str | None:
        """Return why a ware cannot be bought, or None if it can."""
        if ware.price(config) > self.coins:
            return f"that costs {pluralise(ware.price(config), 'coin')}, and you have {self.coins}"
        if ware.kind == "trick" and len(self.tricks) >= config.most_tricks:
            return f"you can hold only {config.most_tricks} tricks"
        return None

    def buying(self, config: TourConfig, ware: Ware, dropped: str = "") -> "Inventory":
        """Return the inventory after buying a ware. Raise IllegalMove if it cannot be bought."""
        if reason := self.refusal(config, ware):
            raise IllegalMove(reason)
        paid = self._replace(coins=self.coins - ware.price(config))
        if ware.kind == "favour":
            refund = config.sale_price if self.is_full(config) else 0  # the one given up is sold
            paid = paid.rewarded(config, {"coins": refund})
            return paid.taking(config, config.favours[ware.what], dropped)
        if ware.deck_change:
            return paid._replace(deck=(*self.deck, ware.deck_change))
        goods: dict[str, Mapping[str, Any]] = {
            "trick": {"trick": ware.what},
            "hints": {"hints": HINTS_PER_WARE},
            "life": {"lives": 1},
        }
        return paid.rewarded(config, goods.get(ware.kind, {}))
