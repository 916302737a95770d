"""The errors that a player sees, each with a one-line reason, and helpers to word them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

# A name that has one of these words may be the opposite of a near one that has not.
_POLARITY_WORDS = r"(?<![a-z])(?:not?(?![a-z])|hit|stand|[hs]17|win|lose|push|min|max)"
_CONTROLS = "Cc", "Cs", "Zl", "Zp"  # with bytes that are no text, and line breaks
_REORDERING = "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"


class GameError(Exception):
    """An expected error, not a bug, which is reported with no traceback."""


class BadInput(GameError):
    """Something that a player typed or wrote cannot be used."""


class IllegalMove(BadInput):
    """A move or a bet that is well formed, but not allowed now."""


def quoted(value: object) -> str:
    """Quote a player's text for a one-line message, shortened and with controls escaped."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:37] + "...")


@contextmanager
def error_context(cause: str, kind: type[Exception] = BadInput) -> Iterator[None]:
    """Re-raise an error of that kind as BadInput, prefixed by `cause`, such as a file name."""
    try:
        yield
    except kind as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise BadInput(f"{cause}: {reason}") from None


def unknown_name_error(kind: str, name: object, known: Iterable[str]) -> BadInput:
    """Build the error for an unknown name, suggesting the nearest one or listing all."""
    from difflib import get_close_matches

    names = {each.lower(): each for each in known}
    advice = f"choose from {', '.join(names.values())}"
    typed = str(name)[:100].lower()
    alike = [
        each for each in names if all(word in each for word in re.findall(_POLARITY_WORDS, typed))
    ]
    for nearest in get_close_matches(typed, alike, n=1, cutoff=0.65):
        advice = f"did you mean '{names[nearest]}'?"
    return BadInput(f"unknown {kind} {quoted(name)}: {advice}")


def sentence(reason: object) -> str:
    """Capitalise a reason, and end it with a full stop."""
    words = str(reason)
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?")) else ".")


def printable(text: str) -> str:
    """Replace with "?" each character that a terminal would treat as a control."""
    return "".join("?" if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    """Return whether a character is a control, a line break or a text direction override.

    `isprintable` would also refuse a no-break space, an emoji's joiner and any new emoji.
    """
    return unicodedata.category(char) in _CONTROLS or unicodedata.bidirectional(char) in _REORDERING
