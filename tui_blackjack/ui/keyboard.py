"""Declaring keys.

Textual finishes a priority binding's action before it looks at the next key. So such keys land in
order however fast they come, even if one of them opens or closes a screen.
"""

from collections.abc import Mapping
from dataclasses import replace

from textual.binding import Binding
from textual.keys import format_key

from tui_blackjack.config.keys import DEFAULT_KEYS
from tui_blackjack.engine.moves import Move

_NAMES = {"escape": "Esc", "enter": "Enter", "ctrl+p": "^P"}


def in_order(keys: str, action: str, label: str = "", shown_as: str | None = None) -> Binding:
    """A letter works in either case. A key with a label is listed at the foot of the screen."""
    spellings = ",".join(map(_either_case, keys.split(",")))
    return Binding(spellings, action, label, show=bool(label), key_display=shown_as, priority=True)


def remappable(name: str, action: str, label: str = "") -> Binding:
    """The usual key for `name`, or the player's own from the app's keymap."""
    return replace(in_order(DEFAULT_KEYS[name], action, label), id=name)


def move_key(move: Move) -> Binding:
    return remappable(move, move_action(move), move.title())


def move_action(move: Move) -> str:
    return f"move('{move}')"


def keymap(keys: Mapping[str, str]) -> dict[str, str]:
    """Only the changed keys, since Textual applies the whole keymap at every key press."""
    return {name: _either_case(key) for name, key in keys.items() if key != DEFAULT_KEYS[name]}


def key_display(key: str) -> str:
    """A key as it is written on the screen."""
    return _NAMES.get(key) or format_key(key).title()


def _either_case(key: str) -> str:
    return f"{key},{key.upper()}" if key.isalpha() and len(key.upper()) == 1 else key
