"""Sharing numbered pieces of work among processes.

Each has a plain pipe, so either end sees the other die. A pool would also have semaphores,
whose tracker prints tracebacks when a terminal closes.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice
from typing import Any, TypeVar

from tui_blackjack.engine import BadInput
from tui_blackjack.engine.errors import GameError

_Result = TypeVar("_Result")


class WorkerLost(GameError):
    """A process was killed, or could not be started."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def parallel_map(work: Callable[[int], _Result], pieces: range, jobs: int) -> Iterator[_Result]:
    """Yield the results of `work` in order, like `map`, from up to `jobs` processes.

    A full pipe holds back a worker that runs ahead.
    """
    if (jobs := min(jobs, len(pieces))) == 1:
        yield from map(work, pieces)
        return
    context = multiprocessing.get_context("spawn")
    pipes = []
    try:
        with ExitStack() as ending:
            with _hold_signals(), ExitStack() as starting:
                for job in range(jobs):
                    ours, theirs = context.Pipe(duplex=False)
                    pipes.append(ending.enter_context(ours))
                    share = work, pieces[job::jobs], starting.enter_context(theirs)
                    worker = context.Process(target=_run_worker, args=share, daemon=True)
                    worker.start()
                    ending.callback(worker.kill)
            for pipe in islice(cycle(pipes), len(pieces)):
                if isinstance(result := pipe.recv(), BadInput):
                    raise result
                yield result
    except (EOFError, OSError) as error:
        cause = "a worker process was killed or could not start, perhaps for want of memory"
        raise WorkerLost(f"{cause}: try again with fewer --jobs") from error


@contextmanager
def _hold_signals() -> Iterator[None]:
    """Ignore Ctrl+C and delay SIGTERM while workers start.

    Workers inherit the ignored Ctrl+C, and one left half started would print an error.
    """
    stops: list[int] = []
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    on_stop = signal.signal(signal.SIGTERM, lambda number, frame: stops.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
        signal.signal(signal.SIGTERM, on_stop)
        if stops:
            signal.raise_signal(signal.SIGTERM)


def _run_worker(work: Callable[[int], object], pieces: range, pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand that down
    with suppress(BrokenPipeError):  # nobody is left to read
        try:
            for piece in pieces:
                pipe.send(work(piece))
        except BadInput as refusal:
            pipe.send(BadInput(str(refusal)))  # not every kind of it can be unpickled
