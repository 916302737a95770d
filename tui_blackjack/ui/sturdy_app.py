"""Every way out of the app but quitting: signals and crashes.

This is the one module that uses private names of Textual's.
"""

import asyncio
import signal
from contextlib import suppress
from functools import partial

from textual.app import App


class SturdyApp(App[None], inherit_bindings=False):
    failure: BaseException | None = None

    def on_mount(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            # Windows has no SIGHUP, and its event loop takes no signal handlers.
            with suppress(AttributeError, NotImplementedError):
                number = getattr(signal, name)
                leave = partial(self.exit, return_code=128 + number)
                asyncio.get_running_loop().add_signal_handler(number, leave)

    def _handle_exception(self, error: Exception) -> None:
        """Keep the error for a short message, in place of Textual's page of local variables."""
        self.failure = self.failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()
