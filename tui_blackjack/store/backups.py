"""Starting afresh, and going back. Whatever is replaced is kept under another name."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from tui_blackjack.engine import BadInput, printable
from tui_blackjack.store.database import Database, connect, saved_file
from tui_blackjack.store.errors import DamagedError, UnwritableError, file_faults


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
    with _backups_for_a_change() as made, database.transaction():
        made += [_back_up(database.path)] if database.path else []
        for (name,) in database.run("SELECT name FROM sqlite_master WHERE type = 'table'"):
            database.run(f'DELETE FROM "{name}"')
    return next(iter(made), None)


def find_backup(name: str | None) -> Path:
    """A file's path, or its name beside the saved game; by default, the newest backup there."""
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
    """A copy in memory, checked in full. The file stays as it is."""
    backup = Database(path)
    try:
        backup.continue_in_memory()
    except UnwritableError:
        raise BadInput(f"cannot read {printable(str(path))}") from None
    if not path.stat().st_size or backup.run("PRAGMA integrity_check(1)") != [("ok",)]:
        raise DamagedError(path, "it is empty, or some of its pages are unreadable")
    return backup


def restore(database: Database, backup: Database) -> Path | None:
    """Gives the name under which the present file is kept, if there is one.

    SQLite does the copying, so that it first settles any journal that a killed game has left.
    """
    path, kept = database.path, None
    assert path
    with _backups_for_a_change() as made, file_faults(path):
        if path.exists():
            try:
                with database.transaction():
                    made.append(kept := _back_up(path))
            except DamagedError:
                kept = set_aside(database)
        backup.connection().backup(database.connection())
    return kept


@contextmanager
def _backups_for_a_change() -> Iterator[list[Path]]:
    """If the change fails the game is as it was, and a copy would pass for the newest backup."""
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


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _unused_name(path: Path, label: str) -> Path:
    names = (f"{path.stem}-{label}-{datetime.now():%Y-%m-%d}-{n}{path.suffix}" for n in count(1))
    return next(other for name in names if not (other := path.with_name(name)).exists())
