"""A table's rules, and the keys."""

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.engine.rules import Table
from tui_blackjack.reports.rules import rules_in_full
from tui_blackjack.ui.screens.felt_page import remappable
from tui_blackjack.ui.screens.reading import ReadingPage, Tabs


class RulesPage(ReadingPage):
    BINDINGS = [remappable("rules", "back")]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table

    def heading(self) -> Text:
        return Text(f"Rules: {self._table.title}", "heading")

    def tabs(self) -> Tabs:
        return {"Rules": self._rules}

    def _rules(self) -> RenderableType:
        grid = Grid.grid(padding=(0, 1))
        grid.add_column(style="accent", no_wrap=True)
        for topic, rule in rules_in_full(self._table):
            grid.add_row(topic, rule)
        keys = {name: key.title() for name, key in self.game.settings.keys.items()}
        if not self._table.rules.can_switch:
            keys = {n: key for n, key in keys.items() if n not in ("switch", "keep", "super_match")}
        keys |= {"bet": "↑↓ 0-9", "back": "Esc", "quit": "Q"}
        listed = [
            Text.assemble((key, "heading"), f" {name.replace('_', ' ')}")
            for name, key in keys.items()
        ]
        grid.add_row("Keys", Columns(listed, padding=(0, 2)))
        return grid
