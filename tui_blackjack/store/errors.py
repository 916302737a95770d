"""The errors for a saved file that cannot be used. A bug in our own SQL is not one of them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tui_blackjack.engine.errors import GameError

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_BUSY: "another program keeps the file locked",
    sqlite3.SQLITE_PERM: "permission is denied",
    sqlite3.SQLITE_IOERR: "the disk reports an error",
}


class StoreError(GameError):
    """The saved file cannot be used, but the player has a way to go on."""


class UnwritableError(StoreError):
    """The saved file cannot be written: it is locked or read-only, or the disk has failed."""

    def __init__(self, path: Path | None, cause: object) -> None:
        super().__init__(f"cannot save to {path}: {cause}")


class DamagedError(StoreError):
    """The saved file is corrupt, or is not a saved game."""

    def __init__(self, path: Path | None, cause: object) -> None:
        super().__init__(f"the saved game at {path} is damaged ({cause})")


class TooNewError(GameError):
    """The saved file was written by a newer version of the game."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(
            f"{path} was saved by a newer version of the game, and is left as it is: "
            "upgrade tui-blackjack to open it"
        )


@contextmanager
def translate_file_errors(path: Path | None) -> Iterator[None]:
    """Turn errors of the file or the disk into a StoreError, and let any other error through."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        # An error with no code is Python's own, about text that is not UTF-8.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedError(path, error) from None
        if code in _CAUSES:
            raise UnwritableError(path, _CAUSES[code]) from None
        raise
    except OSError as error:
        raise UnwritableError(path, error.strerror) from None
