"""A grid of characters that cards can be laid on, one over another."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style

Run = tuple[str, str]  # some text, and the name of its style


@lru_cache(maxsize=256)
def _action_style(action: str) -> Style:
    """A click on text in this style runs the screen's action, just as its key would."""
    return Style.from_meta({"action": action})


class Canvas:
    def __init__(self, width: int, height: int, ground: str) -> None:
        self.width, self.height = width, height
        self._characters = [[" "] * width for _ in range(height)]
        self._marks = [[(ground, "")] * width for _ in range(height)]  # a style, and an action

    def put(self, x: int, y: int, *runs: Run, action: str = "") -> None:
        """Whatever falls outside is cut off."""
        if not 0 <= y < self.height:
            return
        for text, style in runs:
            start, end = max(x, 0), min(x + len(text), self.width)
            if start < end:
                self._characters[y][start:end] = text[start - x : end - x]
                self._marks[y][start:end] = [(style, action)] * (end - start)
            x += len(text)

    def centre(self, middle: int, y: int, *runs: Run, action: str = "") -> None:
        self.put(middle - sum(len(text) for text, _ in runs) // 2, y, *runs, action=action)

    def rows_unlike(self, other: "Canvas") -> list[int]:
        """For two canvases of one size."""
        return [
            y
            for y in range(self.height)
            if self._characters[y] != other._characters[y] or self._marks[y] != other._marks[y]
        ]

    def line(self, y: int, console: Console) -> Iterator[Segment]:
        x, text = 0, "".join(self._characters[y])
        for (name, action), cells in groupby(self._marks[y]):
            style = console.get_style(name)
            end = x + len(list(cells))
            yield Segment(text[x:end], style + _action_style(action) if action else style)
            x = end

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for y in range(self.height):
            yield from self.line(y, console)
            yield Segment.line()
