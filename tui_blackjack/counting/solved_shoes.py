"""Solves of richer and poorer shoes: what the chart is worth there, and each other move gains."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import exp
from random import Random
from typing import NamedTuple

from tui_blackjack.counting.analysis import Index
from tui_blackjack.counting.frequencies import stretch_of
from tui_blackjack.counting.systems import ROUNDINGS, System
from tui_blackjack.engine.cards import ACE, TEN, card_valued
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value, shuffled
from tui_blackjack.solver.calculation.build import solve_richer
from tui_blackjack.solver.ev_table import Layer
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.strategy.chart import is_marked, taught_move
from tui_blackjack.strategy.chart_rows import Cell, cell_of
from tui_blackjack.strategy.odds import insurance_value
from tui_blackjack.strategy.simulation import with_an_exact_bet

# These are true counts of a system whose tags are all -1, 0 or 1. Larger tags stretch them.
SOLVED_AT = (-8, -4, 0, 4, 8, 12)


class Survey(NamedTuple):
    positions: dict[Position, float]  # of hands in play, with how many such a round has
    cards: float  # in a round
    in_long_rounds: dict[int, float]  # a round's cards of each value, weighted by its length
    results: dict[float, float]  # in bets, each with its share of the rounds


def survey(rules: Rules, rounds: int) -> Survey:
    advisor, source = advisor_for(rules), Random(0)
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
    return Survey(positions, cards / rounds, in_long_rounds, results)


def _without_suits(position: Position) -> Position:
    """The first card of a split hand stays first, since it says which pair was split."""
    first, *others = position.hands[0].drawn
    values = (first, *sorted(others)) if position.split_hands > 1 else sorted((first, *others))
    past = position.hands[0].past
    past = past if past.split else Layer(past).base.past  # a switched hand is as one dealt
    hand = hand_of(*map(card_valued, values), past=past)
    return position._replace(hands=(hand,), up=card_valued(position.up.value))


class Choice(NamedTuple):
    cell: Cell | None
    chart: Move
    other: Move


INSURING = Choice(None, Move.DECLINE, Move.INSURE)


class _Cards(NamedTuple):
    """Those that a position has put on the table."""

    tags: float
    number: int


class SolvedShoes:
    """What is known from the shoes solved so far."""

    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._system, self.tags = rules, system, system.balanced(rules)
        self._size, self._deck = rules.shoe_size, len(rules.cards)
        self._squares = system.squares(rules)
        self.true_counts = [count * stretch_of(system, rules) for count in SOLVED_AT]
        self.ever_best = {INSURING}
        self._chart_edges: list[float] = []
        # What the other move gains a round in each solved shoe, by the cards on the table.
        self._gains: dict[Choice, dict[_Cards, list[float]]] = defaultdict(dict)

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
            self.ever_best.add(Choice(cell, chart, best))
            for other in (move for move in position.moves if move is not chart):
                gain = often * (values[other] - values[chart])
                self._add(Choice(cell, chart, other), cards, gain)
        aces_up = cards_by_value(rules)[ACE] / self._size
        gain = aces_up * insurance_value(rules, shoe[TEN - 1] / (self._size - 1))
        self._add(INSURING, _Cards(self.tags[ACE - 1], 1), gain)
        self._chart_edges.append(-house_edge - given_up / rules.hands)

    @property
    def choices(self) -> list[Choice]:
        return list(self._gains)

    def chart_edge(self, true_count: float) -> float:
        return _between(self.true_counts, self._chart_edges, true_count)

    def gain_at(self, choice: Choice, true_count: float) -> float:
        """Of the other move, at a count that has the hand's own cards in it."""
        curves = self._gains[choice].items()
        return sum(self._gain(curve, cards, true_count) for cards, curve in curves)

    def gain_from(self, index: Index, choice: Choice, count: int, before: float) -> float:
        """In a round that starts at the player's `count`, which is `before` unrounded."""
        unseen, gain = self._size * (1 - self._rules.penetration / 200), 0.0
        for cards, curve in self._gains[choice].items():
            now = (before * unseen + cards.tags * self._deck) / (unseen - cards.number)
            if index.move_at(self._count_with(cards, count, now)) is choice.other:
                gain += self._likelier(cards, before) * self._gain(curve, cards, now)
        return gain

    def _add(self, choice: Choice, cards: _Cards, gain: float) -> None:
        curve = self._gains[choice].setdefault(cards, [0.0] * len(self.true_counts))
        curve[len(self._chart_edges)] += gain

    def _gain(self, curve: list[float], cards: _Cards, true_count: float) -> float:
        """A move goes by the count with its cards on the table, and a solve by the one before."""
        running = true_count * (self._size - cards.number) / self._deck
        return _between(self.true_counts, curve, (running - cards.tags) / self._rules.decks)

    def _count_with(self, cards: _Cards, before: int, exact: float) -> int:
        """The player's, once these cards are on the table."""
        if self._system.is_balanced:
            return ROUNDINGS[self._system.rounding](exact)
        surplus = cards.number * self._system.surplus(self._rules) / self._deck
        return round(before + cards.tags + surplus)

    def _likelier(self, cards: _Cards, true_count: float) -> float:
        """How much more often these cards come than from a full shoe."""
        return exp(-true_count * cards.tags / self._squares)


def _between(xs: Sequence[float], ys: Sequence[float], x: float) -> float:
    """On the line through the two nearest points."""
    at = min(max(bisect(xs, x), 1), len(xs) - 1)
    return ys[at - 1] + (ys[at] - ys[at - 1]) * (x - xs[at - 1]) / (xs[at] - xs[at - 1])
