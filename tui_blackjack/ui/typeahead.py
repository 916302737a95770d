"""Keys, pastes and clicks that come faster than the screen acts on them."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from textual.app import App
from textual.events import Event


class Typeahead:
    """Holds each back until all that the one before it set off has been done.

    Textual would hand a whole burst to one field, though an Enter in it should move the focus on.
    """

    def __init__(self, app: App[None], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self.waiting: deque[Event] = deque()

    async def take(self, event: Event) -> None:
        self.waiting.append(event)
        if len(self.waiting) == 1:
            await self._go_on()

    async def _go_on(self) -> None:
        """It never waits in place, as some of what it waits for is in the app's own queue."""
        app = self._app
        if any(
            node.message_queue_size for node in (app, *app.screen.walk_children(with_self=True))
        ):
            await asyncio.sleep(0)
        else:
            await self._deliver(self.waiting[0])
            self.waiting.popleft()
        if self.waiting:
            app.call_later(self._go_on)
