"""Reports that stand side by side where there is room."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table as Grid
from rich.text import Text

_GAP = 4


@dataclass
class SideBySide:
    """With too little room, the right one goes beneath; or is left out, if it is only `extra`."""

    left: RenderableType
    right: RenderableType
    widths: tuple[int, int]  # the least for each
    extra: bool = False

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if options.max_width < sum(self.widths) + _GAP:
            yield self.left if self.extra else Group(self.left, Text(), self.right)
            return
        grid = Grid.grid(expand=True)
        grid.add_column(ratio=self.widths[0])
        grid.add_column(width=_GAP)
        grid.add_column(ratio=self.widths[1])
        grid.add_row(self.left, "", self.right)
        yield grid
