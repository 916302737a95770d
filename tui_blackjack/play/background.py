"""Work that is done while the player reads."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from itertools import count
from queue import PriorityQueue
from threading import Thread
from typing import Any, TypeVar

_Result = TypeVar("_Result")
# Seconds. A key's thread waits one such turn each time that it reads or writes anything.
_SHORT_TURNS = 0.0005
_Job = tuple[bool, int, Future[Any], Callable[[], object]]  # whether it can wait, and its turn
_turns = count()


def in_background(work: Callable[[], _Result], is_urgent: bool = False) -> Future[_Result]:
    """One piece at a time, in order. Quitting does not wait for it, as it would for a pool."""
    future: Future[_Result] = Future()
    _jobs().put((not is_urgent, next(_turns), future, work))
    return future


@cache
def set_aside_what_lasts() -> None:
    """Once, when caches are full. Each full collection would go over them, and hold up a key."""
    gc.collect()
    gc.freeze()


@cache
def _jobs() -> PriorityQueue[_Job]:
    def work_through() -> None:
        while True:
            _run(*jobs.get()[2:])

    sys.setswitchinterval(_SHORT_TURNS)
    jobs: PriorityQueue[_Job] = PriorityQueue()
    Thread(target=work_through, daemon=True).start()
    return jobs


def _run(future: Future[Any], work: Callable[[], object]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
