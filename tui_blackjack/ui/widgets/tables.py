"""Tables with a cursor, and the chart with cells that can be clicked."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.coordinate import Coordinate
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import DataTable

from tui_blackjack.reports.learning.chart_tables import chart_grid
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart_rows import EVERY_ROW, Cell


class TextTable(DataTable[Text]):
    """A data table whose cells are `Text`, because `DataTable` would read a string as markup."""

    DEFAULT_CSS = """
    TextTable {
        width: 78;
        scrollbar-size-vertical: 1;
        &:focus { background-tint: transparent; }
        & > .datatable--header { background: $background; }
        &:focus > .datatable--header { background-tint: transparent; }
    }
    """

    def on_click(self, event: events.Click) -> None:
        """Move the cursor to the clicked cell, so that one click selects it and not two."""
        meta = event.style.meta
        if min(meta.get("row", -1), meta.get("column", -1)) >= 0:
            self.cursor_coordinate = Coordinate(meta["row"], meta["column"])


class RowTable(TextTable):
    """A table of rounds or decisions with a row cursor. The `figures` columns align right."""

    BINDINGS = [Binding("enter,space", "select_cursor", "Replay")]

    def __init__(self, widths: Mapping[str, int], figures: Collection[str]) -> None:
        super().__init__(cursor_type="row")
        for label, width in widths.items():
            self.add_column(Text(label, justify="right" if label in figures else None), width=width)


class ChartGrid(Widget):
    """The strategy chart. A click on a cell shows what `about` says of it."""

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
