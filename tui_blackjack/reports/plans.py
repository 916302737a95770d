"""A trip's plan, in words and as a plot."""

from collections.abc import Iterator
from math import sqrt

from tui_blackjack.engine.figures import counted, percent
from tui_blackjack.engine.money import CHIP, Cents, chips, signed_chips
from tui_blackjack.play.plans import Plan
from tui_blackjack.reports.plot import Plot
from tui_blackjack.strategy.trips import Outlook, Trip

_STEPS = 60


def plan_lines(plan: Plan) -> Iterator[str]:
    trip, best = plan.trip, plan.best
    hours = f"{trip.hours:g} hour{'' if trip.hours == 1 else 's'}"
    hands = " on each of two hands" if trip.rules.can_switch else " a hand"
    yield f"{hours} at {chips(trip.bet)}{hands}, {counted(trip.rounds, 'round')}: {_expect(best)}."
    yield (
        f"Two trips in three end within {_whole(best.standard_deviation)} of that, "
        f"and {percent(best.chance_ahead)} end ahead."
    )
    yield _money(trip, best)
    if plan.own:
        yield (
            f"With your mistakes ({percent(plan.record.given_up, 2)} of your bets over "
            f"{counted(plan.record.rounds, 'round')}): {_expect(plan.own)}."
        )
        yield _money(trip, plan.own)


def likely_range(plan: Plan, height: int) -> Plot:
    """The expected result, between the bounds that two trips in three keep within."""
    rounds, best = plan.trip.rounds, plan.best
    shares = {round(rounds * step / _STEPS) for step in range(_STEPS + 1)}

    def line(deviations: int) -> dict[int, float]:
        return {
            n: best.expected * n / rounds + deviations * best.standard_deviation * sqrt(n / rounds)
            for n in sorted(shares)
        }

    return Plot(
        line(0), lambda cents: signed_chips(int(round(cents, -2))), height, 0, [line(-1), line(1)]
    )


def _expect(outlook: Outlook) -> str:
    return f"expect to {'win' if outlook.expected > 0 else 'lose'} {_whole(abs(outlook.expected))}"


def _money(trip: Trip, outlook: Outlook) -> str:
    bring = f"Bring {chips(outlook.bankroll_needed)} for a {100 * trip.risk:g}% risk"
    if trip.bankroll is None or outlook.ruin is None:
        return f"{bring} of running out."
    often = "under 1%" if outlook.ruin < 0.005 else percent(outlook.ruin)
    return f"With {chips(trip.bankroll)} you run out {often} of the time. {bring}."


def _whole(amount: Cents) -> str:
    """Cents matter only beside a chip or two."""
    return chips(amount if amount < 2 * CHIP else round(amount, -2))
