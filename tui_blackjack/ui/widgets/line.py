"""A line or two of text that changes often, and words that can be clicked."""

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

CHOSEN = "bold reverse $primary on $background"
ACCENT = "bold $primary"


def clickable(text: Content, action: str) -> Content:
    """A click on it runs the screen's action, just as its key would."""
    return text.stylize(Style.from_meta({"action": action}))


class Line(Widget):
    """Its height is fixed by the stylesheet, so a change needs no new layout."""

    DEFAULT_CSS = """
    Line { height: 2; padding: 0 1; }
    """

    text = reactive(Content())

    def render(self) -> Content:
        return self.text
