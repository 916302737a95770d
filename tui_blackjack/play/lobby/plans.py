"""A trip, as it looks with best play, with one player's own, and with counting."""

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
    counters_outlook,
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
    trip: Trip
    best: TripOutlook
    own_play: ResultTotals
    own: TripOutlook | None  # if the player has made any decision yet


def plan_trip(trip: Trip, own_play: ResultTotals) -> TripPlan:
    own = outlook(trip, own_play.given_up) if own_play.decisions else None
    return TripPlan(trip, outlook(trip), own_play, own)


def read_goal(table: Table, bet: str, bankroll: str, hours: str) -> Goal:
    rules = with_minimum(table, parse_chips(bet, "the lowest bet")).rules
    trip = read_trip(rules, bet, hours, None, bankroll or " ", None)
    return Goal(table, trip.bet, trip.bankroll or 0, trip.hours)


class CountingForecast(NamedTuple):
    """What counting is worth to a player on this trip. Its bet is the ramp's unit."""

    trip: Trip
    system: CountingSystem
    ramp: Ramp
    worth: RampStats
    rounds_measured: int  # the error is that of a result over so many

    @property
    def pace(self) -> float:
        return self.trip.rounds / self.trip.hours

    @property
    def win_an_hour(self) -> Cents:
        return round(self.worth.mean * self.trip.bet * self.pace)

    @property
    def error_an_hour(self) -> Cents:
        return round(self.worth.deviation * self.trip.bet * self.pace / sqrt(self.rounds_measured))

    @property
    def deviation_an_hour(self) -> Cents:
        return round(self.worth.deviation * self.trip.bet * sqrt(self.pace))

    @property
    def hours_to_be_ahead(self) -> float | None:
        rounds = self.worth.rounds_to_be_ahead
        return None if rounds is None else rounds / self.pace

    @property
    def risk_of_ruin(self) -> float | None:
        bankroll = self.trip.bankroll
        return None if bankroll is None else self.worth.risk_of_ruin(bankroll / self.trip.bet)

    @property
    def kelly_fraction(self) -> float | None:
        bankroll = self.trip.bankroll
        return self.worth.kelly_fraction(bankroll / self.trip.bet) if bankroll else None

    @property
    def lasting_bankroll(self) -> Cents | None:
        units = self.worth.bankroll_for(self.trip.risk)
        return None if units is None else ceil(units * self.trip.bet / CHIP) * CHIP


class WinAtCount(NamedTuple):
    """Of a counter's win."""

    true_count: int
    frequency: float
    edge: float
    bet: Cents
    hands: int
    win_an_hour: float  # in cents


class CountingTrip(NamedTuple):
    trip: Trip  # its bet is the ramp's unit
    analysis: CountAnalysis  # with the counts as they come at that table
    ramp: Ramp
    is_too_small: bool = False  # the unit was to be chosen, and the bankroll bears none

    @property
    def prospect(self) -> CountingForecast:
        trip, analysis, ramp, _ = self
        worth = calculated_stats(trip.rules, analysis, ramp)
        return CountingForecast(trip, analysis.system, ramp, worth, trip.rounds)

    @property
    def by_count(self) -> list[WinAtCount]:
        trip, analysis, ramp, _ = self

        def part(count: int, frequency: float, edge: float) -> WinAtCount:
            bet, hands = ramp.bet_at(count).in_cents(trip.bet), ramp.spots(count) * trip.rules.hands
            win = frequency * edge * bet * hands * trip.rounds / trip.hours
            return WinAtCount(count, frequency, edge, bet, hands, win)

        return [part(*at) for at in count_distribution(trip.rules, analysis)]

    @property
    def gain_of_next_plays(self) -> Cents:
        """An hour, from learning them."""
        plays, pace = self.analysis.to_learn_next, self.trip.rounds / self.trip.hours
        gains = (
            at.frequency * at.bet * at.hands * play.gains[at.true_count]
            for at in self.by_count
            for play in plays
        )
        return round(sum(gains) * pace / self.trip.rules.hands)

    def plan(self, own_play: ResultTotals) -> TripPlan:
        look = partial(counters_outlook, self.trip, self.analysis, self.ramp)
        own = look(own_play.given_up) if own_play.decisions else None
        return TripPlan(self.trip, look(), own_play, own)


def read_counting_trip(
    rules: Rules,
    unit: str,
    hours: str,
    pace: str | None,
    bankroll: str | None,
    risk: str | None,
    others: int | None,
) -> Trip:
    """The table's limits and the bankroll bear on the ramp's bets, and not on its unit."""
    unlimited = rules._replace(min_bet=1, max_bet=HIGHEST_BET)
    trip = read_trip(unlimited, unit, hours, pace, None, risk, others)
    brought = parse_chips(bankroll, "the bankroll") if bankroll else None
    return trip._replace(rules=rules, bankroll=brought)


def staked_trip(trip: Trip, analysis: CountAnalysis, staking: BettingPlan) -> CountingTrip:
    others = other_players_for(staking.ramp, trip.others)
    there = adjust_for_table(trip.rules, analysis, staking.ramp, others)
    return CountingTrip(trip._replace(bet=staking.unit, others=others), there, staking.ramp)


def plan_counting_trip(
    analysis: CountAnalysis, written: Ramp | BetSpread | None, trip: Trip, unit_is_given: bool
) -> CountingTrip:
    """With no unit given, it is the largest that the bankroll bears for ever, at that risk."""
    rules, system = trip.rules, analysis.system
    written = written or usual_ramp(system)

    def is_safe(staking: BettingPlan) -> bool:
        ruin = staked_trip(trip, analysis, staking).prospect.risk_of_ruin
        return ruin is not None and ruin <= trip.risk

    if isinstance(written, Ramp):
        rules_for_spots(rules, max(bet.spots for bet in written.bets))
    if chooses := not unit_is_given and (written.is_in_chips or trip.bankroll is not None):
        staking = largest_betting_plan(rules, system, written, trip.others, is_safe)
    else:
        staking = betting_plan_for(rules, system, written, trip.bet, trip.others)
    check_ramp(rules, *staking)
    if not chooses:
        lowest = min(bet.in_cents(staking.unit) for bet in staking.ramp.bets if bet.units)
        check_bankroll(rules, lowest, trip.bankroll)
    is_too_small = chooses and trip.bankroll is not None and not is_safe(staking)
    return staked_trip(trip, analysis, staking)._replace(is_too_small=is_too_small)
