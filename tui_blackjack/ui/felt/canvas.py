"""A grid of characters that cards can be laid on, one over another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby
from operator import itemgetter

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style

Run = tuple[str, str]  # some text, and the name of its style
# The name of a style, and the action for a click. The name may be "ink/paper": the colour of one
# style on the colour of another.
Mark = tuple[str, str]
Cell = tuple[str, Mark]
Sprite = Sequence[Sequence[Cell]]
_CHARACTER, _MARK = itemgetter(0), itemgetter(1)


@lru_cache(maxsize=256)
def cells_from_runs(*runs: Run, action: str = "") -> list[Cell]:
    """Return a cell for each character of the runs. The list is cached, so do not change it."""
    return [(character, (style, action)) for text, style in runs for character in text]


def width_of(runs: Iterable[Run]) -> int:
    return sum(len(text) for text, _ in runs)


class Canvas:
    """A grid of styled characters, in which later drawing covers earlier drawing."""

    def __init__(self, width: int, height: int, ground: str) -> None:
        self.width, self.height = width, height
        self._rows = [cells_from_runs((" ", ground)) * width for _ in range(height)]

    def stamp(self, x: int, y: int, sprite: Sprite) -> None:
        """Draw a sprite with its top left corner at (x, y), cutting off whatever falls outside."""
        for row, cells in enumerate(sprite, y):
            start, end = max(x, 0), min(x + len(cells), self.width)
            if 0 <= row < self.height and start < end:
                self._rows[row][start:end] = cells[start - x : end - x]

    def put(self, x: int, y: int, *runs: Run, action: str = "") -> None:
        """Write one line of styled text from (x, y). A click on it runs `action`."""
        self.stamp(x, y, [cells_from_runs(*runs, action=action)])

    def centre(self, middle: int, y: int, *runs: Run, action: str = "") -> None:
        """Write one line of styled text, centred on the column `middle`."""
        self.put(middle - width_of(runs) // 2, y, *runs, action=action)

    def changed_rows(self, other: "Canvas") -> list[int]:
        """Return the numbers of the rows that differ from another canvas of the same size."""
        return [y for y in range(self.height) if self._rows[y] != other._rows[y]]

    def line(self, y: int, style_of: Callable[[Mark], Style]) -> list[Segment]:
        """Return one row as Rich segments."""
        runs = groupby(self._rows[y], _MARK)
        return [Segment("".join(map(_CHARACTER, cells)), style_of(mark)) for mark, cells in runs]

    def __str__(self) -> str:
        return "\n".join("".join(character for character, _ in row) for row in self._rows)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        style_of = cache(partial(style_for_mark, console.get_style))
        for y in range(self.height):
            yield from self.line(y, style_of)
            yield Segment.line()


def style_for_mark(get_style: Callable[[str], Style], mark: Mark) -> Style:
    """Return the Rich style for a mark, with its click action as metadata.

    A click runs the action on the screen, just as its key would.
    """
    names, action = mark
    style, *paper = map(get_style, names.split("/"))
    if paper:
        style = Style.from_color(style.color, paper[0].color)
    return style + Style.from_meta({"action": action}) if action else style
