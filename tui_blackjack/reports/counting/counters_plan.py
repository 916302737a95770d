"""A counter's plan: what it wins and risks, count by count, and beside other tables."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from math import ceil

from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.config.built_in import GAMES, built_in_tables
from tui_blackjack.counting.analysis_cache import cached_analysis, rules_to_analyse
from tui_blackjack.counting.betting_plans import betting_plan_for
from tui_blackjack.counting.ramp_stats import CONFIDENCE
from tui_blackjack.counting.ramps import BetSpread
from tui_blackjack.counting.system_files import all_systems, with_choices
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import Rules, Table, chips, percent, pluralise, signed, signed_chips
from tui_blackjack.play.lobby.plans import (
    CountingForecast,
    CountingTrip,
    TripPlan,
    apply_betting_plan,
)
from tui_blackjack.reports.counting import count_text
from tui_blackjack.reports.counting.analysis_report import cell_name
from tui_blackjack.reports.lobby.plan_text import (
    own_play_lines,
    risk_text,
    running_out_text,
    trip_lines,
    whole_chips,
)
from tui_blackjack.reports.records.results import grid


def win_text(forecast: CountingForecast) -> str:
    """State the hourly win, the edge and the hourly swing."""
    return (
        f"{forecast.system.title}: {signed_chips(forecast.win_an_hour)} an hour, or "
        f"{percent(forecast.worth.edge, 2)} of your bets. An hour swings by "
        f"{whole_chips(forecast.deviation_an_hour)}."
    )


def ramp_text(forecast: CountingForecast) -> str:
    """List the ramp's bets in chips, count by count."""
    unit, steps = forecast.trip.bet, forecast.ramp.steps
    (_, first), *others = (
        (n, count_text.wager_text(bet.in_cents(unit), bet.spots)) for n, bet in steps
    )
    phrases = [first, *(f"from {signed(count)}, {bet}" for count, bet in others)]
    return f"Your bets, by the {forecast.system.bets_by}: {'; '.join(phrases)}."


def too_small_text(forecast: CountingForecast) -> str:
    """Say that the bankroll is too small, and what would be enough."""
    needed = forecast.lasting_bankroll
    if needed is None:
        return "No bankroll is enough, since this ramp loses."
    return f"Your bankroll is too small even for the table's lowest bets: {chips(needed)} would do."


def long_run_lines(forecast: CountingForecast) -> Iterator[str]:
    """Yield N0, SCORE and the hours needed to be ahead, if the ramp wins."""
    stats, hours = forecast.worth, forecast.hours_to_be_ahead
    if stats.n0 and hours:
        sure = percent(CONFIDENCE)
        yield f"N0 is {stats.n0:,.0f} rounds, and SCORE is {stats.score:.1f}."
        yield f"To be {sure} sure of being ahead takes {pluralise(ceil(hours), 'hour')}."


def lifetime_risk_text(forecast: CountingForecast) -> str:
    """State the risk of ruin over unlimited play, and the bankroll that the chosen risk needs."""
    trip = forecast.trip
    lasting = forecast.lasting_bankroll
    ruin = forecast.risk_of_ruin
    if lasting is None:
        return "For ever: the risk of ruin is 100%."
    risk = f"a {risk_text(trip)} takes {chips(lasting)}"
    if trip.bankroll is None or ruin is None:
        return f"For ever: {risk}."
    return f"For ever: the risk of ruin with {chips(trip.bankroll)} is {percent(ruin, 1)}; {risk}."


def beatable_text(calculated: CountingForecast) -> str:
    """Say whether the game can be beaten with this ramp."""
    fresh = "Every round has a fresh shoe, so the count never raises a bet"
    has_a_shoe = calculated.trip.rules.penetration
    if calculated.worth.mean > 0:
        return "This game can be beaten." if has_a_shoe else f"{fresh}, but you are ahead without."
    return "This game cannot be beaten" + (" with this ramp." if has_a_shoe else f". {fresh}.")


def counter_plan_lines(counted: CountingTrip, plan: TripPlan) -> Iterator[str]:
    """Yield the main lines of a counter's plan: the verdict, then what to bet and to bring."""
    forecast, trip = counted.prospect, plan.trip
    verdict = beatable_text(forecast)
    if counted.is_too_small:
        verdict += f" {too_small_text(forecast)}"
    yield verdict
    yield from count_text.system_warnings(trip.rules, forecast.system)
    yield from (win_text(forecast), ramp_text(forecast), lifetime_risk_text(forecast))
    risk = f"a {risk_text(trip)} takes {chips(plan.best.bankroll_needed)}"
    if trip.bankroll is None or plan.best.ruin is None:
        yield f"For this trip: {risk}."
    else:
        yield f"For this trip: {running_out_text(trip.bankroll, plan.best.ruin).lower()}; {risk}."


