"""A table's rules, and reading them from plain data."""

import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from tui_blackjack.engine.cards import ACE, TEN, VALUES
from tui_blackjack.engine.errors import BadInput, quoted, unknown

PEEKS = {"never": (), "ace": (ACE,), "ace-or-ten": (ACE, TEN)}
SURRENDERS = {"never": (), "any": VALUES, "not-ace": range(2, TEN + 1)}  # against these up cards
DOUBLES = {"any": None, "9-11": range(9, 12), "10-11": range(10, 12)}  # on these hard totals
RATIO = r"([0-9]{1,3})\s*(?::|/|-?to-?)\s*([0-9]{1,3})"
HIGHEST_BET = 1_000_000
LIMITS = ("min_bet", "max_bet")
NOT_IN_VALUES = (*LIMITS, "penetration")  # no value from a full shoe depends on these


class Ratio(NamedTuple):
    wins: int
    stake: int

    def __str__(self) -> str:
        return f"{self.wins}:{self.stake}"


class Rules(NamedTuple):
    """A new rule goes last, with a default under which a table plays as it did without the rule.

    A rule at its default is never written out. So what was saved before the rule came still
    reads, and keeps its keys: its row of the saved game, its lessons and its solved table.
    """

    hands: int
    decks: int
    dealer_hits_soft_17: bool
    peek: str
    blackjack_pays: Ratio
    dealer_22_pushes: bool
    blackjack_beats_22: bool
    ties_lose: bool
    switched_blackjack: bool
    double_after_split: bool
    split_to: int
    min_bet: int
    max_bet: int
    surrender: str = "never"
    double_on: str = "any"
    resplit_aces: bool = False
    hit_split_aces: bool = False
    penetration: int = 0  # the percentage dealt before a shuffle; 0 shuffles for every round

    @property
    def can_switch(self) -> bool:
        return self.hands == 2

    @property
    def has_hole_card(self) -> bool:
        return self.peek != "never"

    @property
    def strategy_key(self) -> str:
        """Equal for two tables exactly when a full shoe plays the same at both."""
        return " ".join(f"{k}={v}" for k, v in self.to_data().items() if k not in NOT_IN_VALUES)

    def peeks_under(self, up: int) -> bool:
        return up in PEEKS[self.peek]

    def dealer_hits(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)

    def every_rule(self) -> dict[str, object]:
        return self._asdict() | {"blackjack_pays": str(self.blackjack_pays)}

    def unlike(self, other: "Rules") -> dict[str, object]:
        """Those of these rules that the other table does not share."""
        theirs = other.every_rule()
        return {key: value for key, value in self.every_rule().items() if value != theirs[key]}

    def to_data(self) -> dict[str, object]:
        defaults = self._field_defaults.items()
        return dict(rule for rule in self.every_rule().items() if rule not in defaults)


class _Allowed(NamedTuple):
    description: str
    read: Callable[[object], object | None]


def _whole_number(low: int, high: int) -> _Allowed:
    return _Allowed(
        f"a whole number from {low} to {high:,}",
        lambda value: value if type(value) is int and low <= value <= high else None,
    )


def _one_of(words: Collection[str]) -> _Allowed:
    def read(value: object) -> str | None:
        word = str(value).strip().lower()
        return word if word in words else None

    *others, last = (f'"{word}"' for word in words)
    return _Allowed(f"{', '.join(others)} or {last}", read)


def _read_ratio(value: object) -> Ratio | None:
    text = str(value).strip().lower()
    if match := re.fullmatch(RATIO, text):
        ratio = Ratio(int(match[1]), int(match[2]))
    elif re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,2})?", text):
        ratio = Ratio(*Decimal(text).as_integer_ratio())
    else:
        return None
    return ratio if 0 < ratio.stake <= ratio.wins <= 10 * ratio.stake else None


def _read_penetration(value: object) -> int | None:
    match = re.fullmatch(r"([0-9]{1,2}) ?%", value.strip()) if isinstance(value, str) else None
    share = int(match[1]) if match else value
    return share if type(share) is int and (share == 0 or 10 <= share <= 90) else None


_FLAG = _Allowed("true or false, with no quotes", lambda v: v if isinstance(v, bool) else None)
_ALLOWED = dict.fromkeys(Rules._fields, _FLAG) | {
    "hands": _whole_number(1, 2),
    "decks": _whole_number(1, 8),
    "peek": _one_of(PEEKS),
    "surrender": _one_of(SURRENDERS),
    "double_on": _one_of(DOUBLES),
    "blackjack_pays": _Allowed('a ratio from "1:1" to "10:1", such as "6:5" or 1.5', _read_ratio),
    "split_to": _whole_number(1, 4),
    "penetration": _Allowed("0, or a whole percentage from 10 to 90", _read_penetration),
    "min_bet": _whole_number(1, HIGHEST_BET),
    "max_bet": _whole_number(1, HIGHEST_BET),
}


def read_rules(data: Mapping[str, object], base: Rules | None = None) -> Rules:
    """The rules in `data`, with any that it leaves out taken from `base`, or by default."""
    rules: dict[str, Any] = base._asdict() if base else dict(Rules._field_defaults)
    for key, value in data.items():
        if key not in _ALLOWED:
            raise unknown("key", key, _ALLOWED)
        rules[key] = _ALLOWED[key].read(value)
        if rules[key] is None:
            given = f"the text {quoted(value)}" if isinstance(value, str) else quoted(value)
            raise BadInput(f"{key} must be {_ALLOWED[key].description}, not {given}")
    if missing := [key for key in _ALLOWED if key not in rules]:
        raise BadInput(f"the rules lack {', '.join(missing)}")
    if rules["min_bet"] > rules["max_bet"]:
        raise BadInput(f"min_bet ({rules['min_bet']}) must be at most max_bet ({rules['max_bet']})")
    if rules["surrender"] != "never" and rules["hands"] != 1:
        raise BadInput("surrender is offered only at one-hand tables")
    return Rules(**rules)


class Table(NamedTuple):
    name: str
    title: str
    rules: Rules
    base: str | None = None
    about: str = ""  # what is unusual about it; only a built-in table says

    @property
    def built_on(self) -> str | None:
        """The built-in table that a variant of this one would name as its base."""
        return self.name if self.about else self.base
