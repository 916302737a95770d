"""The `simulate` command: play many rounds, and compare the result with the calculated one."""

import json
import secrets
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from math import sqrt
from typing import Any

from tui_blackjack.cli.counting_options import counting_trip_from_args, forecast_data, progress_bar
from tui_blackjack.cli.exit_status import INTERRUPTED
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.counting.ramp_stats import calculated_stats, count_distribution, simulated_stats
from tui_blackjack.engine import BadInput, Table, chips, percent, pluralise, signed, signed_chips
from tui_blackjack.engine.amounts import json_chips
from tui_blackjack.engine.seating import Seating
from tui_blackjack.play.lobby.plans import CountingForecast, CountingTrip
from tui_blackjack.reports.common.rules_text import all_rules_line
from tui_blackjack.reports.counting import counters_plan
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.simulation import SimulationResult, simulate
from tui_blackjack.strategy.workers import usable_cores

_USUAL_BANKROLL = 100  # units
_FEWEST_LISTED = 0.005  # of the rounds
_FEWEST_FOR_AN_ERROR = 1_000  # rounds: fewer may have none of the large bets


class CountedRun:
    """The card-counting side of `simulate`: it supplies the strategy and reports the win."""

    def __init__(self, counted: CountingTrip) -> None:
        trip, analysis, self._ramp, _ = counted
        self._trip = trip._replace(bankroll=trip.bankroll or _USUAL_BANKROLL * trip.bet)
        self._rules = trip.rules
        self.others = trip.others
        self._count_key = analysis.system.count_name.replace(" ", "_")
        self.index_chart = IndexChart(trip.rules, analysis, self._ramp)

    def data(self, simulated: SimulationResult) -> dict[str, Any]:
        """Return the counter's results for JSON.

        The edge and the deviation are those of the ramp's bets, and replace those of flat bets.
        """
        played, calculated = self._forecasts(simulated)
        worth = played.worth
        return forecast_data(played, calculated) | {
            "house_edge": -worth.edge,
            "standard_error": worth.deviation / worth.average_bet / sqrt(simulated.rounds),
            "standard_deviation": worth.deviation,
            "calculated_win_an_hour": json_chips(calculated.win_an_hour),
            "edge_by_count": list(self._by_count(simulated)),
        }

    def lines(self, simulated: SimulationResult) -> Iterator[str]:
        """Yield the counter's results as lines of text."""
        played, calculated = self._forecasts(simulated)
        yield from (counters_plan.ramp_text(played), counters_plan.win_text(played))
        yield f"The standard error of that win is {chips(played.error_an_hour)}."
        win = signed_chips(calculated.win_an_hour)
        yield f"Calculated: {win} an hour. {counters_plan.beatable_text(calculated)}"
        is_within_error = abs(played.win_an_hour) < 2 * played.error_an_hour
        is_unclear = is_within_error or simulated.rounds < _FEWEST_FOR_AN_ERROR
        if is_unclear:
            yield "These rounds are too few to tell a win from a loss. By the calculation:"
        trusted = calculated if is_unclear else played
        yield from (
            *counters_plan.long_run_lines(trusted),
            counters_plan.lifetime_risk_text(trusted),
        )
        yield "\n     Count  Rounds  Your edge   Error  Calculated"
        for at in self._by_count(simulated):
            if at["frequency"] >= _FEWEST_LISTED:
                yield (
                    f"{signed(at[self._count_key]):>10}{percent(at['frequency'], 1):>8}"
                    f"{at['edge']:>+z11.2%}{at['standard_error']:>8.2%}{at['calculated']:>+z12.2%}"
                )

    def _forecasts(self, simulated: SimulationResult) -> tuple[CountingForecast, CountingForecast]:
        """Return two forecasts: one from the simulation, and one with the calculated mean."""
        rules, analysis = self._rules, self.index_chart.analysis
        worth = simulated_stats(rules, simulated, self._ramp)
        played = CountingForecast(self._trip, analysis.system, self._ramp, worth, simulated.rounds)
        # Only its mean is wanted, so it need not wait for a spread to be played.
        mean = calculated_stats(rules, analysis, self._ramp, square=1).mean
        return played, played._replace(worth=worth._replace(mean=mean))

    def _by_count(self, simulated: SimulationResult) -> Iterator[dict[str, Any]]:
        met = count_distribution(self._rules, self.index_chart.analysis)
        calculated = {at.true_count: at.edge for at in met}
        for true_count, at in simulated.by_true_count(min(calculated), max(calculated)).items():
            if true_count in calculated and (spots := self._ramp.spots(true_count)):
                yield {
                    self._count_key: true_count,
                    "frequency": at.rounds / simulated.rounds,
                    "edge": -at.house_edge / spots,
                    "standard_error": at.standard_error / spots,
                    "calculated": calculated[true_count],
                }


