"""A single background thread, which does slow work while the player reads."""

import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Any, TypeVar

_Result = TypeVar("_Result")
# In seconds. The UI thread waits this long for the GIL each time that it reads or writes anything.
_SWITCH_INTERVAL = 0.0005
_Job = tuple[Future[Any], Callable[[], object]]
_urgent_jobs: deque[_Job] = deque()


def in_background(work: Callable[[], _Result], is_urgent: bool = False) -> Future[_Result]:
    """Queue work for the background thread, and return its future.

    Jobs run one at a time and in order, urgent ones first. Quitting does not wait for them, as it
    would for a thread pool.
    """
    future: Future[_Result] = Future()
    if is_urgent:
        _urgent_jobs.append((future, work))
        _job_queue().put((Future(), run_urgent_jobs))
    else:
        _job_queue().put((future, work))
    return future


def run_urgent_jobs() -> None:
    """Run any waiting urgent jobs, if called on the background thread.

    Long jobs call this between their steps, so that work needed for a key press is not held up.
    """
    while _urgent_jobs and current_thread().name == __name__:
        _run(*_urgent_jobs.popleft())


@cache
def _job_queue() -> SimpleQueue[_Job]:
    """Return the job queue, starting its thread on the first call."""

    def work_through() -> None:
        while True:
            _run(*jobs.get())
            run_urgent_jobs()

    sys.setswitchinterval(_SWITCH_INTERVAL)
    jobs: SimpleQueue[_Job] = SimpleQueue()
    Thread(target=work_through, name=__name__, daemon=True).start()
    return jobs


def _run(future: Future[Any], work: Callable[[], object]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
