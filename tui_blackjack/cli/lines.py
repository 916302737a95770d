"""Reading what a player types or pipes in: lines of any length, in constant memory."""

import io
import sys
from collections.abc import Iterator
from typing import TextIO


def standard_input() -> TextIO:
    """Return standard input, decoded leniently as UTF-8, or an empty stream if it is closed."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    return sys.stdin or io.StringIO()


def limited_lines(stream: TextIO, limit: int) -> Iterator[str]:
    """Yield lines, cutting a long one to `limit` + 1 characters and skipping the rest of it."""
    while line := stream.readline(limit + 1):
        yield line
        while len(line) > limit and not line.endswith("\n"):
            line = stream.readline(limit + 1)


def confirm(question: str) -> bool:
    print(f"{question} [y/N] ", end="", flush=True)
    return standard_input().readline(80).strip().lower() in ("y", "yes")
