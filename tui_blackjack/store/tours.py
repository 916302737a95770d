"""Tours: each with its seed, its steps and its result; and what the player has met on them."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from tui_blackjack.store.database import Database
from tui_blackjack.store.rows import DatabaseRow


class SavedTour(NamedTuple):
    """A tour as it is saved: its seed and the steps taken, from which it is replayed."""

    id: int
    seed: int
    steps: tuple[str, ...]
    is_open: bool
    counts: bool  # for records and unlocks
    day: date | None  # if it is that day's tour


class TourResult(NamedTuple):
    """The final figures of a tour that has ended."""

    level: int
    stops: int  # passed
    won: int
    decisions: int
    correct: int
    score: int
    edition: int = 1
    sharp: int = 0
    furthest: int = 0  # the furthest stop passed, which may be beyond the boss


_RESULT = ", ".join(TourResult._fields)
# An unfinished tour stops counting once its seed is played elsewhere, which shows its cards.
# One that drives on has its score already.
_COUNTS = """(counts AND NOT (is_open AND score IS NULL AND EXISTS (
    SELECT 1 FROM tours AS other WHERE other.seed = tours.seed AND other.id != tours.id
)))"""
_SELECT = f"SELECT id, seed, steps, is_open, day, {_COUNTS} AS counts FROM tours"


class TourStore:
    """The saved tours, their results, and the collection of what was met on them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def __iter__(self) -> Iterator[SavedTour]:
        """Yield every tour, the oldest first."""
        for (number,) in self._database.run("SELECT id FROM tours ORDER BY id"):
            yield from filter(None, [self.numbered(number)])

    def numbered(self, number: int) -> SavedTour | None:
        """Return the tour with this id, if there is one."""
        return self._first("id = ?", number)

    def unfinished(self, day: date | None = None) -> SavedTour | None:
        """Return the unfinished tour of a day, or the ordinary one. They are kept side by side."""
        return self._first("is_open AND day IS ?", day and str(day))

    def first_with(self, seed: int) -> SavedTour | None:
        """Return the first tour that was played with this seed, if any."""
        return self._first("seed = ? ORDER BY id LIMIT 1", seed)

    def start(self, seed: int, counts: bool, day: date | None = None) -> SavedTour:
        self._database.insert(
            "tours",
            itinerary="",  # a first-edition tour once kept all of its data here
            seed=seed,
            steps="",
            is_open=1,
            counts=counts,
            day=day and str(day),
        )
        return self._database.read(_decode_tour, f"{_SELECT} WHERE id = last_insert_rowid()")[0]

    def add_step(self, number: int, step: str) -> None:
        """Append a step. A day's tour counts for the streak if any of it is played on its day."""
        self._database.run(
            """UPDATE tours SET steps = steps || ?, keeps_streak = keeps_streak OR day IS ?
            WHERE id = ?""",
            f"{step}\n",
            str(date.today()),
            number,
        )

    def finish(self, number: int, result: TourResult, was_given_up: bool = False) -> None:
        """Close a tour and save its result, unless another window has already done so."""
        columns = ", ".join(f"{name} = ?" for name in result._fields)
        self._database.run(
            f"""UPDATE tours SET is_open = 0, counts = {_COUNTS},
            keeps_streak = keeps_streak AND {_COUNTS} AND NOT ?, {columns}
            WHERE id = ? AND is_open""",
            was_given_up,
            *result,
            number,
        )

    def reopen(self, number: int) -> None:
        """Open a won tour again, to drive on. Its result stays."""
        self._database.run("UPDATE tours SET is_open = 1 WHERE id = ?", number)

    def note_furthest(self, number: int, furthest: int) -> None:
        self._database.run("UPDATE tours SET furthest = ? WHERE id = ?", furthest, number)

    def latest(self) -> SavedTour | None:
        """Return the tour that was started last, if any."""
        return self._first("id = (SELECT max(id) FROM tours)")

    def result(self, number: int) -> TourResult | None:
        sql = f"SELECT {_RESULT} FROM tours WHERE id = ? AND score IS NOT NULL"
        return next(iter(self._database.records(TourResult, sql, number)), None)

    def results(self) -> dict[int, TourResult]:
        """Return the results of the tours that count for records, by id."""

        def decode(row: DatabaseRow) -> tuple[int, TourResult]:
            return row.get("id", int), row.record(TourResult)

        sql = f"SELECT id, {_RESULT} FROM tours WHERE score IS NOT NULL AND counts"
        return dict(self._database.read(decode, sql))

    def ended(self) -> int:
        """Return the number of tours that have a result."""
        return len(self._database.run("SELECT id FROM tours WHERE score IS NOT NULL"))

    def streak_days(self) -> set[date]:
        sql = "SELECT day FROM tours WHERE keeps_streak AND score IS NOT NULL"
        return set(self._database.read(lambda row: row.day("day"), sql))

    def collect(self, names: Iterable[str], won: bool = False) -> None:
        """Add names to the collection, noting if a tour was won with them."""
        for name in names:
            keep = "ON CONFLICT (name) DO UPDATE SET won = won OR excluded.won"
            self._database.insert("collection", keep, name=name, won=won)

    def collected(self) -> dict[str, bool]:
        """Return each name that was met, and whether a tour was won with it."""
        sql = "SELECT name, won FROM collection"
        return dict(self._database.read(lambda row: (row.get("name", str), bool(row["won"])), sql))

    def _first(self, condition: str, *parameters: object) -> SavedTour | None:
        return self._database.first(_decode_tour, f"{_SELECT} WHERE {condition}", *parameters)


def _decode_tour(row: DatabaseRow) -> SavedTour:
    steps = tuple(row.get("steps", str).splitlines())
    day = None if row["day"] is None else row.day("day")
    is_open = bool(row["is_open"])
    counts = bool(row["counts"])
    return SavedTour(row.get("id", int), row.get("seed", int), steps, is_open, counts, day)
