"""Small things that the game remembers for a player, such as the last bet."""

from typing import TypeVar

from tui_blackjack.store.database import Database

_Value = TypeVar("_Value", str, int)


def recall(database: Database, key: str, default: _Value) -> _Value:
    rows = database.run("SELECT value FROM remembered WHERE key = ?", key)
    return next((value for (value,) in rows if isinstance(value, type(default))), default)


def remember(database: Database, key: str, value: str | int) -> None:
    """Writes nothing if nothing has changed, so that it works on a read-only file."""
    if database.run("SELECT value FROM remembered WHERE key = ?", key) != [(value,)]:
        replace = "ON CONFLICT (key) DO UPDATE SET value = excluded.value"
        database.insert("remembered", replace, key=key, value=value)
