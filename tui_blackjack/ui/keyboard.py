"""Helpers that declare key bindings and name keys.

Textual runs a priority binding's action at once, without passing the key through the widgets, and
finishes it before it looks at the next key, even if it opens or closes a screen.
"""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from textual import events
from textual.binding import Binding
from textual.keys import format_key

from tui_blackjack.config.settings import DEFAULT_KEYS
from tui_blackjack.engine import Move

_HELD_KEYS = map("_".join, product(("left", "right"), ("shift", "control", "alt", "super")))
MODIFIER_KEYS = ",".join([*_HELD_KEYS, "caps_lock", "num_lock", "iso_level3_shift"])
_NAMES = {"escape": "Esc", "enter": "Enter", "ctrl+p": "^P"}


def priority_binding(
    keys: str, action: str, label: str = "", shown_as: str | None = None
) -> Binding:
    """Return a priority binding, in which a letter works in either case.

    A key with a label is listed at the foot of the screen.
    """
    spellings = ",".join(map(_either_case, keys.split(",")))
    return Binding(spellings, action, label, show=bool(label), key_display=shown_as, priority=True)


def remappable_binding(name: str, action: str, label: str = "") -> Binding:
    """Return a binding of the default key for `name`, which the player's keymap can replace."""
    return replace(priority_binding(DEFAULT_KEYS[name], action, label), id=name)


def move_keys(*moves: Move) -> list[Binding]:
    """Return a remappable binding for each of the moves that has a key."""
    return [remappable_binding(m, move_action(m), m.title()) for m in moves if m in DEFAULT_KEYS]


def move_action(move: Move) -> str:
    """Return the action that makes a move. A rescue shares the action for surrender."""
    return f"move('{Move.SURRENDER if move is Move.RESCUE else move}')"


def keymap(keys: Mapping[str, str]) -> dict[str, str]:
    """Return Textual's keymap for the keys that the player has changed.

    The rest are left out, since Textual applies the whole keymap at every key press.
    """
    return {name: _either_case(key) for name, key in keys.items() if key != DEFAULT_KEYS[name]}


def key_display(key: str) -> str:
    """Return a key's name as it is written on the screen."""
    if key in _NAMES:
        return _NAMES[key]
    return key.upper() if _has_capital(key) else format_key(key).title()


def foreign_layout(event: events.Key) -> str | None:
    """Return a sentence that names the keyboard layout, if the key is a non-Latin letter.

    Such a letter may look just like a Latin one.
    """
    letter = event.character or ""
    is_a_letter = len(letter) == 1 and letter.isalpha()
    script = unicodedata.name(letter, "").partition(" ")[0].title() if is_a_letter else ""
    return f"Your keyboard layout is {script}." if script not in ("", "Latin") else None


def _either_case(key: str) -> str:
    return f"{key},{key.upper()}" if _has_capital(key) else key


def _has_capital(key: str) -> bool:
    return len(key.upper()) == 1 and key.upper() != key
