"""Plays whole trips through the engine, to set their ruin beside the planner's.

python -m tools.trips TABLE BET HOURS BANKROLL TRIPS
"""

import sys
from math import sqrt
from random import Random

from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.shoe import shuffled
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.simulation import play_out
from tui_blackjack.strategy.trips import Trip, outlook, read_trip


def share_ruined(trip: Trip, trips: int) -> float:
    source = Random(1)
    return sum(_is_ruined(trip, source) for _ in range(trips)) / trips


def _is_ruined(trip: Trip, source: Random) -> bool:
    rules, bankroll, advisor = trip.rules, trip.bankroll or 0, advisor_for(trip.rules)
    for _ in range(trip.rounds):
        if bankroll < trip.bet * rules.hands:
            return True
        round_ = Round(rules, trip.bet, shuffled(rules.decks, source), bankroll)
        bankroll += play_out(round_, advisor)
    return False


if __name__ == "__main__":
    table, bet, hours, bankroll, trips = sys.argv[1:]
    trip = read_trip(find_table(table).rules, bet, hours, None, bankroll, None)
    played = share_ruined(trip, int(trips))
    error = sqrt(played * (1 - played) / int(trips))
    print(f"planned {outlook(trip).ruin:.2%}, played {played:.2%}, standard error {error:.2%}")
