import json
import secrets
import time
from argparse import Namespace
from contextlib import suppress
from typing import Any

from tui_blackjack.cli.counted_run import CountedRun
from tui_blackjack.cli.counting_options import counters_trip_asked, progress_bar
from tui_blackjack.cli.statuses import INTERRUPTED
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.figures import number_of, percent
from tui_blackjack.engine.rules import Table
from tui_blackjack.engine.seating import Seating
from tui_blackjack.reports.rules_text import whole_rules
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.simulation import simulate
from tui_blackjack.strategy.workers import usable_cores


def run(args: Namespace) -> int:
    table = find_table(args.table)
    Seating(args.players or 0).check(table.rules)
    counter = _counter(table, args)
    calculated = advisor_for(table.rules).solution.house_edge
    strategy = args.strategy or ("chart" if counter else "best")
    seed = secrets.randbits(32) if args.seed is None else args.seed
    jobs, index_chart = args.jobs or usable_cores(), counter.index_chart if counter else None
    simulated, started = None, time.perf_counter()
    with suppress(KeyboardInterrupt), progress_bar() as progress:
        bar = progress.add_task("Playing", total=args.rounds)
        for simulated in simulate(
            table.rules,
            strategy,
            args.rounds,
            seed,
            jobs,
            index_chart,
            (counter.others if counter else args.players) or 0,
        ):
            progress.update(bar, completed=simulated.rounds)
    if simulated is None:
        return INTERRUPTED
    data: dict[str, Any] = {
        "table": table.name,
        "strategy": strategy,
        "seed": seed,
        "rounds": simulated.rounds,
        "house_edge": simulated.house_edge,
        "standard_error": simulated.standard_error,
        "standard_deviation": simulated.standard_deviation * table.rules.hands,
        "calculated_edge": calculated,
        "strategy_cost": simulated.given_up / simulated.rounds,
        "win_rate": simulated.hand_rate(1),
        "push_rate": simulated.hand_rate(0),
        "lose_rate": simulated.hand_rate(-1),
        "switch_rate": simulated.switches / simulated.rounds,
        "dealer_22_rate": simulated.dealer_22s / simulated.rounds,
        "rounds_per_second": round(simulated.rounds / (time.perf_counter() - started)),
        "interrupted": simulated.rounds < args.rounds,
    }
    if counter:
        data |= counter.data(simulated)
    worth = ["", *counter.lines(simulated)] if counter else []
    print(json.dumps(data) if args.json else "\n".join([_report(table, data), *worth]))
    return INTERRUPTED if data["interrupted"] else 0


def _counter(table: Table, args: Namespace) -> CountedRun | None:
    if counted := counters_trip_asked(table.rules, args, "1", None):
        return CountedRun(counted)
    if args.bet or args.pace or args.bankroll:
        raise BadInput("--bet, --pace and --bankroll are for a counter: add --count")
    return None


def _report(table: Table, data: dict[str, Any]) -> str:
    def shown(key: str, places: int = 2) -> str:
        return percent(data[key], places)

    is_counting = "system" in data
    played = f"{shown('house_edge', 3)}, standard error {shown('standard_error', 3)}"
    calculated = f"{shown('calculated_edge', 3)} with best play"
    edges = (
        {
            "Counting": f"house edge {played}, as played with your bets",
            "Flat bets": f"house edge {calculated} and no counting, as calculated",
        }
        if is_counting
        else {"House edge": played, "Calculated": calculated}
    )
    rows = {
        "Stopped": data["interrupted"] and "early, so this is the result so far",
        **edges,
        "Given up": data["strategy"] != "best"
        and not is_counting
        and f"{shown('strategy_cost', 4)} more, pricing each move against the best one",
        "Spread": f"a round's standard deviation is {data['standard_deviation']:.3f} "
        + ("units" if is_counting else "bets"),
        "Hands": f"win {shown('win_rate')}, push {shown('push_rate')}, lose {shown('lose_rate')}",
        "Switches": table.rules.can_switch and f"{shown('switch_rate')} of rounds",
        "Dealer 22": table.rules.dealer_22_pushes and f"{shown('dealer_22_rate')} of rounds",
        "Speed": f"{data['rounds_per_second']:,} rounds a second",
    }
    title = (
        f"{table.title}: {number_of(data['rounds'], 'round')} of {data['strategy']} play, "
        f"seed {data['seed']}"
    )
    lines = (f"{name:<12}{text}" for name, text in rows.items() if text)
    return "\n".join([title, *lines, whole_rules(table.rules)])
