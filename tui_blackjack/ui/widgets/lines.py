"""The widget that nearly everything is drawn in."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from rich.console import RenderableType
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui_blackjack.ui.canvas import Canvas, action_style

Drawing = Callable[[Size], RenderableType]


def clickable(text: Text, action: str) -> Text:
    text.stylize(action_style(action))
    return text


def _as_it_is(content: RenderableType, size: Size) -> RenderableType:
    return content


class Lines(Widget):
    """Draws to fit its size. A change repaints only the lines that differ, with no new layout."""

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._drawing: Drawing = lambda _: ""
        self._last: object = None
        self._strips: list[Strip] = []
        self._drawn_for = Size(0, 0)

    def show(self, content: RenderableType) -> None:
        self.draw_from(_as_it_is, content)

    def draw_from(self, drawing: Callable[..., RenderableType], *inputs: object) -> None:
        """For a drawing that depends only on its inputs and the size: the same again is skipped."""
        if (drawing, inputs) != self._last:
            self._last = drawing, inputs
            self.draw(partial(drawing, *inputs))

    def draw(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self.redraw()

    def redraw(self) -> None:
        if not self._drawn_for or self._drawn_for != self.size:
            self._drawn_for = Size(0, 0)
            self.refresh()
            return
        before, self._strips = self._strips, self.strips(self.size)
        pairs = enumerate(zip_longest(before, self._strips, fillvalue=()))
        width = self._drawn_for.width
        if changed := [Region(0, y, width, 1) for y, (old, new) in pairs if [*old] != [*new]]:
            self.refresh(*changed)

    def strips(self, size: Size) -> list[Strip]:
        console, drawn = self.app.console, self._drawing(size)
        if isinstance(drawn, Canvas):
            return [Strip(line, drawn.width) for line in drawn.lines(console)]
        options = console.options.update(width=size.width, highlight=False, markup=False)
        lines = console.render_lines(drawn, options, style=self.rich_style)
        return [Strip(line, size.width) for line in lines]

    def render_line(self, y: int) -> Strip:
        if y < len(self._strips):
            return self._strips[y]
        return Strip.blank(self._drawn_for.width, self.rich_style)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self._drawn_for, self._strips = self.size, self.strips(self.size)
        return super().render_lines(crop)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn_for = Size(0, 0)
