"""Tables with a cursor."""

from collections.abc import Collection, Mapping

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.coordinate import Coordinate
from textual.widgets import DataTable


class Cells(DataTable[Text]):
    """Its cells are Text, because DataTable would read a string as markup."""

    DEFAULT_CSS = """
    Cells {
        width: 78;
        scrollbar-size-vertical: 1;
        &:focus { background-tint: transparent; }
        & > .datatable--header { background: $background; }
        &:focus > .datatable--header { background-tint: transparent; }
    }
    """

    def on_click(self, event: events.Click) -> None:
        """DataTable chooses only what has the cursor already, which would take two clicks."""
        meta = event.style.meta
        if min(meta.get("row", -1), meta.get("column", -1)) >= 0:
            self.cursor_coordinate = Coordinate(meta["row"], meta["column"])


class RowTable(Cells):
    BINDINGS = [Binding("enter,space", "select_cursor", "Replay")]

    def __init__(self, widths: Mapping[str, int], figures: Collection[str]) -> None:
        super().__init__(cursor_type="row")
        for label, width in widths.items():
            self.add_column(Text(label, justify="right" if label in figures else None), width=width)
