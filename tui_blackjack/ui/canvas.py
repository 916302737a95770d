"""A grid of characters that cards can be laid on, one over another."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style

Run = tuple[str, str]  # some text, and the name of its style


@lru_cache(maxsize=256)
def action_style(action: str) -> Style:
    """A click on text in this style runs the page's action, just as its key would."""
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

    def lines(self, console: Console) -> Iterator[list[Segment]]:
        style_named = cache(console.get_style)
        for characters, marks in zip(self._characters, self._marks, strict=True):
            line, x, text = [], 0, "".join(characters)
            for (name, action), cells in groupby(marks):
                style = style_named(name)
                if action:
                    style += action_style(action)
                end = x + len(list(cells))
                line.append(Segment(text[x:end], style))
                x = end
            yield line

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for line in self.lines(console):
            yield from line
            yield Segment.line()
