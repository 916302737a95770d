"""Starting afresh, and going back. Whatever is replaced is kept under another name."""

from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from tui_blackjack.store.database import Database
from tui_blackjack.store.faults import file_faults
from tui_blackjack.store.opening import connect


def set_aside(database: Database) -> Path:
    """Rename a damaged file, so that a new one is made in its place."""
    path = database.path
    assert path
    database.close()
    kept = _unused_name(path, "damaged")
    with file_faults(path):
        # A journal that stayed behind would be applied to the next file of this name.
        with suppress(FileNotFoundError):
            _journal(path).rename(_journal(kept))
        return path.rename(kept)


def start_afresh(database: Database) -> Path | None:
    """Copy the file to a backup and empty it, in place, as another game may have it open."""
    with database.transaction():
        backup = _back_up(database.path) if database.path else None
        for (name,) in database.run("SELECT name FROM sqlite_master WHERE type = 'table'"):
            database.run(f'DELETE FROM "{name}"')
    return backup


def _back_up(path: Path) -> Path:
    backup = _unused_name(path, "backup")
    try:
        with closing(connect(path)) as saved, closing(connect(backup)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            saved.backup(copy)
    except BaseException:
        backup.unlink(missing_ok=True)
        raise
    return backup


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _unused_name(path: Path, label: str) -> Path:
    names = (f"{path.stem}-{label}-{datetime.now():%Y-%m-%d}-{n}{path.suffix}" for n in count(1))
    return next(other for name in names if not (other := path.with_name(name)).exists())
