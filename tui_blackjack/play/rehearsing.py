"""A rehearsal of a real visit: setting it up, and its verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.coach.judging.grades import FEWEST_GRADED
from tui_blackjack.coach.teaching.exam import READY_BELOW
from tui_blackjack.config.tables import with_minimum
from tui_blackjack.counting.ramps import lowest_in_chips, read_ramp
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.money import CHIP, Cents, chips, nearest_cent
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.engine.seating import USUAL_COMPANY, Seating, usual_pace
from tui_blackjack.play.card_counter import CardCounter, counter_for
from tui_blackjack.play.player import Player, Style
from tui_blackjack.play.review import Review
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.store.database import Database
from tui_blackjack.store.entries import PastMistake
from tui_blackjack.store.goals import Goal
from tui_blackjack.store.rehearsals import Place, Rehearsal, change_place, place_in
from tui_blackjack.strategy.trips import read_trip

_LONGEST_REHEARSED = 1.0  # hours, of a trip


class Readiness(NamedTuple):
    rehearsal: Rehearsal
    review: Review
    is_ready: bool | None  # None from too little play
    cost_an_hour: Cents
    place: Place

    @property
    def mistakes(self) -> list[PastMistake]:
        return self.review.history.costliest(self.review.account.mistakes)


def rehearsal_of(trip: Goal) -> Rehearsal:
    hours = str(min(trip.hours, _LONGEST_REHEARSED))
    table = with_minimum(trip.table, trip.bet)
    return planned_rehearsal(table, chips(trip.bankroll), hours, USUAL_COMPANY)


def planned_rehearsal(table: Table, bankroll: str, hours: str, others: int) -> Rehearsal:
    least = chips(table.rules.min_bet * CHIP)
    trip = read_trip(table.rules, least, hours, None, bankroll or " ", None, others)
    assert trip.bankroll
    return Rehearsal(table, trip.bankroll, others, trip.rounds)


def sit_to_rehearse(
    player: Player,
    rehearsal: Rehearsal,
    spots: int | None = None,
    counter: CardCounter | None = None,
    top: Sequence[Card] = (),
) -> Sitting:
    """Whatever is not given is as the player left it."""
    database, place = player.database, place_in(player.database, rehearsal)
    (seating := Seating(rehearsal.others, spots or place.spots)).check(rehearsal.table.rules)
    change_place(database, rehearsal, spots=seating.spots)
    if counter:
        system, ramp, unit = counter.system.name, counter.written, counter.unit
        if (system, ramp, unit) != (place.system, place.ramp, place.unit):
            change_place(database, rehearsal, system=system, ramp=ramp, unit=unit, bet=unit)
    else:
        counter = _counter_at(player, rehearsal.table.rules, place)
    return Sitting(player, rehearsal.table, Style.REHEARSAL, top, counter, seating, rehearsal)


def _counter_at(player: Player, rules: Rules, place: Place) -> CardCounter | None:
    if not place.system:
        return None
    with player.database.decoding():
        if not place.ramp:  # version 6 of the file kept only the system
            return counter_for(player, rules, place.system)
        unit = None if place.unit == lowest_in_chips(read_ramp(place.ramp)) else chips(place.unit)
        return counter_for(player, rules, place.system, place.ramp, unit)


def finish(sitting: Sitting) -> Readiness:
    sitting.end_rehearsal()
    assert sitting.rehearsal
    return readiness_after(sitting.player.database, sitting.rehearsal)


def readiness_after(database: Database, rehearsal: Rehearsal) -> Readiness:
    review, place = Review(rehearsal.purse(database)), place_in(database, rehearsal)
    cost, account = sum(habit.cost for habit in review.habits), review.account
    is_ready = account._replace(mistake_cost=cost).given_up <= READY_BELOW
    return Readiness(
        rehearsal,
        review,
        is_ready if account.decisions >= FEWEST_GRADED else None,
        nearest_cent(cost * usual_pace(rehearsal.others) // max(account.rounds + place.sat_out, 1)),
        place,
    )
