"""Deriving an analysis from solves of richer and poorer shoes. docs/counting.md has the method."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import exp, floor
from typing import NamedTuple

from tui_blackjack.counting.analysis import LEARNT, AtCount, CountAnalysis, Index
from tui_blackjack.counting.frequencies import Band, count_bands, range_of_counts, stretch_of
from tui_blackjack.counting.survey import Survey, survey
from tui_blackjack.counting.systems import ROUNDINGS, OwnIndex, System
from tui_blackjack.engine.cards import ACE, TEN, VALUES, value_name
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
_OUT_OF_REACH = 99
_LEAST_GAIN = 1e-7
_SURVEY_STEPS = 6  # it takes about as long as so many solves
_STEPS = len(VALUES) + _SURVEY_STEPS + len(_SOLVED_AT)


class _Choice(NamedTuple):
    cell: Cell | None
    chart: Move
    other: Move


_INSURING = _Choice(None, Move.DECLINE, Move.INSURE)


class _Cards(NamedTuple):
    """Those that a position has put on the table."""

    tags: float
    number: int


# What the other move gains a round in each solved shoe, for each kind of cards on the table.
_Gains = dict[_Cards, list[float]]
_Play = tuple[Index, dict[int, float]]  # with what it gains in a round that starts at each count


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

    _, furthest = range_of_counts(system, rules)
    bands_with = partial(count_bands, system, rules, met.cards)
    bands = bands_with(-sum(shoes.tags[value - 1] * n for value, n in met.in_long_rounds.items()))
    plays, learnt = shoes.as_the_player_has_them(bands, furthest)
    insurance, *indices = (index for index, _ in plays)
    # But for the cut card, rounds played by the chart are together worth what a shoe's first is.
    average = sum(band.frequency * shoes.chart_edge(band.mean) for band in bands_with().values())
    by_count = []
    for count, band in bands.items():
        edge = shoes.chart_edge(band.mean) + shoes.chart_edge(0) - average
        edge += sum(gains[count] for _, gains in plays[: learnt + 1]) / rules.hands
        by_count.append(AtCount(count, round(band.frequency, 7), round(edge, 6)))
    return CountAnalysis(system, rules.penetration, effects, insurance, indices, by_count, learnt)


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
        self.true_counts = [count * stretch_of(system, rules) for count in _SOLVED_AT]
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
        gain = (
            insurance_value(rules, shoe[TEN - 1] / (self._size - 1))
            * cards_by_value(rules)[ACE]
            / self._size
        )
        self._add(_INSURING, _Cards(self.tags[ACE - 1], 1), gain)
        self._ever_best.add(_INSURING)
        self._chart_edges.append(-house_edge - given_up / rules.hands)

    def chart_edge(self, true_count: float) -> float:
        return _between(self.true_counts, self._chart_edges, true_count)

    def as_the_player_has_them(
        self, bands: dict[int, Band], furthest: int
    ) -> tuple[list[_Play], int]:
        """Insurance, the plays that are learnt and then the rest; and how many are learnt."""
        insurance, *plays = sorted(
            self._plays(bands, furthest), key=lambda play: (bool(play[0].cell), -play[0].gain)
        )
        learnt, others = plays[:LEARNT], plays[LEARNT:]
        for own in self._system.own_indices:
            if own.cell is None:
                count = _OUT_OF_REACH if own.true_count is None else own.true_count
                insurance = self._priced(insurance[0]._replace(true_count=count), _INSURING, bands)
                continue
            found = [index for index, _ in plays if index.cell == own.cell]
            changed = [] if own.true_count is None else [self._own_play(own, found, bands)]
            moves = {move for index, _ in changed for move in (index.move, index.instead_of)}
            learnt, others = (
                [
                    p
                    for p in each
                    if p[0].cell != own.cell or not {p[0].move, p[0].instead_of} >= moves
                ]
                for each in (learnt, others)
            )
            learnt += changed
        return [insurance, *sorted(learnt, key=lambda play: -play[0].gain), *others], len(learnt)

    def _own_play(self, own: OwnIndex, found: list[Index], bands: dict[int, Band]) -> _Play:
        """The derived index of that move, at the player's count; or else a new one."""
        assert own.cell and own.true_count is not None
        choices = [each for each in self._gains if each.cell == own.cell]
        choices.sort(key=lambda each: -sum(map(sum, self._gains[each].values())))
        ways = [(index.move, index.instead_of) for index in found]
        if own.move:
            ways += [moves for each in choices for moves in (each[1:], each[:0:-1])]
        for move, instead_of in ways:
            if own.move in (None, move):
                choice = next(each for each in choices if {*each[1:]} == {move, instead_of})
                return self._priced(
                    Index(own.cell, move, instead_of, own.true_count, 0.0), choice, bands
                )
        name = f"{own.cell[0]} against {value_name(own.cell[1])}"
        if own.move:
            raise BadInput(f"{self._system.title}: this table lets nobody {own.move} {name}")
        raise BadInput(f'{self._system.title}: {name} has no index, so name its move, as "stand 2"')

    def _plays(self, bands: dict[int, Band], furthest: int) -> Iterator[_Play]:
        for choice, gains in self._gains.items():
            # Insurance always has an index, though with few tens it is out of reach.
            index = self._index(
                choice, gains, self._middles(bands, furthest if choice.cell else _OUT_OF_REACH)
            )
            if not (index or choice.cell):
                index = Index(None, choice.other, choice.chart, _OUT_OF_REACH, 0.0)
            if choice in self._ever_best and index:
                play = self._priced(index, choice, bands)
                if play[0].gain > _LEAST_GAIN or choice.cell is None:
                    yield play

    def _middles(self, bands: dict[int, Band], furthest: int) -> dict[int, float]:
        """The exact true count that each of the player's counts stands for."""
        if self._system.is_balanced:
            return {n: self._system.middle_of(n) for n in range(-furthest - 1, furthest + 1)}
        return {count: band.mean for count, band in bands.items()}

    def _priced(self, index: Index, choice: _Choice, bands: dict[int, Band]) -> _Play:
        at = {n: self._gain_from(index, choice, n, band.mean) for n, band in bands.items()}
        system = self._system
        gain = sum(
            band.frequency
            * system.ramp.units(n if system.is_balanced else floor(band.mean))
            * at[n]
            for n, band in bands.items()
        )
        return index._replace(gain=round(gain, 8)), at

    def _add(self, choice: _Choice, cards: _Cards, gain: float) -> None:
        curve = self._gains[choice].setdefault(cards, [0.0] * len(self.true_counts))
        curve[len(self._chart_edges)] += gain

    def _index(self, choice: _Choice, gains: _Gains, middles: dict[int, float]) -> Index | None:
        """Where the better move changes, judged in the middle of each count."""
        better = {
            count: sum(self._gain(curve, cards, middle) for cards, curve in gains.items()) > 0
            for count, middle in middles.items()
        }
        nearest_first = sorted(middles, key=lambda count: abs(floor(middles[count])))
        for count in nearest_first:
            if better[count] != better.get(count - 1, better[count]):
                moves = (
                    (choice.other, choice.chart) if better[count] else (choice.chart, choice.other)
                )
                return Index(choice.cell, *moves, count, 0.0)
        return None

    def _gain(self, curve: list[float], cards: _Cards, true_count: float) -> float:
        """A move goes by the count with its cards on the table, and a solve by the one before."""
        running = true_count * (self._size - cards.number) / self._deck
        return _between(self.true_counts, curve, (running - cards.tags) / self._rules.decks)

    def _gain_from(self, index: Index, choice: _Choice, count: int, before: float) -> float:
        unseen, gain = self._size * (1 - self._rules.penetration / 200), 0.0
        for cards, curve in self._gains[choice].items():
            now = (before * unseen + cards.tags * self._deck) / (unseen - cards.number)
            if index.move_at(self._count_with(cards, count, now)) is choice.other:
                gain += self._likelier(cards, before) * self._gain(curve, cards, now)
        return gain

    def _count_with(self, cards: _Cards, before: int, exact: float) -> int:
        """The player's, once these cards are on the table."""
        if self._system.is_balanced:
            return ROUNDINGS[self._system.rounding](exact)
        return round(
            before + cards.tags + cards.number * self._system.surplus(self._rules) / self._deck
        )

    def _likelier(self, cards: _Cards, true_count: float) -> float:
        """How much more often these cards come than from a full shoe."""
        return exp(-true_count * cards.tags / self._squares)


def _between(xs: Sequence[float], ys: Sequence[float], x: float) -> float:
    """On the line through the two nearest points."""
    at = min(max(bisect(xs, x), 1), len(xs) - 1)
    return ys[at - 1] + (ys[at] - ys[at - 1]) * (x - xs[at - 1]) / (xs[at] - xs[at - 1])
