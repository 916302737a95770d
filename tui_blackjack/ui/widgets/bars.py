"""The lines of text around a screen: its title, and a notice with words that can be clicked."""

from textwrap import wrap

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from tui_blackjack.engine import sentence

Figures = tuple[tuple[str, str], ...]  # each a label and a value
CHOSEN = "bold reverse $primary on $page"
ACCENT = "bold $primary"


def with_unsaved_mark(note: str, is_saved: bool) -> str:
    """Return a title bar's note, with "unsaved" added if the game is not being saved."""
    return note if is_saved else ", ".join(filter(None, [note, "unsaved"]))


class TitleBar(Widget):
    """A screen's top line: a heading and a note on the left, and figures on the right."""

    DEFAULT_CSS = """
    TitleBar { dock: top; height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }
    """

    heading = reactive("")
    note = reactive("")
    figures: reactive[Figures] = reactive(())

    def __init__(self, heading: str = "", note: str = "") -> None:
        super().__init__()
        self.heading, self.note = heading, note

    def render(self) -> Content:
        """Lay out the line, cutting the heading short if it does not all fit."""
        right = Content("   ").join(
            Content.assemble((f"{label} ", "$faint"), (value, "bold"))
            for label, value in self.figures
        )
        note = Content.styled(f"  {self.note}" if self.note else "", "$faint")
        room = max(self.size.width - right.cell_length - 1, 1)
        heading = Content.styled(self.heading, "bold")
        heading = heading.truncate(max(room - note.cell_length, room // 2), ellipsis=True)
        left = (heading + note).truncate(room, ellipsis=True, pad=True)
        return Content.assemble(left, " ", right)


def clickable(text: Content, action: str) -> Content:
    """Return text that runs the screen's action when it is clicked, just as its key would."""
    return text.stylize(Style.from_meta({"action": action}))


def lines_of(*lines: Content | str) -> Content:
    """Join the lines, leaving out any that are empty."""
    return Content("\n").join(filter(None, lines))


def refusal_text(reason: object) -> Content:
    """Return the reason as a sentence in the error colour."""
    return Content.styled(sentence(reason), "$error")


class NoticeLine(Widget):
    """The message area under the felt.

    It is two lines high unless it needs more, so that a change seldom needs a new layout.
    """

    DEFAULT_CSS = """
    NoticeLine { height: 2; padding: 0 1; }
    """

    text = reactive(Content())
    _lines = 2

    def say(self, text: Content) -> None:
        """Show the text, and resize to fit it."""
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
