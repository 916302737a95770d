"""The player's display settings and keys.

They have a file of their own, so that they outlive a fresh start.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tui_blackjack.config.files import edit_toml, read_toml, settings_file
from tui_blackjack.engine import BadInput, Move, Phase, quoted
from tui_blackjack.engine.errors import error_context, unknown_name_error
from tui_blackjack.engine.moves import MOVES_OF

DEFAULT_KEYS: dict[str, str] = {
    "deal": "space",
    **{
        str(move): move.letter
        for phase in (Phase.PLAY, Phase.SWITCH, Phase.INSURANCE)
        for move in MOVES_OF[phase]
        if move is not Move.RESCUE  # it is on the key for surrender
    },
    "double_bet": "x",
    "halve_bet": "/",
    "super_match": "m",
    "two_spots": "o",
    "sit_out": "z",
    "fresh_shoe": "f",
    "hints": "t",
    "values": "v",
    "chart": "c",
    "rules": "?",
    "stats": "i",
    "history": "l",
}
_SPARE_LETTERS = "abcdefghijklmnoprstuvwxyz"
# Q, Esc, Enter, the arrows and whatever can be part of a bet keep their meanings.
_SYMBOLS = ("space", *"?/;'[]\\=`")
CHOICES = {
    "theme": ("dark", "light", "high-contrast"),
    "deck": ("two-colour", "four-colour"),
    "characters": ("unicode", "ascii"),
    "speed": ("slow", "normal", "fast", "off"),
    "points": ("simple", "full"),
    "faces": ("pictures", "letters"),
    "hints": ("words", "values"),
    "remarks": ("on", "off"),
    "dealer": ("waits for me", "steady", "fast"),
    "clock": ("off", "10 seconds", "5 seconds", "3 seconds"),
}


def all_keys(own: Mapping[str, str]) -> dict[str, str]:
    """Return a key for every action: the player's own, and defaults for the rest.

    An action whose default key the player has taken gets the one that this freed, or else a spare
    letter, so that a new action can never spoil settings from an earlier release.
    """
    owners: dict[str, str] = {}
    for action, key in own.items():
        check_key(action, key)
        if owners.setdefault(key, action) != action:
            raise BadInput(f"{owners[key]} and {action} have the same key, {quoted(key)}")
    keys = DEFAULT_KEYS | dict(own)
    for action, usual in DEFAULT_KEYS.items():
        if action not in own and usual in owners:
            spares = (DEFAULT_KEYS[owners[usual]], *_SPARE_LETTERS)
            keys[action] = next(key for key in spares if key not in keys.values())
    return keys


def check_key(action: str, key: str) -> None:
    """Raise BadInput unless the action exists and the key can be bound."""
    if action not in DEFAULT_KEYS:
        raise unknown_name_error("action", action, DEFAULT_KEYS)
    is_letter = len(key) == 1 and key.isalpha() and key != "q"
    if not (is_letter or key in _SYMBOLS):
        symbols = " ".join(_SYMBOLS[1:])
        raise BadInput(f"{action} can be space, a letter but Q, or {symbols}; not {quoted(key)}")


def action_name(action: str) -> str:
    return "side bet" if action == "super_match" else action.replace("_", " ")


class Settings(NamedTuple):
    """The player's preferences and key bindings."""

    theme: str = "dark"
    deck: str = "two-colour"
    characters: str = "unicode"
    speed: str = "normal"
    points: str = "simple"  # the count for the switch that the player is learning
    faces: str = "pictures"
    hints: str = "words"
    remarks: str = "on"  # how each round was played
    dealer: str = "waits for me"
    clock: str = "off"
    keys: Mapping[str, str] = DEFAULT_KEYS

    @property
    def seconds_to_decide(self) -> int:
        return 0 if self.clock == "off" else int(self.clock.split()[0])

    def with_key(self, action: str, key: str) -> "Settings":
        """Bind a key to an action. Any action that had the key gets this one's old key."""
        check_key(action, key)
        keys = {name: self.keys[action] if old == key else old for name, old in self.keys.items()}
        return self._replace(keys=keys | {action: key})


def load_settings() -> Settings:
    path = settings_file()
    with error_context(str(path)):
        return _settings_from(read_toml(path)) if os.path.exists(path) else Settings()  # noqa: PTH110


def usable_settings() -> Settings:
    """Load the settings, or the defaults if the file is bad.

    This is for commands that need few of them, and so should not be stopped by a bad file.
    """
    with suppress(BadInput):
        return load_settings()
    return Settings()


def chosen_points() -> str:
    """Return which list of switch points the player has chosen: "simple" or "full"."""
    return usable_settings().points


def save_settings(old: Settings, new: Settings) -> None:
    """Write only what changed, so that the file keeps its comments and any edit made meanwhile."""
    path = settings_file()
    changes: dict[str, object] = {
        name: getattr(new, name) for name in CHOICES if getattr(new, name) != getattr(old, name)
    }
    with error_context("not saved, so only until you quit"), error_context(path.name, OSError):
        data = read_toml(path) if path.exists() else {}
        if new.keys != old.keys:
            written = DEFAULT_KEYS | _own_keys(data)
            changes["keys"] = {name: key for name, key in new.keys.items() if key != written[name]}
        if changes:
            edit_toml(path, changes)


def _own_keys(data: Mapping[str, Any]) -> dict[str, str]:
    if not isinstance(written := data.get("keys", {}), dict):
        raise BadInput("keys must be a section: [keys]")
    return {name.lower(): str(key).lower() for name, key in written.items()}


def _settings_from(data: dict[str, Any]) -> Settings:
    chosen: dict[str, Any] = {
        name: str(value).strip().lower() for name, value in data.items() if name != "keys"
    }
    for name, value in chosen.items():
        if name not in CHOICES:
            raise unknown_name_error("setting", name, Settings._fields)
        if value not in CHOICES[name]:
            raise BadInput(f"{name} must be one of {', '.join(CHOICES[name])}, not {quoted(value)}")
    return Settings(**chosen, keys=all_keys(_own_keys(data)))
