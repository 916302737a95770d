"""The top line of every screen."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

Figures = tuple[tuple[str, str], ...]  # each a label and a value


class TitleBar(Widget):
    DEFAULT_CSS = """
    TitleBar { dock: top; height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }
    """

    heading = reactive("")
    note = reactive("")
    figures: reactive[Figures] = reactive(())

    def __init__(self, heading: str = "", note: str = "", figures: Figures = ()) -> None:
        super().__init__()
        self.heading, self.note, self.figures = heading, note, figures

    def render(self) -> Content:
        """The left side is cut short if both do not fit."""
        right = Content("   ").join(
            Content.assemble((f"{label} ", "$faint"), (value, "bold"))
            for label, value in self.figures
        )
        left = Content.assemble((self.heading, "bold"), (f"  {self.note}", "$faint")).rstrip()
        room = max(self.size.width - right.cell_length - 1, 1)
        return Content.assemble(left.truncate(room, ellipsis=True, pad=True), " ", right)
