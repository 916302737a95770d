"""Opening the saved file: checking that it is ours and whole, and bringing it up to date."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

from tui_blackjack.store import schema
from tui_blackjack.store.faults import Damaged, TooNew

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


def connect(path: Path | None) -> sqlite3.Connection:
    return sqlite3.connect(path or ":memory:", timeout=_PATIENCE, isolation_level=None)


def prepare(connection: sqlite3.Connection, path: Path | None) -> None:
    with connection:
        connection.execute("BEGIN")
        version = checked_version(connection, path)
    for setting in _SETTINGS:
        connection.execute(f"PRAGMA {setting}")
    if version < len(schema.MIGRATIONS):
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Asked again under the lock, since another game may have got there first.
            schema.migrate(connection, checked_version(connection, path), len(schema.MIGRATIONS))


def checked_version(connection: sqlite3.Connection, path: Path | None) -> int:
    def pragma(name: str) -> Any:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]

    version: int = pragma("user_version")
    ours = pragma("application_id") == schema.APPLICATION_ID and version > 0
    # SQLite takes a file of one byte for an empty one.
    if not ours and path and path.stat().st_size:
        raise Damaged(path, "it is not a saved game")
    if version > len(schema.MIGRATIONS):
        raise TooNew(path)
    if not _has_layout_of(connection, version):
        raise Damaged(path, "its tables are not as they were made")
    if pragma("page_count") <= _MOST_PAGES_CHECKED and pragma("quick_check(1)") != "ok":
        raise Damaged(path, "some of its pages are unreadable")
    return version


def _has_layout_of(connection: sqlite3.Connection, version: int) -> bool:
    """Checked on opening, so that any later SQL error can only be a fault of ours."""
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
    made = connection.execute("SELECT CAST(sql AS BLOB) FROM sqlite_master ORDER BY name")
    return zlib.crc32(b"".join(sql or b"" for (sql,) in made))


def _layout(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(
        connection.execute(
            """SELECT each.name, columns.name
            FROM sqlite_master AS each, pragma_table_info(each.name) AS columns"""
        )
    )
