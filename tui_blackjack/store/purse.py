"""A purse of chips, real or for practice: its bankroll, and the round that it has in play."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

from tui_blackjack.engine import CHIP, Cents, Table
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.shoe import Shoe
from tui_blackjack.store import rows
from tui_blackjack.store.database import Database
from tui_blackjack.store.entries import Mistake, ResultTotals, sum_totals
from tui_blackjack.store.errors import UnwritableError
from tui_blackjack.store.preferences import LAST_RULES, LAST_TABLE, Preferences
from tui_blackjack.store.rows import DatabaseRow

_WHOLE_SUMS = [name for name in ResultTotals._fields if name not in ("rounds", "luck_squares")]
SUMS = ", ".join(
    [
        "count(*) AS rounds",
        *(f"coalesce(sum({name}), 0) AS {name}" for name in _WHOLE_SUMS),
        "total(luck_squares) AS luck_squares",
    ]
)
_COLUMNS = ", ".join(["table_id", *ResultTotals._fields])
_NO_ROUNDS = 0
STARTING_CHIPS: Cents = 1_000 * CHIP


class PurseTotals:
    """Saved totals by table, so that finding the bankroll need not read every round.

    The rounds are the truth. The saved sums are believed only if their checksum holds.
    """

    def __init__(self, database: Database, purse: str) -> None:
        self._database = database
        self._purse = purse

    def by_table(self) -> dict[int, ResultTotals]:
        """Return the totals by table id. Wrong sums are recomputed, and saved if possible."""
        database = self._database
        with database.transaction(write=False):
            saved = database.run("SELECT checksum FROM checksums WHERE purse = ?", self._purse)
            if (saved or [(_NO_ROUNDS,)]) == [(self._checksum(),)]:
                return self._read("SELECT * FROM totals WHERE purse = ?")
        summing = f"SELECT table_id, {SUMS} FROM rounds WHERE purse = ? GROUP BY table_id"
        with suppress(UnwritableError), database.transaction():
            accounts = self._read(summing)
            self.save(accounts)
            return accounts
        return self._read(summing)

    def save(self, accounts: dict[int, ResultTotals]) -> None:
        """Save the totals. Call it in the transaction that makes these the sums of the rounds."""
        database, purse = self._database, self._purse
        database.run("DELETE FROM totals WHERE purse = ?", purse)
        for table_id, account in accounts.items():
            database.insert("totals", purse=purse, table_id=table_id, **account._asdict())
        database.run("DELETE FROM checksums WHERE purse = ?", purse)
        database.insert("checksums", purse=purse, checksum=self._checksum())

    def _read(self, sql: str) -> dict[int, ResultTotals]:
        def decode(row: DatabaseRow) -> tuple[int, ResultTotals]:
            return row.get("table_id", int), row.record(ResultTotals)

        return dict(self._database.read(decode, sql, self._purse))

    def _checksum(self) -> int:
        """Return a checksum of the saved sums and the last round's number."""
        run = self._database.run
        sums = run(f"SELECT {_COLUMNS} FROM totals WHERE purse = ? ORDER BY table_id", self._purse)
        [(last,)] = run("SELECT max(number) FROM rounds WHERE purse = ?", self._purse)
        return zlib.crc32(repr((sums, last)).encode()) if sums or last else _NO_ROUNDS


