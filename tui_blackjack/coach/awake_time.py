"""The clock that times a player. It stops while the game is suspended."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_seconds_suspended = 0.0


def monotonic() -> float:
    """Return `time.monotonic()`, less the time spent suspended."""
    return time.monotonic() - _seconds_suspended


@contextmanager
def paused() -> Iterator[None]:
    """Stop the clock for the length of the block."""
    global _seconds_suspended
    stopped_at = monotonic()
    try:
        yield
    finally:
        _seconds_suspended = time.monotonic() - stopped_at
