"""Waiting for the solver, or for a system's indices, the first time that a table needs them."""

from collections.abc import Awaitable, Callable
from typing import Any

from textual import work
from textual.app import App, ComposeResult
from textual.containers import Vertical, VerticalGroup
from textual.message import Message
from textual.screen import Screen
from textual.widgets import ProgressBar, Static
from textual.worker import get_current_worker

from tui_blackjack.counting.analysis_cache import analysis_for
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import BadInput, Rules, Table
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.bars import TitleBar, refusal_text
from tui_blackjack.ui.workers import in_worker


class _Cancelled(Exception):
    pass


class AnalysisProgress(VerticalGroup):
    """A progress bar that analyses a counting system for a table, in a thread.

    Keys go on working meanwhile, and removing it stops the work.
    """

    DEFAULT_CSS = """
    AnalysisProgress { padding: 1 0; }
    """

    class Done(Message):
        """The analysis has finished."""

    def __init__(self, rules: Rules, system: CountingSystem) -> None:
        super().__init__()
        self._rules, self._system = rules, system
        words = f"Working out {system.title} for this table. It is done only once."
        self._words = Static(words, markup=False)
        self._bar = ProgressBar(1, show_eta=False)

    def compose(self) -> ComposeResult:
        yield self._words
        yield self._bar

    def on_mount(self) -> None:
        self._analyse()

    @work(thread=True)
    def _analyse(self) -> None:
        def progress(done: float) -> None:
            if get_current_worker().is_cancelled:
                raise _Cancelled
            self.call_later(self._bar.update, progress=done)

        try:
            analysis_for(self._rules, self._system, progress)
        except _Cancelled:
            pass
        except BadInput as refusal:
            self.call_later(self._show_refusal, refusal)
        else:
            self.post_message(self.Done())

    def _show_refusal(self, refusal: BadInput) -> None:
        self._words.update(refusal_text(refusal))
        self._bar.display = False


class SolvingScreen(Screen[None]):
    """The message that is shown while the solver works on a new table."""

    DEFAULT_CSS = """
    SolvingScreen Static { padding: 1; }
    """

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table

    def compose(self) -> ComposeResult:
        yield TitleBar(self._table.title)
        yield Static(
            "Working out the best moves for this table. It takes a moment, and only the first time."
        )


async def wait_for_solver(app: App[Any], table: Table) -> Advisor:
    """Return the table's advisor, showing `SolvingScreen` if it must first be solved.

    Await it in an action: the screen stays responsive, and keys are queued for what follows.
    """
    advisor = advisor_for(table.rules, appearance_of(app).settings.points)
    if not advisor.is_ready:
        await app.push_screen(SolvingScreen(table))
        await in_worker(app, advisor.solve)
        await app.pop_screen()
    return advisor


class AnalysisScreen(GameScreen):
    """A screen that shows a counting analysis in progress, and then calls `then`."""

    def __init__(
        self, table: Table, system: CountingSystem, then: Callable[[], Awaitable[object]]
    ) -> None:
        super().__init__(table.title)
        self._progress, self._then = AnalysisProgress(table.rules, system), then

    def body(self) -> ComposeResult:
        yield Vertical(self._progress, classes="column")

    def on_analysis_progress_done(self) -> None:
        self.act("go_on")

    async def action_go_on(self) -> None:
        await self._then()
