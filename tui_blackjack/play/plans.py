"""A trip, as it looks with best play and with one player's own."""

from typing import NamedTuple

from tui_blackjack.store.records import Account
from tui_blackjack.strategy.trips import Outlook, Trip, outlook


class Plan(NamedTuple):
    trip: Trip
    best: Outlook
    record: Account
    own: Outlook | None  # if the player has made any decision yet


def plan(trip: Trip, record: Account) -> Plan:
    own = outlook(trip, record.given_up) if record.decisions else None
    return Plan(trip, outlook(trip), record, own)
