"""A table's rules, and the keys."""

from collections.abc import Mapping

from rich.columns import Columns
from rich.table import Table as Grid
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from tui_blackjack.engine.rules import Table
from tui_blackjack.reports.rules import rules_in_full
from tui_blackjack.ui.keyboard import key_display, remappable
from tui_blackjack.ui.screens.base import GameScreen
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.title_bar import TitleBar


class RulesScreen(GameScreen):
    BINDINGS = [remappable("rules", "close")]

    def __init__(self, table: Table, keys: Mapping[str, str]) -> None:
        super().__init__()
        self._table = table
        self._keys = keys

    def compose(self) -> ComposeResult:
        grid = Grid.grid(padding=(0, 1))
        grid.add_column(style="accent", no_wrap=True)
        for topic, rule in rules_in_full(self._table):
            grid.add_row(topic, rule)
        grid.add_row("Keys", Columns(self._listed_keys(), padding=(0, 2)))
        yield TitleBar(f"Rules: {self._table.title}")
        yield Reading(Static(grid), classes="column")
        yield Footer()

    async def action_close(self) -> None:
        await self.action_back()

    def _listed_keys(self) -> list[Text]:
        keys = {name: key_display(key) for name, key in self._keys.items()}
        if not self._table.rules.can_switch:
            keys = {n: key for n, key in keys.items() if n not in ("switch", "keep", "super_match")}
        if self._table.rules.surrender == "never":
            del keys["surrender"]
        keys |= {
            "bet": "↑↓ 0-9",
            "choose a move": "←→ Enter",
            "go to": "Ctrl+P",
            "back": "Esc",
            "quit": "Q",
        }
        return [
            Text.assemble((key, "heading"), f" {name.replace('_', ' ')}")
            for name, key in keys.items()
        ]
