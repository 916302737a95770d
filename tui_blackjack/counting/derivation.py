"""Deriving a study from solves of richer and poorer shoes. docs/mathematics.md has the method."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import exp, floor
from random import Random
from typing import NamedTuple

from tui_blackjack.counting.analysis import NEVER, CountIndex, EdgeAtCount, IndexPlay, sort_by_gain
from tui_blackjack.counting.frequencies import CountBand, count_bands, count_scale, range_of_counts
from tui_blackjack.counting.study import CountStudy
from tui_blackjack.counting.systems import ROUNDINGS, CountingSystem, CustomIndex
from tui_blackjack.engine import (
    ACE,
    TEN,
    VALUES,
    BadInput,
    Move,
    Phase,
    Position,
    Round,
    Rules,
    shuffled,
)
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.build import solve_edge, solve_shoe_with_edge
from tui_blackjack.solver.ev_table import Layer
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.strategy.chart import is_marked, taught_move
from tui_blackjack.strategy.chart_rows import Cell, cell_of
from tui_blackjack.strategy.odds import insurance_value
from tui_blackjack.strategy.simulation import with_an_exact_bet

# These are true counts of a system whose tags are all -1, 0 or 1. Larger tags stretch them.
SOLVED_AT = (-8, -4, 0, 4, 8, 12)
Progress = Callable[[float], None]  # is told the share that is done

_SURVEY_STEPS = 6  # it takes about as long as so many solves
_STEPS = len(VALUES) + _SURVEY_STEPS + len(SOLVED_AT)
_FURTHEST_INSURANCE = 99
_LEAST_GAIN = 1e-7


class ShoeSurvey(NamedTuple):
    """Statistics of rounds played from a full shoe: positions, cards used and results."""

    positions: dict[Position, float]  # of hands in play, with how many such a round has
    cards: float  # in a round
    in_long_rounds: dict[int, float]  # a round's cards of each value, weighted by its length
    results: dict[float, float]  # in bets, each with its share of the rounds


def survey(rules: Rules, rounds: int) -> ShoeSurvey:
    """Play so many rounds by the chart, each from a full shoe, and return their statistics."""
    advisor = advisor_for(rules)
    source = Random(0)
    rules, bet = with_an_exact_bet(rules)
    met: Counter[Position] = Counter()
    weighted: Counter[int] = Counter()
    nets: Counter[int] = Counter()
    cards = 0
    for _ in range(rounds):
        round_ = Round(rules, bet, shuffled(rules, source), quiet=True)
        while not round_.outcome:
            position = round_.position()
            if position.phase is Phase.PLAY:
                met[_without_suits(position)] += 1
            switching = position.phase is Phase.SWITCH
            round_.play(
                advisor.best_move(position) if switching else taught_move(advisor, position)
            )
        cards += len(round_.dealt)
        nets[round_.outcome.net] += 1
        for card in round_.dealt:
            weighted[card.value] += len(round_.dealt)
    positions = {position: times / rounds for position, times in met.items()}
    in_long_rounds = {value: n / cards for value, n in weighted.items()}
    results = {net / bet: times / rounds for net, times in sorted(nets.items())}
    return ShoeSurvey(positions, cards / rounds, in_long_rounds, results)


def _without_suits(position: Position) -> Position:
    """Return a position with its suits and card order normalised, so that like ones are equal.

    The first card of a split hand stays first, since it says which pair was split.
    """
    first, *others = position.hands[0].drawn
    values = (first, *sorted(others)) if position.split_hands > 1 else sorted((first, *others))
    past = position.hands[0].past
    past = past if past.split else Layer(past).base.past  # a switched hand is as one dealt
    hand = hand_of(*map(card_of_value, values), past=past)
    return position._replace(hands=(hand,), up=card_of_value(position.up.value))


class MovePair(NamedTuple):
    """The chart's move in a cell, and another that the count may favour."""

    cell: Cell | None
    chart: Move
    other: Move


INSURING = MovePair(None, Move.DECLINE, Move.INSURE)


class _VisibleCards(NamedTuple):
    """The cards that a position has put on the table: the sum of their tags, and their number."""

    tags: float
    number: int


