"""Saving the pocket card, and the screen that shows it."""

from functools import partial
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.config.table_files import save_card
from tui_blackjack.counting.analysis_cache import cached_analysis
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import Phase, Position, Table
from tui_blackjack.reports.learning.chart_tables import chart_grid, chart_notes, points_table
from tui_blackjack.reports.learning.pocket_card import pocket_card
from tui_blackjack.reports.lobby.plan_text import short_budget_text
from tui_blackjack.store.goals import Goal
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import chart_for
from tui_blackjack.ui.keyboard import priority_binding, remappable_binding
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText

_POINTS = "The switch"


def save_pocket_card(
    table: Table, advisor: Advisor, system: CountingSystem | None, goal: Goal
) -> Path:
    """Save the chart as a page to print, with the system's indices if they are cached."""
    analysis = cached_analysis(table.rules, system) if system else None
    return save_card(table.title, pocket_card(table, advisor, analysis, goal))


class PocketCardScreen(TabbedScreen):
    """The chart as the pocket card has it, with no mark for the hand in play."""

    BINDINGS = [remappable_binding("chart", "back")]

    def __init__(self, table: Table, advisor: Advisor, position: Position | None = None) -> None:
        chart = Group(chart_grid(advisor), *map(Text, chart_notes(advisor)))
        pages: dict[str, RenderableType] = {"Your hand, against the dealer's card": chart}
        if chart_for(advisor).has_free_hands:
            pages["Free hands"] = chart_grid(advisor, free=True)
        if advisor.rules.can_switch:
            pages[_POINTS] = points_table(advisor)

        async def tab(page: RenderableType) -> Widget:
            return ScrollingText(Static(page))

        first = _POINTS if position and position.phase is Phase.SWITCH else ""
        tabs = {title: partial(tab, page) for title, page in pages.items()}
        super().__init__("Pocket card", table.title, tabs, first)


class SavedCardScreen(PocketCardScreen):
    """A pocket card that was just saved, with the trip's budget and the path of its file."""

    DEFAULT_CSS = "SavedCardScreen #saved { width: 100%; max-width: 124; padding: 0 1; }"
    BINDINGS = [
        priority_binding("enter", "back", "Continue"),
        priority_binding("p", "copy", "Copy the path"),
    ]

    def __init__(self, goal: Goal, advisor: Advisor, path: Path) -> None:
        super().__init__(goal.table, advisor)
        self._path = path
        self.title_bar.note = short_budget_text(goal)

    def body(self) -> ComposeResult:
        yield Static(f"To print: {self._path}", id="saved", markup=False)
        yield from super().body()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(str(self._path))
        self.notify("Copied, if your terminal allows it.")
