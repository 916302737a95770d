"""A counter's playing strategy: the chart, with insurance and the index plays learnt."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tui_blackjack.counting.analysis import CountAnalysis, CountIndex
from tui_blackjack.counting.ramps import Ramp
from tui_blackjack.counting.systems import Count, CountingSystem
from tui_blackjack.engine import ACE, Move, Phase, Position, Round, Rules, Seen
from tui_blackjack.engine.moves import IN_PLAY
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import is_marked, taught_move
from tui_blackjack.strategy.chart_rows import Cell, cell_of, positions_in

_MOST_COUNTS_KEPT = 30_000


class IndexedMove(NamedTuple):
    """A move, and the count from which it is made."""

    move: Move
    from_count: int | None  # None for the lowest


class CellPlay(NamedTuple):
    """All that a counter does in one cell of the chart. Steps go from the highest count down."""

    cell: Cell
    steps: list[IndexedMove]
    # For a hand that cannot surrender or double, if an index decides it.
    otherwise: list[IndexedMove]
    gain: float


class IndexChart:
    """A counter's strategy at one table: the indices learnt, by chart cell, and the ramp."""

    def __init__(self, rules: Rules, analysis: CountAnalysis, ramp: Ramp | None = None) -> None:
        self.ramp = ramp or analysis.system.ramp
        self.rules = rules
        self.analysis = analysis
        self._counts: dict[tuple[float, int, int], tuple[int, int]] = {}
        self._by_cell: dict[Cell, list[CountIndex]] = defaultdict(list)
        for index in analysis.indices[: analysis.learnt]:
            assert index.cell
            self._by_cell[index.cell].append(index)

    def count(self, seen: Seen) -> Count:
        return self.analysis.system.count_of(self.rules, seen)

    def betting_count(self, seen: Seen) -> int:
        return self._true_counts(seen)[1]

    def _true_counts(self, seen: Seen) -> tuple[int, int]:
        """Return the counts to play by and to bet by.

        They are cached, since a simulation meets the same few thousand again and again.
        """
        system = self.analysis.system
        aces = seen[ACE - 1] if system.ace_count else 0
        key = system.tags_seen(seen), sum(seen), aces
        if key not in self._counts:
            if len(self._counts) > _MOST_COUNTS_KEPT:
                self._counts.clear()
            count = self.count(seen)
            self._counts[key] = count.true, count.betting.true
        return self._counts[key]

    def spots_at(self, true_count: int) -> int:
        return self.ramp.spots(true_count)

    def index_for(self, position: Position, true_count: int) -> CountIndex | None:
        """Return the index that applies to a position, or None if there is none.

        One that overrules the chart comes first, and else the one that gains most. As in the chart,
        a surrender, a split or a double comes before hitting or standing.
        """
        if position.phase is not Phase.PLAY:
            return self.analysis.insurance if position.phase is Phase.INSURANCE else None
        if not (indices := self._by_cell.get(cell_of(position))):
            return None
        advisor = advisor_for(self.rules)
        if is_marked(advisor, position):
            return None
        chart = taught_move(advisor, position)
        legal = (each for each in indices if {each.move, each.instead_of} <= set(position.moves))
        playable = [each for each in legal if chart in (each.move, each.instead_of)]

        def rank(index: CountIndex) -> tuple[bool, bool]:
            move = index.move_at(true_count)
            return move is chart, move is not chart and move in (Move.HIT, Move.STAND)

        index = min(playable, key=rank, default=None)
        if index and chart is Move.SURRENDER and index.move_at(true_count) is not chart:
            # A hand that is not given up is played by its own index.
            played = self.index_for(position.without(chart), true_count)
            if played and played.move_at(true_count) is not index.move_at(true_count):
                return played
        return index

    def plays(self) -> Iterator[CellPlay]:
        """Yield the plays of each cell with an index, the best first, as `index_for` gives them."""
        for (row, up), indices in self._by_cell.items():
            advisor = advisor_for(self.rules)
            positions = positions_in(self.rules, (row, up))
            position = min(positions, key=lambda each: is_marked(advisor, each))
            first = self._steps(position, indices)
            otherwise = self._steps(position.without(Move.SURRENDER, Move.DOUBLE), indices)
            is_different = otherwise != first and len(otherwise) > 1
            gain = sum(each.gain for each in indices)
            yield CellPlay((row, up), first, otherwise if is_different else [], gain)

    def _steps(self, position: Position, indices: list[CountIndex]) -> list[IndexedMove]:
        counts = sorted({each.true_count for each in indices})
        chart = taught_move(advisor_for(self.rules), position)
        steps: list[IndexedMove] = []
        for count in (counts[0] - 1, *counts):
            index = self.index_for(position, count)
            move = index.move_at(count) if index else chart
            if not steps or move is not steps[0].move:
                steps.insert(0, IndexedMove(move, count if steps else None))
        return steps

    def index_move(self, position: Position, round_: Round, before: Seen) -> Move | None:
        """Return the move that an index calls for, or None if none applies.

        It is for simulations, so it skips counting the cards where no index could apply.
        """
        if position.phase is IN_PLAY and cell_of(position) not in self._by_cell:
            return None
        true_count, _ = self._true_counts(round_.seen(before))
        index = self.index_for(position, true_count)
        return index.move_at(true_count) if index else None


@lru_cache(maxsize=16)
def index_chart_for(rules: Rules, system: CountingSystem) -> IndexChart:
    from tui_blackjack.counting.analysis_cache import analysis_for

    return IndexChart(rules, analysis_for(rules, system))
