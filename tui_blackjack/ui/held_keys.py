"""Telling a key that is held down from one that is pressed again.

A terminal reports no release. A held key comes once, then again after a delay, and from then on
in quick succession. So its first repeat is known only by the second, which has to be waited for.
"""

from enum import Enum, auto

from textual.events import Event, Key

QUICK_SUCCESSION = 0.12  # seconds: slower than keyboards repeat, and faster than people press
LONGEST_DELAY = 1.1  # seconds, before the first repeat
_HARMLESS = "left", "right", "up", "down"


class KeyPress(Enum):
    """Whether a key event is a new press or the repeat of a held key."""

    PRESSED = auto()
    HELD = auto()
    NOT_KNOWN_YET = auto()


def classify(before: Key | None, key: Key, after: Event | None, now: float) -> KeyPress:
    """Judge a key by the one `before` it, and by whatever has come `after` it by `now`."""
    if key.key in _HARMLESS or not _follows(before, key, LONGEST_DELAY):
        return KeyPress.PRESSED
    if _follows(before, key, QUICK_SUCCESSION) or _follows(key, after, QUICK_SUCCESSION):
        return KeyPress.HELD
    if after is None and now < key.time + QUICK_SUCCESSION:
        return KeyPress.NOT_KNOWN_YET
    return KeyPress.PRESSED


def _follows(first: Event | None, second: Event | None, within: float) -> bool:
    if not (isinstance(first, Key) and isinstance(second, Key)):
        return False
    return first.key == second.key and second.time - first.time < within
