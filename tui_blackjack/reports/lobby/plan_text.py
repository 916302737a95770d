"""A trip's plan, in words and as a plot."""

from collections.abc import Iterator, Sequence

from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.config.built_in import GAMES, built_in_tables, is_rare
from tui_blackjack.engine import CHIP, Cents, Table, chips, percent, pluralise, signed_chips
from tui_blackjack.engine.side_bets import side_bet_at, side_bet_edge
from tui_blackjack.play.lobby.plans import TripPlan
from tui_blackjack.play.lobby.safer_trips import SaferTrip
from tui_blackjack.reports.common.plot import Plot
from tui_blackjack.reports.common.rules_text import payout_warning
from tui_blackjack.reports.records.results import grid
from tui_blackjack.store.goals import Goal
from tui_blackjack.strategy.trips import (
    Trip,
    TripOutlook,
    median_hours_to_ruin,
    outlook,
)

_COMPARED = *GAMES[:2], "switch-vegas", "six-five", *GAMES[2:]
_SIDE_STAKE: Cents = 5 * CHIP
_FEW_ROUNDS = 50


def trip_text(goal: Goal) -> str:
    """Describe a goal on one line: its table, and any trip's hours, bet and bankroll."""
    if not goal.is_a_trip:
        return f"For {goal.table.title}."
    hours = _hours_text(goal.hours)
    bet, bankroll = chips(goal.bet), chips(goal.bankroll)
    return f"{goal.table.title}: {hours} at {bet} a hand, with {bankroll}."


def short_budget_text(goal: Goal) -> str:
    return f"{chips(goal.bet)} a hand, for {_hours_text(goal.hours)}, with {chips(goal.bankroll)}"


def budget_text(goal: Goal) -> str:
    """State a trip's bet, and when to stop."""
    limits = f"after {_hours_text(goal.hours)}, or when your {chips(goal.bankroll)} is gone"
    hands = "on each hand" if goal.table.rules.hands > 1 else "a hand"
    return f"Bet {chips(goal.bet)} {hands}. Stop {limits}."


def trip_warnings(trip: Trip) -> Iterator[str]:
    """Yield warnings about a short blackjack payout and a costly side bet."""
    if warning := payout_warning(trip.rules):
        yield f"{warning} Look for one that pays 3 to 2."
    if side_bet := side_bet_at(trip.rules):
        cost = round(side_bet_edge(trip.rules) * _SIDE_STAKE * trip.rounds / trip.hours)
        if cost > 0:
            more = f"{chips(_SIDE_STAKE)} a round on it costs another {whole_chips(cost)} an hour"
            yield f"Skip the {side_bet.title} side bet: {more}."


def risk_lead(plan: TripPlan) -> str:
    """Say how often the trip's bankroll runs out. Return "" if it has none."""
    bankroll, ruin = plan.trip.bankroll, plan.best.ruin
    return "" if bankroll is None or ruin is None else f"{running_out_text(bankroll, ruin)}."


def safer_heading(plan: TripPlan, safer: Sequence[SaferTrip]) -> str:
    """Introduce the plans that fit the bankroll, or say why none is offered."""
    trip = plan.trip
    if safer:
        return f"These plans keep to a {risk_text(trip)}."
    if (plan.best.ruin or 0) > trip.risk:
        return f"That is too little for even a short visit, at a {risk_text(trip)}."
    return ""


def safer_text(safer: SaferTrip, asked: Trip) -> str:
    """Describe a plan that fits the bankroll, by what it changes in the trip asked for."""
    trip = safer.trip
    figures = f"{_hours_text(trip.hours)} at {chips(trip.bet)} a hand"
    if trip.rules.hands < asked.rules.hands:
        return f"Play ordinary one-hand blackjack: {figures}"
    if trip.bet < asked.bet:
        return f"Find a cheaper table: {figures}"
    return f"Play for less time: {figures}"


