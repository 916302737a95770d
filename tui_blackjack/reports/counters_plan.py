"""A counter's plan: in words, count by count, and beside other choices."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.config.built_in import GAMES, built_in_tables
from tui_blackjack.counting.analysis_cache import as_analysed, ready_analysis
from tui_blackjack.counting.ramps import BetSpread
from tui_blackjack.counting.staking import staking_for
from tui_blackjack.counting.system_files import all_systems, with_choices
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.figures import percent, signed
from tui_blackjack.engine.money import chips, signed_chips
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.play.plans import CountersTrip, Plan, staked_trip
from tui_blackjack.reports.analysis_report import cell_name
from tui_blackjack.reports.count_text import (
    ace_note,
    indices_text,
    system_text,
    system_warnings,
    wager_text,
)
from tui_blackjack.reports.plan_text import own_play_lines, risk_text, running_out_text, trip_lines
from tui_blackjack.reports.prospect_text import (
    beaten_text,
    for_ever_text,
    long_run_lines,
    ramp_text,
    too_small_text,
    win_text,
)
from tui_blackjack.reports.results import grid


def counters_lines(counted: CountersTrip, plan: Plan) -> Iterator[str]:
    """What to bet and to bring. The first is the answer."""
    prospect, trip = counted.prospect, plan.trip
    yield beaten_text(prospect) + f" {too_small_text(prospect)}" * counted.is_too_small
    yield from system_warnings(trip.rules, prospect.system)
    yield from (win_text(prospect), ramp_text(prospect), for_ever_text(prospect))
    risk = f"a {risk_text(trip)} takes {chips(plan.best.bankroll_needed)}"
    if trip.bankroll is None or plan.best.ruin is None:
        yield f"For this trip: {risk}."
    else:
        yield f"For this trip: {running_out_text(trip.bankroll, plan.best.ruin).lower()}; {risk}."


def counters_details(counted: CountersTrip, plan: Plan) -> Iterator[str]:
    yield from trip_lines(plan, "units of ")
    yield from own_play_lines(plan)
    yield from long_run_lines(counted.prospect)
    if kelly := counted.prospect.kelly_fraction:
        yield f"For this bankroll, your bets are {kelly:,.2f} of the Kelly bet."
    yield from next_plays_text(counted)
    yield from filter(None, [ace_note(counted.analysis.system)])


def next_plays_text(counted: CountersTrip) -> Iterator[str]:
    analysis, system = counted.analysis, counted.analysis.system
    if counted.trip.rules.penetration and (plays := analysis.to_learn_next):
        names = [cell_name(each.rule.cell) if each.rule.cell else "insurance" for each in plays]
        gain = chips(counted.gain_of_next_plays, always_cents=True)
        more = f"The next {len(plays)} would add {gain} an hour: {', '.join(names)}."
        yield f"Your indices: {indices_text(system.use)}. {more}"


def count_table(counted: CountersTrip) -> Grid:
    """The first row and the last take in the counts beyond them, which have the same bets."""
    parts, steps = counted.by_count, counted.ramp.steps
    first, last = steps[0][0] - 1, max(steps[-1][0], steps[0][0] + 3) + 1
    whole = sum(each.win_an_hour for each in parts)
    table = grid("Count", "Rounds", "Edge", "Bet", "Of the win" if whole > 0 else "An hour")
    table.padding = (0, 0, 0, 1)
    for count, run in groupby(parts, lambda each: min(max(each.true_count, first), last)):
        same = list(run)
        often, win = sum(each.frequency for each in same), sum(each.win_an_hour for each in same)
        edge = sum(each.frequency * each.edge for each in same) / (often or 1)
        table.add_row(
            ("<=" if count == first else ">=") * (len(same) > 1) + signed(count),
            percent(often, 1),
            Text(f"{edge:+z.2%}", "good" if edge > 0 else "bad"),
            wager_text(same[0].bet, counted.ramp.spots(count)),
            f"{win / whole:z.0%}" if whole > 0 else signed_chips(round(win)),
        )
    return table


def counting_compared(counted: CountersTrip, table: Table) -> Grid:
    """Each has its own best ramp, between this one's lowest bet and its highest."""
    trip, system = counted.trip, counted.analysis.system
    units = [bet.units * bet.spots for bet in counted.ramp.bets if bet.units]
    spread = BetSpread(Decimal(min(units)), Decimal(max(units)))

    compared = grid("Best ramp at", "An hour", "SCORE")

    def add(title: str, rules: Rules, by: System, is_chosen: bool) -> None:
        if analysis := ready_analysis(rules, by):
            staking = staking_for(rules, by, spread, trip.bet)
            prospect = staked_trip(trip._replace(rules=rules), analysis, staking).prospect
            compared.add_row(
                Text(title, overflow="ellipsis", no_wrap=True),
                signed_chips(prospect.win_an_hour),
                f"{prospect.worth.score:.1f}",
                style="accent" if is_chosen else "",
            )

    games = {as_analysed(each.rules): each for each in map(built_in_tables().__getitem__, GAMES)}
    games |= {as_analysed(table.rules): table}
    for rules, each in games.items():
        title = each.title.replace("Blackjack", "").strip() or each.title
        title += f" {rules.penetration}%" * (rules != each.rules)
        add(title, rules, system, each == table)
    compared.add_row()
    compared.add_row("Best ramp with", style="heading")
    with_aces = [
        with_choices(each, None, True) for each in all_systems().values() if each.can_count_aces
    ]
    for other in dict.fromkeys([*all_systems().values(), *with_aces, system]):
        add(system_text(other), as_analysed(table.rules), other, other == system)
    return compared
