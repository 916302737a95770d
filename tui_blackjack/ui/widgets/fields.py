"""The fields of a form, each one line high."""

from collections.abc import Mapping
from typing import TypeVar, cast
from unicodedata import normalize

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, Select

_Value = TypeVar("_Value")


class Chooser(Select[_Value]):
    """A drop-down field: ← and → step through its choices, and ↑ and ↓ go to other fields."""

    DEFAULT_CSS = """
    Chooser > SelectCurrent { background: $panel; }
    """
    BINDINGS = [
        Binding("enter,space", "show_overlay", show=False),
        Binding("left", "cycle(-1)", show=False),
        Binding("right", "cycle(1)", "Change", key_display="←→"),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(self, name: str, labels: Mapping[_Value, str], value: _Value) -> None:
        self._values = list(labels)
        options = [(Content(label), each) for each, label in labels.items()]
        super().__init__(
            options, value=value, name=name, allow_blank=False, type_to_search=False, compact=True
        )

    @property
    def chosen(self) -> _Value:
        return cast(_Value, self.value)  # it is never blank

    def offers(self, value: object) -> bool:
        """Return whether the value is one of the choices."""
        return value in self._values

    def offer(self, labels: Mapping[_Value, str]) -> None:
        """Replace the choices, and select the first."""
        self._values = list(labels)
        self.set_options((Content(label), each) for each, label in labels.items())

    def action_cycle(self, by: int) -> None:
        self.value = self._values[(self._values.index(self.chosen) + by) % len(self._values)]


class Field(Input):
    """A one-line text field with a limit on its length."""

    DEFAULT_CSS = """
    Field { width: 1fr; background: $panel; }
    """

    def __init__(self, name: str, value: str = "", example: str = "", longest: int = 20) -> None:
        super().__init__(value, example, name=name, max_length=longest, compact=True)
        self.cursor_blink = False  # so that an idle screen does no work

    def on_paste(self, event: events.Paste) -> None:
        """Join the pasted lines, and combine accents with their letters.

        Input would keep only the first line, and count an accent apart from its letter.
        """
        event.text = normalize("NFC", " ".join(filter(None, event.text.splitlines())))

    def restricted(self) -> None:
        """Say that the text is too long. Textual calls this when it rejects input."""
        limit = f"That is too long. This field takes up to {self.max_length:,} characters."
        self.notify(limit, severity="error")
