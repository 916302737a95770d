"""A trip's plan, in words and as a plot."""

from collections.abc import Iterator

from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.config.built_in import GAMES, built_in_tables
from tui_blackjack.engine.bets import nearest_bet, stepped_bet
from tui_blackjack.engine.figures import number_of, percent
from tui_blackjack.engine.money import CHIP, Cents, chips, signed_chips
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.plans import Plan
from tui_blackjack.reports.plot import Plot
from tui_blackjack.reports.results import grid
from tui_blackjack.solver.edges import known_edge
from tui_blackjack.strategy.trips import LONGEST_LASTING, Outlook, Trip, hours_it_lasts

_FEW_ROUNDS = 50  # with fewer, many trips end on the very ends of the likely range


def lasting_text(trip: Trip) -> str:
    """Empty with no bankroll. It is set beside the next bet down, or else up."""
    if not (bankroll := trip.bankroll):
        return ""
    said = f"{chips(bankroll)} at {chips(trip.bet)} a hand lasts {_lasting(trip, bankroll)}"
    for direction in (-1, 1):
        other = nearest_bet(
            trip.rules, stepped_bet(trip.rules, trip.bet, direction, bankroll), bankroll
        )
        if other != trip.bet:
            return f"{said}; at {chips(other)}, {_lasting(trip._replace(bet=other), bankroll)}."
    return f"{said}."


def _lasting(trip: Trip, bankroll: Cents) -> str:
    hours = hours_it_lasts(trip, bankroll)
    if hours is None:
        return f"over {LONGEST_LASTING:,} hours"
    if hours < 1.5:
        return f"about {number_of(max(round(60 * hours), 1), 'minute')}"
    return f"about {hours:,.0f} hours"


def tables_compared(trip: Trip, table: Table) -> Grid:
    """The same trip at each of the games."""
    compared = grid("The same trip at", "Costs", *["Lasts"] * bool(trip.bankroll))
    games = [built_in_tables()[name] for name in (*GAMES, "six-five")]
    for each in games if table in games else [table, *games]:
        there, edge = trip._replace(rules=each.rules), known_edge(each.rules) or 0.0
        cost = round(edge * trip.bet * each.rules.hands * trip.rounds, -2)
        lasts = [hours_it_lasts(there, trip.bankroll)] if trip.bankroll else []
        compared.add_row(
            Text(each.title, overflow="ellipsis", no_wrap=True),
            chips(int(cost)),
            *("long" if hours is None else f"{hours:,.{int(hours < 10)}f} h" for hours in lasts),
            style="accent" if each == table else "",
        )
    return compared


def plan_lines(plan: Plan) -> list[str]:
    return [*trip_lines(plan), _money(plan.trip, plan.best), *own_play_lines(plan)]


def trip_lines(plan: Plan, unit: str = "") -> Iterator[str]:
    trip, best = plan.trip, plan.best
    hours = f"{trip.hours:g} hour{'' if trip.hours == 1 else 's'}"
    hands = " on each of two hands" if trip.rules.hands > 1 else " a hand"
    bets = f"{unit}{chips(trip.bet)}{hands}"
    yield f"{hours} at {bets}, {number_of(trip.rounds, 'round')}: {_expect(best)}."
    ends = max(best.end.low, -(trip.bankroll or -best.end.low)), best.end.high
    low, high = (signed_chips(round(end, -2)) for end in ends)
    yield (
        f"{'At least two' if trip.rounds < _FEW_ROUNDS else 'Two'} trips in three end between "
        f"{low} and {high}, and {percent(best.chance_ahead)} end ahead."
    )


def own_play_lines(plan: Plan) -> Iterator[str]:
    if plan.own:
        yield (
            f"With your mistakes ({percent(plan.own_play.given_up, 2)} of your bets over "
            f"{number_of(plan.own_play.rounds, 'round')}): {_expect(plan.own)}."
        )
        yield _money(plan.trip, plan.own)


def likely_range(plan: Plan, height: int) -> Plot:
    """The purse, between the bounds that two trips in three keep within. It stops at nothing."""
    course, purse = plan.best.course, plan.trip.bankroll or plan.best.bankroll_needed
    low, expected, high = (
        {after: max(purse + net, 0) for after, net in zip(course, line, strict=True)}
        for line in zip(*course.values(), strict=True)
    )
    return Plot(expected, lambda cents: chips(int(round(cents, -2))), height, purse, [low, high])


def _expect(outlook: Outlook) -> str:
    expected = outlook.end.expected
    return f"expect to {'win' if expected > 0 else 'lose'} {whole_chips(abs(expected))}"


def _money(trip: Trip, outlook: Outlook) -> str:
    bring = f"Bring {chips(outlook.bankroll_needed)} for a {risk_text(trip)}"
    if trip.bankroll is None or outlook.ruin is None:
        return f"{bring} of running out."
    return f"{running_out_text(trip.bankroll, outlook.ruin)}. {bring}."


def running_out_text(bankroll: Cents, ruin: float) -> str:
    often = "under 1%" if ruin < 0.005 else percent(ruin)
    return f"With {chips(bankroll)} you run out {often} of the time"


def risk_text(trip: Trip) -> str:
    return f"{100 * trip.risk:.8f}".rstrip("0").rstrip(".") + "% risk"


def whole_chips(amount: Cents) -> str:
    """Cents matter only beside a chip or two."""
    return chips(amount if amount < 2 * CHIP else round(amount, -2))
