"""The distribution of one round's result under best play, found by simulation."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from tui_blackjack.config.files import read_cached, read_shipped, write_cached
from tui_blackjack.engine import Card, Cents, Round, Rules, shuffled
from tui_blackjack.engine.round import play_out
from tui_blackjack.solver.solution import solution_key
from tui_blackjack.solver.solution_cache import cache_file
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.simulation import with_an_exact_bet

SHIPPED_SPREADS = "spreads.json"
_OWN_ROUNDS = 100_000
MOST_SPARE_BETS = 4  # with more, a player is all but never short of a double or a split

# For each number of spare bets from none up, the chance of each net result, in bets.
Spread = list[dict[float, float]]


@lru_cache(maxsize=16)
def spread_for(rules: Rules) -> Spread:
    """Return the distribution of a round's result: shipped, cached or simulated now.

    Simulating takes some seconds.
    """
    cached = cache_file(rules).with_suffix(".json")
    key = solution_key(rules)
    if spread := read_cached(SHIPPED_SPREADS, cached, key, _chances):
        return spread
    levels = simulate_results(rules, _OWN_ROUNDS)
    write_cached(cached, key, levels)
    return _chances(levels)


def has_a_shipped_spread(rules: Rules) -> bool:
    return solution_key(rules) in read_shipped(SHIPPED_SPREADS)


@lru_cache(maxsize=16)
def two_spot_mean_square(rules: Rules) -> float:
    """Return a round's mean squared result on two spots.

    They share a dealer, so their results are correlated.
    """
    cached = cache_file(rules).with_suffix(".spots.json")
    key = two_spot_key(rules)
    square = read_cached(SHIPPED_SPREADS, cached, key, float)
    if not square:
        square = simulate_two_spots(rules, _OWN_ROUNDS // 5)
        write_cached(cached, key, square)
    return square


def two_spot_key(rules: Rules) -> str:
    """Return the cache key for `two_spot_mean_square`."""
    return f"{solution_key(rules)} two spots"


def simulate_two_spots(rules: Rules, rounds: int) -> float:
    """Simulate rounds on two spots, and return the mean squared result."""
    advisor = advisor_for(rules)
    source = Random(0)
    rules, bet = with_an_exact_bet(rules)
    dealt = (Round(rules, bet, shuffled(rules, source), quiet=True, spots=2) for _ in range(rounds))
    return round(sum((play_out(each, advisor.best_move) / bet) ** 2 for each in dealt) / rounds, 4)


def simulate_results(rules: Rules, rounds: int) -> list[list[tuple[float, int]]]:
    """Simulate rounds, and count each net result for each number of spare bets.

    A round that took extra bets is dealt again to a player who cannot afford them all.
    """
    advisor = advisor_for(rules)
    source = Random(0)
    rules, bet = with_an_exact_bet(rules)

    def dealt(top: Sequence[Card], bankroll: Cents | None) -> Round:
        return Round(rules, bet, shuffled(rules, source, top), bankroll, quiet=True)

    levels: list[Counter[float]] = [Counter() for _ in range(MOST_SPARE_BETS + 1)]
    for _ in range(rounds):
        rich = dealt((), None)
        net = play_out(rich, advisor.best_move)
        for spare, results in enumerate(levels):
            bankroll = (rules.hands + spare) * bet
            short = spare < MOST_SPARE_BETS and rich.staked > bankroll
            won = play_out(dealt(rich.dealt, bankroll), advisor.best_move) if short else net
            results[won / bet] += 1
    return [sorted(results.items()) for results in levels]


def _chances(levels: list[list[tuple[float, int]]]) -> Spread:
    (rounds,) = {sum(times for _, times in levels[spare]) for spare in range(MOST_SPARE_BETS + 1)}
    return [{float(net): times / rounds for net, times in level} for level in levels]
