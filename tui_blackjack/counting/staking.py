"""From a ramp as it was asked for to its bets at one table; and the best ramp of a spread."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate, pairwise, product, takewhile
from math import ceil, sqrt
from typing import NamedTuple

from tui_blackjack.counting.analysis import AtCount, CountAnalysis
from tui_blackjack.counting.ramps import Bet, BetSpread, Ramp, company_for, lowest_in_chips, ramp_of
from tui_blackjack.counting.systems import System
from tui_blackjack.counting.worth import at_the_table, square_on
from tui_blackjack.engine.amounts import CHIP, Cents
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.seating import at_spots

USUAL_SPREAD = BetSpread(Decimal(1), Decimal(12))
_STACKS = (1, 5), (5, 100), (25, 500), (100, 2_000), (500, 10_000), (1_000, 10**9)  # step, up to
_SLOPES = [20 * 1.04**step for step in range(-30, 60)]  # highest bets for an edge of one
_FINE_SLOPES = [2 * 1.02**step for step in range(400)]  # for a ramp that also takes seats


class Staking(NamedTuple):
    ramp: Ramp  # in units, and by the system's own counts
    unit: Cents


def usual_ramp(system: System) -> Ramp | BetSpread:
    return system.ramp if system.is_balanced else USUAL_SPREAD


@lru_cache(maxsize=16)
def staking_for(
    rules: Rules, system: System, written: Ramp | BetSpread, unit: Cents, others: int | None = None
) -> Staking:
    """Only a spread, or a ramp with no counts for an unbalanced system, waits for the analysis."""
    from tui_blackjack.counting.analysis_cache import analysis_for

    in_units = CHIP / Decimal(unit) if written.is_in_chips else Decimal(1)
    if isinstance(written, BetSpread):
        lowest, highest = (Bet(each * in_units).in_cents(unit) for each in written[:2])
        analysis = analysis_for(rules, system)
        lowest, highest = max(lowest, CHIP), max(highest, CHIP)
        if not (written.sits_out or written.spots > 1):
            return Staking(_best_ramp(analysis.by_count, lowest, highest, unit), unit)

        units = [Decimal(each) / unit for each in _bets_between(lowest, highest, unit)]
        return Staking(best_in_any_seats(rules, analysis, written, units, others), unit)
    if written.count_name not in ("", (system := system.at(rules)).count_name):
        goes = f"{system.title} goes by the {system.count_name}"
        raise BadInput(f"this ramp is by the {written.count_name}, but {goes}")
    bets, counts = tuple(b._replace(units=b.units * in_units) for b in written.bets), written.counts
    if not (counts or system.is_balanced):
        raised_at = analysis_for(rules, system).key_count or 0
        counts = tuple(range(raised_at - 1, raised_at - 1 + len(bets)))
    return Staking(Ramp(bets, counts), unit)


def largest_staking(
    rules: Rules,
    system: System,
    written: Ramp | BetSpread,
    others: int | None,
    is_safe: Callable[[Staking], bool],
) -> Staking:
    """Within the table's limits. If none is safe, the smallest."""
    if unit := lowest_in_chips(written):
        return staking_for(rules, system, written, unit, others)
    amounts = (
        [b.units for b in written.bets if b.units] if isinstance(written, Ramp) else written[:2]
    )
    least = ceil(rules.min_bet / min(amounts)) * CHIP
    chosen = staking_for(rules, system, written, least, others)
    for unit in _stacks():
        if unit * max(amounts) > rules.max_bet * CHIP:
            break
        if unit > chosen.unit:
            if not is_safe(larger := staking_for(rules, system, written, unit, others)):
                break
            chosen = larger
    return chosen


def _stacks() -> Iterator[Cents]:
    """The amounts that a person would really bet, from the least up."""
    last = 0
    for step, most in _STACKS:
        yield from range((last + step) * CHIP, most * CHIP + 1, step * CHIP)
        last = most


def _bets_between(lowest: Cents, highest: Cents, unit: Cents) -> list[Cents]:
    """Those that stack, and whole numbers of units."""
    amounts = *takewhile(lambda each: each < highest, _stacks()), *range(0, highest, unit)
    return sorted({lowest, highest, *(each for each in amounts if each > lowest)})


