"""The `plan` command: what a casino trip may win or lose, with or without counting."""

import csv
import json
import sys
from argparse import Namespace

from rich.console import Console

from tui_blackjack.cli.console import show
from tui_blackjack.cli.counting_options import counting_trip_from_args, forecast_data, rows_by_count
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.ramp_stats import counting_hours_within_risk
from tui_blackjack.engine import BadInput, Table
from tui_blackjack.engine.amounts import json_amounts, json_chips
from tui_blackjack.play.common.player import saved_player
from tui_blackjack.play.lobby.plans import TripPlan, plan_trip
from tui_blackjack.play.lobby.safer_trips import safer_trips
from tui_blackjack.reports.common.rules_text import rules_as_read
from tui_blackjack.reports.counting import counters_plan
from tui_blackjack.reports.lobby.plan_text import plan_lines, risk_lead, safer_heading, safer_text
from tui_blackjack.strategy.trips import TripOutlook, hours_within_risk, read_trip


def run_plan(args: Namespace) -> None:
    table = find_table(args.table)
    counted = counting_trip_from_args(table.rules, args, args.hours or "4", args.risk)
    if not counted and None in (args.bet, args.hours):
        raise BadInput("the following arguments are required: --bet, --hours")
    if args.csv:
        if not counted:
            raise BadInput("--csv is for a counter's table: add --count")
        rows = rows_by_count(counted)
        writer = csv.DictWriter(sys.stdout, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        return
    figures = args.bet, args.hours, args.pace, args.bankroll, args.risk, args.players
    trip = counted.trip if counted else read_trip(table.rules, *figures)
    with saved_player() as player:
        own_play = player.totals_for_rules(table.rules)
    with Console(stderr=True).status("Working it out. A new table takes some seconds, once."):
        prospect = counted and counted.prospect
        planned = counted.plan(own_play) if counted else plan_trip(trip, own_play)
    if not args.json:
        print(table.title)
        if counted:
            print(*counters_plan.counter_plan_lines(counted, planned), "", sep="\n")
            show(counters_plan.count_table(counted))
            lines = ["", *counters_plan.counter_plan_details(counted, planned)]
        else:
            lines = [*_budget_lines(table, planned), *plan_lines(planned)]
        print(*lines, *rules_as_read(args.table, table), sep="\n")
        return
    data = {"table": table.name, "rounds": trip.rounds, **_outlook_data(planned.best)}
    if prospect and counted:
        data |= forecast_data(prospect, prospect) | {"bankroll_too_small": counted.is_too_small}
        data["by_count"] = rows_by_count(counted)
        if trip.bankroll:
            data["kelly_fraction"] = prospect.kelly_fraction
            data["hours_within_risk"] = counting_hours_within_risk(
                trip, counted.analysis, counted.ramp
            )
    elif trip.bankroll:
        data["hours_within_risk"] = hours_within_risk(trip)
    if planned.own:
        data["with_mistakes"] = {"rounds_measured": own_play.rounds, **_outlook_data(planned.own)}
    print(json.dumps(data))


def _budget_lines(table: Table, plan: TripPlan) -> list[str]:
    """Return the risk of running out, and the plans that fit the bankroll."""
    safer = safer_trips(table, plan.trip)
    offers = [f"  {safer_text(each, plan.trip)}." for each in safer]
    return [line for line in (risk_lead(plan), safer_heading(plan, safer), *offers) if line]


def _outlook_data(outlook: TripOutlook) -> dict[str, object]:
    figures = _result_range_data(outlook) | json_amounts(
        outlook, "standard_deviation", "bankroll_needed"
    )
    if outlook.with_bankroll:
        figures |= {
            "ruin": outlook.ruin,
            "with_bankroll": _result_range_data(outlook.with_bankroll),
        }
    return figures


def _result_range_data(outlook: TripOutlook) -> dict[str, object]:
    return {
        "expected": json_chips(outlook.end.expected),
        "likely_low": json_chips(outlook.end.low),
        "likely_high": json_chips(outlook.end.high),
        "chance_ahead": outlook.chance_ahead,
    }
