"""The kinds of value that a rule can take, and reading one from plain data."""

import re
from collections.abc import Callable, Collection
from decimal import Decimal
from typing import NamedTuple

from tui_blackjack.engine.cards import RANKS
from tui_blackjack.engine.errors import BadInput, quoted

RATIO = r"([0-9]{1,3})\s*(?::|/|-?to-?)\s*([0-9]{1,3})"
USUAL_PAYOUTS = "1:1", "6:5", "7:5", "3:2", "2:1"  # for a blackjack
_MOST_LISTED = 10
_HIGHEST_ODDS = 1_000


class Ratio(NamedTuple):
    """Payout odds, such as 3:2."""

    wins: int
    stake: int

    def __str__(self) -> str:
        return f"{self.wins}:{self.stake}"


class AllowedValues(NamedTuple):
    """The values that a rule accepts, with a parser that returns None for any other."""

    description: str
    values: Collection[object]  # all of them; or, where they are many, the ends and a few between
    read: Callable[[object], object | None]

    def checked(self, key: str, value: object) -> object:
        """Return the parsed value, or raise BadInput saying what `key` accepts."""
        if (read := self.read(value)) is None:
            given = f"the text {quoted(value)}" if isinstance(value, str) else quoted(value)
            raise BadInput(f"{key} must be {self.description}, not {given}")
        return read


def whole_number(low: int, high: int) -> AllowedValues:
    """Accept any integer from `low` to `high`, inclusive."""
    numbers = range(low, high + 1)
    return AllowedValues(
        f"a whole number from {low} to {high:,}",
        numbers if len(numbers) <= _MOST_LISTED else (low, high),
        lambda value: value if type(value) is int and value in numbers else None,
    )


def one_of(words: Collection[str]) -> AllowedValues:
    """Accept any of these words, in any letter case."""

    def read(value: object) -> str | None:
        word = str(value).strip().lower()
        return word if word in words else None

    *others, last = (f'"{word}"' for word in words)
    return AllowedValues(f"{', '.join(others)} or {last}", words, read)


def one_number_of(numbers: Collection[int], description: str) -> AllowedValues:
    """Accept any of these integers."""
    return AllowedValues(
        description, numbers, lambda n: n if type(n) is int and n in numbers else None
    )


def _read_deck(value: object) -> str | None:
    """Parse a deck's ranks, and sort them so that each deck has one spelling."""
    ranks = re.sub(r"[\s,]", "", str(value).upper().replace("10", "T"))
    is_a_deck = ranks and all(rank in RANKS and ranks.count(rank) <= 2 for rank in ranks)
    return " ".join(sorted(ranks, key=RANKS.index)) if is_a_deck else None


def _read_payout(value: object) -> Ratio | None:
    text = str(value).strip().lower()
    if match := re.fullmatch(RATIO, text):
        ratio = Ratio(int(match[1]), int(match[2]))
    elif re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,2})?", text):
        ratio = Ratio(*Decimal(text).as_integer_ratio())
    else:
        return None
    return ratio if 0 < ratio.stake <= ratio.wins <= 10 * ratio.stake else None


def _read_odds(value: object) -> tuple[int, ...] | None:
    """Parse side bet odds from a list, one number, or text such as "25/12/6" or "9 to 1"."""
    if isinstance(value, str):
        figures = re.findall(r"[^\s,/-]+", re.sub(r"(?i)(?<=\d)\s*(?::|-?to-?)\s*1\b", "", value))
        value = [int(each) if re.fullmatch("[0-9]{1,4}", each) else None for each in figures]
    odds = tuple(value) if isinstance(value, list | tuple) else (value,)
    return odds if all(type(n) is int and 1 <= n <= _HIGHEST_ODDS for n in odds) else None


def odds_text(odds: Collection[int]) -> str:
    """Format side bet odds, as "9:1" or "25/12/6"."""
    return "/".join(map(str, odds)) + (":1" if len(odds) == 1 else "")


def _read_share(value: object) -> int | None:
    match = re.fullmatch(r"([0-9]{1,2}) ?%", value.strip()) if isinstance(value, str) else None
    share = int(match[1]) if match else value
    return share if type(share) is int and (share == 0 or 10 <= share <= 90) else None


FLAG = AllowedValues(
    "true or false, with no quotes", (False, True), lambda v: v if isinstance(v, bool) else None
)
PAYOUT = AllowedValues(
    'a ratio from "1:1" to "10:1", such as "6:5" or 1.5',
    ("1:1", "6:5", "3:2", "10:1"),
    _read_payout,
)
ODDS = AllowedValues(
    f"whole odds to 1, from 1 to {_HIGHEST_ODDS:,}, such as 9 or 25/12/6",
    ((), (2,), (_HIGHEST_ODDS,), (50, 7, 5, 1)),
    _read_odds,
)
SHARE = AllowedValues("0, or a whole percentage from 10 to 90", (0, 10, 90), _read_share)
FULL_DECK = " ".join(RANKS)
SPANISH_DECK = FULL_DECK.replace(" T", "")
DECK_OF_RANKS = AllowedValues(
    f'ranks, each at most twice, such as "{SPANISH_DECK}"',
    (FULL_DECK, SPANISH_DECK, f"A {FULL_DECK}"),
    _read_deck,
)
