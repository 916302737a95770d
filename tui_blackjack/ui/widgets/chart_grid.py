"""The strategy chart, with cells that can be clicked."""

from collections.abc import Callable, Collection

from textual import events
from textual.widgets import Static

from tui_blackjack.reports.chart import chart_grid
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import ROWS, Cell


class ChartGrid(Static):
    """A click on a cell shows what `about` says of it."""

    def __init__(
        self,
        advisor: Advisor,
        about: Callable[[Cell], str],
        current: Cell | None = None,
        wrong: Collection[Cell] | None = None,
    ) -> None:
        super().__init__(chart_grid(advisor, current, wrong))
        self._about = about

    def on_click(self, event: events.Click) -> None:
        if "row" in (meta := event.style.meta):
            self.notify(self._about((ROWS[meta["row"]], meta["up"])))