class SolvedShoes:
    """The edges and move values of shoes solved at a few true counts, to interpolate between."""

    def __init__(self, rules: Rules, system: CountingSystem) -> None:
        self._rules = rules
        self._system = system
        self.tags = system.balanced(rules)
        self._size = rules.shoe_size
        self._deck = len(rules.cards)
        self._squares = system.squares(rules)
        self.true_counts = [count * count_scale(system, rules) for count in SOLVED_AT]
        self.ever_best = {INSURING}
        self._chart_edges: list[float] = []
        # What the other move gains a round in each solved shoe, by the cards on the table.
        self._gains: dict[MovePair, dict[_VisibleCards, list[float]]] = defaultdict(dict)

    def solve(self, true_count: float, met: ShoeSurvey) -> None:
        """Solve the average shoe at the next of `true_counts`, and record its edge and gains."""
        rules = self._rules
        usual = advisor_for(rules)
        shoe = self._system.shoe_at(rules, true_count)
        table, house_edge = usual.values, usual.solution.house_edge
        if true_count:
            table, house_edge = solve_shoe_with_edge(usual.values, shoe)
        advisor = Advisor(rules, table)
        given_up = 0.0
        for position, often in met.positions.items():
            held = (*position.hands[0].drawn, position.up.value)
            cards = _VisibleCards(round(sum(self.tags[v - 1] for v in held), 9), len(held))
            cell = cell_of(position)
            values = advisor.move_values(position)
            chart = taught_move(usual, position)
            best = next(iter(values))
            given_up += (
                often * self._relative_frequency(cards, true_count) * (values[best] - values[chart])
            )
            if is_marked(usual, position):  # a mark holds at any count
                continue
            self.ever_best.add(MovePair(cell, chart, best))
            for other in (move for move in position.moves if move is not chart):
                gain = often * (values[other] - values[chart])
                self._add(MovePair(cell, chart, other), cards, gain)
        aces_up = cards_by_value(rules)[ACE] / self._size
        gain = aces_up * insurance_value(rules, shoe[TEN - 1] / (self._size - 1))
        self._add(INSURING, _VisibleCards(self.tags[ACE - 1], 1), gain)
        self._chart_edges.append(-house_edge - given_up / rules.hands)

    @property
    def choices(self) -> list[MovePair]:
        return list(self._gains)

    def chart_edge(self, true_count: float) -> float:
        """Return the player's edge at a true count when playing by the chart alone."""
        return _interpolate(self.true_counts, self._chart_edges, true_count)

    def gain_at(self, choice: MovePair, true_count: float) -> float:
        """Return what the other move gains, at a true count that includes the hand's own cards."""
        curves = self._gains[choice].items()
        return sum(self._gain(curve, cards, true_count) for cards, curve in curves)

    def gain_from(self, index: CountIndex, choice: MovePair, count: int, before: float) -> float:
        """Return what an index gains in a round that starts at `count`, or `before` unrounded."""
        unseen = self._size * (1 - self._rules.penetration / 200)
        gain = 0.0
        for cards, curve in self._gains[choice].items():
            now = (before * unseen + cards.tags * self._deck) / (unseen - cards.number)
            if index.move_at(self._count_with(cards, count, now)) is choice.other:
                gain += self._relative_frequency(cards, before) * self._gain(curve, cards, now)
        return gain

    def _add(self, choice: MovePair, cards: _VisibleCards, gain: float) -> None:
        curve = self._gains[choice].setdefault(cards, [0.0] * len(self.true_counts))
        curve[len(self._chart_edges)] += gain

    def _gain(self, curve: list[float], cards: _VisibleCards, true_count: float) -> float:
        """Interpolate a gain at a true count that includes `cards`.

        A move goes by the count with its cards on the table, and a solve by the count before them.
        """
        running = true_count * (self._size - cards.number) / self._deck
        return _interpolate(self.true_counts, curve, (running - cards.tags) / self._rules.decks)

    def _count_with(self, cards: _VisibleCards, before: int, exact: float) -> int:
        """Return the player's count once these cards are on the table."""
        if self._system.is_balanced:
            return ROUNDINGS[self._system.rounding](exact)
        surplus = cards.number * self._system.surplus(self._rules) / self._deck
        return round(before + cards.tags + surplus)

    def _relative_frequency(self, cards: _VisibleCards, true_count: float) -> float:
        """Return how much more often these cards come at this count than from a full shoe."""
        return exp(-true_count * cards.tags / self._squares)


def _interpolate(xs: Sequence[float], ys: Sequence[float], x: float) -> float:
    """Return y at `x`, on the line through the two nearest points."""
    at = min(max(bisect(xs, x), 1), len(xs) - 1)
    return ys[at - 1] + (ys[at] - ys[at - 1]) * (x - xs[at - 1]) / (xs[at] - xs[at - 1])


def derive(
    rules: Rules, system: CountingSystem, surveyed_rounds: int, progress: Progress
) -> CountStudy:
    """Work out a system's study at a table: effects of removal, edges and index plays."""
    if system.squares(rules) < 1:
        raise BadInput(f"{system.title} gives every card of this deck the same tag")
    system = system.at(rules)
    effects = []
    for value in VALUES:
        effects.append(_effect_of_removal(rules, value))
        progress(value / _STEPS)
    met = _survey(rules, surveyed_rounds)
    shoes = SolvedShoes(rules, system)
    for done, true_count in enumerate(shoes.true_counts, len(VALUES) + _SURVEY_STEPS):
        progress(done / _STEPS)
        shoes.solve(true_count, met)

    _, furthest = range_of_counts(system, rules)
    bands_with = partial(count_bands, system, rules, lambda count: met.cards)
    bands = bands_with(-sum(shoes.tags[value - 1] * n for value, n in met.in_long_rounds.items()))
    finder = PlayFinder(system, shoes, bands, furthest)
    plays = finder.plays()
    # But for the cut card, rounds played by the chart are together worth what a shoe's first is.
    # What their average shoes lack of that is won deep in the shoe: the floating advantage.
    uncut = bands_with().values()
    lacking = shoes.chart_edge(0) - sum(b.frequency * shoes.chart_edge(b.mean) for b in uncut)
    floating = lacking / (sum(band.frequency * band.thinness for band in uncut) or 1)
    by_count = []
    for count, band in bands.items():
        edge = shoes.chart_edge(band.mean) + floating * band.thinness
        by_count.append(EdgeAtCount(count, round(band.frequency, 7), round(edge, 9)))
    own_plays = [finder.own_play(each, plays) for each in system.listed]
    return CountStudy(effects, by_count, met.results, finder.insurance(), plays, own_plays)


