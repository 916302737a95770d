"""Table selection."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import fill, indent
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.table_files import RESERVED_NAMES
from tui_blackjack.config.tables import all_tables
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.figures import percent
from tui_blackjack.engine.money import chips
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.player import Player
from tui_blackjack.reports.rules_text import about, limits, rules_line
from tui_blackjack.solver.edges import known_edge
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.lobby.lobby_screen import LobbyScreen, TwoRowFooter
from tui_blackjack.ui.widgets.title_bar import TitleBar

_NAME_WIDTH = 50
_ABOUT_WIDTH = 73


class _Row(NamedTuple):
    text: Content
    table: Table | None = None
    is_heading: bool = False


class TableSelectionScreen(LobbyScreen):
    DEFAULT_CSS = """
    TableSelectionScreen {
        Menu { height: 1fr; margin-top: 1; scrollbar-gutter: stable; }
        .detail { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
        Footer { grid-columns: 12 10 12 11 8 9 8 8; }
        &.wide Footer { grid-columns: 14; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (114, "wide")]
    BINDINGS = [in_order("k", "app.open('count')", "Count")]

    def __init__(self, player: Player, at: Table) -> None:
        super().__init__()
        self._bankroll = player.purse().bankroll()
        self._rows: list[_Row] = []
        self._list(at)
        self._detail = Static(self._in_short(), classes="note detail", markup=False)

    def compose(self) -> ComposeResult:
        yield TitleBar("Choose a table", figures=(("Chips", chips(self._bankroll)),))
        with Vertical(classes="column"):
            yield self.menu
            yield self._detail
        footer = TwoRowFooter()
        footer.show_command_palette = False  # there is no room for it
        yield footer

    def action_relist(self) -> None:
        """A table may have been solved meanwhile."""
        self._list(self._highlighted.table)

    def on_option_list_option_highlighted(self) -> None:
        self._detail.update(self._in_short(), layout=False)

    def table_in_view(self) -> Table:
        """A broken file has a row too, and choosing it says what is wrong."""
        if table := self._highlighted.table:
            return table
        raise BadInput(self._highlighted.text.plain.strip())

    async def action_choose(self) -> None:
        await self.app.run_action("play")

    @property
    def _highlighted(self) -> _Row:
        return self._rows[self.menu.highlighted or 0]

    def _in_short(self) -> str:
        table = self._highlighted.table
        return f"In short: {rules_line(table.rules)}" if table else ""

    def _list(self, at: Table | None) -> None:
        if (rows := list(_rows())) != self._rows:
            self._rows = rows
            self.menu.set_options(Option(row.text, disabled=row.is_heading) for row in rows)
            names = [row.table and row.table.name for row in rows]
            self.menu.highlighted = names.index(at.name) if at and at.name in names else 1


def _rows() -> Iterator[_Row]:
    tables, faults = all_tables()
    columns = f"{'Bets':>13}{'House edge':>12}"
    for group, numbered in groupby(enumerate(tables, 1), lambda each: _group_of(each[1])):
        yield _Row(Content(f"{group:<{_NAME_WIDTH}}{columns}"), is_heading=True)
        columns = ""
        for number, table in numbered:
            yield _Row(_description(number, table), table)
    for fault in faults:
        yield _Row(Content(f" Cannot use {fault}"))


def _group_of(table: Table) -> str:
    if table != built_in_tables().get(table.name):
        return "Your tables"
    if table.name not in RESERVED_NAMES:
        return "Other casino games"
    return "Variants" if table.base else "Games"


def _description(number: int, table: Table) -> Content:
    known = known_edge(table.rules)
    edge = "not solved" if known is None else percent(known, 3)
    name = Content.styled(f" {number if number <= 9 else ' '}  {table.title}", "bold")
    figures = f"  {limits(table.rules):>11}{edge:>12}"
    return Content.assemble(
        name.truncate(_NAME_WIDTH + 25 - len(figures), ellipsis=True, pad=True),
        f"{figures}\n",
        (indent(fill(about(table), _ABOUT_WIDTH), "    "), "dim"),
    )
