"""The top line of every screen."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

Figures = tuple[tuple[str, str], ...]  # each a label and a value


def with_unsaved_mark(note: str, is_saved: bool) -> str:
    return note if is_saved else ", ".join(filter(None, [note, "unsaved"]))


class TitleBar(Widget):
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
        """The heading is cut short if all does not fit."""
        right = Content("   ").join(
            Content.assemble((f"{label} ", "$faint"), (value, "bold"))
            for label, value in self.figures
        )
        note = Content.styled(f"  {self.note}" if self.note else "", "$faint")
        room = max(self.size.width - right.cell_length - 1, 1)
        heading = Content.styled(self.heading, "bold")
        heading = heading.truncate(max(room - note.cell_length, room // 2), ellipsis=True)
        return Content.assemble(
            (heading + note).truncate(room, ellipsis=True, pad=True), " ", right
        )
