"""The best ramp that may also sit rounds out, or take a second spot."""

from bisect import bisect
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate, pairwise, product

from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.ramp_stats import adjust_for_table, mean_square_on
from tui_blackjack.counting.ramps import BetSpread, Ramp, RampBet, other_players_for, ramp_of
from tui_blackjack.engine import Rules
from tui_blackjack.engine.seating import rules_for_spots

_SLOPES = [2 * 1.02**step for step in range(400)]  # highest bets for an edge of one


def best_ramp_with_spots(
    rules: Rules,
    analysis: CountAnalysis,
    spread: BetSpread,
    units: Sequence[Decimal],
    others: int | None,
) -> Ramp:
    """Return the ramp with the best SCORE. `units` are the bets to choose from, lowest first.

    Seats change how fast the shoe goes, and so how often each count comes. So each choice of where
    to come in and where to take a second spot, near the key count, is valued separately.
    """
    rules_for_spots(rules, spread.spots)
    counts = [at.true_count for at in analysis.by_count]
    squares = [mean_square_on(rules, analysis, spots) for spots in range(spread.spots + 1)]
    key = analysis.key_count
    ahead = counts[-1] + 1 if key is None else key
    may_sit_out = spread.sits_out and key is not None and rules.penetration
    entries = [min(ahead + n, counts[-1]) for n in range(-1, 3)] if may_sit_out else counts[:1]
    seconds = [counts[-1] + 1, *(ahead + n for n in range(4) if spread.spots > 1)]

    def best_with(entry: int, second: int) -> tuple[float, Ramp]:
        spots = [_spots_at(count, entry, second) for count in counts]
        seats = ramp_of(
            {count: _bet_on(n, Decimal(1)) for count, n in zip(counts, spots, strict=True)}
        )
        there = adjust_for_table(rules, analysis, seats, other_players_for(seats, others)).by_count
        wins = [at.edge * rules.hands * n for at, n in zip(there, spots, strict=True)]
        swings = [squares[n] for n in spots]
        merit, bets = _best_bets([at.frequency for at in there], wins, swings, units)
        laid = zip(counts, bets, spots, strict=True)
        return merit, ramp_of({count: _bet_on(n, bet) for count, bet, n in laid})

    tried = (best_with(*each) for each in product(entries, seconds))
    _, ramp = max(tried, key=lambda each: each[0])
    return ramp


def _spots_at(count: int, entry: int, second: int) -> int:
    if count < entry:
        return 0
    return 2 if count >= second else 1


def _bet_on(spots: int, units: Decimal) -> RampBet:
    return RampBet(units, spots) if spots else RampBet(Decimal(0))


def _best_bets(
    frequencies: list[float], wins: list[float], swings: list[float], units: Sequence[Decimal]
) -> tuple[float, list[Decimal]]:
    """Return the best ratio of win to deviation, and the bet at each count that gives it.

    Each bet is the nearest to its count's win over its mean square, times the best slope.
    """
    sizes = list(map(float, units))
    between = [(low + high) / 2 for low, high in pairwise(sizes)]
    shares = [win / swing if swing else 0.0 for win, swing in zip(wins, swings, strict=True)]

    def merit(chosen: tuple[int, ...]) -> float:
        rounds = list(zip(frequencies, (sizes[n] for n in chosen), wins, swings, strict=True))
        mean = sum(often * bet * win for often, bet, win, _ in rounds)
        return float(mean / sum(often * bet**2 * swing for often, bet, _, swing in rounds) ** 0.5)

    ways = dict.fromkeys(
        tuple(accumulate((bisect(between, slope * sizes[-1] * each) for each in shares), max))
        for slope in _SLOPES
    )
    best = max(ways, key=merit)
    return merit(best), [units[n] for n in best]
