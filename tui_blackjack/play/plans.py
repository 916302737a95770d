"""A trip, as it looks with best play, with one player's own, and with counting."""

from math import ceil, sqrt
from typing import NamedTuple

from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.ramps import Ramp
from tui_blackjack.counting.systems import System
from tui_blackjack.counting.worth import Worth, calculated_worth, counters_outlook
from tui_blackjack.engine.money import CHIP, Cents
from tui_blackjack.store.entries import Account
from tui_blackjack.strategy.trips import Outlook, Trip, outlook


class Plan(NamedTuple):
    trip: Trip
    best: Outlook
    own_play: Account
    own: Outlook | None  # if the player has made any decision yet


def plan(trip: Trip, own_play: Account) -> Plan:
    own = outlook(trip, own_play.given_up) if own_play.decisions else None
    return Plan(trip, outlook(trip), own_play, own)


class Prospect(NamedTuple):
    """What counting is worth to a player on this trip. Its bet is the ramp's unit."""

    trip: Trip
    system: System
    ramp: Ramp
    worth: Worth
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
    def lasting_bankroll(self) -> Cents | None:
        units = self.worth.bankroll_for(self.trip.risk)
        return None if units is None else ceil(units * self.trip.bet / CHIP) * CHIP


def calculated_prospect(trip: Trip, analysis: CountAnalysis, ramp: Ramp) -> Prospect:
    return Prospect(
        trip, analysis.system, ramp, calculated_worth(trip.rules, analysis, ramp), trip.rounds
    )


def counters_plan(trip: Trip, analysis: CountAnalysis, ramp: Ramp, own_play: Account) -> Plan:
    own = counters_outlook(trip, analysis, ramp, own_play.given_up) if own_play.decisions else None
    return Plan(trip, counters_outlook(trip, analysis, ramp), own_play, own)
