"""Forecasts for a casino trip: with best play, with the player's own play, and with counting."""

from functools import partial
from math import ceil, sqrt
from typing import NamedTuple

from tui_blackjack.config.tables import with_minimum
from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.betting_plans import (
    BettingPlan,
    betting_plan_for,
    largest_betting_plan,
    usual_ramp,
)
from tui_blackjack.counting.ramp_stats import (
    RampStats,
    adjust_for_table,
    calculated_stats,
    count_distribution,
    counting_trip_outlook,
)
from tui_blackjack.counting.ramps import BetSpread, Ramp, check_ramp, other_players_for
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import CHIP, Cents, Rules, Table, parse_chips
from tui_blackjack.engine.rules import HIGHEST_BET
from tui_blackjack.engine.seating import rules_for_spots
from tui_blackjack.store.entries import ResultTotals
from tui_blackjack.store.goals import Goal
from tui_blackjack.strategy.trips import Trip, TripOutlook, check_bankroll, outlook, read_trip


class TripPlan(NamedTuple):
    """A trip's outlook with best play, and with the player's own rate of mistakes."""

    trip: Trip
    best: TripOutlook
    own_play: ResultTotals
    own: TripOutlook | None  # if the player has made any decision yet


def plan_trip(trip: Trip, own_play: ResultTotals) -> TripPlan:
    own = outlook(trip, own_play.given_up) if own_play.decisions else None
    return TripPlan(trip, outlook(trip), own_play, own)


def read_goal(table: Table, bet: str, bankroll: str, hours: str) -> Goal:
    """Build a trip goal from the typed bet, bankroll and hours."""
    rules = with_minimum(table, parse_chips(bet, "the lowest bet")).rules
    trip = read_trip(rules, bet, hours, None, bankroll or " ", None)
    return Goal(table, trip.bet, trip.bankroll or 0, trip.hours)


class CountingForecast(NamedTuple):
    """A card counter's expected win and risk on a trip. `trip.bet` is their betting unit."""

    trip: Trip
    system: CountingSystem
    ramp: Ramp
    worth: RampStats
    rounds_measured: int  # the error is that of a result over so many

    @property
    def pace(self) -> float:
        """The rounds played in an hour."""
        return self.trip.rounds / self.trip.hours

    @property
    def win_an_hour(self) -> Cents:
        return round(self.worth.mean * self.trip.bet * self.pace)

    @property
    def error_an_hour(self) -> Cents:
        """The standard error of the hourly win."""
        return round(self.worth.deviation * self.trip.bet * self.pace / sqrt(self.rounds_measured))

    @property
    def deviation_an_hour(self) -> Cents:
        """The standard deviation of one hour's result."""
        return round(self.worth.deviation * self.trip.bet * sqrt(self.pace))

    @property
    def hours_to_be_ahead(self) -> float | None:
        """The hours of play needed to be confident of a profit, or None if the ramp loses."""
        rounds = self.worth.rounds_to_be_ahead
        return None if rounds is None else rounds / self.pace

    @property
    def risk_of_ruin(self) -> float | None:
        bankroll = self.trip.bankroll
        return None if bankroll is None else self.worth.risk_of_ruin(bankroll / self.trip.bet)

    @property
    def kelly_fraction(self) -> float | None:
        """The size of the bets, as a fraction of the Kelly bet for this bankroll."""
        bankroll = self.trip.bankroll
        return self.worth.kelly_fraction(bankroll / self.trip.bet) if bankroll else None

    @property
    def lasting_bankroll(self) -> Cents | None:
        """The bankroll that lasts for ever at the trip's risk, or None if the ramp loses."""
        units = self.worth.bankroll_for(self.trip.risk)
        return None if units is None else ceil(units * self.trip.bet / CHIP) * CHIP


class WinAtCount(NamedTuple):
    """The part of a counter's win that comes from one true count."""

    true_count: int
    frequency: float
    edge: float
    bet: Cents
    hands: int
    win_an_hour: float  # in cents


