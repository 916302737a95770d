"""Signals, crashes, and bytes from the terminal that Textual cannot read.

This is the one module that reaches into Textual's private parts.
"""

import asyncio
import codecs
import signal
import sys
from contextlib import suppress
from functools import partial

from rich.console import Console, RenderableType
from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.keys import Keys


class TextualPanic(Exception):
    """A failure in Textual's input thread, which hands over only a picture of the traceback."""


class SturdyApp(App[None], inherit_bindings=False):
    failure: Exception | None = None

    def on_load(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            # Windows has no SIGHUP, and its event loop takes no signal handlers.
            with suppress(AttributeError, NotImplementedError):
                number = getattr(signal, name)
                leave = partial(self.exit, return_code=128 + number)
                asyncio.get_running_loop().add_signal_handler(number, leave)

    def panic(self, *renderables: RenderableType) -> None:
        with (console := Console(color_system=None, width=100)).capture() as picture:
            console.print(*renderables)
        self.failure = self.failure or TextualPanic("\n" + picture.get())
        super().panic()

    def _handle_exception(self, error: Exception) -> None:
        """Keep the error for a short message, in place of Textual's page of local variables."""
        self.failure = self.failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()


class _Parser(XTermParser):
    def _parse_extended_key(self, sequence: str) -> list[events.Key] | None:  # type: ignore[override]
        try:
            return super()._parse_extended_key(sequence)
        except (ValueError, OverflowError):  # it names a character that does not exist
            return [events.Key(Keys.Ignore, sequence)]


if sys.platform != "win32":
    from textual.drivers import linux_driver

    vars(linux_driver).update(
        XTermParser=_Parser,
        # A byte that is not UTF-8 is a stray key.
        getincrementaldecoder=lambda name: partial(codecs.getincrementaldecoder(name), "replace"),
        # Ask for none of the kitty protocol, under which Ctrl+C depends on the keyboard layout.
        # Textual's own switch for that would also stop it reading such keys, should they come.
        KITTY_DISAMBIGUATE_ESCAPE_CODES=0,
        KITTY_REPORT_ALL_KEYS=0,
        KITTY_REPORT_ASSOCIATED_TEXT=0,
    )