def stackable(amount: float) -> Cents:
    step = next(step for step, most in _STACKS if amount <= most * CHIP) * CHIP
    return round(amount / step) * step


def _best_ramp(edges: list[AtCount], lowest: Cents, highest: Cents, unit: Cents) -> Ramp:
    """Bets in proportion to the edge, at the slope that wins the most for its swings."""

    def bets_at(slope: float) -> list[Cents]:
        wanted = (highest if slope * e >= 1 else stackable(slope * e * highest) for *_, e in edges)
        return list(accumulate((min(max(bet, lowest), highest) for bet in wanted), max))

    def merit(bets: list[Cents]) -> float:
        weighed = list(zip(bets, edges, strict=True))
        win = sum(bet * often * edge for bet, (_, often, edge) in weighed)
        return win / sqrt(sum(bet**2 * often for bet, (_, often, _) in weighed))

    bets = max(map(bets_at, _SLOPES), key=merit)
    return ramp_of(
        {at.true_count: Bet(Decimal(bet) / unit) for at, bet in zip(edges, bets, strict=True)}
    )


def best_in_any_seats(
    rules: Rules,
    analysis: CountAnalysis,
    spread: BetSpread,
    units: Sequence[Decimal],
    others: int | None,
) -> Ramp:
    """By SCORE. `units` are the bets to choose from, lowest first.

    Seats change how fast the shoe goes, and so how often each count comes. So each way of coming in
    and of spreading, near the count from which the player is ahead, is valued by itself.
    """
    at_spots(rules, spread.spots)
    counts = [at.true_count for at in analysis.by_count]
    squares = [square_on(rules, analysis, spots) for spots in range(spread.spots + 1)]
    ahead = counts[-1] + 1 if (key := analysis.key_count) is None else key
    may_sit_out = spread.sits_out and key is not None and rules.penetration
    entries = [min(ahead + n, counts[-1]) for n in range(-1, 3)] if may_sit_out else counts[:1]
    seconds = [counts[-1] + 1, *(ahead + n for n in range(4) if spread.spots > 1)]

    def best_with(entry: int, second: int) -> tuple[float, Ramp]:
        spots = [(count >= entry) * (1 + (count >= second)) for count in counts]
        seats = ramp_of(
            {n: Bet(Decimal(bool(s)), s or 1) for n, s in zip(counts, spots, strict=True)}
        )
        there = at_the_table(rules, analysis, seats, company_for(seats, others)).by_count
        wins = [at.edge * rules.hands * n for at, n in zip(there, spots, strict=True)]
        swings = [squares[n] for n in spots]
        merit, bets = _best_bets([at.frequency for at in there], wins, swings, units)
        laid = zip(counts, bets, spots, strict=True)
        return merit, ramp_of({count: Bet(bet * bool(n), n or 1) for count, bet, n in laid})

    tried = (best_with(*each) for each in product(entries, seconds))
    _, ramp = max(tried, key=lambda each: each[0])
    return ramp


def _best_bets(
    frequencies: list[float], wins: list[float], swings: list[float], units: Sequence[Decimal]
) -> tuple[float, list[Decimal]]:
    """Each is the nearest to its count's win over its swing, times the slope that does best."""
    sizes = list(map(float, units))
    between = [(low + high) / 2 for low, high in pairwise(sizes)]
    shares = [win / swing if swing else 0.0 for win, swing in zip(wins, swings, strict=True)]

    def merit(chosen: tuple[int, ...]) -> float:
        rounds = list(zip(frequencies, (sizes[n] for n in chosen), wins, swings, strict=True))
        mean = sum(often * bet * win for often, bet, win, _ in rounds)
        return float(mean / sum(often * bet**2 * swing for often, bet, _, swing in rounds) ** 0.5)

    ways = dict.fromkeys(
        tuple(accumulate((bisect(between, slope * sizes[-1] * each) for each in shares), max))
        for slope in _FINE_SLOPES
    )
    best = max(ways, key=merit)
    return merit(best), [units[n] for n in best]
