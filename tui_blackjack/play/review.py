"""Looking back over a purse's rounds: all of them, or those of one sitting."""

from functools import cached_property
from itertools import chain, pairwise

from tui_blackjack.coach.habits import Habit, habits_in
from tui_blackjack.coach.prices import MistakeSum
from tui_blackjack.engine.rules import Table
from tui_blackjack.store.history import History, PastMistake
from tui_blackjack.store.purse import Purse
from tui_blackjack.store.records import Account, total

_COSTLIEST = 12
_STRETCHES = 20
_SHORTEST_STRETCH = 5


class Review:
    """Each part is read when it is first asked for."""

    def __init__(self, purse: Purse, first_round: int = 1) -> None:
        self.purse = purse
        self.history = History(purse)
        self._first = first_round

    @cached_property
    def by_table(self) -> dict[Table, Account]:
        """Over the purse's whole history."""
        return self.history.by_table()

    @cached_property
    def account(self) -> Account:
        if self._first == 1:
            return total(self.by_table.values())
        return self.history.account(self._first, len(self.history))

    @cached_property
    def mistake_sums(self) -> dict[Table, list[MistakeSum]]:
        return self.history.mistake_sums(self._first)

    @cached_property
    def habits(self) -> list[Habit]:
        return habits_in(chain.from_iterable(self.mistake_sums.values()))

    @cached_property
    def costliest(self) -> list[PastMistake]:
        return self.history.costliest(self._first, _COSTLIEST)

    @cached_property
    def stretches(self) -> dict[int, Account]:
        """The purse's whole history in equal stretches, by the last round of each."""
        rounds = len(self.history)
        parts = max(min(_STRETCHES, rounds // _SHORTEST_STRETCH), 1)
        ends = [rounds * part // parts for part in range(parts + 1)]
        return {last: self.history.account(before + 1, last) for before, last in pairwise(ends)}
