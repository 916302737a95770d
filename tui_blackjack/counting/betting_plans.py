"""Turning a ramp or a spread, as the player wrote it, into bets at one table."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate, takewhile
from math import ceil, sqrt
from typing import NamedTuple

from tui_blackjack.counting.analysis import EdgeAtCount
from tui_blackjack.counting.ramps import (
    MOST_UNITS,
    BetSpread,
    Ramp,
    RampBet,
    amounts_in,
    check_limits,
    lowest_in_chips,
    ramp_of,
)
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import CHIP, BadInput, Cents, Rules
from tui_blackjack.engine.rules import HIGHEST_BET

USUAL_SPREAD = BetSpread(Decimal(1), Decimal(12))
# In chips: each step between bets, and the largest bet that it is used for.
_BET_STEPS = (1, 5), (5, 100), (25, 500), (100, 2_000), (500, 10_000), (1_000, 10**9)
_SLOPES = [20 * 1.04**step for step in range(-30, 60)]  # highest bets for an edge of one


class BettingPlan(NamedTuple):
    """A ramp, with the size of its unit."""

    ramp: Ramp  # in units, and by the system's own counts
    unit: Cents


def usual_ramp(system: CountingSystem) -> Ramp | BetSpread:
    """Return a system's default: its own ramp if it is balanced, and else the usual spread."""
    return system.ramp if system.is_balanced else USUAL_SPREAD


@lru_cache(maxsize=16)
def betting_plan_for(
    rules: Rules,
    system: CountingSystem,
    written: Ramp | BetSpread,
    unit: Cents,
    others: int | None = None,
) -> BettingPlan:
    """Return the plan for a written ramp, or for the best ramp within a written spread.

    Only a spread, or a ramp with no counts for an unbalanced system, waits for the analysis.
    """
    from tui_blackjack.counting.analysis_cache import analysis_for
    from tui_blackjack.counting.spot_ramps import best_ramp_with_spots

    in_units = CHIP / Decimal(unit) if written.is_in_chips else Decimal(1)
    if isinstance(written, BetSpread):
        lowest, highest = (RampBet(each * in_units).in_cents(unit) for each in written[:2])
        lowest, highest = max(lowest, CHIP), max(highest, CHIP)
        if highest > HIGHEST_BET * CHIP:  # no table takes it, and the search would be long
            check_limits(rules, lowest, highest)
        analysis = analysis_for(rules, system)
        if not (written.sits_out or written.spots > 1):
            return BettingPlan(_best_ramp(analysis.by_count, lowest, highest, unit), unit)

        units = [Decimal(each) / unit for each in _bets_between(lowest, highest, unit)]
        return BettingPlan(best_ramp_with_spots(rules, analysis, written, units, others), unit)
    system = system.at(rules)
    if written.count_name not in ("", system.count_name):
        goes = f"{system.title} goes by the {system.count_name}"
        raise BadInput(f"this ramp is by the {written.count_name}, but {goes}")
    bets = tuple(bet._replace(units=bet.units * in_units) for bet in written.bets)
    counts = written.counts
    if not (counts or system.is_balanced):
        raised_at = analysis_for(rules, system).key_count or 0
        counts = tuple(range(raised_at - 1, raised_at - 1 + len(bets)))
    return BettingPlan(Ramp(bets, counts), unit)


def largest_betting_plan(
    rules: Rules,
    system: CountingSystem,
    written: Ramp | BetSpread,
    others: int | None,
    is_safe: Callable[[BettingPlan], bool],
) -> BettingPlan:
    """Return the safe plan with the largest unit within the limits, or else the smallest plan."""
    if unit := lowest_in_chips(written):
        return betting_plan_for(rules, system, written, unit, others)
    amounts = amounts_in(written)
    least = ceil(rules.min_bet / min(amounts)) * CHIP
    chosen = betting_plan_for(rules, system, written, least, others)
    for unit in _round_bets():
        if unit * max(amounts) > rules.max_bet * CHIP:
            break
        if unit > chosen.unit:
            larger = betting_plan_for(rules, system, written, unit, others)
            if not is_safe(larger):
                break
            chosen = larger
    return chosen


def _round_bets() -> Iterator[Cents]:
    """Yield the round amounts that a person would really bet, from the least up."""
    last = 0
    for step, most in _BET_STEPS:
        yield from range((last + step) * CHIP, most * CHIP + 1, step * CHIP)
        last = most


def _bets_between(lowest: Cents, highest: Cents, unit: Cents) -> list[Cents]:
    """Return the bets to choose from: round amounts, and whole units up to `MOST_UNITS`."""
    in_units = range(0, highest, unit)[: MOST_UNITS + 1]
    amounts = *takewhile(lambda each: each < highest, _round_bets()), *in_units
    return sorted({lowest, highest, *(each for each in amounts if each > lowest)})


def round_to_chips(amount: float) -> Cents:
    """Round an amount in cents to one that is easy to bet in casino chips."""
    step = next(step for step, most in _BET_STEPS if amount <= most * CHIP) * CHIP
    return round(amount / step) * step


def _best_ramp(edges: list[EdgeAtCount], lowest: Cents, highest: Cents, unit: Cents) -> Ramp:
    """Return bets in proportion to the edge, at the slope with the best win for its deviation."""

    def bets_at(slope: float) -> list[Cents]:
        wanted = (
            highest if slope * e >= 1 else round_to_chips(slope * e * highest) for *_, e in edges
        )
        return list(accumulate((min(max(bet, lowest), highest) for bet in wanted), max))

    def merit(bets: list[Cents]) -> float:
        weighed = list(zip(bets, edges, strict=True))
        win = sum(bet * often * edge for bet, (_, often, edge) in weighed)
        return win / sqrt(sum(bet**2 * often for bet, (_, often, _) in weighed))

    bets = max(map(bets_at, _SLOPES), key=merit)
    return ramp_of(
        {at.true_count: RampBet(Decimal(bet) / unit) for at, bet in zip(edges, bets, strict=True)}
    )
