"""A line or two of text that changes often, and words that can be clicked."""

from textwrap import wrap

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

CHOSEN = "bold reverse $primary on $page"
ACCENT = "bold $primary"


def clickable(text: Content, action: str) -> Content:
    """A click on it runs the screen's action, just as its key would."""
    return text.stylize(Style.from_meta({"action": action}))


class Line(Widget):
    """Two lines high unless it needs more, so that a change seldom needs a new layout."""

    DEFAULT_CSS = """
    Line { height: 2; padding: 0 1; }
    """

    text = reactive(Content())
    _lines = 2

    def say(self, text: Content) -> None:
        self.text = text
        width = self.app.size.width - 2
        lines = sum(
            len(wrap(line, max(width, 1))) if len(line) > width else 1
            for line in text.plain.split("\n")
        )
        if max(lines, 2) != self._lines:
            self._lines = max(lines, 2)
            self.styles.height = self._lines

    def render(self) -> Content:
        return self.text
