import json
from argparse import Namespace

from rich.console import Console

from tui_blackjack.cli.counting_options import analysed, counting_asked, prospect_data
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.ramps import check_ramp
from tui_blackjack.counting.worth import among_others
from tui_blackjack.engine.money import json_chips, parse_chips
from tui_blackjack.play.plans import calculated_prospect, counters_plan, plan
from tui_blackjack.play.player import saved_player
from tui_blackjack.reports.plan_text import (
    beaten_text,
    lasting_text,
    plan_lines,
    risk_lines,
    win_lines,
)
from tui_blackjack.reports.rules_text import whole_rules
from tui_blackjack.strategy.trips import Outlook, read_trip


def run(args: Namespace) -> None:
    table = find_table(args.table)
    if counting := counting_asked(args):
        system, ramp = counting
        check_ramp(table.rules, ramp, parse_chips(args.bet, "the bet"))
    trip = read_trip(
        table.rules, args.bet, args.hours, args.pace, args.bankroll, args.risk, args.players
    )
    with saved_player() as player:
        own_play = player.account_at(table.rules)
    analysis = (
        among_others(table.rules, analysed(table.rules, system), trip.others) if counting else None
    )
    with Console(stderr=True).status("Working it out. A new table takes some seconds, once."):
        prospect = calculated_prospect(trip, analysis, ramp) if analysis else None
        planned = (
            counters_plan(trip, analysis, ramp, own_play) if analysis else plan(trip, own_play)
        )
    if not args.json:
        worth = (
            [beaten_text(prospect), *win_lines(prospect), *risk_lines(prospect)] if prospect else []
        )
        lines = plan_lines(planned, "units of " if prospect else "")
        lasting = [] if prospect else filter(None, [lasting_text(trip)])
        print(table.title, *lasting, *worth, *lines, whole_rules(table.rules), sep="\n")
        return
    data = {"table": table.name, "rounds": trip.rounds, **_figures(planned.best)}
    if prospect:
        data |= prospect_data(prospect, prospect)
    if planned.own:
        data["with_mistakes"] = {"rounds_measured": own_play.rounds, **_figures(planned.own)}
    print(json.dumps(data))


def _figures(outlook: Outlook) -> dict[str, object]:
    ruin = {} if outlook.ruin is None else {"ruin": outlook.ruin}
    return {
        "expected": json_chips(outlook.end.expected),
        "likely_low": json_chips(outlook.end.low),
        "likely_high": json_chips(outlook.end.high),
        "standard_deviation": json_chips(outlook.standard_deviation),
        "chance_ahead": outlook.chance_ahead,
        "bankroll_needed": json_chips(outlook.bankroll_needed),
        **ruin,
    }