def table_comparison(trip: Trip, own: Sequence[Table]) -> Grid:
    """Build a table of the same trip at the player's `own` games and at common ones.

    The first of `own` is the trip's table.
    """
    compared = grid("The same trip at", "Average loss", "Half are out by")
    games = [built_in_tables()[name] for name in _COMPARED]
    keys = {each.rules.strategy_key for each in own}
    for each in [*own, *(game for game in games if game.rules.strategy_key not in keys)]:
        same_trip = trip._replace(rules=each.rules)
        hours = median_hours_to_ruin(same_trip, trip.bankroll or 0)
        title = f"{each.title} *" if is_rare(each) else each.title
        if hours is None:
            lasts = "long"
        else:
            places = 1 if hours < 10 else 0
            lasts = f"{hours:,.{places}f} h"
        compared.add_row(
            Text(title, overflow="ellipsis", no_wrap=True),
            chips(-round(outlook(same_trip, steps=1).stopping_at_ruin.end.expected, -2)),
            lasts,
            style="accent" if each is own[0] else "",
        )
    compared.add_row(Text("* rare in casinos", "faint"))
    return compared


def plan_lines(plan: TripPlan) -> list[str]:
    """Return the lines of a trip plan that follow its `risk_lead`."""
    bring = f"{_bring_text(plan.trip, plan.best)} of running out."
    return [*trip_lines(plan), bring, *own_play_lines(plan)]


def trip_lines(plan: TripPlan, unit: str = "") -> Iterator[str]:
    """Yield the trip's expected result with best play, and its likely range."""
    trip, best = plan.trip, plan.best.stopping_at_ruin
    hands = " on each of two hands" if trip.rules.hands > 1 else " a hand"
    bets = f"{unit}{chips(trip.bet)}{hands}"
    rounds = pluralise(trip.rounds, "round")
    yield f"{_hours_text(trip.hours)} at {bets}, {rounds}: {_expectation_text(best)}."
    low, high = (signed_chips(round(end, -2)) for end in (best.end.low, best.end.high))
    are_bunched = trip.rounds < _FEW_ROUNDS or (best.ruin or 0) > 1 / 6  # on an end of the range
    yield (
        f"{'At least two' if are_bunched else 'Two'} trips in three end between "
        f"{low} and {high}, and {percent(best.chance_ahead)} end ahead."
    )


def own_play_lines(plan: TripPlan) -> Iterator[str]:
    """Yield the expected result and the money needed with the player's own mistakes, if known."""
    if plan.own:
        share = percent(plan.own_play.given_up, 2)
        rounds = pluralise(plan.own_play.rounds, "round")
        expectation = _expectation_text(plan.own)
        yield f"With your mistakes ({share} of your bets over {rounds}): {expectation}."
        yield _bankroll_text(plan.trip, plan.own)


def likely_range_plot(plan: TripPlan, height: int) -> Plot:
    """Plot the expected purse, and the bounds that two trips in three keep within.

    No line goes below zero.
    """
    course = plan.best.stopping_at_ruin.course
    purse = plan.trip.bankroll or plan.best.bankroll_needed
    low, expected, high = (
        {after: max(purse + net, 0) for after, net in zip(course, line, strict=True)}
        for line in zip(*course.values(), strict=True)
    )
    return Plot(expected, lambda cents: chips(int(round(cents, -2))), height, purse, [low, high])


def _hours_text(hours: float) -> str:
    whole, part = divmod(hours, 1)
    if part in (0.25, 0.5, 0.75):
        minutes = f"{60 * part:g} minutes"
        return f"{_hours_text(whole)} {minutes}" if whole else minutes
    return f"{hours:g} hour{'' if hours == 1 else 's'}"


def _expectation_text(forecast: TripOutlook) -> str:
    expected = forecast.stopping_at_ruin.end.expected
    return f"expect to {'win' if expected > 0 else 'lose'} {whole_chips(abs(expected))}"


def _bankroll_text(trip: Trip, forecast: TripOutlook) -> str:
    bring = _bring_text(trip, forecast)
    if trip.bankroll is None or forecast.ruin is None:
        return f"{bring} of running out."
    return f"{running_out_text(trip.bankroll, forecast.ruin)}. {bring}."


def _bring_text(trip: Trip, forecast: TripOutlook) -> str:
    return f"Bring {chips(forecast.bankroll_needed)} for a {risk_text(trip)}"


def running_out_text(bankroll: Cents, ruin: float) -> str:
    """Say how often a bankroll runs out."""
    often = "under 1%" if ruin < 0.005 else percent(ruin)
    return f"With {chips(bankroll)} you run out {often} of the time"


def risk_text(trip: Trip) -> str:
    return f"{100 * trip.risk:.8f}".rstrip("0").rstrip(".") + "% risk"


def whole_chips(amount: Cents) -> str:
    """Format an amount in whole chips, keeping the cents only below two chips."""
    return chips(amount if amount < 2 * CHIP else round(amount, -2))
