"""Deriving an analysis from solves of richer and poorer shoes. docs/counting.md has the method."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import exp, floor, sqrt
from typing import NamedTuple

from tui_blackjack.counting.analysis import LEARNT, AtCount, CountAnalysis, Index
from tui_blackjack.counting.frequencies import Band, count_bands
from tui_blackjack.counting.survey import Survey, survey
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.cards import ACE, TEN, VALUES
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.build import solve_edge, solve_richer
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.strategy.chart import is_marked, taught_move
from tui_blackjack.strategy.chart_rows import Cell, cell_of
from tui_blackjack.strategy.odds import insurance_value

Progress = Callable[[float], None]  # is told the share that is done

# These are true counts of a system whose tags are all -1, 0 or 1. Larger tags stretch them.
_SOLVED_AT = (-8, -4, 0, 4, 8, 12)
_FURTHEST = 10
_LEVEL_ONE_SQUARES = 40
_OUT_OF_REACH = 99
_LEAST_GAIN = 1e-7
_SURVEY_STEPS = 6  # it takes about as long as so many solves
_STEPS = len(VALUES) + _SURVEY_STEPS + len(_SOLVED_AT)


class _Choice(NamedTuple):
    cell: Cell | None
    chart: Move
    other: Move


class _Cards(NamedTuple):
    """Those that a position has put on the table."""

    tags: float
    number: int


# What the other move gains a round in each solved shoe, for each kind of cards on the table.
_Gains = dict[_Cards, list[float]]


def derive(rules: Rules, system: System, surveyed_rounds: int, progress: Progress) -> CountAnalysis:
    if system.squares(rules) < 1:
        raise BadInput(f"{system.title} gives every card of this deck the same tag")
    effects = []
    for value in VALUES:
        effects.append(_effect_of_removal(rules, value))
        progress(value / _STEPS)
    met = _survey(rules, surveyed_rounds)
    shoes = _Shoes(rules, system)
    for done, true_count in enumerate(shoes.true_counts, len(VALUES) + _SURVEY_STEPS):
        progress(done / _STEPS)
        shoes.solve(true_count, met)

    furthest = round(_FURTHEST * shoes.stretch)
    bands_with = partial(count_bands, system, rules, met.cards, furthest)
    bands = bands_with(-sum(shoes.tags[value - 1] * n for value, n in met.in_long_rounds.items()))
    plays = sorted(
        shoes.plays(bands, furthest), key=lambda play: (bool(play[0].cell), -play[0].gain)
    )
    insurance, *indices = (index for index, _ in plays)
    # But for the cut card, rounds played by the chart are together worth what a shoe's first is.
    average = sum(band.frequency * shoes.chart_edge(band.mean) for band in bands_with().values())
    by_count = []
    for count, band in bands.items():
        edge = shoes.chart_edge(band.mean) + shoes.chart_edge(0) - average
        edge += sum(gains[count] for _, gains in plays[: LEARNT + 1]) / rules.hands
        by_count.append(AtCount(count, round(band.frequency, 7), round(edge, 6)))
    return CountAnalysis(system, rules.penetration, effects, insurance, indices, by_count)


@lru_cache(maxsize=2 * len(VALUES))
def _effect_of_removal(rules: Rules, value: int) -> float:
    if not cards_by_value(rules)[value]:
        return 0.0
    return round(advisor_for(rules).solution.house_edge - solve_edge(rules, [value]), 8)


_survey = lru_cache(maxsize=1)(survey)  # it serves every system


class _Shoes:
    """What is known from the shoes solved so far."""

    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._system, self.tags = rules, system, system.balanced(rules)
        self._size, self._deck, self._squares = (
            rules.shoe_size,
            len(rules.cards),
            system.squares(rules),
        )
        self.stretch = sqrt(self._squares / _LEVEL_ONE_SQUARES)
        self.true_counts = [count * self.stretch for count in _SOLVED_AT]
        self._chart_edges: list[float] = []
        self._gains: dict[_Choice, _Gains] = defaultdict(dict)
        self._ever_best: set[_Choice] = set()

    def solve(self, true_count: float, met: Survey) -> None:
        rules, usual = self._rules, advisor_for(self._rules)
        shoe = self._system.shoe_at(rules, true_count)
        table, house_edge = usual.values, usual.solution.house_edge
        if true_count:
            table, house_edge = solve_richer(usual.values, shoe)
        advisor, given_up = Advisor(rules, table), 0.0
        for position, often in met.positions.items():
            held = (*position.hands[0].drawn, position.up.value)
            cards = _Cards(round(sum(self.tags[v - 1] for v in held), 9), len(held))
            cell = cell_of(position)
            values, chart = advisor.move_values(position), taught_move(usual, position)
            best = next(iter(values))
            given_up += often * self._likelier(cards, true_count) * (values[best] - values[chart])
            if is_marked(usual, position):  # a mark holds at any count
                continue
            self._ever_best.add(_Choice(cell, chart, best))
            for other in (move for move in position.moves if move is not chart):
                self._add(
                    _Choice(cell, chart, other), cards, often * (values[other] - values[chart])
                )
        insuring = _Choice(None, Move.DECLINE, Move.INSURE)
        gain = (
            insurance_value(rules, shoe[TEN - 1] / (self._size - 1))
            * cards_by_value(rules)[ACE]
            / self._size
        )
        self._add(insuring, _Cards(self.tags[ACE - 1], 1), gain)
        self._ever_best.add(insuring)
        self._chart_edges.append(-house_edge - given_up / rules.hands)

    def chart_edge(self, true_count: float) -> float:
        return _between(self.true_counts, self._chart_edges, true_count)

    def plays(
        self, bands: dict[int, Band], furthest: int
    ) -> Iterator[tuple[Index, dict[int, float]]]:
        """Each index play, with what it gains in a round that starts at each true count."""
        for choice, gains in self._gains.items():
            # Insurance always has an index, though with few tens it is out of reach.
            index = self._index(choice, gains, furthest if choice.cell else _OUT_OF_REACH)
            if not (index or choice.cell):
                index = Index(None, choice.other, choice.chart, _OUT_OF_REACH, 0.0)
            if choice in self._ever_best and index:
                at = {n: self._gain_from(index, choice, band.mean) for n, band in bands.items()}
                ramp = self._system.ramp
                gain = sum(band.frequency * ramp.units(n) * at[n] for n, band in bands.items())
                if gain > _LEAST_GAIN or choice.cell is None:
                    yield index._replace(gain=round(gain, 8)), at

    def _add(self, choice: _Choice, cards: _Cards, gain: float) -> None:
        curve = self._gains[choice].setdefault(cards, [0.0] * len(self.true_counts))
        curve[len(self._chart_edges)] += gain

    def _index(self, choice: _Choice, gains: _Gains, furthest: int) -> Index | None:
        """Where the better move changes, judged in the middle of each rounded-down count."""

        def other_is_better(count: int) -> bool:
            return sum(self._gain(curve, cards, count + 0.5) for cards, curve in gains.items()) > 0

        better = {count: other_is_better(count) for count in range(-furthest - 1, furthest + 1)}
        for count in sorted(range(-furthest, furthest + 1), key=abs):
            if better[count] != better[count - 1]:
                moves = (
                    (choice.other, choice.chart) if better[count] else (choice.chart, choice.other)
                )
                return Index(choice.cell, *moves, count, 0.0)
        return None

    def _gain(self, curve: list[float], cards: _Cards, true_count: float) -> float:
        """A move goes by the count with its cards on the table, and a solve by the one before."""
        running = true_count * (self._size - cards.number) / self._deck
        return _between(self.true_counts, curve, (running - cards.tags) / self._rules.decks)

    def _gain_from(self, index: Index, choice: _Choice, before: float) -> float:
        unseen, gain = self._size * (1 - self._rules.penetration / 200), 0.0
        for cards, curve in self._gains[choice].items():
            now = (before * unseen + cards.tags * self._deck) / (unseen - cards.number)
            if index.move_at(floor(now)) is choice.other:
                gain += self._likelier(cards, before) * self._gain(curve, cards, now)
        return gain

    def _likelier(self, cards: _Cards, true_count: float) -> float:
        """How much more often these cards come than from a full shoe."""
        return exp(-true_count * cards.tags / self._squares)


def _between(xs: Sequence[float], ys: Sequence[float], x: float) -> float:
    """On the line through the two nearest points."""
    at = min(max(bisect(xs, x), 1), len(xs) - 1)
    return ys[at - 1] + (ys[at] - ys[at - 1]) * (x - xs[at - 1]) / (xs[at] - xs[at - 1])
