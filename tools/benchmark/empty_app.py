"""The least that a Textual app can do: the yardstick for ours."""

from textual import events
from textual.app import App, ComposeResult
from textual.widgets import Static


class Empty(App[None]):
    def compose(self) -> ComposeResult:
        yield Static("Ready")

    def on_key(self, event: events.Key) -> None:
        self.query_one(Static).update(f"{event.key} {event.time}")


Empty().run()
