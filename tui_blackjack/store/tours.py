"""Tours: each with its itinerary, the steps taken, and its result."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_blackjack.store.database import Database
from tui_blackjack.store.rows import Row


class SavedTour(NamedTuple):
    id: int
    itinerary: str
    steps: tuple[str, ...]
    is_open: bool


class TourResult(NamedTuple):
    level: int
    stops: int  # passed
    won: int
    decisions: int
    correct: int
    score: int


class Tours:
    def __init__(self, database: Database) -> None:
        self._database = database

    def __iter__(self) -> Iterator[SavedTour]:
        """The oldest first."""
        for (number,) in self._database.run("SELECT id FROM tours ORDER BY id"):
            yield from self._where("id = ?", number)

    def numbered(self, number: int) -> SavedTour | None:
        return next(iter(self._where("id = ?", number)), None)

    def unfinished(self) -> SavedTour | None:
        return next(iter(self._where("is_open")), None)

    def start(self, itinerary: str) -> SavedTour:
        """Any unfinished one is given up."""
        with self._database.transaction():
            self._database.run("UPDATE tours SET is_open = 0 WHERE is_open")
            self._database.insert("tours", itinerary=itinerary, steps="", is_open=1)
            return self._where("is_open")[0]

    def add_step(self, number: int, step: str) -> None:
        self._database.run("UPDATE tours SET steps = steps || ? WHERE id = ?", f"{step}\n", number)

    def finish(self, number: int, result: TourResult) -> None:
        """Only the first window to get here does."""
        columns = ", ".join(f"{name} = ?" for name in result._fields)
        sql = f"UPDATE tours SET is_open = 0, {columns} WHERE id = ? AND is_open"
        self._database.run(sql, *result, number)

    def results(self) -> dict[int, TourResult]:
        def decode(row: Row) -> tuple[int, TourResult]:
            return row.get("id", int), TourResult._make(row.get(n, int) for n in TourResult._fields)

        sql = f"SELECT id, {', '.join(TourResult._fields)} FROM tours WHERE score IS NOT NULL"
        return dict(self._database.read(decode, sql))

    def _where(self, condition: str, *parameters: object) -> list[SavedTour]:
        return self._database.read(_saved, f"SELECT * FROM tours WHERE {condition}", *parameters)


def _saved(row: Row) -> SavedTour:
    steps = tuple(row.get("steps", str).splitlines())
    return SavedTour(row.get("id", int), row.get("itinerary", str), steps, bool(row["is_open"]))
