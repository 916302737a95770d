"""The saved file, and transactions on it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from tui_blackjack.config.files import player_folder
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.position import Position
from tui_blackjack.store.faults import Damaged, StoreFault, file_faults
from tui_blackjack.store.opening import checked_version, connect, prepare
from tui_blackjack.store.rows import Row, position_column

_Value = TypeVar("_Value")


def saved_file() -> Path:
    return player_folder("data") / "blackjack.db"


class Database:
    """Opened on first use. With no path it lives in memory, and nothing is saved."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def run(self, sql: str, *parameters: object) -> list[Any]:
        with file_faults(self.path):
            return self.connection().execute(sql, parameters).fetchall()

    def read(self, decode: Callable[[Row], _Value], sql: str, *parameters: object) -> list[_Value]:
        with file_faults(self.path), self.decoding():
            cursor = self.connection().cursor()
            cursor.row_factory = Row
            return [decode(row) for row in cursor.execute(sql, parameters).fetchall()]

    def first(
        self, decode: Callable[[Row], _Value], sql: str, *parameters: object
    ) -> _Value | None:
        return next(iter(self.read(decode, sql, *parameters)), None)

    def records(self, kind: type[_Value], sql: str, *parameters: object) -> list[_Value]:
        return self.read(lambda row: row.record(kind), sql, *parameters)

    def numbers(self, sql: str, *parameters: object) -> list[int]:
        """Of a query for one column."""
        return self.read(lambda row: row.get(row.keys()[0], int), sql, *parameters)

    def insert(self, table: str, on_conflict: str = "", /, **columns: object) -> None:
        names, places = ", ".join(columns), ", ".join("?" for _ in columns)
        values = (position_column(v) if isinstance(v, Position) else v for v in columns.values())
        self.run(f"INSERT INTO {table} ({names}) VALUES ({places}) {on_conflict}", *values)

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """All or nothing. One that writes shuts other writers out before it reads."""
        with file_faults(self.path):
            connection = self.connection()
            if connection.in_transaction:
                yield
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Around code that reads saved values. If it refuses one, the file is damaged."""
        try:
            yield
        except BadInput as error:
            raise Damaged(self.path, error) from None

    def go_on_in_memory(self) -> None:
        """With a copy of all that the file holds. The file is only read, even if it is old."""
        self.close()
        memory = connect(None)
        with file_faults(self.path), closing(connect(self.path)) as saved:
            saved.execute("BEGIN")
            checked_version(saved, self.path)
            saved.backup(memory)
        prepare(memory, None)
        self.path, self._connection = None, memory

    def go_on_unsaved(self, keep: bool) -> None:
        """Carry on in memory; if `keep`, with what the file holds, should it be readable."""
        if keep:
            with suppress(StoreFault):
                self.go_on_in_memory()
                return
        self.close()
        self.path = None

    def close(self) -> None:
        if self._connection:
            with closing(self._connection), suppress(sqlite3.Error):
                self._connection.execute("PRAGMA journal_mode = DELETE")  # leaves the one file
        self._connection = None

    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            with file_faults(self.path), ExitStack() as on_failure:
                if self.path:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                connection = on_failure.enter_context(closing(connect(self.path)))
                prepare(connection, self.path)
                on_failure.pop_all()
            self._connection = connection
        return self._connection