def run_simulate(args: Namespace) -> int:
    table = find_table(args.table)
    Seating(args.players or 0).check(table.rules)
    counter = _counted_run_from_args(table, args)
    calculated = advisor_for(table.rules).solution.house_edge
    strategy = args.strategy or ("chart" if counter else "best")
    seed = secrets.randbits(32) if args.seed is None else args.seed
    index_chart = counter.index_chart if counter else None
    others = counter.others if counter else args.players
    jobs = args.jobs or usable_cores()
    options = strategy, args.rounds, seed, jobs, index_chart, others or 0
    simulated = None
    started = time.perf_counter()
    with suppress(KeyboardInterrupt), progress_bar() as progress:
        bar = progress.add_task("Playing", total=args.rounds)
        for simulated in simulate(table.rules, *options):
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
    counter_lines = ["", *counter.lines(simulated)] if counter else []
    print(
        json.dumps(data) if args.json else "\n".join([_format_report(table, data), *counter_lines])
    )
    return INTERRUPTED if data["interrupted"] else 0


def _counted_run_from_args(table: Table, args: Namespace) -> CountedRun | None:
    if counted := counting_trip_from_args(table.rules, args, "1", None):
        return CountedRun(counted)
    if args.bet or args.pace or args.bankroll:
        raise BadInput("--bet, --pace and --bankroll are for a counter: add --count")
    return None


def _format_report(table: Table, data: dict[str, Any]) -> str:
    def shown(key: str, places: int = 2) -> str:
        return percent(data[key], places)

    is_counting = "system" in data
    played = f"{shown('house_edge', 3)}, standard error {shown('standard_error', 3)}"
    calculated = f"{shown('calculated_edge', 3)} with best play"
    rows = {}
    if data["interrupted"]:
        rows["Stopped"] = "early, so this is the result so far"
    if is_counting:
        rows["Counting"] = f"house edge {played}, as played with your bets"
        rows["Flat bets"] = f"house edge {calculated} and no counting, as calculated"
    else:
        rows["House edge"] = played
        rows["Calculated"] = calculated
        if data["strategy"] != "best":
            cost = shown("strategy_cost", 4)
            rows["Given up"] = f"{cost} more, pricing each move against the best one"
    unit = "units" if is_counting else "bets"
    rows["Spread"] = f"a round's standard deviation is {data['standard_deviation']:.3f} {unit}"
    rows["Hands"] = f"win {shown('win_rate')}, push {shown('push_rate')}, lose {shown('lose_rate')}"
    if table.rules.can_switch:
        rows["Switches"] = f"{shown('switch_rate')} of rounds"
    if table.rules.dealer_22_pushes:
        rows["Dealer 22"] = f"{shown('dealer_22_rate')} of rounds"
    rows["Speed"] = f"{data['rounds_per_second']:,} rounds a second"
    rounds = pluralise(data["rounds"], "round")
    title = f"{table.title}: {rounds} of {data['strategy']} play, seed {data['seed']}"
    lines = (f"{name:<12}{text}" for name, text in rows.items())
    return "\n".join([title, *lines, all_rules_line(table.rules)])
