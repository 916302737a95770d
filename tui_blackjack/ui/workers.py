"""Awaiting slow work in one of Textual's thread workers."""

from asyncio import CancelledError
from collections.abc import Callable
from typing import TypeVar

from textual.dom import DOMNode
from textual.worker import WorkerCancelled, WorkerFailed

_Result = TypeVar("_Result")


async def in_worker(node: DOMNode, work: Callable[[], _Result]) -> _Result:
    """Run `work` in a thread worker of the node, and return its result or raise its error."""
    worker = node.run_worker(work, group="awaited", thread=True, exit_on_error=False)
    try:
        return await worker.wait()
    except WorkerFailed as failure:
        raise failure.error from None
    except WorkerCancelled:  # its node has gone, or the caller was itself cancelled
        raise CancelledError from None
