"""A line plot that fills the width that it is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text


@dataclass
class Plot:
    """A line plot in braille dots with labelled axes, as a Rich renderable."""

    points: Mapping[int, float]  # by round number
    label: Callable[[float], str]
    height: int
    level: float  # a value that is always in view, and labelled
    other_lines: Sequence[Mapping[int, float]] = ()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        from plotille import Canvas

        lines = [self.points, *self.other_lines]
        values = [*(value for line in lines for value in line.values()), self.level]
        low, high = min(values), max(values)
        if low == high:
            high = low + (abs(low) or 1) / 10
        labels = {0: self.label(high), self.height - 1: self.label(low)}
        labels.setdefault(
            int((high - self.level) / (high - low) * (self.height - 0.01)), self.label(self.level)
        )
        margin = max(map(len, labels.values()))
        width = max(options.max_width - margin - 2, 10)

        # Scaled here, so that the extremes fall on the outermost dots and not just past them.
        first, last = min(self.points), max(self.points)
        canvas = Canvas(width, self.height)
        x_scale = 1 - 1 / (2 * width)
        y_scale = 1 - 1 / (4 * self.height)
        for points in lines:
            xs = [(number - first) / max(last - first, 1) * x_scale for number in points]
            ys = [(value - low) / (high - low) * y_scale for value in points.values()]
            dots = list(zip(xs, ys, strict=True))
            for start, end in pairwise([dots[0], *dots]):
                canvas.line(*start, *end)
        for row, line in enumerate(canvas.plot(linesep="\n").split("\n")):
            axis = f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}"
            yield Text.assemble((axis, "faint"), (line, "accent"))
        ends = f" round {first:,} ", f" {last:,}"
        yield Text(f"{'':>{margin}} └{ends[0]:─<{width - len(ends[1])}}{ends[1]}", "faint")