class CountingTrip(NamedTuple):
    """A trip played with a counting system and a betting ramp."""

    trip: Trip  # its bet is the ramp's unit
    analysis: CountAnalysis  # with the counts as they come at that table
    ramp: Ramp
    is_too_small: bool = False  # the unit was to be chosen, and the bankroll supports none

    @property
    def prospect(self) -> CountingForecast:
        """The calculated win and risk."""
        trip, analysis, ramp, _ = self
        stats = calculated_stats(trip.rules, analysis, ramp)
        return CountingForecast(trip, analysis.system, ramp, stats, trip.rounds)

    @property
    def by_count(self) -> list[WinAtCount]:
        """The hourly win, broken down by true count."""
        trip, analysis, ramp, _ = self

        def part(count: int, frequency: float, edge: float) -> WinAtCount:
            bet = ramp.bet_at(count).in_cents(trip.bet)
            hands = ramp.spots(count) * trip.rules.hands
            win = frequency * edge * bet * hands * trip.rounds / trip.hours
            return WinAtCount(count, frequency, edge, bet, hands, win)

        return [part(*at) for at in count_distribution(trip.rules, analysis)]

    @property
    def gain_of_next_plays(self) -> Cents:
        """The hourly gain from learning the next index plays."""
        plays = self.analysis.to_learn_next
        pace = self.trip.rounds / self.trip.hours
        gains = (
            at.frequency * at.bet * at.hands * play.gains[at.true_count]
            for at in self.by_count
            for play in plays
        )
        return round(sum(gains) * pace / self.trip.rules.hands)

    def plan(self, own_play: ResultTotals) -> TripPlan:
        """Return the trip's outlook with perfect counting, and with the player's mistakes."""
        outlook_with = partial(counting_trip_outlook, self.trip, self.analysis, self.ramp)
        own = outlook_with(own_play.given_up) if own_play.decisions else None
        return TripPlan(self.trip, outlook_with(), own_play, own)


def read_counting_trip(
    rules: Rules,
    unit: str,
    hours: str,
    pace: str | None,
    bankroll: str | None,
    risk: str | None,
    others: int | None,
) -> Trip:
    """Build a counter's trip from typed fields.

    The table's limits and the bankroll apply to the ramp's bets, so the unit is not checked against
    them.
    """
    unlimited = rules._replace(min_bet=1, max_bet=HIGHEST_BET)
    trip = read_trip(unlimited, unit, hours, pace, None, risk, others)
    amount = parse_chips(bankroll, "the bankroll") if bankroll else None
    return trip._replace(rules=rules, bankroll=amount)


def apply_betting_plan(
    trip: Trip, analysis: CountAnalysis, betting_plan: BettingPlan
) -> CountingTrip:
    """Apply a betting plan to a trip, adjusting the analysis for the players at the table."""
    others = other_players_for(betting_plan.ramp, trip.others)
    adjusted = adjust_for_table(trip.rules, analysis, betting_plan.ramp, others)
    return CountingTrip(
        trip._replace(bet=betting_plan.unit, others=others), adjusted, betting_plan.ramp
    )


def plan_counting_trip(
    analysis: CountAnalysis, written: Ramp | BetSpread | None, trip: Trip, unit_is_given: bool
) -> CountingTrip:
    """Fit a ramp or a bet spread to a trip, and check it against the limits and bankroll.

    With no unit given, use the largest that the bankroll supports for ever at the trip's risk.
    """
    rules, system = trip.rules, analysis.system
    written = written or usual_ramp(system)

    def is_safe(betting_plan: BettingPlan) -> bool:
        ruin = apply_betting_plan(trip, analysis, betting_plan).prospect.risk_of_ruin
        return ruin is not None and ruin <= trip.risk

    if isinstance(written, Ramp):
        rules_for_spots(rules, max(bet.spots for bet in written.bets))
    chooses_unit = not unit_is_given and (written.is_in_chips or trip.bankroll is not None)
    if chooses_unit:
        betting_plan = largest_betting_plan(rules, system, written, trip.others, is_safe)
    else:
        betting_plan = betting_plan_for(rules, system, written, trip.bet, trip.others)
    check_ramp(rules, *betting_plan)
    if not chooses_unit:
        lowest = min(bet.in_cents(betting_plan.unit) for bet in betting_plan.ramp.bets if bet.units)
        check_bankroll(rules, lowest, trip.bankroll)
    is_too_small = chooses_unit and trip.bankroll is not None and not is_safe(betting_plan)
    return apply_betting_plan(trip, analysis, betting_plan)._replace(is_too_small=is_too_small)