@lru_cache(maxsize=2 * len(VALUES))
def _effect_of_removal(rules: Rules, value: int) -> float:
    if not cards_by_value(rules)[value]:
        return 0.0
    return round(advisor_for(rules).solution.house_edge - solve_edge(rules, [value]), 8)


_survey = lru_cache(maxsize=1)(survey)  # it serves every system


class PlayFinder(NamedTuple):
    """A search of the solved shoes for index plays and what they gain."""

    system: CountingSystem
    shoes: SolvedShoes
    bands: dict[int, CountBand]
    furthest: int  # count at which a play is looked for

    def plays(self) -> list[IndexPlay]:
        """Return every index play that gains something, the best first."""
        return sort_by_gain(self._derive_plays())

    def insurance(self) -> IndexPlay:
        """Return the insurance play. With few tens in the deck, its index is `NEVER`."""
        never = CountIndex(None, INSURING.other, INSURING.chart, NEVER, 0.0)
        found = self._find_index(INSURING, _FURTHEST_INSURANCE)
        return self._price(found if found and found.move is Move.INSURE else never, INSURING)

    def own_play(self, own: CustomIndex, plays: list[IndexPlay]) -> IndexPlay | None:
        """Price one of the player's own indices, or return None if it cannot be played here."""
        assert own.true_count is not None
        if not own.cell:
            return self._price(self.insurance().rule._replace(true_count=own.true_count), INSURING)
        found = [play.rule for play in plays if play.rule.cell == own.cell]
        return next(iter(self._own_plays(own, found)), None)

    def _derive_plays(self) -> Iterator[IndexPlay]:
        for choice in self.shoes.choices:
            is_wanted = choice.cell and choice in self.shoes.ever_best
            if is_wanted and (index := self._find_index(choice, self.furthest)):
                play = self._price(index, choice)
                if play.rule.gain > _LEAST_GAIN:
                    yield play

    def _own_plays(self, own: CustomIndex, found: list[CountIndex]) -> list[IndexPlay]:
        """Return the plays that a player's index can mean, the likeliest first.

        That is a derived index moved to another count, or else a new one.
        """
        assert own.true_count is not None
        choices = [each for each in self.shoes.choices if each.cell == own.cell]
        choices.sort(key=lambda each: (Move.SURRENDER in each, -self.shoes.gain_at(each, 0)))
        ways = [(index.move, index.instead_of) for index in found]
        if own.move:
            for _, chart, other in choices:
                ways += [(chart, other), (other, chart)]
        return [
            self._price(CountIndex(own.cell, *way, own.true_count, 0.0), choice)
            for way in ways
            for choice in choices
            if own.can_mean(*way) and {choice.chart, choice.other} == set(way)
        ]

    def _find_index(self, choice: MovePair, furthest: int) -> CountIndex | None:
        """Find the count at which the better move changes, judging each count at its middle."""
        middles = self._count_midpoints(furthest)
        better = {n: self.shoes.gain_at(choice, middle) > 0 for n, middle in middles.items()}
        for count in sorted(middles, key=lambda count: abs(floor(middles[count]))):
            if better[count] != better.get(count - 1, better[count]):
                cell, chart, other = choice
                move, instead_of = (other, chart) if better[count] else (chart, other)
                return CountIndex(cell, move, instead_of, count, 0.0)
        return None

    def _count_midpoints(self, furthest: int) -> dict[int, float]:
        """Return the exact true count that each of the player's counts stands for."""
        if self.system.is_balanced:
            return {n: self.system.middle_of(n) for n in range(-furthest - 1, furthest + 1)}
        return {count: band.mean for count, band in self.bands.items()}

    def _price(self, index: CountIndex, choice: MovePair) -> IndexPlay:
        gains = {}
        gain = 0.0
        for count, band in self.bands.items():
            gains[count] = self.shoes.gain_from(index, choice, count, band.mean)
            units = self.system.ramp.units(count if self.system.is_balanced else floor(band.mean))
            gain += band.frequency * units * gains[count]
        return IndexPlay(index._replace(gain=round(gain, 8)), gains)
