"""A widget that paints itself on a canvas, and redraws only the lines that changed."""

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui_blackjack.ui.felt.canvas import Canvas


class Painted(Widget):
    _canvas = Canvas(0, 0, "")

    def paint(self) -> Canvas:
        """At the widget's size."""
        raise NotImplementedError

    def repaint(self) -> None:
        before = self._canvas
        if not self.size or (before.width, before.height) != self.size:
            self._canvas = Painted._canvas
            self.refresh()
            return
        self._canvas = self.paint()
        if changed := self._canvas.rows_unlike(before):
            self.refresh(*(Region(0, y, before.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size and (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = self.paint()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y >= self._canvas.height:
            return Strip.blank(0)
        return Strip(self._canvas.line(y, self.app.console), self._canvas.width)
