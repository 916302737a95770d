"""Helpers shared by the commands that take --count."""

import sys
from argparse import Namespace

from rich.console import Console
from rich.progress import Progress, TextColumn

from tui_blackjack.cli.system_options import system_from_args
from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.analysis_cache import analysis_for, cached_analysis
from tui_blackjack.counting.betting_plans import usual_ramp
from tui_blackjack.counting.ramps import Ramp, read_ramp
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import CHIP, Rules, chips
from tui_blackjack.engine.amounts import json_chips
from tui_blackjack.engine.bets import nearest_bet
from tui_blackjack.play.lobby.plans import (
    CountingForecast,
    CountingTrip,
    plan_counting_trip,
    read_counting_trip,
)
from tui_blackjack.reports.counting.count_text import system_warnings
from tui_blackjack.store.preferences import FIRST_BET


def progress_bar() -> Progress:
    """Return a progress bar on standard error, shown only in a terminal.

    Its description may quote the player's text, so it is not read as markup.
    """
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), *Progress.get_default_columns()[1:]
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def analyse_with_progress(rules: Rules, system: CountingSystem) -> CountAnalysis:
    """Return a system's analysis, showing a progress bar if it has to be derived."""
    if analysis := cached_analysis(rules, system):
        return analysis
    with progress_bar() as progress:
        bar = progress.add_task(f"Working out {system.title} for this table, once", total=1)
        return analysis_for(rules, system, lambda done: progress.update(bar, completed=done))


def print_system_warnings(rules: Rules, system: CountingSystem) -> None:
    """Print a system's warnings to standard error, for output such as JSON that omits them."""
    for warning in system_warnings(rules, system):
        print(warning, file=sys.stderr)


def counting_trip_from_args(
    rules: Rules, args: Namespace, hours: str, risk: str | None
) -> CountingTrip | None:
    """Plan the counter's trip that the options describe, or return None if nobody counts.

    A ramp needs a count, so --ramp alone selects the default system.
    """
    if not (asked := system_from_args(args, args.ramp)):
        return None
    system = asked.at(rules)
    written = usual_ramp(system) if args.ramp is None else read_ramp(args.ramp)
    unit = args.bet or chips(nearest_bet(rules, FIRST_BET))
    trip = read_counting_trip(rules, unit, hours, args.pace, args.bankroll, risk, args.players)
    # A simulation of a ramp in units keeps to the usual unit, whatever the bankroll.
    keeps_unit = args.command != "plan" and isinstance(written, Ramp) and not written.is_in_chips
    counted = plan_counting_trip(
        analyse_with_progress(rules, system), written, trip, bool(args.bet) or keeps_unit
    )
    if args.json or args.command != "plan" or args.csv:
        print_system_warnings(rules, system)
    return counted


def rows_by_count(counted: CountingTrip) -> list[dict[str, object]]:
    """Return the bet, the edge and the hourly win at each count, for JSON or CSV."""
    name = counted.analysis.system.count_name.replace(" ", "_")
    return [
        {
            name: at.true_count,
            "frequency": at.frequency,
            "edge": at.edge,
            "bet": json_chips(at.bet),
            "hands": at.hands,
            "win_an_hour": json_chips(round(at.win_an_hour)),
        }
        for at in counted.by_count
    ]


def forecast_data(prospect: CountingForecast, calculated: CountingForecast) -> dict[str, object]:
    """Return a counter's forecast for JSON. `calculated` decides if the game can be beaten."""
    ramp, unit = prospect.ramp, prospect.trip.bet
    ruin = prospect.risk_of_ruin
    lasting = prospect.lasting_bankroll
    return {
        "system": prospect.system.label,
        "use": prospect.system.use,
        "ace_count": prospect.system.ace_count,
        "ramp": [json_chips(round(bet.units * CHIP)) for bet in ramp.bets],
        "unit": json_chips(unit),
        "bets": [
            {
                prospect.system.count_name.replace(" ", "_"): count,
                "bet": json_chips(ramp.bet_at(count).in_cents(unit)),
                "hands": ramp.spots(count) * prospect.trip.rules.hands,
            }
            for count in range(ramp.steps[0][0], ramp.steps[-1][0] + 1)
        ],
        "score": prospect.worth.score,
        "n0": prospect.worth.n0,
        "can_be_beaten": calculated.worth.mean > 0,
        "average_bet": json_chips(round(prospect.worth.average_bet * prospect.trip.bet)),
        "win_an_hour": json_chips(prospect.win_an_hour),
        "win_an_hour_error": json_chips(prospect.error_an_hour),
        "standard_deviation_an_hour": json_chips(prospect.deviation_an_hour),
        "hours_to_be_ahead": prospect.hours_to_be_ahead,
        "lasting_bankroll": lasting and json_chips(lasting),
        **({} if ruin is None else {"risk_of_ruin": ruin}),
    }
