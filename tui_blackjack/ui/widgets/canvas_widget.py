"""A widget that paints itself on a canvas, and redraws only the lines that changed."""

from collections.abc import Callable
from functools import cache, partial

from rich.segment import Segment
from rich.style import Style
from textual.color import BLACK
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui_blackjack.ui.felt.canvas import Canvas, style_for_mark


class CanvasWidget(Widget):
    """A widget that is drawn by its `paint` method.

    It gives whole lines to Textual, which halves their cost, so it can have no border or padding.
    """

    _canvas = Canvas(0, 0, "")

    def __init__(self) -> None:
        super().__init__()
        self._segments: dict[int, list[Segment]] = {}
        self.notify_style_update()

    def paint(self) -> Canvas:
        """Return the widget's content, on a canvas of the widget's size."""
        raise NotImplementedError

    def named_styles(self) -> Callable[[str], Style]:
        """Return the function that looks up a style by its name."""
        return self.app.console.get_style

    def repaint(self) -> None:
        """Paint again, and refresh only the lines that changed."""
        before = self._canvas
        if not self.size or (before.width, before.height) != self.size:
            self._canvas = CanvasWidget._canvas
            self.refresh()
            return
        self._canvas = self.paint()
        if changed := self._canvas.changed_rows(before):
            for y in changed:
                self._segments.pop(y, None)
            self.refresh(*(Region(0, y, before.width, 1) for y in changed))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._style_of = cache(partial(style_for_mark, self.named_styles()))
        self._segments.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return new strips, made from the cached segments.

        Strips refer to themselves, so any that were kept would wait for a full collection.
        """
        if (self._canvas.width, self._canvas.height) != (size := self.size):
            self._canvas = self.paint()
            self._segments.clear()
        strips = [Strip(self._line(y), size.width) for y in crop.line_range]
        return strips if crop.width == size.width else [s.crop(*crop.column_span) for s in strips]

    def _line(self, y: int) -> list[Segment]:
        if y not in self._segments:
            segments = self._canvas.line(y, self._style_of) if y < self._canvas.height else []
            for each in self.get_line_filters():
                segments = each.apply(segments, BLACK)
            self._segments[y] = segments
        return self._segments[y]

    def on_unmount(self) -> None:
        self._canvas, self._segments = CanvasWidget._canvas, {}
