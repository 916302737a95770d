"""The saved file: opening it, checking that it is ours and whole, and transactions on it."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from tui_blackjack.config.files import player_folder
from tui_blackjack.engine import BadInput, Position
from tui_blackjack.store import schema
from tui_blackjack.store.errors import DamagedError, StoreError, TooNewError, translate_file_errors
from tui_blackjack.store.rows import DatabaseRow, position_column

_Value = TypeVar("_Value")
# A larger file is not read through at start-up. Damage in it is reported when it is met.
_MOST_PAGES_CHECKED = 256
_PRAGMAS = (
    "synchronous = FULL",  # a commit outlasts a power cut
    "fullfsync = ON",  # on macOS too
    # Reusing the journal halves a commit's time. Unlike a write-ahead log, it leaves a file that
    # can be read in a read-only folder.
    "journal_mode = PERSIST",
    "cache_size = 64",  # pages: old rounds are seldom read twice
)
_BUSY_TIMEOUT = 10  # seconds to wait while another game writes


def saved_file() -> Path:
    return player_folder("data") / "blackjack.db"


class Database:
    """The saved game's SQLite file, opened on first use. With no path, it is kept in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def run(self, sql: str, *parameters: object) -> list[Any]:
        """Execute a statement, and return its rows as tuples."""
        with translate_file_errors(self.path):
            return self.connection().execute(sql, parameters).fetchall()

    def read(
        self, decode: Callable[[DatabaseRow], _Value], sql: str, *parameters: object
    ) -> list[_Value]:
        """Run a query, and return each row as decoded by `decode`."""
        with translate_file_errors(self.path), self.decoding():
            cursor = self.connection().cursor()
            cursor.row_factory = DatabaseRow
            return [decode(row) for row in cursor.execute(sql, parameters).fetchall()]

    def first(
        self, decode: Callable[[DatabaseRow], _Value], sql: str, *parameters: object
    ) -> _Value | None:
        """Run a query, and return its first row decoded, or None."""
        return next(iter(self.read(decode, sql, *parameters)), None)

    def records(self, kind: type[_Value], sql: str, *parameters: object) -> list[_Value]:
        """Run a query, and return each row as a NamedTuple of type `kind`."""
        return self.read(lambda row: row.record(kind), sql, *parameters)

    def numbers(self, sql: str, *parameters: object) -> list[int]:
        """Run a query for one column of integers, and return them."""
        return self.read(lambda row: row.get(row.keys()[0], int), sql, *parameters)

    def insert(self, table: str, on_conflict: str = "", /, **columns: object) -> None:
        names = ", ".join(columns)
        places = ", ".join("?" for _ in columns)
        values = (position_column(v) if isinstance(v, Position) else v for v in columns.values())
        self.run(f"INSERT INTO {table} ({names}) VALUES ({places}) {on_conflict}", *values)

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """Run the block in a transaction, or in the one that is already open.

        One that writes locks other writers out before it reads.
        """
        with translate_file_errors(self.path):
            connection = self.connection()
            if connection.in_transaction:
                yield
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Turn BadInput into DamagedError, around code that reads saved values."""
        try:
            yield
        except BadInput as error:
            raise DamagedError(self.path, error) from None

    def continue_in_memory(self) -> None:
        """Switch to a copy of the file in memory. The file is only read, even if it is old."""
        self.close()
        memory = connect(None)
        with translate_file_errors(self.path), closing(connect(self.path)) as saved:
            saved.execute("BEGIN")
            checked_version(saved, self.path)
            saved.backup(memory)
        prepare(memory, None)
        self.path = None
        self._connection = memory

    def continue_unsaved(self, keep: bool) -> None:
        """Carry on in memory; if `keep`, with what the file holds, should it be readable."""
        if keep:
            with suppress(StoreError):
                self.continue_in_memory()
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
            with translate_file_errors(self.path), ExitStack() as on_failure:
                if self.path:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                connection = on_failure.enter_context(closing(connect(self.path)))
                prepare(connection, self.path)
                on_failure.pop_all()
            self._connection = connection
        return self._connection


def connect(path: Path | None) -> sqlite3.Connection:
    return sqlite3.connect(path or ":memory:", timeout=_BUSY_TIMEOUT, isolation_level=None)


def prepare(connection: sqlite3.Connection, path: Path | None) -> None:
    """Check a new connection's file, apply the settings, and migrate it to the newest version."""
    with connection:
        connection.execute("BEGIN")
        version = checked_version(connection, path)
    for setting in _PRAGMAS:
        connection.execute(f"PRAGMA {setting}")
    if version < len(schema.MIGRATIONS):
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Asked again under the lock, since another game may have got there first.
            schema.migrate(connection, checked_version(connection, path), len(schema.MIGRATIONS))


def checked_version(connection: sqlite3.Connection, path: Path | None) -> int:
    """Return the file's schema version, raising an error if it is foreign, damaged or too new."""

    def pragma(name: str) -> Any:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]

    version: int = pragma("user_version")
    ours = pragma("application_id") == schema.APPLICATION_ID and version > 0
    # SQLite takes a file of one byte for an empty one.
    if not ours and path and path.stat().st_size:
        raise DamagedError(path, "it is not a saved game")
    if version > len(schema.MIGRATIONS):
        raise TooNewError(path)
    if not _has_layout_of(connection, version):
        raise DamagedError(path, "its tables are not as they were made")
    if pragma("page_count") <= _MOST_PAGES_CHECKED and pragma("quick_check(1)") != "ok":
        raise DamagedError(path, "some of its pages are unreadable")
    return version


def _has_layout_of(connection: sqlite3.Connection, version: int) -> bool:
    """Return whether the file has the tables and columns of that version.

    It is checked on opening, so that any later SQL error can only be a bug in the game.
    """
    if version == len(schema.MIGRATIONS) and layout_checksum(connection) == schema.LAYOUT_CHECKSUM:
        return True  # which spares start-up the building of a model
    with closing(connect(None)) as model:
        schema.migrate(model, 0, version)
        try:
            return _layout(model) <= _layout(connection)
        except (sqlite3.OperationalError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
                raise
            return False


def layout_checksum(connection: sqlite3.Connection) -> int:
    """Return a checksum of the SQL that defines the file's tables and indexes."""
    made = connection.execute("SELECT CAST(sql AS BLOB) FROM sqlite_master ORDER BY name")
    return zlib.crc32(b"".join(sql or b"" for (sql,) in made))


def _layout(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(
        connection.execute(
            """SELECT each.name, columns.name
            FROM sqlite_master AS each, pragma_table_info(each.name) AS columns"""
        )
    )
