"""The review: where the chips went, and what to work on."""

from collections.abc import Iterable
from functools import partial

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text
from textual.binding import Binding
from textual.geometry import clamp

from tui_blackjack.engine.figures import counted
from tui_blackjack.engine.money import cost_text
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.review import Review
from tui_blackjack.reports.chart import chart_grid
from tui_blackjack.reports.results import own_edge, review_summary
from tui_blackjack.reports.rounds import position_text
from tui_blackjack.strategy.chart import ROWS, Cell
from tui_blackjack.ui.screens.page import BACK, QUIT
from tui_blackjack.ui.screens.reading import NEXT_TAB, ReadingPage, Tabs
from tui_blackjack.ui.widgets.bars import Key, cursor_line

_REVIEW, _COSTLIEST, _CHART, _EDGE = "Review", "Costliest decisions", "Your chart", "Your edge"
_NO_MISTAKES = Text("\nNo mistakes.", "good")


class ReviewPage(ReadingPage):
    BINDINGS = [Binding("enter", "choose"), Binding("t", "next_table"), Binding("d", "drills")]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review = review
        self._cursor = 0
        self._charted = 0

    def heading(self) -> Text:
        return Text("Review of this sitting", "heading")

    def tabs(self) -> Tabs:
        return {
            _REVIEW: self._summary,
            _COSTLIEST: self._costliest,
            _CHART: self._chart,
            _EDGE: self._edge,
        }

    def keys(self) -> Iterable[Key]:
        yield NEXT_TAB
        if self.tab_title == _COSTLIEST and self.review.costliest:
            yield from (Key("Enter", "Play it again", "choose"), Key("↑↓", "Move", "scroll(1)"))
        if self.tab_title == _CHART and len(self.review.mistake_sums) > 1:
            yield Key("T", "Next table", "next_table")
        if self.tab_title in (_REVIEW, _CHART) and self._table:
            yield Key("D", "Drills", "drills")
        yield from (*self.more_keys(), BACK, QUIT)

    def more_keys(self) -> Iterable[Key]:
        return ()

    def standing_notice(self) -> Text:
        if self.tab_title == _CHART and self._table:
            return Text(
                f"{self._table.title}: ! marks the right play where you went wrong.", "faint"
            )
        return Text()

    def on_resize(self) -> None:
        self.act_later("redraw")

    def plot_height(self, other_rows: int) -> int:
        return clamp(self.app.size.height - other_rows, 5, 18)

    def action_scroll(self, rows: int) -> None:
        if self.tab_title == _COSTLIEST:
            self._cursor += rows
        else:
            super().action_scroll(rows)

    def action_next_table(self) -> None:
        self._charted += 1

    def action_pick_cell(self, row: int, up: int) -> None:
        sums = self.review.mistake_sums[self._table] if self._table else []
        here = [each for each in sums if (each.subject, each.up) == (str(ROWS[row]), up)]
        cost = cost_text(sum(each.cost for each in here))
        self.notice = Text(
            f"{counted(sum(e.times for e in here), 'mistake')} here, costing {cost}."
        )

    async def action_drills(self) -> None:
        await self.game.open_drills(self._table)

    async def action_pick(self, row: int) -> None:
        self._cursor = row
        await self.action_choose()

    async def action_choose(self) -> None:
        from tui_blackjack.ui.screens.drill import RetryPage

        if self.tab_title != _COSTLIEST or not self.review.costliest:
            self.action_turn(1)
            return
        mistake = self.review.costliest[self._cursor]
        keys = self.game.settings.keys
        page = partial(RetryPage, mistake.table, mistake.decision.position, mistake.bet, keys)
        await self.game.open_solved([mistake.table], page)

    @property
    def _table(self) -> Table | None:
        """Of the tables with mistakes, the costliest first."""
        sums = self.review.mistake_sums
        tables = sorted(sums, key=lambda table: -sum(each.cost for each in sums[table]))
        return tables[self._charted % len(tables)] if tables else None

    def _summary(self) -> RenderableType:
        return Padding(review_summary(self.review, self.app.size.height - 14), (1, 0, 0, 0))

    def _costliest(self) -> RenderableType:
        mistakes = self.review.costliest
        if not mistakes:
            return _NO_MISTAKES
        self._cursor = clamp(self._cursor, 0, len(mistakes) - 1)
        lines = [
            Text(f"\n  {'Round':>7}  {'Position':<38}{'You':<9}{'Best':<9}{'Cost':>9}", "heading")
        ]
        for row, (number, _, _, decision) in enumerate(mistakes):
            text = (
                f"{number:>7,}  {position_text(decision.position):<38.37}{decision.move:<9}"
                f"{decision.best:<9}{cost_text(decision.cost):>9}"
            )
            lines.append(cursor_line(Text(text), row == self._cursor, f"pick({row})"))
        return Group(*lines)

    def _chart(self) -> RenderableType:
        if self._table is None:
            return _NO_MISTAKES
        rows = {str(row): row for row in ROWS}
        sums = self.review.mistake_sums[self._table]
        wrong: set[Cell] = {(rows[each.subject], each.up) for each in sums if each.subject in rows}
        return chart_grid(self._table.rules, wrong=wrong)

    def _edge(self) -> RenderableType:
        if not self.review.account.rounds:
            return Text("\nNo rounds yet.", "faint")
        return Padding(own_edge(self.review, self.plot_height(12)), (1, 0, 0, 0))
