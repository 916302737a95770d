"""Work that is done while the player reads."""

import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Any, TypeVar

_Result = TypeVar("_Result")
# Seconds. A key's thread waits one such turn each time that it reads or writes anything.
_SHORT_TURNS = 0.0005
_Job = tuple[Future[Any], Callable[[], object]]
_urgent: deque[_Job] = deque()


def in_background(work: Callable[[], _Result], is_urgent: bool = False) -> Future[_Result]:
    """One piece at a time, in order. Quitting does not wait for it, as it would for a pool."""
    future: Future[_Result] = Future()
    if is_urgent:
        _urgent.append((future, work))
    _jobs().put((Future(), run_urgent_jobs) if is_urgent else (future, work))
    return future


def run_urgent_jobs() -> None:
    """Long work calls this between its steps, and what a key will need is done there and then."""
    while _urgent and current_thread().name == __name__:
        _run(*_urgent.popleft())


@cache
def _jobs() -> SimpleQueue[_Job]:
    def work_through() -> None:
        while True:
            _run(*jobs.get())
            run_urgent_jobs()

    sys.setswitchinterval(_SHORT_TURNS)
    jobs: SimpleQueue[_Job] = SimpleQueue()
    Thread(target=work_through, name=__name__, daemon=True).start()
    return jobs


def _run(future: Future[Any], work: Callable[[], object]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
