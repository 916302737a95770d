"""A rehearsal of a real visit: setting it up, and its verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.coach.judging.grades import FEWEST_GRADED
from tui_blackjack.coach.teaching.course import to_study
from tui_blackjack.coach.teaching.exam import READY_BELOW
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.money import CHIP, Cents, chips, nearest_cent
from tui_blackjack.engine.rules import Table
from tui_blackjack.engine.seating import Seating, usual_pace
from tui_blackjack.play.card_counter import CardCounter
from tui_blackjack.play.player import Player, Style
from tui_blackjack.play.review import Review
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.store.rehearsals import Rehearsal, end_rehearsal
from tui_blackjack.strategy.trips import read_trip


class Readiness(NamedTuple):
    rehearsal: Rehearsal
    review: Review
    is_ready: bool | None  # None from too little play
    cost_an_hour: Cents
    to_study: list[str]


def planned_rehearsal(table: Table, bankroll: str, hours: str, others: int) -> Rehearsal:
    least = chips(table.rules.min_bet * CHIP)
    trip = read_trip(table.rules, least, hours, None, bankroll or " ", None, others)
    assert trip.bankroll
    return Rehearsal(table, trip.bankroll, others, trip.rounds)


def sit_to_rehearse(
    player: Player,
    rehearsal: Rehearsal,
    spots: int = 1,
    counter: CardCounter | None = None,
    top: Sequence[Card] = (),
) -> Sitting:
    seating = Seating(rehearsal.others, spots)
    return Sitting(player, rehearsal.table, Style.REHEARSAL, top, counter, seating, rehearsal)


def finish(sitting: Sitting) -> Readiness:
    rehearsal, review = sitting.rehearsal, Review(sitting.purse)
    assert rehearsal
    sitting.rounds.check_between_rounds()
    end_rehearsal(sitting.player.database, rehearsal)
    cost, account = sum(habit.cost for habit in review.habits), review.account
    is_ready = account._replace(mistake_cost=cost).given_up <= READY_BELOW
    mistakes = (past.mistake for past in review.history.costliest(account.mistakes))
    return Readiness(
        rehearsal,
        review,
        is_ready if account.decisions >= FEWEST_GRADED else None,
        nearest_cent(cost * usual_pace(rehearsal.others) // max(account.rounds, 1)),
        to_study((each.position, each.move, each.best, each.loss) for each in mistakes),
    )
