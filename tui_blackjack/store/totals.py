"""A purse's rounds summed by table, so that the bankroll costs the same after any history.

The rounds are the truth. The saved sums are believed only if their checksum holds.
"""

import zlib
from contextlib import suppress

from tui_blackjack.store.database import Database
from tui_blackjack.store.entries import Account
from tui_blackjack.store.faults import Unwritable
from tui_blackjack.store.rows import Row, account_from

_WHOLE_SUMS = [name for name in Account._fields if name not in ("rounds", "luck_squares")]
SUMS = ", ".join(
    [
        "count(*) AS rounds",
        *(f"coalesce(sum({name}), 0) AS {name}" for name in _WHOLE_SUMS),
        "total(luck_squares) AS luck_squares",
    ]
)
_COLUMNS = ", ".join(["table_id", *Account._fields])
_NO_ROUNDS = 0


class Totals:
    def __init__(self, database: Database, purse: str) -> None:
        self._database = database
        self._purse = purse

    def by_table(self) -> dict[int, Account]:
        """By table id. Sums that are wrong are made anew, and saved if the file allows."""
        database = self._database
        with database.transaction(write=False):
            saved = database.run("SELECT checksum FROM checksums WHERE purse = ?", self._purse)
            if (saved or [(_NO_ROUNDS,)]) == [(self._checksum(),)]:
                return self._read("SELECT * FROM totals WHERE purse = ?")
        summing = f"SELECT table_id, {SUMS} FROM rounds WHERE purse = ? GROUP BY table_id"
        with suppress(Unwritable), database.transaction():
            self.save(accounts := self._read(summing))
            return accounts
        return self._read(summing)

    def save(self, accounts: dict[int, Account]) -> None:
        """Call it in the transaction that makes these the sums of the rounds."""
        database, purse = self._database, self._purse
        database.run("DELETE FROM totals WHERE purse = ?", purse)
        for table_id, account in accounts.items():
            database.insert("totals", purse=purse, table_id=table_id, **account._asdict())
        database.run("DELETE FROM checksums WHERE purse = ?", purse)
        database.insert("checksums", purse=purse, checksum=self._checksum())

    def _read(self, sql: str) -> dict[int, Account]:
        def decode(row: Row) -> tuple[int, Account]:
            return row.get("table_id", int), account_from(row)

        return dict(self._database.read(decode, sql, self._purse))

    def _checksum(self) -> int:
        """Of the saved sums and the last round's number."""
        run = self._database.run
        sums = run(f"SELECT {_COLUMNS} FROM totals WHERE purse = ? ORDER BY table_id", self._purse)
        [(last,)] = run("SELECT max(number) FROM rounds WHERE purse = ?", self._purse)
        return zlib.crc32(repr((sums, last)).encode()) if sums or last else _NO_ROUNDS
