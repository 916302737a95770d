"""Boosts: conditions on a winning hand that raise its pay, and reading them from plain data."""

from collections.abc import Iterable, Mapping
from math import prod
from typing import Any, NamedTuple
from unicodedata import normalize

from tui_blackjack.engine.allowed import FLAG, AllowedValues, whole_number
from tui_blackjack.engine.cards import ACE, TEN
from tui_blackjack.engine.errors import BadInput, printable, quoted, unknown_name_error
from tui_blackjack.engine.hands import HandFacts

MOST_BOOSTS = 20
LONGEST_NAME = 24
HIGHEST_PAY = 1_000_000  # to 1, were all of a table's boosts to fire at once
_TOTALS = range(4, 22)


class Boost(NamedTuple):
    """A condition on a winning hand, and how much it adds to or multiplies the payout.

    A condition that is left at its default is met by any hand.
    """

    name: str = ""
    total: tuple[int, ...] = ()
    least_cards: int = 0
    most_cards: int = 0
    holding: int = 0
    soft: bool | None = None
    blackjack: bool | None = None
    doubled: bool | None = None
    split: bool | None = None
    switched: bool | None = None
    dealer_bust: bool | None = None
    plus: int = 0
    times: int = 1

    @property
    def conditions(self) -> "Boost":
        """The boost without its name or effect: equal for two that fire on the same hands."""
        return self._replace(name="", plus=0, times=1)

    def fires_on(self, hand: HandFacts, by_dealers_bust: bool) -> bool:
        """Return whether a winning hand meets every condition."""
        return (
            (not self.total or hand.total in self.total)
            and self.least_cards <= hand.cards <= (self.most_cards or hand.cards)
            and (not self.holding or self.holding in hand.holds)
            and self.soft in (None, hand.soft)
            and self.blackjack in (None, hand.blackjack)
            and self.doubled in (None, hand.past.doubled)
            and self.split in (None, hand.past.split)
            and self.switched in (None, hand.past.switched)
            and self.dealer_bust in (None, by_dealers_bust)
        )

    def to_data(self) -> dict[str, object]:
        """Return the fields that are not at their defaults, as plain data."""
        return {
            key: list(value) if key == "total" else value
            for key, value in self._asdict().items()
            if value != self._field_defaults[key]
        }


def boosted(wins: int, per: int, fired: Iterable[Boost]) -> int:
    """Apply boosts to odds of `wins` to `per`, and return the new `wins`.

    Adding comes before multiplying.
    """
    plus, times = 0, 1
    for each in fired:
        plus = plus + each.plus
        times = times * each.times
    return (wins + plus * per) * times


def _read_totals(value: object) -> tuple[int, ...] | None:
    totals: list[Any] = value if isinstance(value, list) else [value]
    is_right = totals and all(type(total) is int and total in _TOTALS for total in totals)
    return tuple(sorted(set(totals))) if is_right else None


def _read_name(value: object) -> str | None:
    name = " ".join(normalize("NFC", value).split()) if isinstance(value, str) else None
    return printable(name) if name is not None and len(name) <= LONGEST_NAME else None


_KEYS = {
    "name": AllowedValues(f"text of up to {LONGEST_NAME} characters", (), _read_name),
    "total": AllowedValues("a list of totals from 4 to 21, such as [20, 21]", (), _read_totals),
    "least_cards": whole_number(2, 21),
    "most_cards": whole_number(2, 21),
    "holding": whole_number(ACE, TEN),
    **dict.fromkeys(("soft", "blackjack", "doubled", "split", "switched", "dealer_bust"), FLAG),
    "plus": whole_number(0, 1_000),
    "times": whole_number(1, 1_000),
}


def read_boost(data: object) -> Boost:
    if not isinstance(data, Mapping):
        raise BadInput(f"write it like {{ total = [21], times = 3 }}, not {quoted(data)}")
    read: dict[str, Any] = {}
    for written, value in data.items():
        if (key := str(written).lower()) not in _KEYS:
            raise unknown_name_error("key", written, _KEYS)
        if key in read:
            raise BadInput(f"{key} is given twice, in different letter cases")
        read[key] = _KEYS[key].checked(key, value)
    boost = Boost(**read)
    if 0 < boost.most_cards < boost.least_cards:
        raise BadInput("least_cards must be at most most_cards")
    return boost


def _read_boosts(value: object) -> tuple[Boost, ...] | None:
    """Parse a list of boosts, raising an error that names the one that is wrong."""
    if not isinstance(value, list | tuple):
        return None
    if len(value) > MOST_BOOSTS:
        raise BadInput(f"a table has at most {MOST_BOOSTS} boosts, not {len(value):,}")
    boosts = []
    for number, data in enumerate(value, 1):
        try:
            boosts.append(read_boost(data))
        except BadInput as error:
            name = data.get("name") if isinstance(data, Mapping) else None
            label = f"boost {number} ({quoted(name)})" if name else f"boost {number}"
            raise BadInput(f"{label}: {error}") from None
    if (1 + sum(each.plus for each in boosts)) * prod(each.times for each in boosts) > HIGHEST_PAY:
        raise BadInput(f"the boosts' plus and times together pay over {HIGHEST_PAY:,} to 1")
    return tuple(boosts)


BOOSTS = AllowedValues(
    "a list, such as [{ total = [21], times = 3 }]",
    ([], [{"total": [21], "times": 3}, {"least_cards": 3, "plus": 2}]),
    _read_boosts,
)
