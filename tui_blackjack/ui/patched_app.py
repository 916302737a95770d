"""Workarounds for Textual's handling of signals, crashes and terminal input.

This is the one module that uses Textual's private names.
"""

import asyncio
import codecs
import os
import signal
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Literal

from rich.console import Console, RenderableType
from textual import events
from textual._styles_cache import StylesCache
from textual._time import get_time
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.command import CommandPalette
from textual.drivers._writer_thread import WriterThread
from textual.events import Event
from textual.keys import Keys
from textual.widgets import OptionList
from textual.worker import WorkerFailed

from tui_blackjack.coach.awake_time import paused
from tui_blackjack.engine import BadInput, IllegalMove, sentence
from tui_blackjack.ui.held_keys import KeyPress, classify

_KITTY_KEYS, _NO_KITTY_KEYS = "\x1b[>1u", "\x1b[>0u"


class Typeahead:
    """A queue of keys, pastes and clicks, each held until the one before has had its effect.

    Textual would hand a whole burst to one field, though an Enter in it should move the focus on.
    """

    def __init__(self, app: App[None], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self.waiting: deque[Event] = deque()
        self._last_key: events.Key | None = None

    async def take(self, event: Event) -> None:
        """Queue an event, and start delivering if the queue was empty."""
        self.waiting.append(event)
        if len(self.waiting) == 1:
            await self._deliver_next()

    async def _deliver_next(self) -> None:
        """Deliver the next event if the app is idle, and schedule another try if any are left.

        It never waits in place, as some of what it waits for is in the app's own queue.
        """
        app = self._app
        nodes = app, *app.screen.walk_children(with_self=True)
        if any(node.message_queue_size for node in nodes):
            await asyncio.sleep(0)
        elif (press := self._next_press()) is KeyPress.NOT_KNOWN_YET:
            await asyncio.sleep(0.005)
        else:
            if isinstance(event := self.waiting[0], events.Key):
                self._last_key = event
            if press is KeyPress.PRESSED:
                await self._deliver(event)
            self.waiting.popleft()
        if self.waiting:
            app.call_later(self._deliver_next)

    def _next_press(self) -> KeyPress:
        event = self.waiting[0]
        after = self.waiting[1] if len(self.waiting) > 1 else None
        if isinstance(event, events.Key) and getattr(self._app.screen, "IGNORES_HELD_KEYS", False):
            return classify(self._last_key, event, after, get_time())
        return KeyPress.PRESSED


class TextualPanic(Exception):
    """A failure in Textual's input thread, which hands over only a picture of the traceback."""


class PatchedApp(App[None], inherit_bindings=False):
    """A Textual app that orders its input, exits on signals, and keeps a crash's error."""

    failure: BaseException | None = None

    def __init__(self) -> None:
        super().__init__()
        self.typeahead = Typeahead(self, super().on_event)
        self.console._markup = False  # a string in one of Rich's tables may be a player's

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if is_input:
            await self.typeahead.take(event)
        else:
            await super().on_event(event)

    def on_load(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            # Windows has no SIGHUP, and its event loop takes no signal handlers.
            with suppress(AttributeError, NotImplementedError):
                number = getattr(signal, name)
                leave = partial(self.exit, return_code=128 + number)
                asyncio.get_running_loop().add_signal_handler(number, leave)

    def action_suspend_process(self) -> None:
        """Suspend the whole process group, for Ctrl+Z.

        Textual would stop this process alone, while the shell waits for a parent such as uv.
        """
        if sys.platform != "win32" and self._driver and self._driver.can_suspend:
            if os.getpgrp() == os.getsid(0):  # a shell would have made the game a job of its own
                raise IllegalMove("there is no shell to go back to, so Ctrl+Z does nothing here")
            with paused():
                self._driver.suspend_application_mode()  # it resumes by itself, at SIGCONT
                os.killpg(os.getpgrp(), signal.SIGSTOP)

    def add_action_namespaces(self, *attributes: str) -> None:
        """Let an action name one of these attributes as its target, as it can "app" or "screen"."""
        self._action_targets.update(attributes)

    def refuse(self, refusal: BadInput) -> None:
        """Show why some input was refused."""
        self.notify(sentence(refusal), severity="error")

    def action_command_palette(self) -> None:
        if isinstance(self.screen, CommandPalette):
            self.call_later(self.run_action, "escape", self.screen)
        else:
            super().action_command_palette()

    def panic(self, *renderables: RenderableType) -> None:
        console = Console(color_system=None, width=100)
        with console.capture() as picture:
            console.print(*renderables)
        self.failure = self.failure or TextualPanic("\n" + picture.get())
        super().panic()

    def _handle_exception(self, error: Exception) -> None:
        """Keep the error for a short message. A worker's `BadInput` is shown, and is no crash."""
        if isinstance(error, WorkerFailed) and isinstance(error.error, BadInput):
            self.refuse(error.error)
            return
        if not self.failure:
            self.failure = error.error if isinstance(error, WorkerFailed) else error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Exit without a traceback.

        Textual would first highlight a page of local variables, which can take half a minute.
        """
        super().panic()


def _move_page(options: OptionList, direction: Literal[-1, 1]) -> None:
    """Page through a list, or jump to its end if it is not laid out yet.

    Such a list has no pages, and Textual would raise KeyError.
    """
    if options.scrollable_content_region:
        options._update_lines()
        _move_laid_out_page(options, direction)
    elif direction > 0:
        options.action_last()
    else:
        options.action_first()


_move_laid_out_page = OptionList._move_page
OptionList._move_page = _move_page  # type: ignore[method-assign, assignment]

# Textual caches this method by its instance too, and so keeps the lines of 1,024 closed widgets.
StylesCache.get_inner_outer = staticmethod(  # type: ignore[assignment]
    lru_cache(1024)(partial(StylesCache.get_inner_outer.__wrapped__, None))
)


class _Parser(XTermParser):
    def _parse_extended_key(self, sequence: str) -> list[events.Key] | None:  # type: ignore[override]
        try:
            return super()._parse_extended_key(sequence)
        except (ValueError, OverflowError):  # it names a character that does not exist
            return [events.Key(Keys.Ignore, sequence)]


class _Writer(WriterThread):
    def run(self) -> None:
        """Write the output, or drop it once the terminal is closed.

        A full queue would hang the app.
        """
        try:
            super().run()
        except OSError:
            while self._queue.get() is not None:
                pass

    def stop(self) -> None:
        self._queue.put(None)  # the first may be taken just before the last flush fails
        super().stop()


class _WindowsWriter(_Writer):
    def write(self, text: str) -> None:
        """Write text, replacing any request for the kitty keyboard protocol.

        The Windows driver has no switch for that protocol.
        """
        super().write(_NO_KITTY_KEYS if text == _KITTY_KEYS else text)


if sys.platform == "win32":
    from textual.drivers import win32, windows_driver

    vars(win32).update(XTermParser=_Parser)
    vars(windows_driver).update(WriterThread=_WindowsWriter)
else:
    from textual.drivers import linux_driver

    vars(linux_driver).update(
        XTermParser=_Parser,
        WriterThread=_Writer,
        # A byte that is not UTF-8 is a stray key.
        getincrementaldecoder=lambda name: partial(codecs.getincrementaldecoder(name), "replace"),
        # Ask for none of the kitty protocol, under which Ctrl+C depends on the keyboard layout.
        # Textual's own switch for that would also stop it reading such keys, should they come.
        KITTY_DISAMBIGUATE_ESCAPE_CODES=0,
        KITTY_REPORT_ALL_KEYS=0,
        KITTY_REPORT_ASSOCIATED_TEXT=0,
    )
