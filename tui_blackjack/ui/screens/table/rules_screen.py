"""A table's rules, the keys, and what the game's words mean."""

from collections.abc import Iterable

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Column
from rich.text import Text
from textual.widgets import Static

from tui_blackjack.config.settings import action_name
from tui_blackjack.engine import Phase
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.engine.playing import table_moves
from tui_blackjack.engine.side_bets import side_bet_at
from tui_blackjack.reports.common.columns import aligned_columns
from tui_blackjack.reports.common.rules_text import glossary, rules_in_full
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import remappable_binding
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText


class RulesScreen(TabbedScreen):
    """A table's rules and keys, with a tab for the glossary."""

    BINDINGS = [remappable_binding("rules", "back")]

    def __init__(self, context: PageContext) -> None:
        tabs = {"Rules": self._rules_tab, "What the words mean": self._glossary_tab}
        super().__init__(f"Rules: {context.table.title}", "", tabs)
        self._table = context.table

    async def _rules_tab(self) -> ScrollingText:
        keys = Columns(self._listed_keys(), padding=(0, 2))
        return topics([*rules_in_full(self._table), ("Keys", keys)])

    async def _glossary_tab(self) -> ScrollingText:
        return topics(glossary().items())

    def _listed_keys(self) -> list[Text]:
        keys = appearance_of(self).keys
        rules = self._table.rules
        absent = {*MOVES_OF[Phase.PLAY]} - {*table_moves(rules)}
        if not rules.can_switch:
            absent |= {*MOVES_OF[Phase.SWITCH]}
        if rules.rescue:
            keys["rescue"] = keys["surrender"]
        keys = {name: key for name, key in keys.items() if name not in absent}
        if not side_bet_at(rules):
            del keys["super_match"]
        keys |= {
            "bet": "↑↓ 0-9",
            "choose a move": "←→ Enter",
            "find a screen": "Ctrl+P",
            "back": "Esc",
            "quit": "Q",
        }
        return [
            Text.assemble((key, "heading"), f" {action_name(name)}") for name, key in keys.items()
        ]


def topics(rows: Iterable[tuple[str, RenderableType]]) -> ScrollingText:
    """Return a scrolling page with a row for each heading and its text."""
    return ScrollingText(Static(aligned_columns(rows, Column(style="accent", no_wrap=True), gap=1)))
