"""A counter's plan: in words, as a plot of the bets over the edge, and beside other choices."""

from collections.abc import Iterator
from decimal import Decimal
from math import ceil

from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.config.built_in import GAMES, built_in_tables
from tui_blackjack.counting.analysis_cache import as_analysed, ready_analysis
from tui_blackjack.counting.ramps import BetSpread
from tui_blackjack.counting.staking import staking_for
from tui_blackjack.counting.system_files import all_systems
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.figures import signed
from tui_blackjack.engine.money import chips, signed_chips
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.play.plans import CountersTrip, Plan, staked_trip
from tui_blackjack.reports.count_text import system_warnings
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

_COUNTS = 6  # in the plot, which leaves room for a table beside it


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


def ramp_over_edge(counted: CountersTrip, rows: int) -> Grid:
    """Bars of the bets, and under them bars of the edge, for the counts where the ramp climbs."""
    ramp, unit, analysis = counted.ramp, counted.trip.bet, counted.analysis
    first, last = ramp.steps[0][0], ramp.steps[-1][0]
    step = max(ceil((last - first) / (_COUNTS - 1)), 1)
    first -= step * min(2, (_COUNTS * step - (last - first)) // step // 2)
    counts = range(first, first + step * _COUNTS, step)
    bets = [(ramp.bet_at(count).in_cents(unit), ramp.spots(count)) for count in counts]
    edges = [round(analysis.edge_at(count), 3) for count in counts]
    plot = Grid.grid(padding=(0, 1))
    plot.add_column(style="faint", no_wrap=True)
    for _ in counts:
        plot.add_column(justify="center", no_wrap=True)

    def bars(heights: list[float], row_height: float, style: str) -> None:
        """They hang down if `row_height` is below nothing."""
        halves = [ceil(2 * height / row_height) for height in heights]
        blocks, rows = " ▄█" if row_height > 0 else " ▀█", range(ceil(max(halves) / 2))
        for row in reversed(rows) if row_height > 0 else rows:
            cells = (blocks[min(max(half - 2 * row, 0), 2)] * 3 for half in halves)
            plot.add_row("", *(Text(cell, style) for cell in cells))

    staked = [float(bet * spots) for bet, spots in bets]
    bars(staked, max(*staked, 1) / rows, "accent")
    plot.add_row("Bet", *(f"{'2x' * (spots > 1)}{chips(bet)}" for bet, spots in bets))
    a_row = (max(map(abs, edges)) or 1) / (rows // 2 + 1)
    bars(edges, a_row, "good")
    bars(edges, -a_row, "bad")
    plot.add_row("Edge%", *(f"{100 * edge:+z.1f}" for edge in edges))
    plot.add_row("Count", *map(signed, counts))
    return plot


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
    for other in dict.fromkeys([*all_systems().values(), system]):
        add(other.title, as_analysed(table.rules), other, other == system)
    return compared
