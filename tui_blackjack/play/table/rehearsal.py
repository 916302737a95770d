"""A rehearsal of a real casino visit: its setup, its session, and its verdict."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tui_blackjack.coach.judging.grades import FEWEST_GRADED
from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.coach.teaching.exam import READY_BELOW
from tui_blackjack.coach.teaching.first_visit import signal_text
from tui_blackjack.config.tables import with_minimum
from tui_blackjack.counting.ramps import lowest_in_chips, read_ramp
from tui_blackjack.engine import CHIP, Card, Cents, IllegalMove, Move, Round, Rules, Table, chips
from tui_blackjack.engine.amounts import nearest_cent
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.seating import USUAL_OTHERS, Seating, usual_pace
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
from tui_blackjack.store.preferences import LAST_PLAYED, WAS_REHEARSING, Preferences, saw_totals
from tui_blackjack.strategy.trips import read_trip

TRIP_REHEARSAL_ROUNDS = 25
_TIMES_SIGNALLED = 3  # for each move, after which its signal is taken as known


class RehearsalResult(NamedTuple):
    """The verdict on a rehearsal, with the review that it is based on."""

    rehearsal: rehearsals.Rehearsal
    review: Review
    is_ready: bool | None  # None from too little play
    cost_an_hour: Cents
    stance: rehearsals.RehearsalSeat
    saw_totals: bool = False

    @property
    def mistakes(self) -> list[PastMistake]:
        """Every mistake, the costliest first."""
        return self.review.history.costliest(self.review.account.mistakes)


class _RehearsalChips(PlayerChips):
    """The money brought to a rehearsal. Its bets are saved with the rehearsal only."""

    def __init__(self, session: "RehearsalSession", spots: int) -> None:
        rehearsal, database = session.rehearsal, session.player.database
        super().__init__(session.purse, rehearsal.table, session.rounds, session.counter, spots)
        seat = rehearsals.seat_in(database, rehearsal)
        self._update_seat = partial(rehearsals.update_seat, database, rehearsal)
        self.bet, self.side_stake = seat.bet, seat.side_stake

    @property
    def can_take_new_chips(self) -> bool:
        return False

    def take_new_chips(self) -> None:
        raise IllegalMove("a rehearsal has only the money that you brought")

    def _remember_bets(self, bet: Cents, side_stake: Cents) -> None:
        self._update_seat(spots=self.spots, bet=bet, side_stake=side_stake)

    def _remember_spots(self, spots: int) -> None:
        self._update_seat(spots=spots, bet=self.bet, side_stake=self.side_stake)


class _RehearsalCoach(TableCoach):
    """A coach that gives no hints. The hint key shows or hides the hand totals instead."""

    hides_totals = True

    def toggle_hints(self) -> None:
        self.hides_totals = not self.hides_totals


class RehearsalSession(TableSession):
    """A table session with a fixed bankroll, a fixed number of rounds and no hints."""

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
        self._signalled = Counter[Move]()
        super().__init__(player, rehearsal.table, PracticeStyle.REHEARSAL, top, counter, seating)

    @property
    def is_finished(self) -> bool:
        return not self.rounds.in_round and (self._has_run_out or self.chips.broke)

    @property
    def signal(self) -> str:
        """The hand signal for the move that has just been made, or "" once it is known."""
        record = self.rounds.record
        assert record
        move = Move(record.moves[-1])
        return signal_text(record.rules, move) if self._signalled[move] <= _TIMES_SIGNALLED else ""

    def play(self, move: Move) -> Verdict | None:
        verdict = super().play(move)
        self._signalled[move] += 1
        if not self.coach.hides_totals:
            self.player.preferences[saw_totals(self.purse.name)] = True
        return verdict

    def count_card_look(self) -> None:
        """Count one look at the pocket card. A casino allows one, so there is no penalty."""
        with self._database.transaction():
            looks = rehearsals.seat_in(self._database, self.rehearsal).looks
            rehearsals.update_seat(self._database, self.rehearsal, looks=looks + 1)

    def catch_up_if_ended(self) -> None:
        """Catch up if another window has ended this rehearsal."""
        if self._find_conflict():
            self._catch_up()

    def finish(self) -> RehearsalResult:
        """End the rehearsal and return its result. Refused while any window has a round in play."""
        with self._database.transaction():
            self._catch_up()
            self.rounds.check_between_rounds()
            rehearsals.end_rehearsal(self._database, self.rehearsal)
        self._catch_up()
        return rehearsal_result(self._database, self.rehearsal)

    def _set_up(self, style: PracticeStyle | None, spots: int) -> None:
        self.purse = self.rehearsal.purse(self._database)
        self.chips = _RehearsalChips(self, spots)
        self.coach = _RehearsalCoach(self.player, style, self.rounds, self.counter is not None)
        self.scorer = Scorer(self.player, self.purse, self.counter)

    def _load_progress(self) -> None:
        with self._database.transaction(write=False):
            self._was_ended = not rehearsals.is_unfinished(self._database, self.rehearsal)
            self.rounds_rehearsed = rehearsals.rounds_elapsed(self._database, self.rehearsal)
        self._has_run_out = self._was_ended or self.rounds_rehearsed >= self.rehearsal.rounds

    def _find_conflict(self) -> str:
        self._load_progress()
        return "this rehearsal has ended in another window" if self._has_run_out else ""

    def _open_round(self) -> RecordedRound | None:
        """Return the unfinished round, ignoring one left by a rehearsal that was given up."""
        return None if self._was_ended else super()._open_round()

    def _remember_seat(self) -> None:
        self.player.preferences[LAST_PLAYED] = ""
        self.player.preferences[WAS_REHEARSING] = True

    def _save_sat_out(self, record: RecordedRound, round_: Round) -> Shoe | None:
        sat_out = rehearsals.seat_in(self._database, self.rehearsal).sat_out
        rehearsals.update_seat(self._database, self.rehearsal, sat_out=sat_out + 1)
        return super()._save_sat_out(record, round_)

    def _after_round(self) -> None:
        self._load_progress()
        super()._after_round()

    def _catch_up(self) -> None:
        self._load_progress()
        super()._catch_up()


def rehearsal_of(trip: Goal) -> rehearsals.Rehearsal:
    """Return the rehearsal for a planned trip: its first few rounds."""
    table = with_minimum(trip.table, trip.bet)
    return rehearsals.Rehearsal(table, trip.bankroll, USUAL_OTHERS, TRIP_REHEARSAL_ROUNDS)


def planned_rehearsal(table: Table, bankroll: str, hours: str, others: int) -> rehearsals.Rehearsal:
    """Build a rehearsal from the typed bankroll and hours."""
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
    """Open a session for a rehearsal. Whatever is not given is as the player left it."""
    database = player.database
    seat = rehearsals.seat_in(database, rehearsal)
    seating = Seating(rehearsal.others, spots or seat.spots)
    seating.check(rehearsal.table.rules)
    rehearsals.update_seat(database, rehearsal, spots=seating.spots)
    if counter:
        system, ramp, unit = counter.system.name, counter.written, counter.unit
        if (system, ramp, unit) != (seat.system, seat.ramp, seat.unit):
            rehearsals.update_seat(
                database, rehearsal, system=system, ramp=ramp, unit=unit, bet=unit
            )
    else:
        counter = _saved_counter(player, rehearsal.table.rules, seat)
    return RehearsalSession(player, rehearsal, top, counter, seating)


def _saved_counter(
    player: Player, rules: Rules, seat: rehearsals.RehearsalSeat
) -> CardCounter | None:
    if not seat.system:
        return None
    with player.database.decoding():
        if not seat.ramp:  # version 6 of the file kept only the system
            return counter_for(player, rules, seat.system)
        is_in_the_ramp = seat.unit == lowest_in_chips(read_ramp(seat.ramp))
        unit = None if is_in_the_ramp else chips(seat.unit)
        return counter_for(player, rules, seat.system, seat.ramp, unit)


def rehearsal_result(database: Database, rehearsal: rehearsals.Rehearsal) -> RehearsalResult:
    """Judge a rehearsal from its saved rounds. One mistake that is not repeated is let off."""
    review = Review(rehearsal.purse(database))
    seat = rehearsals.seat_in(database, rehearsal)
    cost = sum(habit.cost for habit in review.habits)
    account = review.account
    slip = max((habit.cost for habit in review.habits if habit.times == 1), default=0)
    is_ready = account._replace(mistake_cost=cost - slip).given_up <= READY_BELOW
    hourly_cost = cost * usual_pace(rehearsal.others) // max(account.rounds + seat.sat_out, 1)
    verdict = is_ready if account.decisions >= FEWEST_GRADED else None
    had_help = bool(Preferences(database)[saw_totals(review.purse.name)])
    return RehearsalResult(rehearsal, review, verdict, nearest_cent(hourly_cost), seat, had_help)
