"""The review: where the chips went, and what to work on."""

from collections.abc import Iterable
from datetime import date
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual.binding import Binding
from textual.geometry import clamp
from textual.widget import Widget
from textual.widgets import DataTable, Static

from tui_blackjack.coach.judging.grades import FEWEST_GRADED
from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.engine import CHIP, Table, chips, pluralise, signed_chips
from tui_blackjack.engine.amounts import cost_text
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.play.records.review import Review
from tui_blackjack.reports.common.columns import SideBySide
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.records.achievements_report import next_milestone_text, records_report
from tui_blackjack.reports.records.results import (
    bankroll_lines,
    costliest_report,
    edge_report,
    results_report,
    review_summary,
)
from tui_blackjack.reports.records.review_text import grade_lines, session_result_text
from tui_blackjack.reports.table.daily_text import month_calendar
from tui_blackjack.store.entries import MistakeSum, PastMistake
from tui_blackjack.strategy.chart_rows import ROWS, Cell
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.game_screen import TALL, GameScreen
from tui_blackjack.ui.screens.common.menu_screen import ConfirmScreen
from tui_blackjack.ui.screens.common.question_screen import QuestionScreen
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.screens.common.waiting_screens import wait_for_solver
from tui_blackjack.ui.screens.learning.drill_screen import RetryQuestion
from tui_blackjack.ui.screens.records.history_screen import PastRoundScreen
from tui_blackjack.ui.widgets.pictures import Headline
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText
from tui_blackjack.ui.widgets.tables import ChartGrid, RowTable

_RESULTS = "Results"
_REVIEW = "Review"
_RECORDS = "Records"
_CHART = "Your chart"
_COLUMNS = {"Round": 7, "Position": 35, "You": 7, "Best": 7, "Cost": 10}
_WIDE_COLUMNS = {"Bet": 9, "Table": 30}
_WIDE, _TALL = 124, 40


