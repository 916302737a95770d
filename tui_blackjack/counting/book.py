"""How a person counts: the chart, with insurance and the best index plays."""

from collections import defaultdict
from functools import lru_cache

from tui_blackjack.counting.library import study_for
from tui_blackjack.counting.study import LEARNT, Index, Study
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import Seen
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import Cell, cell_of, taught_move


class Book:
    def __init__(self, rules: Rules, study: Study) -> None:
        self.rules = rules
        self.study = study
        self._by_cell: dict[Cell, list[Index]] = defaultdict(list)
        for index in study.indices[:LEARNT]:
            assert index.cell
            self._by_cell[index.cell].append(index)

    def true_count(self, seen: Seen) -> int:
        return self.study.system.count_of(self.rules.decks, seen).true

    def index_for(self, position: Position, true_count: int) -> Index | None:
        """Of those that can be played here, the best that overrules the chart, or else the best."""
        if position.phase is not Phase.PLAY:
            return self.study.insurance if position.phase is Phase.INSURANCE else None
        if not (indices := self._by_cell.get(cell_of(position))):
            return None
        chart = taught_move(advisor_for(self.rules), position)
        playable = [
            each
            for each in indices
            if chart in (each.move, each.instead_of)
            and {each.move, each.instead_of} <= set(position.moves)
        ]
        return min(playable, key=lambda each: each.move_at(true_count) is chart, default=None)

    def index_move(self, position: Position, round_: Round, before: Seen) -> Move | None:
        """For a simulation, which is spared counting the cards where no index could apply."""
        if position.phase is Phase.PLAY and cell_of(position) not in self._by_cell:
            return None
        index = self.index_for(position, true_count := self.true_count(round_.seen(before)))
        return index.move_at(true_count) if index else None


@lru_cache(maxsize=16)
def book_for(rules: Rules, system: System) -> Book:
    return Book(rules, study_for(rules, system))
