"""Count checks: occasional questions for a player who has hidden the count."""

import re
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from tui_blackjack.counting.systems import Count
from tui_blackjack.engine import BadInput, Card, quoted

RUNNING, TRUE, DECKS, ACES = "running count", "true count", "decks left", "aces seen"
_ROUNDS_BETWEEN_CHECKS = 4, 8


class CountCheckResult(NamedTuple):
    """The outcome of one count check, with the real count."""

    kind: str
    is_right: bool | None  # None for no answer, as from a player who was hurrying to deal
    actual: Count
    cards: tuple[Card, ...]  # since the last check, or the shuffle


class CountChecks:
    """The schedule and answers of a session's count checks."""

    def __init__(self) -> None:
        self.is_due = False
        self.answers: list[tuple[str, bool]] = []  # each with its kind
        self._checks = 0
        self._cards: list[Card] = []
        self._source = Random(0)  # of its own, so that a seeded game deals the same cards
        self._rounds_to_go = self._source.randint(*_ROUNDS_BETWEEN_CHECKS)

    def kind(self, count: Count) -> str:
        """Return what the next check asks for, such as the running count or the decks left."""
        again = ACES if count.system.ace_count else RUNNING
        kinds = (RUNNING, TRUE, again, DECKS) if count.system.is_balanced else (RUNNING,)
        return kinds[self._checks % len(kinds)]

    def after_round(self, dealt: Iterable[Card] | None, can_ask: bool) -> None:
        """Record a round's cards, and count down to the next check.

        `dealt` is None after a shuffle.
        """
        self._cards = [] if dealt is None else [*self._cards, *dealt]
        if can_ask:
            self._rounds_to_go -= 1
        self.is_due = can_ask and self._rounds_to_go <= 0

    def judged(self, text: str, count: Count) -> CountCheckResult:
        """Mark a typed answer, without recording it. Empty text skips the check."""
        kind = self.kind(count)
        is_right = _is_right(kind, read_number(text), count) if text else None
        return CountCheckResult(kind, is_right, count, tuple(self._cards))

    def note(self, checked: CountCheckResult) -> None:
        """Record a check's result, and schedule the next one."""
        if checked.is_right is not None:
            self.answers.append((checked.kind, checked.is_right))
        self._checks += 1
        self._cards = []
        self.is_due = False
        self._rounds_to_go = self._source.randint(*_ROUNDS_BETWEEN_CHECKS)


def read_number(text: str) -> float:
    """Parse a typed number, allowing a comma for thousands or for the decimal point."""
    number = re.sub(r" |,(?=\d{3}$)", "", text).replace("−", "-").replace(",", ".")
    if not re.fullmatch(r"[-+]?([0-9]{1,7}\.?[0-9]{0,2}|\.[0-9]{1,2})", number):
        typed = f", not {quoted(text)}" if text else ""
        raise BadInput(f"type a number, such as 3 or -2{typed}")
    return float(number)


def _is_right(kind: str, given: float, count: Count) -> bool:
    if kind == ACES:
        return given == count.aces
    if kind == DECKS:
        return abs(given - count.decks_left) <= (0.5 if count.rules.decks > 2 else 0.25)
    if kind == TRUE:
        return given in (count.true, count.rough)
    return given == count.running
