import json
from argparse import Namespace

from rich.console import Console

from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.money import json_chips
from tui_blackjack.play.plans import plan
from tui_blackjack.play.player import saved_player
from tui_blackjack.reports.plans import plan_lines
from tui_blackjack.reports.rules import whole_rules
from tui_blackjack.strategy.trips import Outlook, read_trip


def run(args: Namespace) -> None:
    table = find_table(args.table)
    trip = read_trip(table.rules, args.bet, args.hours, args.pace, args.bankroll, args.risk)
    with saved_player() as player:
        record = player.record_at(table.rules)
    with Console(stderr=True).status("Working it out. A new table takes some seconds, once."):
        planned = plan(trip, record)
    if not args.json:
        print(table.title, *plan_lines(planned), whole_rules(table.rules), sep="\n")
        return
    data = {"table": table.name, "rounds": trip.rounds, **_figures(planned.best)}
    if planned.own:
        data["with_mistakes"] = {"rounds_measured": record.rounds, **_figures(planned.own)}
    print(json.dumps(data))


def _figures(outlook: Outlook) -> dict[str, object]:
    ruin = {} if outlook.ruin is None else {"ruin": outlook.ruin}
    return {
        "expected": json_chips(outlook.expected),
        "standard_deviation": json_chips(outlook.standard_deviation),
        "chance_ahead": outlook.chance_ahead,
        "bankroll_needed": json_chips(outlook.bankroll_needed),
        **ruin,
    }
