"""Statistics on a purse's past rounds: all of them, or those of one session."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from tui_blackjack.coach.judging.accounts import Habit, habits_in
from tui_blackjack.coach.judging.grades import letter_grade
from tui_blackjack.engine import Cents, Table
from tui_blackjack.store.entries import (
    MistakeSum,
    PastMistake,
    ResultTotals,
    WrongBet,
    sum_totals,
)
from tui_blackjack.store.history import RoundHistory
from tui_blackjack.store.purse import Purse

_MOST_LISTED = 12
_LOSS_CHART_STEPS = 23
_STRETCHES = 20
_SHORTEST_STRETCH = 5


class Review:
    """The results and mistakes of a purse's whole history, each loaded on first use."""

    def __init__(self, purse: Purse) -> None:
        self.purse = purse
        self.history = RoundHistory(purse)

    @cached_property
    def by_table(self) -> dict[Table, ResultTotals]:
        return self.history.by_table()

    @cached_property
    def account(self) -> ResultTotals:
        """The totals over all tables."""
        return sum_totals(self.by_table.values())

    @cached_property
    def mistake_sums(self) -> dict[Table, list[MistakeSum]]:
        return self.history.mistake_sums()

    @cached_property
    def habits(self) -> list[Habit]:
        """The mistakes, grouped into recurring ones."""
        return habits_in(chain.from_iterable(self.mistake_sums.values()))

    @property
    def given_up(self) -> float:
        """The cost of mistakes for each chip wagered.

        Close calls and the chart's moves cost nothing.
        """
        cost = sum(habit.cost for habit in self.habits)
        return self.account._replace(mistake_cost=cost).given_up

    @property
    def grade(self) -> str | None:
        return letter_grade(self.account, self.given_up)

    @cached_property
    def costliest(self) -> list[PastMistake]:
        """The mistakes that cost most."""
        return self.history.costliest(_MOST_LISTED)

    @cached_property
    def count_checks(self) -> list[tuple[str, bool]]:
        """The kind of each count check, and whether it was answered correctly."""
        return self.history.count_checks()

    @cached_property
    def wrong_bets(self) -> list[WrongBet]:
        """The most recent bets that departed from the ramp, latest first."""
        return self.history.wrong_bets(_MOST_LISTED) if self.account.wrong_bets else []

    @cached_property
    def stretches(self) -> dict[int, ResultTotals]:
        """The totals for equal spans of the whole history, keyed by the last round of each."""
        rounds = len(self.history)
        parts = max(min(_STRETCHES, rounds // _SHORTEST_STRETCH), 1)
        ends = [rounds * part // parts for part in range(parts + 1)]
        return {last: self.history.account(before + 1, last) for before, last in pairwise(ends)}


class SessionReview(Review):
    """A review of only the rounds that one session played, and none from other windows."""

    def __init__(
        self, purse: Purse, account: ResultTotals, mistakes: Sequence[PastMistake]
    ) -> None:
        super().__init__(purse)
        self.account = account
        self.costliest = sorted(mistakes, key=lambda past: -past.mistake.cost)[:_MOST_LISTED]
        self.mistake_sums = {}
        for past in mistakes:
            self.mistake_sums.setdefault(past.table, []).append(past.mistake.as_sum())


class BankrollLoss(NamedTuple):
    """The course of a lost bankroll, since the player last took new chips."""

    bankrolls: list[Cents]  # from its start
    account: ResultTotals


def bankroll_loss(purse: Purse) -> BankrollLoss | None:
    """Return how the bankroll was lost, or None if it is merely too small for the table."""
    history = RoundHistory(purse)
    first = history.first_since_new_chips()
    bankrolls = list(history.bankrolls(_LOSS_CHART_STEPS, since=first - 1).values())
    if bankrolls[-1] != purse.bankroll() or bankrolls[-1] >= bankrolls[0]:
        return None
    return BankrollLoss(bankrolls, history.account(first, len(history)))
