"""The saved file: opening it, transactions, and what to do when it cannot be used."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from tui_blackjack.config.folders import player_folder
from tui_blackjack.engine.errors import BadInput, GameError
from tui_blackjack.store.schema import APPLICATION_ID, MIGRATIONS

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_BUSY: "another program keeps the file locked",
}
# A larger file is not read through at start-up. Damage in it is reported when it is met.
_MOST_PAGES_CHECKED = 256
_SETTINGS = (
    "synchronous = FULL",  # a commit outlasts a power cut
    "fullfsync = ON",  # on macOS too
    # Reusing the journal halves a commit's time. Unlike a write-ahead log, it leaves a file that
    # can be read in a read-only folder.
    "journal_mode = PERSIST",
    "cache_size = 64",  # pages: old rounds are seldom read twice
)
_PATIENCE = 10  # seconds to wait while another game writes


class StoreFault(GameError):
    """The saved file cannot be used, but the player has a way to go on."""


class Unwritable(StoreFault):
    pass


class Damaged(StoreFault):
    pass


class TooNew(GameError):
    pass


def saved_file() -> Path:
    return player_folder("data") / "blackjack.db"


class Database:
    """Opened on first use. With no path it lives in memory, and nothing is saved."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def run(self, sql: str, *parameters: object) -> list[Any]:
        with self._faults():
            return self._connect().execute(sql, parameters).fetchall()

    def insert(self, table: str, row: Sequence[object]) -> None:
        self.run(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """All or nothing. One that writes shuts other writers out before it reads."""
        with self._faults():
            connection = self._connect()
            if connection.in_transaction:
                yield
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Around code that makes sense of saved rows: if they make none, the file is damaged."""
        try:
            yield
        except (BadInput, ValueError, LookupError, TypeError, AttributeError) as error:
            raise self._damaged(error) from None

    def go_on_unsaved(self, keep: bool) -> None:
        """Carry on in memory; if `keep`, with what the file holds, should it be readable."""
        memory = sqlite3.connect(":memory:", isolation_level=None)
        if keep:
            with suppress(StoreFault), self.transaction(write=False):
                self.run("SELECT count(*) FROM tables")  # takes the lock, or gives up on it
                self._connect().backup(memory)
        self.close()
        self.path = None
        self._connection = self._prepared(memory)

    def set_aside(self) -> Path:
        """Rename a damaged file, so that a new one is made in its place."""
        assert self.path
        self.close()
        with self._faults():
            return self.path.rename(_unused_name(self.path, "damaged"))

    def start_afresh(self) -> Path | None:
        """Copy the file to a backup and empty it, in place, as another game may have it open."""
        backup = self.path and _unused_name(self.path, "backup")
        with self.transaction():
            if self.path:
                with closing(sqlite3.connect(self.path)) as reader:
                    reader.execute("VACUUM INTO ?", (str(backup),))
            for (name,) in self.run("SELECT name FROM sqlite_master WHERE type = 'table'"):
                self.run(f'DELETE FROM "{name}"')
        return backup

    def close(self) -> None:
        if self._connection:
            with closing(self._connection), suppress(sqlite3.Error):
                self._connection.execute("PRAGMA journal_mode = DELETE")  # leaves the one file
        self._connection = None

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(
                self.path or ":memory:", timeout=_PATIENCE, isolation_level=None
            )
            try:
                self._connection = self._prepared(connection)
            except BaseException:
                connection.close()
                raise
        return self._connection

    def _prepared(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        with connection:
            connection.execute("BEGIN")
            version = self._checked_version(connection)
        for setting in _SETTINGS:
            connection.execute(f"PRAGMA {setting}")
        if version < len(MIGRATIONS):
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for migration in MIGRATIONS[self._checked_version(connection) :]:
                    for statement in migration:
                        connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        return connection

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        def pragma(name: str) -> Any:
            return connection.execute(f"PRAGMA {name}").fetchone()[0]

        version: int = pragma("user_version")
        if version > len(MIGRATIONS):
            raise TooNew(
                f"{self.path} was saved by a newer version of the game, and is left as it is: "
                "upgrade tui-blackjack to open it"
            )
        ours = pragma("application_id") == APPLICATION_ID and version > 0
        # SQLite takes a file of one byte for an empty one.
        if not ours and self.path and self.path.stat().st_size:
            raise self._damaged("it is not a saved game")
        if pragma("page_count") <= _MOST_PAGES_CHECKED and pragma("quick_check(1)") != "ok":
            raise self._damaged("some of its pages are unreadable")
        return version

    def _damaged(self, cause: object) -> Damaged:
        return Damaged(f"the saved game at {self.path} is damaged ({cause})")

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in _DAMAGE:
                raise self._damaged(error) from None
            raise Unwritable(f"cannot save to {self.path}: {_CAUSES.get(code, error)}") from None
        except OSError as error:
            raise Unwritable(f"cannot save to {self.path}: {error.strerror}") from None


def _unused_name(path: Path, label: str) -> Path:
    names = (f"{path.stem}-{label}-{datetime.now():%Y-%m-%d}-{n}{path.suffix}" for n in count(1))
    return next(other for name in names if not (other := path.with_name(name)).exists())
