"""Layout helpers for aligned columns and side-by-side reports."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

_GAP = 4


def aligned_columns(
    rows: Iterable[Iterable[RenderableType]], *columns: Column, gap: int = 2
) -> Grid:
    """Lay rows out in columns with no headings. Any column that is not given is plain."""
    grid = Grid.grid(*columns, padding=(0, gap))
    for row in rows:
        grid.add_row(*row)
    return grid


@dataclass
class SideBySide:
    """Two renderables that are shown side by side where there is room.

    With too little room the right one goes beneath, or is left out if `extra` is set.
    """

    left: RenderableType
    right: RenderableType
    widths: tuple[int, int]  # the least for each
    extra: bool = False

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if options.max_width < sum(self.widths) + _GAP:
            yield self.left if self.extra else Group(self.left, Text(), self.right)
            return
        left, right = (Column(ratio=width) for width in self.widths)
        grid = Grid.grid(left, Column(width=_GAP), right, expand=True)
        grid.add_row(self.left, "", self.right)
        yield grid
