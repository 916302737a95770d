"""The first attempt at each daily deal."""

from datetime import date, timedelta
from typing import NamedTuple

from tui_blackjack.engine import Micros, Move
from tui_blackjack.store.database import Database
from tui_blackjack.store.rows import DatabaseRow, moves_from
from tui_blackjack.store.tours import TourStore

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)


class DailyAttempt(NamedTuple):
    """The player's attempt at one day's deal, finished or not."""

    day: date
    begun_on: date  # or its own day, if it was opened early and then played on that day
    rounds: tuple[tuple[Move, ...], ...] = ()  # the moves of each that has been dealt
    given_up: Micros | None = None  # once it is finished


class DailyResult(NamedTuple):
    """What mistakes cost in a finished daily deal, and whether it was begun on its day."""

    given_up: Micros
    on_time: bool


class DailyStore:
    """The saved daily deals, and the streak that they make."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def attempt(self, day: date) -> DailyAttempt | None:
        return self._database.first(
            _decode_attempt, "SELECT * FROM dailies WHERE day = ?", str(day)
        )

    def save(self, attempt: DailyAttempt) -> None:
        self._database.insert(
            "dailies",
            """ON CONFLICT (day)
            DO UPDATE SET begun_on = excluded.begun_on, rounds = excluded.rounds,
            given_up = excluded.given_up""",
            day=str(attempt.day),
            begun_on=str(attempt.begun_on),
            rounds="".join(f"{' '.join(moves)};" for moves in attempt.rounds),
            given_up=attempt.given_up,
        )

    def unfinished_from_yesterday(self, today: date) -> DailyAttempt | None:
        """Return yesterday's unfinished attempt, if finishing it would count for the streak."""
        attempt = self.attempt(today - _DAY)
        is_open = attempt and attempt.given_up is None and attempt.begun_on == attempt.day
        return attempt if is_open else None

    def finished(self) -> dict[date, DailyResult]:
        def decode(row: DatabaseRow) -> tuple[date, DailyResult]:
            day = row.day("day")
            return day, DailyResult(row.get("given_up", int), row.day("begun_on") == day)

        sql = "SELECT day, begun_on, given_up FROM dailies WHERE given_up IS NOT NULL ORDER BY day"
        return dict(self._database.read(decode, sql))

    def streak(self, today: date) -> int:
        """Return the days played in a row, with one missed day in any week forgiven.

        Today is not yet missed. The day's tour counts too. One begun on another day fills no gap.
        """
        days = {day for day, finished in self.finished().items() if finished.on_time}
        days |= TourStore(self._database).streak_days()
        day = today if today in days else today - _DAY
        streak = 0
        missed = date.max
        while day in days or missed - day >= _WEEK:
            if day in days:
                streak += 1
            else:
                missed = day
            day -= _DAY
        return streak


def _decode_attempt(row: DatabaseRow) -> DailyAttempt:
    rounds = tuple(map(moves_from, row.get("rounds", str).split(";")[:-1]))
    given_up = None if row["given_up"] is None else row.get("given_up", int)
    return DailyAttempt(row.day("day"), row.day("begun_on"), rounds, given_up)
