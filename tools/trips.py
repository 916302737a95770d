"""Plays whole trips through the engine, to set them beside the planner's.

python -m tools.trips ruin TABLE BET HOURS BANKROLL TRIPS
python -m tools.trips plans TABLE ROUNDS [SYSTEM]
"""

import sys
from collections.abc import Iterator
from math import sqrt
from random import Random

from tools.long_run import Run, cut, long_run, share_run_out
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.index_chart import IndexChart, index_chart_for
from tui_blackjack.counting.ramp_stats import counting_trip_outlook
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.engine import CHIP, Cents, Round, Rules, chips, shuffled
from tui_blackjack.engine.round import play_out
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.trips import Trip, TripOutlook, outlook, read_trip


def share_ruined(trip: Trip, trips: int) -> float:
    return sum(has_run_out for _, has_run_out in played_trips(trip, trips)) / trips


def played_trips(trip: Trip, trips: int) -> list[tuple[Cents, bool]]:
    """Each one's net result, and whether it ran out."""
    source = Random(1)
    return [_played(trip, source) for _ in range(trips)]


def _played(trip: Trip, source: Random) -> tuple[Cents, bool]:
    rules, bankroll, advisor = trip.rules, trip.bankroll or 0, advisor_for(trip.rules)
    for _ in range(trip.rounds):
        if bankroll < trip.bet * rules.hands:
            return bankroll - (trip.bankroll or 0), True
        round_ = Round(rules, trip.bet, shuffled(rules, source), bankroll)
        bankroll += play_out(round_, advisor.best_move)
    return bankroll - (trip.bankroll or 0), False


def compared(rules: Rules, index_chart: IndexChart | None, run: Run, hours: str) -> Iterator[str]:
    """Each figure as planned, and then as played, with its standard error."""

    def planned(risk: str) -> TripOutlook:
        trip = read_trip(rules, "10", hours, None, None, risk)
        return (
            counting_trip_outlook(trip, index_chart.analysis, index_chart.analysis.system.ramp)
            if index_chart
            else outlook(trip)
        )

    def share(played: float) -> str:
        return f"{played:.2%} ± {100 * sqrt(played * (1 - played) / len(ends)):.2f}"

    plan, bet = planned("5"), 10 * CHIP
    units, nets = cut(run, max(plan.course))
    ends, (low, expected, high) = (units * nets).sum(axis=1) * bet, plan.end
    yield f"{hours} hours, {len(ends):,} trips"
    error = ends.std() / sqrt(len(ends))
    yield f"  expected {chips(expected)}: {ends.mean() / CHIP:.1f} ± {error / CHIP:.1f}"
    yield f"  deviation {chips(plan.standard_deviation)}: {ends.std() / CHIP:.0f}"
    yield f"  ahead {plan.chance_ahead:.2%}: {share((ends > 0).mean())}"
    yield f"  below {chips(low)}: {share((ends < low).mean())}"
    yield f"  above {chips(high)}: {share((ends > high).mean())}"
    for risk in ("25", "5", "1", "0.1"):
        needed = planned(risk).bankroll_needed
        played = share_run_out(units, nets, rules.hands, needed / bet)
        yield f"  {risk}% run out with {chips(needed)}: {share(played)}"


def _print_plans(table: str, rounds: str, system: str = "") -> None:
    rules = find_table(table).rules
    index_chart = index_chart_for(rules, find_system(system)) if system else None
    run = long_run(rules, index_chart, int(rounds))
    for hours in ("0.5", "1", "4", "40"):
        print(*compared(rules, index_chart, run, hours), sep="\n")


def _print_ruin(table: str, bet: str, hours: str, bankroll: str, trips: str) -> None:
    trip = read_trip(find_table(table).rules, bet, hours, None, bankroll, None)
    played = share_ruined(trip, int(trips))
    error = sqrt(played * (1 - played) / int(trips))
    print(f"planned {outlook(trip).ruin:.2%}, played {played:.2%}, standard error {error:.2%}")


if __name__ == "__main__":
    (_print_plans if sys.argv[1] == "plans" else _print_ruin)(*sys.argv[2:])
