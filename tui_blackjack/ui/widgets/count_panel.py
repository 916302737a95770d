"""The count, the ramp's bet, the index play, and the exact values."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from textual import work

from tui_blackjack.engine import Cents
from tui_blackjack.play.counting.count_view import CountView
from tui_blackjack.reports.counting.count_text import advice_text, count_figures, inexact_text
from tui_blackjack.strategy.exact import ExactValues, load_solver
from tui_blackjack.ui.widgets import side_panel

# Not Textual's thread workers, which share a pool: each thread that solves keeps memory of its own.
_SOLVER = ThreadPoolExecutor(1)


class CountPanel(side_panel.SidePanel):
    """The side panel with the count, the advised play and each move's exact value."""

    view: CountView | None = None
    _bet: Cents = 0
    _asked_for: ExactValues | None = None

    def on_mount(self) -> None:
        self.screen.call_after_refresh(_SOLVER.submit, load_solver)

    def prepare(self, view: CountView) -> None:
        """Start solving for the exact values, once the screen has been redrawn.

        This is done even while the panel is hidden, since the coach may need them.
        """
        if view.exact and view.exact is not self._asked_for:
            self._asked_for = view.exact
            self.screen.call_after_refresh(self._solve, view.exact)

    def show(self, view: CountView, bet: Cents) -> None:
        self.view, self._bet = view, bet
        self.repaint()

    def hold(self) -> None:
        """Keep the count as it was and remove the advice, for while cards are moving."""
        if self.view:
            self.show(self.view._replace(play=None, exact=None), self._bet)

    @work
    async def _solve(self, exact: ExactValues) -> None:
        await asyncio.wrap_future(_SOLVER.submit(exact.solve))
        self.repaint()

    def parts(self, width: int) -> Iterator[list[side_panel.PanelLine]]:
        if not (view := self.view):
            return
        figures: list[side_panel.PanelLine] = [
            (side_panel.labelled((name, "page.plain"), (figure, "page.accent"), width), "")
            for name, figure in count_figures(view).items()
        ]
        yield [side_panel.heading("Count", view.system.title, width), *figures]
        if view.play and view.exact:
            yield side_panel.wrapped(advice_text(view.play), width, "page.heading")
            rows = side_panel.ranked(view.exact.rows or [], width, self._bet, view.play.move)
            caution = side_panel.wrapped(inexact_text(view.exact), width, "page.faint")
            title = "Values" if caution else "Exact"
            note = "on average" if view.exact.rows else "solving"
            yield [side_panel.heading(title, note, width), *rows, *caution]
