"""A purse of chips, real or for practice: its bankroll, and the round that it has in play."""

from collections.abc import Iterable
from datetime import UTC, datetime

from tui_blackjack.coach.prices import Decision, subject_of
from tui_blackjack.engine.money import CHIP, Cents
from tui_blackjack.engine.records import Record
from tui_blackjack.store.database import Database
from tui_blackjack.store.records import Account
from tui_blackjack.store.rows import (
    RECORD_COLUMNS,
    position_column,
    record_from,
    record_row,
    table_id,
)

STARTING_CHIPS: Cents = 1_000 * CHIP


class Purse:
    """The bankroll is never stored, so it cannot disagree with the history."""

    def __init__(self, database: Database, practice: bool = False) -> None:
        self.database = database
        self.practice = practice
        self.name = "practice" if practice else "real"

    def bankroll(self) -> Cents:
        """With any chips that are staked on the open round."""
        return STARTING_CHIPS + self.new_chips() + self._sum("net", "totals")

    def new_chips(self) -> Cents:
        return self._sum("amount", "new_chips")

    def rounds(self) -> int:
        return self._sum("rounds", "totals")

    def open_round(self) -> Record | None:
        rows = self.database.run(
            f"""SELECT name, rules, {RECORD_COLUMNS} FROM open_rounds
            JOIN tables ON id = table_id WHERE purse = ?""",
            self.name,
        )
        with self.database.decoding():
            return record_from(rows[0]) if rows else None

    def add_chips(self, amount: Cents) -> None:
        self.database.run("INSERT INTO new_chips VALUES (?, ?, ?)", self.name, _now(), amount)

    def save_open(self, record: Record) -> None:
        with self.database.transaction():
            row = self.name, table_id(self.database, record), *record_row(record)
            self._drop_open()
            self.database.insert("open_rounds", row)

    def save_finished(self, record: Record, account: Account, mistakes: Iterable[Decision]) -> None:
        database = self.database
        with database.transaction():
            number, table = self.rounds() + 1, table_id(database, record)
            self._drop_open()
            row = self.name, number, _now(), table, *record_row(record), *account[1:]
            database.insert("rounds", row)
            for position, *priced in mistakes:
                about = subject_of(position), position.up.value, position_column(position)
                database.insert("mistakes", (self.name, number, table, *about, *priced))

    def _drop_open(self) -> None:
        self.database.run("DELETE FROM open_rounds WHERE purse = ?", self.name)

    def _sum(self, column: str, table: str) -> int:
        sql = f"SELECT coalesce(sum({column}), 0) FROM {table} WHERE purse = ?"
        return int(self.database.run(sql, self.name)[0][0])


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
