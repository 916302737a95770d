"""Many rounds through the engine, in batches that any number of processes can share."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from math import sqrt
from random import Random
from typing import Protocol

from tui_blackjack.engine import CHIP, Cents, Move, Phase, Position, Round, Rules, Seen, shuffled
from tui_blackjack.engine.moves import IN_PLAY
from tui_blackjack.engine.rules import most_points_used
from tui_blackjack.engine.seat import Chooser
from tui_blackjack.engine.seating import shoe_points
from tui_blackjack.engine.shoe import NONE_SEEN, Shoe
from tui_blackjack.strategy.advisor import POINT_LISTS, Advisor, advisor_for
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.neighbours import PLAYING_STYLES, choosers
from tui_blackjack.strategy.workers import parallel_map

BATCH = 5_000  # each has its own seed, so the result does not depend on who plays which
# Given a position and its best move, the move to make.
Strategy = Callable[[Position, Move], Move]


class CountingStrategy(Protocol):
    """What a simulation needs from a card counter: the count, spots and index plays."""

    def betting_count(self, seen: Seen) -> int: ...

    def spots_at(self, true_count: int) -> int: ...

    def index_move(self, position: Position, round_: Round, before: Seen) -> Move | None: ...


@dataclass
class SimulationResult:
    """The totals from some simulated rounds.

    Money is in cents; `stake` is one round's first bets.
    """

    stake: int
    rounds: int = 0
    nets: Counter[int] = field(default_factory=Counter)  # how many rounds ended with each net
    hands: Counter[int] = field(default_factory=Counter)  # likewise for single hands
    counted: Counter[tuple[int, int]] = field(default_factory=Counter)  # by true count and net
    switches: int = 0
    dealer_22s: int = 0
    given_up: float = 0.0  # the EV that the moves lost beside the best ones, in first bets

    def __add__(self, other: "SimulationResult") -> "SimulationResult":
        sums = {name: value + getattr(other, name) for name, value in vars(self).items()}
        sums["stake"] = self.stake
        return SimulationResult(**sums)

    @property
    def house_edge(self) -> float:
        return -sum(net * times for net, times in self.nets.items()) / (self.stake * self.rounds)

    @property
    def standard_deviation(self) -> float:
        """The standard deviation of one round's result, in initial bets like the edge."""
        mean_square = sum(net**2 * n for net, n in self.nets.items()) / self.stake**2 / self.rounds
        return sqrt(max(mean_square - self.house_edge**2, 0))

    @property
    def standard_error(self) -> float:
        return self.standard_deviation / sqrt(max(self.rounds - 1, 1))

    def by_true_count(self, lowest: int, highest: int) -> dict[int, "SimulationResult"]:
        """Group the results by true count, clamped between `lowest` and `highest`."""
        by_count: dict[int, SimulationResult] = {}
        for (true_count, net), times in sorted(self.counted.items()):
            count = min(max(true_count, lowest), highest)
            simulated = by_count.setdefault(count, SimulationResult(self.stake))
            simulated.rounds += times
            simulated.nets[net] += times
        return by_count

    def hand_rate(self, sign: int) -> float:
        """Return the share of hands that won (1), pushed (0) or lost (-1)."""
        alike = sum(times for net, times in self.hands.items() if (net > 0) - (net < 0) == sign)
        return alike / max(self.hands.total(), 1)


def simulate(
    rules: Rules,
    strategy: str,
    rounds: int,
    seed: int,
    jobs: int,
    counting: CountingStrategy | None = None,
    others: int = 0,
) -> Iterator[SimulationResult]:
    """Simulate rounds, yielding the running total after each batch.

    Solve a player's own table first, or every worker will. A counter's bets are flat here too: any
    ramp can be applied afterwards to the results by true count.
    """
    play = partial(_play_batch, rules, strategy, counting, others, seed, rounds)
    return accumulate(parallel_map(play, range(0, rounds, BATCH), jobs))


