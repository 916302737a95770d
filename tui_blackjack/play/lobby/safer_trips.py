"""Changes to a casino trip that bring its chance of running out within the player's risk."""

from bisect import bisect_left
from math import floor
from typing import NamedTuple

from tui_blackjack.config.built_in import USUAL_TABLE, built_in_tables
from tui_blackjack.engine import CHIP, Table
from tui_blackjack.store.goals import Goal
from tui_blackjack.strategy.trips import Trip, chance_of_ruin, hours_within_risk

_BET_STEP = 5 * CHIP  # casinos' minimums go in fives
_QUARTERS = 4  # of an hour


class SaferTrip(NamedTuple):
    """A trip that fits the player's money, and the table that it is played at."""

    table: Table
    trip: Trip

    @property
    def goal(self) -> Goal:
        return Goal(self.table, self.trip.bet, self.trip.bankroll or 0, self.trip.hours)


def safer_trips(table: Table, trip: Trip) -> list[SaferTrip]:
    """Return the trips that fit the bankroll: fewer hours, a lower bet, and a one-hand game.

    There are none if the trip already fits, or has no bankroll.
    """
    if not trip.bankroll or _fits(trip):
        return []
    changed = [(table, trip)]
    if lower := _with_lower_bet(table, trip):
        changed.append((table, lower))
    if trip.rules.hands > 1:
        one_hand = built_in_tables()[USUAL_TABLE]
        changed.append((one_hand, trip._replace(rules=one_hand.rules)))
    return [SaferTrip(at, fitted) for at, each in changed if (fitted := _shortened_to_fit(each))]


def _fits(trip: Trip) -> bool:
    return chance_of_ruin(trip) <= trip.risk


def _with_lower_bet(table: Table, trip: Trip) -> Trip | None:
    """Return the trip at the highest lower bet that fits, or else at the table's lowest."""
    bets = [
        bet for bet in range(_BET_STEP, trip.bet, _BET_STEP) if bet >= table.rules.min_bet * CHIP
    ]
    if not bets:
        return None
    fitting = bisect_left(bets, True, key=lambda bet: not _fits(trip._replace(bet=bet)))
    return trip._replace(bet=bets[max(fitting - 1, 0)])


def _shortened_to_fit(trip: Trip) -> Trip | None:
    """Return the trip, cut to whole quarters of an hour if need be. None if nothing is left."""
    if _fits(trip):
        return trip
    shorter = trip.lasting(floor((hours_within_risk(trip) or 0) * _QUARTERS) / _QUARTERS)
    return shorter if shorter.rounds else None
