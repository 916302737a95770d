"""A counter's plan: in words, as a plot of the bets over the edge, and beside other choices."""

from collections.abc import Iterator
from decimal import Decimal
from math import ceil

from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.config.built_in import GAMES, built_in_tables
from tui_blackjack.counting.analysis_cache import as_analysed, ready_analysis
from tui_blackjack.counting.ramps import BetSpread
from tui_blackjack.counting.staking import staking_for
from tui_blackjack.counting.system_files import all_systems
from tui_blackjack.counting.systems import System
from tui_blackjack.counting.worth import at_the_table
from tui_blackjack.engine.figures import signed
from tui_blackjack.engine.money import chips, signed_chips
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.play.plans import CountersTrip, Plan, calculated_prospect
from tui_blackjack.reports.plan_text import (
    beaten_text,
    plan_lines,
    risk_lines,
    too_small_text,
    win_lines,
)
from tui_blackjack.reports.results import grid

_COLUMNS = 7  # counts in the plot


def counters_lines(counted: CountersTrip, plan: Plan) -> Iterator[str]:
    """The first is the answer."""
    prospect = calculated_prospect(*counted[:3])
    yield beaten_text(prospect) + f" {too_small_text(prospect)}" * counted.is_too_small
    yield from win_lines(prospect)
    yield from risk_lines(prospect)
    yield from plan_lines(plan, "units of ")


def ramp_over_edge(counted: CountersTrip, rows: int) -> Grid:
    """Bars of the bets, and under them bars of the edge, for the counts where the ramp climbs."""
    ramp, unit, analysis = counted.ramp, counted.trip.bet, counted.analysis
    first, last = ramp.steps[0][0] - 1, ramp.steps[-1][0]
    step = ceil((last - first + 1) / _COLUMNS)
    counts = range(first, first + step * _COLUMNS, step)
    bets = [ramp.bet_at(count).in_cents(unit) for count in counts]
    edges = list(map(analysis.edge_at, counts))
    plot = Grid.grid(padding=(0, 1))
    plot.add_column(style="faint")
    for _ in counts:
        plot.add_column(justify="center", no_wrap=True)

    def bars(heights: list[float], styles: list[str], rows: int) -> None:
        halves = [ceil(2 * rows * height / (max(heights) or 1)) for height in heights]
        for row in reversed(range(rows)):
            cells = (" ▄█"[min(max(half - 2 * row, 0), 2)] * 3 for half in halves)
            plot.add_row("", *map(Text, cells, styles))

    bars(
        [bet * ramp.spots(at) for bet, at in zip(bets, counts, strict=True)],
        ["accent"] * _COLUMNS,
        rows,
    )
    said = (
        f"{'2x' * (ramp.spots(at) > 1)}{chips(bet)}" for bet, at in zip(bets, counts, strict=True)
    )
    plot.add_row("Bet", *said)
    bars(list(map(abs, edges)), ["success" if e > 0 else "error" for e in edges], rows // 2 + 1)
    plot.add_row("Edge %", *(f"{100 * edge:+.1f}" for edge in edges))
    plot.add_row("Count", *map(signed, counts))
    return plot


def counting_compared(counted: CountersTrip, table: Table) -> Group:
    """Each has its own best ramp, between this one's lowest bet and its highest."""
    trip, system = counted.trip, counted.analysis.system
    units = [bet.units * bet.spots for bet in counted.ramp.bets if bet.units]
    spread = BetSpread(Decimal(min(units)), Decimal(max(units)))

    def add(to: Grid, title: str, rules: Rules, by: System, is_chosen: bool) -> None:
        if analysis := ready_analysis(rules, by):
            ramp = staking_for(rules, by, spread, trip.bet).ramp
            there = at_the_table(rules, analysis, ramp, trip.others or 0)
            prospect = calculated_prospect(trip._replace(rules=rules), there, ramp)
            to.add_row(
                Text(title, overflow="ellipsis", no_wrap=True),
                signed_chips(prospect.win_an_hour),
                f"{prospect.worth.score:.1f}",
                style="accent" if is_chosen else "",
            )

    tables, systems = (grid(f"Best ramp {word}", "An hour", "SCORE") for word in ("at", "with"))
    games = {as_analysed(each.rules): each for each in map(built_in_tables().__getitem__, GAMES)}
    games |= {as_analysed(table.rules): table}
    for rules, each in games.items():
        title = each.title if rules == each.rules else f"{each.title} {rules.penetration}%"
        add(tables, title, rules, system, each == table)
    for other in dict.fromkeys([*all_systems().values(), system]):
        add(systems, other.title, as_analysed(table.rules), other, other == system)
    return Group(tables, Text(), systems)
