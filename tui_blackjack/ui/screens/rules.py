"""A table's rules, the keys, and what the game's words mean."""

from collections.abc import Iterable, Mapping

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text
from textual.widgets import Static

from tui_blackjack.engine.rules import Table
from tui_blackjack.reports.rules import GLOSSARY, rules_in_full
from tui_blackjack.ui.keyboard import key_display, remappable
from tui_blackjack.ui.screens.tabbed import TabbedScreen
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.title_bar import TitleBar


class RulesScreen(TabbedScreen):
    BINDINGS = [remappable("rules", "close")]

    def __init__(self, table: Table, keys: Mapping[str, str]) -> None:
        tabs = {"Rules": self._rules, "What the words mean": self._words}
        super().__init__(TitleBar(f"Rules: {table.title}"), tabs)
        self._table = table
        self._keys = keys

    async def _rules(self) -> Reading:
        keys = Columns(self._listed_keys(), padding=(0, 2))
        return _topics([*rules_in_full(self._table), ("Keys", keys)])

    async def _words(self) -> Reading:
        return _topics(GLOSSARY.items())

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
            "find a screen": "Ctrl+P",
            "back": "Esc",
            "quit": "Q",
        }
        return [
            Text.assemble((key, "heading"), f" {name.replace('_', ' ')}")
            for name, key in keys.items()
        ]


def _topics(rows: Iterable[tuple[str, RenderableType]]) -> Reading:
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(style="accent", no_wrap=True)
    for row in rows:
        grid.add_row(*row)
    return Reading(Static(grid))
