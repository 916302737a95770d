"""Running a command, and turning its errors and signals into an exit status."""

import errno
import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import NoReturn, TextIO

from tui_blackjack.cli import exit_status
from tui_blackjack.cli.parser import parse
from tui_blackjack.coach.awake_time import paused
from tui_blackjack.engine.bets import OutsideLimits
from tui_blackjack.engine.errors import GameError

_TERMINALS_AT_START = [stream for stream in (1, 2) if os.isatty(stream)]
_SHARED_MODULES = {  # any other command has a module to itself
    "game_commands": ("screen", "daily", "tour"),
    "table_commands": ("tables", "edge"),
    "record_commands": ("stats", "history"),
    "backup_commands": ("reset", "restore"),
}


def run(argv: list[str] | None) -> int:
    """Run the command that the arguments name, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with _exit_cleanly_on_signals(), _pause_clock_on_suspend():
            return _run_command(argv)
    except GameError as error:
        _print_error(*str(error).splitlines())
        return exit_status.BAD_INPUT
    except Exception as error:
        return _handle_failure(error)
    finally:
        _silence_if_closed(sys.stdout)
        _silence_if_closed(sys.stderr)


def _load_command(argv: list[str] | None) -> tuple[Callable[[Namespace], int | None], Namespace]:
    args = parse(sys.argv[1:] if argv is None else argv)
    name = "screen" if args.command in (None, "drill", "learn") else args.command
    module = next(
        (each for each, names in _SHARED_MODULES.items() if name in names), f"{name}_command"
    )
    return getattr(import_module(f"tui_blackjack.cli.commands.{module}"), f"run_{name}"), args


def _run_command(argv: list[str] | None) -> int:
    try:
        command, args = _load_command(argv)
        status = command(args)
    except OutsideLimits as refusal:
        if "table" in args:
            raise exit_status.suggest_wider_limits(refusal, args.table) from None
        raise refusal from None
    except SystemExit as leaving:
        if not leaving.code:  # after --help, whose output may yet fail
            sys.stdout.flush()
        raise
    if status != exit_status.HUNG_UP:
        sys.stdout.flush()
    return status or 0


@contextmanager
def _exit_cleanly_on_signals() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into SystemExit, so that cleanup code runs.

    A progress bar then gives the cursor back, and the saved game is closed.
    """

    def leave(number: int, frame: object) -> NoReturn:
        raise SystemExit(128 + number)

    def unraisable(event: "sys.UnraisableHookArgs") -> None:
        if isinstance(event.exc_value, KeyboardInterrupt):  # raised where Python would ignore it
            os._exit(exit_status.INTERRUPTED)
        usual_hook(event)

    with ExitStack() as undo:
        usual_hook = sys.unraisablehook
        sys.unraisablehook = unraisable
        undo.callback(setattr, sys, "unraisablehook", usual_hook)
        for number in signal.Signals:
            if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) is signal.SIG_DFL:
                undo.callback(signal.signal, number, signal.signal(number, leave))
        yield


@contextmanager
def _pause_clock_on_suspend() -> Iterator[None]:
    """Stop the player's clock while Ctrl+Z has the process suspended.

    This is for plain mode. The Textual app reads Ctrl+Z as a key.
    """

    def suspend(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        with paused():
            signal.raise_signal(number)
        signal.signal(number, suspend)

    with ExitStack() as undo:
        if sys.platform != "win32" and signal.getsignal(signal.SIGTSTP) is signal.SIG_DFL:
            undo.callback(signal.signal, signal.SIGTSTP, signal.signal(signal.SIGTSTP, suspend))
        yield


def _handle_failure(error: Exception) -> int:
    """Return the exit status for an unexpected error, and report it if that is of use."""
    if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
        return exit_status.INTERRUPTED  # Python wraps one raised while a class is being made
    code = error.errno if isinstance(error, OSError) and error.filename is None else None
    if code == errno.EPIPE or (code == errno.EINVAL and sys.platform == "win32"):
        return exit_status.PIPE_CLOSED
    if code == errno.EIO and not all(map(os.isatty, _TERMINALS_AT_START)):
        return exit_status.HUNG_UP
    if code == errno.ENOSPC:
        _print_error(f"cannot write the output: {os.strerror(code)}")
    else:
        exit_status.report_crash(error)
    return exit_status.FAILED


def _print_error(*words: str) -> None:
    with suppress(OSError):
        print("tui-blackjack:", *words, file=sys.stderr)


def _silence_if_closed(stream: TextIO | None) -> None:
    """Redirect a stream that cannot be flushed to the null device.

    Python flushes once more on exit, and would print an error and change the status.
    """
    if not stream:  # it was closed from the start
        return
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