def with_an_exact_bet(rules: Rules) -> tuple[Rules, Cents]:
    """Return the rules with new limits, and a bet that a blackjack pays with no rounding."""
    bet = rules.blackjack_pays.stake
    return rules._replace(min_bet=1, max_bet=bet), bet * CHIP


def _play_batch(
    rules: Rules,
    strategy: str,
    counting: CountingStrategy | None,
    others: int,
    seed: int,
    end: int,
    start: int,
) -> SimulationResult:
    rounds = min(BATCH, end - start)
    source = Random(f"{seed} {start}")
    advisor = advisor_for(rules)
    choose = strategy_named(strategy, advisor)
    neighbours = choosers(
        advisor, PLAYING_STYLES[:others], may_split=_has_cards_to_spare(rules, others)
    )
    rules, bet = with_an_exact_bet(rules)
    simulated = SimulationResult(bet * rules.hands, rounds)
    made, nets, hands, dealers = [], [], [], []  # counted at the end, which is quicker
    for round_, before, count in dealt_rounds(rules, bet, source, rounds, neighbours, counting):
        while round_.outcome is None:
            position = round_.position()
            values = advisor.move_values(position)
            best = next(iter(values))
            move = counting.index_move(position, round_, before) if counting else None
            if move is None:
                move = choose(position, best)
                if move is not best:
                    simulated.given_up += (values[best] - values[move]) / rules.hands
            made.append(move)
            round_.play(move)
        nets.append(round_.outcome.net)
        if counting:
            simulated.counted[count, round_.outcome.net] += 1
        for hand in round_.hands:
            hands.append(hand.net)
        dealers.append(round_.dealer.total)
    simulated.nets, simulated.hands = Counter(nets), Counter(hands)
    simulated.switches = made.count(Move.SWITCH)
    simulated.dealer_22s = dealers.count(22)
    return simulated


def _has_cards_to_spare(rules: Rules, others: int) -> bool:
    """Return whether the shoe covers one split of each other hand, and all the player's."""
    return shoe_points(rules) > most_points_used(rules.hands * (2 * others + rules.split_to))


def dealt_rounds(
    rules: Rules,
    bet: Cents,
    source: Random,
    rounds: int,
    others: Sequence[Chooser] = (),
    counting: CountingStrategy | None = None,
) -> Iterator[tuple[Round, Seen, int]]:
    """Yield new rounds, each with the cards seen before it and their count.

    Play each one out before taking the next.
    """
    shoe = None
    for _ in range(rounds):
        if rules.penetration:
            shoe = shoe or Shoe(tuple(shuffled(rules, source)))
        seen = shoe.seen if shoe else NONE_SEEN
        cards = shoe.order(source) if shoe else shuffled(rules, source)
        count = counting.betting_count(seen) if counting else 0
        spots = counting.spots_at(count) if counting else 1
        round_ = Round(rules, bet, cards, None, 0, True, spots, others)
        yield round_, seen, count
        if shoe:
            shoe = shoe.after(round_.dealt, rules.penetration)


def strategy_named(strategy: str, advisor: Advisor) -> Strategy:
    """Return the playing strategy with that name, such as "chart" or "never-switch"."""
    by_points = {name: advisor_for(advisor.rules, points) for points, name in POINT_LISTS.items()}

    def choose(position: Position, best: Move) -> Move:
        if strategy == "mimic-dealer":
            return dealers_move(advisor.rules, position)
        if position.phase is IN_PLAY:
            return taught_move(advisor, position) if strategy == "chart" else best
        if position.phase is Phase.INSURANCE:
            return Move.DECLINE
        if strategy in by_points:
            return by_points[strategy].points_choice(position)
        return Move.KEEP if strategy == "never-switch" else best

    return choose


def dealers_move(rules: Rules, position: Position) -> Move:
    """Return the move of a player who mimics the dealer."""
    if position.phase is not Phase.PLAY:
        return Move.KEEP if position.phase is Phase.SWITCH else Move.DECLINE
    hand = position.hands[0]
    hits = rules.dealer_hits(hand.total, hand.soft) and Move.HIT in position.moves
    return Move.HIT if hits else Move.STAND
