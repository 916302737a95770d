"""Resetting the saved game and restoring a backup. What is replaced is kept under another name."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from tui_blackjack.engine import BadInput, printable
from tui_blackjack.store.database import Database, connect, saved_file
from tui_blackjack.store.errors import DamagedError, UnwritableError, translate_file_errors


def set_aside(database: Database) -> Path:
    """Rename a damaged file, so that a new one is made in its place."""
    path = database.path
    assert path
    database.close()
    kept = _unused_name(path, "damaged")
    with translate_file_errors(path):
        # A journal that stayed behind would be applied to the next file of this name.
        with suppress(FileNotFoundError):
            _journal_path(path).rename(_journal_path(kept))
        return path.rename(kept)


def start_afresh(database: Database) -> Path | None:
    """Copy the file to a backup and empty it, in place, as another game may have it open."""
    with _discard_backups_on_failure() as made, database.transaction():
        if database.path:
            made.append(_back_up(database.path))
        for (name,) in database.run("SELECT name FROM sqlite_master WHERE type = 'table'"):
            database.run(f'DELETE FROM "{name}"')
    return next(iter(made), None)


def find_backup(name: str | None) -> Path:
    """Find a backup by its path or its name beside the saved game; by default, the newest."""
    folder = saved_file().parent
    if name is None:
        backups = list(folder.glob(f"{saved_file().stem}-backup-*{saved_file().suffix}"))
        if not backups:
            raise BadInput(f"there is no backup in {folder}")
        return max(backups, key=lambda path: (path.stat().st_mtime, len(path.name), path.name))
    for path in (Path(name), folder / name):
        if os.path.isfile(path):  # noqa: PTH113 - pathlib raises on names that cannot exist
            return path
    raise BadInput(f"there is no backup {printable(name)[-200:]}")


def read_backup(path: Path) -> Database:
    """Load a backup into memory and check it in full. The file is not changed."""
    backup = Database(path)
    try:
        backup.continue_in_memory()
    except UnwritableError:
        raise BadInput(f"cannot read {printable(str(path))}") from None
    if not path.stat().st_size or backup.run("PRAGMA integrity_check(1)") != [("ok",)]:
        raise DamagedError(path, "it is empty, or some of its pages are unreadable")
    return backup


def restore(database: Database, backup: Database) -> Path | None:
    """Replace the saved game with a backup, and return where the old file is kept, if any.

    SQLite does the copying, so that it first settles any journal that a killed game has left.
    """
    path = database.path
    kept = None
    assert path
    with _discard_backups_on_failure() as made, translate_file_errors(path):
        if path.exists():
            try:
                with database.transaction():
                    kept = _back_up(path)
                    made.append(kept)
            except DamagedError:
                kept = set_aside(database)
        backup.connection().backup(database.connection())
    return kept


@contextmanager
def _discard_backups_on_failure() -> Iterator[list[Path]]:
    """Yield a list for the backups that a change makes, and delete them if it cannot be written.

    The game is then as it was, and such a copy would pass for the newest backup.
    """
    made: list[Path] = []
    try:
        yield made
    except UnwritableError:
        for backup in made:
            backup.unlink()
        raise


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


def _journal_path(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _unused_name(path: Path, label: str) -> Path:
    names = (f"{path.stem}-{label}-{datetime.now():%Y-%m-%d}-{n}{path.suffix}" for n in count(1))
    return next(other for other in map(path.with_name, names) if not other.exists())
