"""What one system is worth at one table, and its form as JSON."""

from math import inf
from typing import Any, NamedTuple

from tui_blackjack.counting.systems import OwnIndex, System
from tui_blackjack.engine.moves import Move
from tui_blackjack.strategy.chart_rows import EVERY_ROW, Cell

LEARNT = 20  # the index plays that a person is expected to know
NEVER = 1_000_000  # the index of a move that is made at no count


class Index(NamedTuple):
    """Make `move` at this true count or more, and `instead_of` below it."""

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


class AtCount(NamedTuple):
    """The first and the last take in all the counts beyond them."""

    true_count: int
    frequency: float  # of rounds
    edge: float  # the player's, with the chart, insurance and the plays that are learnt


class CountAnalysis(NamedTuple):
    system: System
    penetration: int
    effects: list[float]  # of removing one card of each value from a full shoe
    insurance: Index
    indices: list[Index]  # the best first
    by_count: list[AtCount]
    learnt: int = LEARNT  # of the indices: a player's own system may have more, or fewer

    @property
    def key_count(self) -> int | None:
        """The lowest from which the player is ahead at every count."""
        behind = max((at.true_count for at in self.by_count if at.edge <= 0), default=-inf)
        return next((at.true_count for at in self.by_count if at.true_count > behind), None)

    @property
    def skipped(self) -> list[OwnIndex]:
        """Those of the player's own indices that cannot be played at this table."""
        return [
            own
            for own in self.system.own_indices
            if own.cell
            and own.true_count is not None
            and not any(
                each.cell == own.cell and own.can_mean(each.move, each.instead_of)
                for each in self.indices
            )
        ]

    def edge_at(self, true_count: int) -> float:
        return min(self.by_count, key=lambda at: abs(at.true_count - true_count)).edge

    def to_data(self) -> list[object]:
        plays = [
            [each.cell and [EVERY_ROW.index(each.cell[0]), each.cell[1]], *each[1:]]
            for each in (self.insurance, *self.indices)
        ]
        return [self.penetration, self.effects, plays, self.by_count, self.learnt]


def read_analysis(system: System, data: Any) -> CountAnalysis:
    penetration, effects, plays, by_count, learnt = data
    insurance, *indices = (
        Index(
            cell and (EVERY_ROW[cell[0]], cell[1]), Move(move), Move(other), int(index), float(gain)
        )
        for cell, move, other, index, gain in plays
    )
    counts = [AtCount(int(count), float(often), float(edge)) for count, often, edge in by_count]
    removals, known = list(map(float, effects)), int(learnt)
    return CountAnalysis(system, int(penetration), removals, insurance, indices, counts, known)
