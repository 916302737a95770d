"""A rehearsal of a real visit: setting it up, its sitting, and its verdict."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tui_blackjack.coach.judging.grades import FEWEST_GRADED
from tui_blackjack.coach.teaching.drills import READY_BELOW
from tui_blackjack.coach.teaching.first_visit import signal_text
from tui_blackjack.config.tables import with_minimum
from tui_blackjack.counting.ramps import lowest_in_chips, read_ramp
from tui_blackjack.engine import CHIP, Card, Cents, IllegalMove, Move, Round, Rules, Table, chips
from tui_blackjack.engine.amounts import nearest_cent
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.seating import USUAL_COMPANY, Seating, usual_pace
from tui_blackjack.engine.shoe import Shoe
from tui_blackjack.play.common.player import Player, PracticeStyle
from tui_blackjack.play.counting.card_counter import CardCounter, counter_for
from tui_blackjack.play.records.review import Review
from tui_blackjack.play.table.chips import PlayerChips
from tui_blackjack.play.table.scorer import Scorer
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.play.table.table_coach import TableCoach
from tui_blackjack.store import rehearsals
from tui_blackjack.store.database import Database
from tui_blackjack.store.entries import PastMistake
from tui_blackjack.store.goals import Goal
from tui_blackjack.store.preferences import LAST_PLAYED, WAS_REHEARSING
from tui_blackjack.strategy.trips import read_trip

_LONGEST_REHEARSED = 1.0  # hours, of a trip


class RehearsalResult(NamedTuple):
    rehearsal: rehearsals.Rehearsal
    review: Review
    is_ready: bool | None  # None from too little play
    cost_an_hour: Cents
    stance: rehearsals.RehearsalSeat

    @property
    def mistakes(self) -> list[PastMistake]:
        return self.review.history.costliest(self.review.account.mistakes)


class _MoneyBrought(PlayerChips):
    """Its bets are kept with the rehearsal, and are no guide to the next sitting's."""

    def __init__(self, session: "RehearsalSession", spots: int) -> None:
        rehearsal, database = session.rehearsal, session.player.database
        super().__init__(session.purse, rehearsal.table, session.rounds, session.counter, spots)
        stance = rehearsals.seat_in(database, rehearsal)
        self._keep = partial(rehearsals.update_seat, database, rehearsal)
        self.bet, self.side_stake = stance.bet, stance.side_stake

    @property
    def are_on_offer(self) -> bool:
        return False

    def take_new_chips(self) -> None:
        raise IllegalMove("a rehearsal has only the money that you brought")

    def _remember_bets(self, bet: Cents, side_stake: Cents) -> None:
        self._keep(spots=self.spots, bet=bet, side_stake=side_stake)

    def _remember_spots(self, spots: int) -> None:
        self._keep(spots=spots, bet=self.bet, side_stake=self.side_stake)


class _OnlyTotals(TableCoach):
    hides_totals = True

    def toggle_hints(self) -> None:
        self.hides_totals = not self.hides_totals


