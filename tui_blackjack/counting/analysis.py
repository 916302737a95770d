"""The results of analysing one counting system at one table: its indices and edges."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from tui_blackjack.counting.systems import CountingSystem, CustomIndex
from tui_blackjack.engine import Move
from tui_blackjack.strategy.chart_rows import Cell

NEVER = 1_000_000  # the index of a move that is made at no count


class CountIndex(NamedTuple):
    """An index: make `move` at this true count or more, and `instead_of` below it."""

    cell: Cell | None  # None for insurance
    move: Move
    instead_of: Move
    true_count: int
    gain: float  # a round, in units of the system's usual ramp, beside the chart

    @property
    def is_never(self) -> bool:
        return self.true_count == NEVER

    def move_at(self, true_count: int) -> Move:
        return self.move if true_count >= self.true_count else self.instead_of


class IndexPlay(NamedTuple):
    """An index, with what it gains at each count."""

    rule: CountIndex
    gains: dict[int, float]  # in a round that starts at each count


def sort_by_gain(plays: Iterable[IndexPlay]) -> list[IndexPlay]:
    return sorted(plays, key=lambda play: -play.rule.gain)


class EdgeAtCount(NamedTuple):
    """How often a count comes up, and the player's edge there.

    In a list of them, the first and the last include all the counts beyond.
    """

    true_count: int
    frequency: float  # of rounds
    edge: float  # the player's, with the chart, insurance and the plays that are learnt


class CountAnalysis(NamedTuple):
    """A system's indices and edges at one table, for the indices that the player has chosen."""

    system: CountingSystem
    penetration: int
    effects: list[float]  # of removing one card of each value from a full shoe
    insurance: CountIndex
    indices: list[CountIndex]  # those that are learnt and then the others, each the best first
    by_count: list[EdgeAtCount]  # by the count that the bets go by
    surveyed: dict[float, float]  # the results of rounds from a full shoe, with their shares
    to_learn_next: list[IndexPlay]
    learnt: int  # so many of the indices

    @property
    def key_count(self) -> int | None:
        """The lowest count from which the player is ahead at every higher count."""
        behind = max((at.true_count for at in self.by_count if at.edge <= 0), default=-inf)
        return next((at.true_count for at in self.by_count if at.true_count > behind), None)

    @property
    def skipped(self) -> list[CustomIndex]:
        """The player's own indices that cannot be played at this table."""

        def is_played(own: CustomIndex) -> bool:
            alike = (each for each in self.indices if each.cell == own.cell)
            return any(own.can_mean(each.move, each.instead_of) for each in alike)

        return [own for own in self.system.listed if own.cell and not is_played(own)]

    def edge_at(self, true_count: int) -> float:
        """Return the player's edge at the nearest count that was analysed."""
        return min(self.by_count, key=lambda at: abs(at.true_count - true_count)).edge