class ReviewScreen(TabbedScreen):
    """The tabs that review a session or, as the stats, a player's whole history."""

    DEFAULT_CSS = """
    ReviewScreen TabbedContent { max-width: 160; }
    ReviewScreen RowTable { width: 100%; }
    """
    CONTENT_WIDTH = 160
    BINDINGS = [
        Binding("enter", "turn(1)", show=False),
        priority_binding("t", "next_table", "Next table"),
        priority_binding("d", "drills", "Drills"),
        priority_binding("p", "other_purse", "Practice"),
        priority_binding("n", "ask_afresh", "Reset"),
    ]

    def __init__(self, review: Review, player: Player | None = None, first: str = "") -> None:
        """Set up the tabs. Given a `player`, these are their stats, with two more tabs."""
        tabs = {
            _REVIEW: self._summary_tab,
            "Costliest decisions": self._costliest_tab,
            _CHART: self._chart_tab,
            "Over time": self._edge_tab,
        }
        if player:
            tabs = {_RESULTS: self._results_tab, **tabs, _RECORDS: partial(_records_tab, player)}
        title = _stats_title(review) if player else "Review of this session"
        super().__init__(title, "", tabs, first)
        self._player = player
        self.review = review
        self._tables: list[Table] = []  # those with mistakes, the one that is charted first

    def table_in_view(self) -> Table | None:
        return next(iter(self._tables), None)

    def plot_height(self, other_rows: int) -> int:
        return clamp(self.app.size.height - other_rows, 5, 28)

    def is_action_enabled(self, action: str) -> bool:
        return {
            "next_table": self.tab == _CHART and len(self._tables) > 1,
            "other_purse": self._player is not None,
            "ask_afresh": self.tab == _RESULTS,
        }.get(action, True)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.act(f"play_again({event.cursor_row})")

    async def action_play_again(self, row: int) -> None:
        """Open one of the costliest decisions, to try it again."""
        for past in self.review.costliest[row : row + 1]:
            advisor = await wait_for_solver(self.app, past.table)
            rounds = self.review.history.between(past.number, past.number)
            screen: GameScreen = QuestionScreen(RetryQuestion(past, advisor))
            if rounds and rounds[0].record.system:  # out of its round it would have no count
                screen = PastRoundScreen(rounds[0], past.table, advisor, past.mistake.position)
            await self.app.push_screen(screen)

    async def action_next_table(self) -> None:
        self._tables.append(self._tables.pop(0))
        await self.action_refill()

    async def action_drills(self) -> None:
        self._find_tables()
        await self.app.run_action("open('drill')")

    async def action_other_purse(self) -> None:
        """Change between the real rounds and the practice ones."""
        assert self._player
        self.review = Review(self._player.purse(not self.review.purse.practice))
        self._tables = []
        self.title_bar.heading = _stats_title(self.review)
        await self.action_refill()

    async def action_ask_afresh(self) -> None:
        question = (
            "Start afresh? Your chips, history, practice and drills all begin again. "
            "The old file is kept as a backup."
        )
        start = partial(self.app.run_action, "lobby.start_afresh")
        confirm = ConfirmScreen("Start afresh", question, "Yes, start afresh", start)
        await self.app.push_screen(confirm)

    async def _results_tab(self) -> Widget:
        held = self.review.purse.bankroll()
        is_tall = self.app.size.height >= TALL
        top = Headline(chips(held // CHIP * CHIP), *bankroll_lines(self.review), stake=held)
        return ScrollingText(
            top, Static(results_report(self.review, self.plot_height(23 if is_tall else 18)))
        )

    def _find_tables(self) -> None:
        """List the tables with mistakes, costliest first, unless that has been done."""
        sums = self.review.mistake_sums
        self._tables = self._tables or sorted(sums, key=lambda t: -sum(s.cost for s in sums[t]))

    async def _summary_tab(self) -> Widget:
        """Build the summary, with the costliest decisions if wide, and the edge plot if tall."""
        review = self.review
        width, height = self.app.size
        has_plot = height >= _TALL and len(review.history) >= FEWEST_GRADED
        summary: RenderableType = review_summary(
            review, 8 if has_plot else height - 16, has_grade=False
        )
        if width >= _WIDE:
            summary = SideBySide(summary, costliest_report(review), (66, 50), extra=True)
        plot = [edge_report(review, self.plot_height(34))] if has_plot else []
        net = review.account.net
        lines = session_result_text(review.account), *grade_lines(review)
        top = Headline(signed_chips(int(round(net, -2))), *lines, stake=abs(net))
        return ScrollingText(top, *(Static(part, classes="more") for part in (summary, *plot)))

    async def _costliest_tab(self) -> Widget:
        if not self.review.costliest:
            return _empty_tab("No mistakes.")
        return mistakes_table(self.review.costliest, self.app.size.width >= _WIDE)

    async def _chart_tab(self) -> Widget:
        self._find_tables()
        if (table := self.table_in_view()) is None:
            return _empty_tab("No mistakes.")
        rows = {str(row): row for row in ROWS}
        wrong: dict[Cell, list[MistakeSum]] = {}
        for each in self.review.mistake_sums[table]:
            if each.subject in rows:
                wrong.setdefault((rows[each.subject], each.up), []).append(each)

        def about(cell: Cell) -> str:
            times = pluralise(sum(each.times for each in wrong.get(cell, ())), "mistake")
            return f"{times} here, costing {cost_text(sum(e.cost for e in wrong.get(cell, ())))}."

        note = f"{table.title}: ! marks the right play where you went wrong."
        chart = ChartGrid(await wait_for_solver(self.app, table), about, wrong=wrong)
        return ScrollingText(chart, Static(note, classes="note", markup=False))

    async def _edge_tab(self) -> Widget:
        if not self.review.history:
            return _empty_tab("No rounds yet.")
        return ScrollingText(Static(edge_report(self.review, self.plot_height(12)), classes="more"))


def stats_screen(context: PageContext, first: str = _RESULTS) -> ReviewScreen:
    player = context.player
    return ReviewScreen(Review(player.purse(context.shows_practice)), player, first)


records_screen = partial(stats_screen, first=_RECORDS)


def _stats_title(review: Review) -> str:
    return "Stats: practice" if review.purse.practice else "Stats"


async def _records_tab(player: Player) -> Widget:
    achievements, today = Achievements(player), date.today()
    month = month_calendar(
        today, achievements.dailies.finished(), achievements.dailies.streak(today)
    )
    reached = f"{len(achievements.reached())}/{len(Milestone)}"
    top = Headline(
        reached, "milestones reached.", next_milestone_text(achievements), stake=130 * CHIP
    )
    return ScrollingText(top, Static(SideBySide(records_report(achievements), month, (76, 30))))


def mistakes_table(mistakes: Iterable[PastMistake], is_wide: bool = False) -> RowTable:
    """Return a table with a row for each mistake."""
    columns = _COLUMNS | (_WIDE_COLUMNS if is_wide else {})
    table = RowTable(columns, figures=("Round", "Cost", "Bet"))
    table.add_class("more")
    for past in mistakes:
        cells = (
            Text(f"{past.number:,}", justify="right"),
            Text(position_text(past.mistake.position), overflow="ellipsis"),
            Text(past.mistake.move),
            Text(past.mistake.best),
            Text(cost_text(past.mistake.cost), justify="right"),
            Text(chips(past.bet), justify="right"),
            Text(past.table.title, overflow="ellipsis"),
        )
        table.add_row(*cells[: len(columns)])
    return table


def _empty_tab(words: str) -> Widget:
    return ScrollingText(Static(words, classes="more note"))
