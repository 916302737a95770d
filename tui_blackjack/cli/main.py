"""The entry point, and the exit statuses."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from tui_blackjack.cli.parser import build_parser
from tui_blackjack.engine.errors import GameError

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        args = build_parser().parse_args(argv)
        command = import_module(f"tui_blackjack.cli.commands.{args.command or 'menu'}")
        status: int | None = command.run(args)
        sys.stdout.flush()
    except GameError as error:
        print("tui-blackjack:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        return _failed(error)
    return status or 0


def _failed(error: Exception) -> int:
    if isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.ENOSPC):
        # Python flushes again on the way out, and would complain of the same thing.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:
            return PIPE_CLOSED
        print(f"tui-blackjack: cannot write the output: {error.strerror}", file=sys.stderr)
    else:
        from tui_blackjack.cli.crash import report_crash

        report_crash(error)
    return FAILED