class Purse:
    """One saved bankroll (real, practice or a rehearsal's), with its rounds and its shoe.

    The bankroll itself is never stored: it follows from the history.
    """

    def __init__(
        self,
        database: Database,
        practice: bool = False,
        name: str = "",
        starting: Cents = STARTING_CHIPS,
    ) -> None:
        self.database = database
        self.practice = practice
        self.name = name or ("practice" if practice else "real")
        self.starting = starting
        self.totals = PurseTotals(database, self.name)

    def bankroll(self) -> Cents:
        """Return the bankroll, including any chips that are staked on the open round."""
        return self.starting + self.new_chips() + self._account().net

    def new_chips(self) -> Cents:
        """Return the total of the chips given to the player after going broke."""
        return sum(self.database.numbers("SELECT amount FROM new_chips WHERE purse = ?", self.name))

    def rounds(self) -> int:
        return self._account().rounds

    def open_round(self) -> RecordedRound | None:
        """Return the unfinished round, if there is one."""
        sql = "SELECT * FROM open_rounds JOIN tables ON id = table_id WHERE purse = ?"
        return self.database.first(rows.record_from, sql, self.name)

    def shoe(self, table: Table) -> Shoe | None:
        """Return the saved shoe for a table, or None if its next round has a new one."""
        if not table.rules.penetration:
            return None
        sql = """SELECT * FROM shoes JOIN tables ON id = table_id
            WHERE purse = ? AND name = ? AND rules = ?"""
        rules = json.dumps(table.rules.to_data())
        return self.database.first(rows.shoe_from, sql, self.name, table.name, rules)

    def add_chips(self, amount: Cents) -> None:
        self.database.insert("new_chips", purse=self.name, given_at=now(), amount=amount)

    def add_count_check(self, kind: str, is_right: bool) -> None:
        self.database.insert("count_checks", purse=self.name, kind=kind, correct=is_right)

    def save_open(self, record: RecordedRound) -> None:
        """Save the unfinished round, in place of any earlier one."""
        with self.database.transaction():
            self._drop_open()
            table_id = self._table_id(record)
            columns = rows.record_columns(record)
            self.database.insert("open_rounds", purse=self.name, table_id=table_id, **columns)

    def save_finished(
        self,
        record: RecordedRound,
        account: ResultTotals,
        mistakes: Iterable[Mistake],
        shoe: Shoe | None,
    ) -> int:
        """Save a finished round with its mistakes and the shoe it leaves, and return its number."""
        with self.database.transaction():
            accounts = self.totals.by_table()
            table_id = self._table_id(record)
            accounts[table_id] = sum_totals([accounts.get(table_id, ResultTotals()), account])
            number = sum_totals(accounts.values()).rounds
            round_ = {"purse": self.name, "number": number, "table_id": table_id}
            sums = {name: sum_ for name, sum_ in account._asdict().items() if name != "rounds"}
            self._drop_open()
            columns = rows.record_columns(record) | sums
            self.database.insert("rounds", **round_, ended_at=now(), **columns)
            self.totals.save(accounts)
            self.save_shoe(record, shoe)
            for mistake in mistakes:
                up = mistake.position.up.value
                self.database.insert("mistakes", **round_, up=up, **mistake._asdict())
        return number

    def save_shoe(self, record: RecordedRound, shoe: Shoe | None) -> None:
        """Save the shoe as that round leaves it."""
        with self.database.transaction():
            self.drop_shoe()
            if shoe:
                cards = {
                    "to_come": format_cards(shoe.to_come),
                    "discards": format_cards(shoe.discards),
                }
                table_id = self._table_id(record)
                self.database.insert("shoes", purse=self.name, table_id=table_id, **cards)

    def drop_shoe(self) -> None:
        self.database.run("DELETE FROM shoes WHERE purse = ?", self.name)

    def _table_id(self, record: RecordedRound) -> int:
        name = record.table
        rules = json.dumps(record.rules.to_data())
        columns = {"name": name, "rules": rules, "strategy": record.rules.strategy_key}
        self.database.insert("tables", "ON CONFLICT DO NOTHING", **columns)
        sql = "SELECT id FROM tables WHERE name = ? AND rules = ?"
        return int(self.database.run(sql, name, rules)[0][0])

    def _drop_open(self) -> None:
        self.database.run("DELETE FROM open_rounds WHERE purse = ?", self.name)

    def _account(self) -> ResultTotals:
        return sum_totals(self.totals.by_table().values())


def remember_table(database: Database, table: Table) -> None:
    """Save this as the last table played."""
    preferences = Preferences(database)
    preferences[LAST_TABLE] = table.name
    preferences[LAST_RULES] = json.dumps(table.rules.to_data())


def last_table_dealt(database: Database) -> Table | None:
    """Return the last table played, if any.

    One name may have had several sets of rules. If it is not known which, the newest is used.
    """
    preferences = Preferences(database)
    sql = "SELECT * FROM tables WHERE name = ? ORDER BY rules = ? DESC, id DESC LIMIT 1"
    return database.first(rows.table_from, sql, preferences[LAST_TABLE], preferences[LAST_RULES])


def now() -> str:
    """Return the time in UTC, as it is saved."""
    return datetime.now(UTC).isoformat(timespec="seconds")
