"""The strategy chart, with cells that can be clicked."""

from collections.abc import Callable, Collection
from functools import partial

from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.widget import Widget

from tui_blackjack.reports.chart_tables import chart_grid
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart_rows import EVERY_ROW, Cell


class ChartGrid(Widget):
    """A click on a cell shows what `about` says of it."""

    DEFAULT_CSS = """
    ChartGrid { height: auto; }
    """

    def __init__(
        self,
        advisor: Advisor,
        about: Callable[[Cell], str],
        current: Cell | None = None,
        wrong: Collection[Cell] | None = None,
        free: bool = False,
    ) -> None:
        super().__init__()
        self._grid = partial(chart_grid, advisor, current, wrong, free=free)
        self._about = about

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._grid(width).split())

    def render(self) -> Text:
        return self._grid(self.size.width)

    def on_click(self, event: events.Click) -> None:
        if "row" in (meta := event.style.meta):
            self.notify(self._about((EVERY_ROW[meta["row"]], meta["up"])))