class RehearsalSession(TableSession):
    is_at_the_usual_table = False

    def __init__(
        self,
        player: Player,
        rehearsal: rehearsals.Rehearsal,
        top: Sequence[Card],
        counter: CardCounter | None,
        seating: Seating,
    ) -> None:
        self.rehearsal, self._database = rehearsal, player.database
        super().__init__(player, rehearsal.table, PracticeStyle.REHEARSAL, top, counter, seating)

    @property
    def is_finished(self) -> bool:
        return not self.rounds.in_round and (self._is_due or self.chips.broke)

    @property
    def signal(self) -> str:
        """For the move that has just been made."""
        record = self.rounds.record
        assert record
        return signal_text(record.rules, Move(record.moves[-1]))

    def look_at_the_card(self) -> None:
        """A casino allows a pocket card, so the looks are only counted."""
        with self._database.transaction():
            looks = rehearsals.seat_in(self._database, self.rehearsal).looks
            rehearsals.update_seat(self._database, self.rehearsal, looks=looks + 1)

    def notice_an_ending(self) -> None:
        """In another window."""
        if self._news():
            self._catch_up()

    def finish(self) -> RehearsalResult:
        """Not while any window has a round in play."""
        with self._database.transaction():
            self._catch_up()
            self.rounds.check_between_rounds()
            rehearsals.end_rehearsal(self._database, self.rehearsal)
        self._catch_up()
        return rehearsal_result(self._database, self.rehearsal)

    def _set_up(self, style: PracticeStyle | None, spots: int) -> None:
        self.purse = self.rehearsal.purse(self._database)
        self.chips = _MoneyBrought(self, spots)
        self.coach = _OnlyTotals(self.player, style, self.rounds, self.counter is not None)
        self.scorer = Scorer(self.player, self.purse, self.counter)

    def _read_the_clock(self) -> None:
        with self._database.transaction(write=False):
            self._was_ended = not rehearsals.is_unfinished(self._database, self.rehearsal)
            self.rounds_rehearsed = rehearsals.rounds_gone(self._database, self.rehearsal)
        self._is_due = self._was_ended or self.rounds_rehearsed >= self.rehearsal.rounds

    def _news(self) -> str:
        self._read_the_clock()
        return "this rehearsal has ended in another window" * self._is_due

    def _open_round(self) -> RecordedRound | None:
        """One that was given up may have left one."""
        return None if self._was_ended else super()._open_round()

    def _remember_seat(self) -> None:
        self.player.preferences[LAST_PLAYED], self.player.preferences[WAS_REHEARSING] = "", True

    def _save_sat_out(self, record: RecordedRound, round_: Round) -> Shoe | None:
        sat_out = rehearsals.seat_in(self._database, self.rehearsal).sat_out
        rehearsals.update_seat(self._database, self.rehearsal, sat_out=sat_out + 1)
        return super()._save_sat_out(record, round_)

    def _after_round(self) -> None:
        self._read_the_clock()
        super()._after_round()

    def _catch_up(self) -> None:
        self._read_the_clock()
        super()._catch_up()


def rehearsal_of(trip: Goal) -> rehearsals.Rehearsal:
    hours = str(min(trip.hours, _LONGEST_REHEARSED))
    table = with_minimum(trip.table, trip.bet)
    return planned_rehearsal(table, chips(trip.bankroll), hours, USUAL_COMPANY)


def planned_rehearsal(table: Table, bankroll: str, hours: str, others: int) -> rehearsals.Rehearsal:
    least = chips(table.rules.min_bet * CHIP)
    trip = read_trip(table.rules, least, hours, None, bankroll or " ", None, others)
    assert trip.bankroll
    return rehearsals.Rehearsal(table, trip.bankroll, others, trip.rounds)


def open_rehearsal_session(
    player: Player,
    rehearsal: rehearsals.Rehearsal,
    spots: int | None = None,
    counter: CardCounter | None = None,
    top: Sequence[Card] = (),
) -> RehearsalSession:
    """Whatever is not given is as the player left it."""
    database, stance = player.database, rehearsals.seat_in(player.database, rehearsal)
    (seating := Seating(rehearsal.others, spots or stance.spots)).check(rehearsal.table.rules)
    rehearsals.update_seat(database, rehearsal, spots=seating.spots)
    if counter:
        system, ramp, unit = counter.system.name, counter.written, counter.unit
        if (system, ramp, unit) != (stance.system, stance.ramp, stance.unit):
            rehearsals.update_seat(
                database, rehearsal, system=system, ramp=ramp, unit=unit, bet=unit
            )
    else:
        counter = _counter_at(player, rehearsal.table.rules, stance)
    return RehearsalSession(player, rehearsal, top, counter, seating)


def _counter_at(
    player: Player, rules: Rules, stance: rehearsals.RehearsalSeat
) -> CardCounter | None:
    if not stance.system:
        return None
    with player.database.decoding():
        if not stance.ramp:  # version 6 of the file kept only the system
            return counter_for(player, rules, stance.system)
        is_in_the_ramp = stance.unit == lowest_in_chips(read_ramp(stance.ramp))
        unit = None if is_in_the_ramp else chips(stance.unit)
        return counter_for(player, rules, stance.system, stance.ramp, unit)


def rehearsal_result(database: Database, rehearsal: rehearsals.Rehearsal) -> RehearsalResult:
    review, stance = Review(rehearsal.purse(database)), rehearsals.seat_in(database, rehearsal)
    cost, account = sum(habit.cost for habit in review.habits), review.account
    is_ready = review.given_up <= READY_BELOW
    an_hour = cost * usual_pace(rehearsal.others) // max(account.rounds + stance.sat_out, 1)
    verdict = is_ready if account.decisions >= FEWEST_GRADED else None
    return RehearsalResult(rehearsal, review, verdict, nearest_cent(an_hour), stance)
