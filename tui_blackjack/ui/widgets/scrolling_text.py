"""A column of text that scrolls."""

from textual.binding import Binding
from textual.containers import VerticalScroll


class ScrollingText(VerticalScroll):
    """A scrolling container whose keys are active only when its content overflows."""

    DEFAULT_CSS = """
    ScrollingText { scrollbar-size-vertical: 1; }
    """
    BINDINGS = [
        Binding("down", "scroll_down", "Scroll", key_display="↑↓"),
        Binding("space", "page_down", show=False),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.max_scroll_y > 0

    def on_resize(self) -> None:
        self.refresh_bindings()
