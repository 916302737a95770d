"""All control of Python's garbage collector. docs/speed.md shows what each part is worth."""

import gc
from functools import cache


def pause_gc() -> None:
    """Stop collecting during start-up, which makes many objects and no garbage."""
    gc.disable()


def resume_gc() -> None:
    """Resume collecting, leaving out the objects that start-up made."""
    gc.freeze()
    gc.enable()


@cache
def freeze_gc() -> None:
    """Exempt all live objects from collection, on the first call only.

    The solver's caches are large, and each full collection of them would delay a key press.
    """
    gc.collect()
    gc.freeze()


def collect_now() -> None:
    """Collect while the player is reading, so that no later key has to wait for it."""
    gc.collect()
