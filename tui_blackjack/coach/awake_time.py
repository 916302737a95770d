"""The time by which a player is timed. It stands still while the game is suspended."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_seconds_suspended = 0.0


def monotonic() -> float:
    return time.monotonic() - _seconds_suspended


@contextmanager
def paused() -> Iterator[None]:
    global _seconds_suspended
    stopped_at = monotonic()
    try:
        yield
    finally:
        _seconds_suspended = time.monotonic() - stopped_at