def counter_plan_details(counted: CountingTrip, plan: TripPlan) -> Iterator[str]:
    """Yield the further lines of a counter's plan: the trip's range, the long run and tips."""
    yield from trip_lines(plan, "units of ")
    yield from own_play_lines(plan)
    yield from long_run_lines(counted.prospect)
    if kelly := counted.prospect.kelly_fraction:
        yield f"For this bankroll, your bets are {kelly:,.2f} of the Kelly bet."
    yield from next_plays_text(counted)
    yield from filter(None, [count_text.ace_note(counted.analysis.system)])


def next_plays_text(counted: CountingTrip) -> Iterator[str]:
    """Yield a line on the index plays to learn next and their gain, if there are any."""
    analysis, system = counted.analysis, counted.analysis.system
    if counted.trip.rules.penetration and (plays := analysis.to_learn_next):
        names = [cell_name(each.rule.cell) if each.rule.cell else "insurance" for each in plays]
        gain = chips(counted.gain_of_next_plays, always_cents=True)
        more = f"The next {len(plays)} would add {gain} an hour: {', '.join(names)}."
        yield f"Your indices: {count_text.indices_text(system.use)}. {more}"


def count_table(counted: CountingTrip) -> Grid:
    """Build the table of frequency, edge, bet and win at each count.

    The first and last rows include the counts beyond them, which have the same bets.
    """
    parts, steps = counted.by_count, counted.ramp.steps
    first = steps[0][0] - 1
    last = max(steps[-1][0], steps[0][0] + 3) + 1
    total_win = sum(each.win_an_hour for each in parts)
    table = grid("Count", "Rounds", "Edge", "Bet", "Of the win" if total_win > 0 else "An hour")
    table.padding = (0, 0, 0, 1)
    for count, run in groupby(parts, lambda each: min(max(each.true_count, first), last)):
        same = list(run)
        frequency = sum(each.frequency for each in same)
        win = sum(each.win_an_hour for each in same)
        edge = sum(each.frequency * each.edge for each in same) / (frequency or 1)
        label = signed(count)
        if len(same) > 1:
            label = f"<={label}" if count == first else f">={label}"
        table.add_row(
            label,
            percent(frequency, 1),
            Text(f"{edge:+z.2%}", "good" if edge > 0 else "bad"),
            count_text.wager_text(same[0].bet, counted.ramp.spots(count)),
            f"{win / total_win:z.0%}" if total_win > 0 else signed_chips(round(win)),
        )
    return table


def counting_comparison(counted: CountingTrip, table: Table) -> Grid:
    """Build a table of the hourly win at other games, and with other systems.

    Each has its own best ramp, between this ramp's lowest bet and its highest.
    """
    trip, system = counted.trip, counted.analysis.system
    units = [bet.units * bet.spots for bet in counted.ramp.bets if bet.units]
    spread = BetSpread(Decimal(min(units)), Decimal(max(units)))

    compared = grid("Best ramp at", "An hour", "SCORE")

    def add(title: str, rules: Rules, by: CountingSystem, is_chosen: bool) -> None:
        if analysis := cached_analysis(rules, by):
            betting_plan = betting_plan_for(rules, by, spread, trip.bet)
            forecast = apply_betting_plan(
                trip._replace(rules=rules), analysis, betting_plan
            ).prospect
            compared.add_row(
                Text(title, overflow="ellipsis", no_wrap=True),
                signed_chips(forecast.win_an_hour),
                f"{forecast.worth.score:.1f}",
                style="accent" if is_chosen else "",
            )

    games = {
        rules_to_analyse(each.rules): each for each in map(built_in_tables().__getitem__, GAMES)
    }
    games |= {rules_to_analyse(table.rules): table}
    for rules, each in games.items():
        title = each.title.replace("Blackjack", "").strip() or each.title
        if rules != each.rules:
            title += f" {rules.penetration}%"
        add(title, rules, system, each == table)
    compared.add_row()
    compared.add_row("Best ramp with", style="heading")
    systems = all_systems().values()
    with_aces = [with_choices(each, None, True) for each in systems if each.can_count_aces]
    for other in dict.fromkeys([*systems, *with_aces, system]):
        add(count_text.system_text(other), rules_to_analyse(table.rules), other, other == system)
    return compared
