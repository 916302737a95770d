"""The strategy chart, the values of the starting hands, the switch points, and counting."""

from textual.binding import Binding
from textual.geometry import clamp
from textual.widgets import Static

from tui_blackjack.coach.teaching.topics import cell_topic
from tui_blackjack.config.settings import CHOICES
from tui_blackjack.counting.analysis_cache import cached_analysis
from tui_blackjack.counting.system_files import all_systems
from tui_blackjack.engine import Phase
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.counting.analysis_report import analysis_report
from tui_blackjack.reports.learning import chart_tables as reports
from tui_blackjack.reports.learning.hints import points_text
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import chart_for, hand_name
from tui_blackjack.strategy.chart_rows import Cell, cell_of
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import priority_binding, remappable_binding
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.screens.common.waiting_screens import AnalysisProgress, wait_for_solver
from tui_blackjack.ui.screens.learning.card_screen import save_pocket_card
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText
from tui_blackjack.ui.widgets.tables import ChartGrid

_POINTS = "Switch points"
_FREE = "Free hands"
_COUNTING = "Counting"


class ChartScreen(TabbedScreen):
    """A table's basic strategy chart, with tabs for hand values, switch points and counting."""

    BINDINGS = [
        remappable_binding("chart", "back"),
        priority_binding("ctrl+s", "save_card", "Pocket card", shown_as="^S"),
        Binding("enter", "other_points", "Other list", priority=True),
        Binding("enter", "next_system", "Next system", priority=True),
        priority_binding("plus,equals_sign", "more_indices(5)", "Indices", shown_as="+-"),
        priority_binding("minus", "more_indices(-5)"),
    ]

    def __init__(self, context: PageContext) -> None:
        table = context.table
        self._player, self._table = context.player, table
        self._system, self._more_indices = context.system, 0
        self._goal = context.player.goal_at(context.table)
        self._counts_here = context.player.counts_at(table.rules)
        self._advisor = advisor_for(table.rules, context.player.points)
        self._position = position = context.position
        self._cell = cell_of(position) if position and position.phase is Phase.PLAY else None
        tabs = {"Strategy": self._strategy_tab}
        if chart_for(self._advisor).has_free_hands:
            tabs[_FREE] = self._free_hands_tab
        tabs["Starting hands"] = self._values_tab
        if table.rules.can_switch:
            tabs[_POINTS] = self._points_tab
        tabs[_COUNTING] = self._counting_tab
        is_at_the_switch = position and position.phase is Phase.SWITCH
        first = ""
        if is_at_the_switch and context.player.has_seen_points():
            first = _POINTS
        elif self._cell and self._cell[0].free:
            first = _FREE
        super().__init__(f"Basic strategy: {table.title}", "", tabs, first)
        self.title_bar.figures = (("You have", position_text(position)),) if position else ()

    def is_action_enabled(self, action: str) -> bool:
        tabs = {"other_points": _POINTS, "next_system": _COUNTING, "more_indices": _COUNTING}
        return self.tab == tabs.get(action, self.tab)

    async def action_other_points(self) -> None:
        """Change to the other list of switch points."""
        settings = appearance_of(self).settings
        (other,) = set(CHOICES["points"]) - {settings.points}
        await self.run_app_action("change_settings", settings._replace(points=other))
        self._advisor = await wait_for_solver(self.app, self._table)
        await self.action_refill()

    async def action_next_system(self) -> None:
        systems = list(dict.fromkeys((*all_systems().values(), self._system)))
        self._system = systems[(systems.index(self._system) + 1) % len(systems)]
        await self.action_refill()

    async def action_more_indices(self, by: int) -> None:
        self._more_indices += by
        await self.action_refill()

    def on_analysis_progress_done(self) -> None:
        self.act("refill")

    def action_save_card(self) -> None:
        """Save the pocket card.

        It has the indices if their tab is open, or if the player counts at this table.
        """
        wanted = self.tab == _COUNTING or self._counts_here
        system = self._system if wanted else None
        path = save_pocket_card(self._table, self._advisor, system, self._goal)
        self.notify(f"Open this in a browser to print it: {path}", timeout=30)

    async def _strategy_tab(self) -> ScrollingText:
        note = "Below the chart: the hands whose exact cards change the play."
        return ScrollingText(
            ChartGrid(self._advisor, self._ranking_text, self._cell),
            Static("\n".join([*reports.chart_notes(self._advisor), note]), classes="note"),
            Static(reports.departures(self._advisor), classes="more"),
        )

    async def _free_hands_tab(self) -> ScrollingText:
        grid = ChartGrid(self._advisor, self._ranking_text, self._cell, free=True)
        return ScrollingText(grid, Static(reports.FREE_HANDS, classes="note"))

    async def _values_tab(self) -> ScrollingText:
        position = self._position
        hands = position.hands if position else ()
        if position and position.phase is Phase.SWITCH:
            hands = sum(self._advisor.switch_options(position).values(), ())
        note = "What each hand wins on average, in bets, against each dealer's card."
        values = reports.values_table(self._advisor, {hand_name(hand) for hand in hands})
        return ScrollingText(Static(note, classes="note"), Static(values))

    async def _points_tab(self) -> ScrollingText:
        self._player.mark_points_seen()
        table = Static(reports.points_table(self._advisor))
        return ScrollingText(table, Static(self._points_explanation(), classes="note"))

    async def _counting_tab(self) -> ScrollingText:
        rules = self._table.rules
        if analysis := cached_analysis(rules, self._system):
            shown = clamp(analysis.learnt + self._more_indices, 0, len(analysis.indices))
            self._more_indices = shown - analysis.learnt
            return ScrollingText(Static(analysis_report(rules, analysis._replace(learnt=shown))))
        return ScrollingText(AnalysisProgress(rules, self._system))

    def _points_explanation(self) -> str:
        if not (self._position and self._position.phase is Phase.SWITCH):
            return ""
        sums = points_text(self._advisor, self._position)
        both = "".join(f"{whole} ({', '.join(shares)}).\n" for whole, shares in sums)
        best = self._advisor.best_move(self._position)
        if self._advisor.points_choice(self._position) is best:
            return f"{both}So you {best}."
        return f"{both}It is best to {best}. The points miss that, which is no mistake."

    def _ranking_text(self, cell: Cell) -> str:
        moves = ", then ".join(chart_for(self._advisor).ranked[cell])
        return f"{cell_topic(cell).title}, best first: {moves}."
