"""The trip planner: what some hours at a table may cost, and how much to bring."""

import asyncio
import threading
from concurrent.futures import Future
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import Label, Static

from tui_blackjack.engine.bets import USUAL_PACE
from tui_blackjack.engine.errors import BadInput, sentence
from tui_blackjack.engine.money import chips
from tui_blackjack.play.plans import Plan, plan
from tui_blackjack.reports.plan_text import likely_range, plan_lines
from tui_blackjack.strategy.trips import USUAL_RISK, Trip, read_trip
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.widgets.fields import Field
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.title_bar import TitleBar

_TYPING_PAUSE = 0.15  # seconds
_OTHER_LINES = 15
_WORKING = Content.styled("Working it out. A new table takes some seconds, once.", "$faint")
_CAPTION = "With best play, two trips in three are between the outer lines at any moment."


class PlannerScreen(FormScreen):
    DEFAULT_CSS = """
    PlannerScreen {
        HorizontalGroup { margin: 1 0; }
        VerticalGroup { padding-right: 2; }
        Label { color: $faint; }
    }
    """

    def __init__(self, here: Here) -> None:
        super().__init__()
        player, table = here.player, here.table
        self._table = table
        self._own_play = player.account_at(table.rules)
        self._bet = Field("Bet a hand", chips(player.usual_bet(table.rules)))
        self._hours = Field("Hours", "4")
        self._bankroll = Field("Bankroll", example="if you know")
        self._pace = Field("Rounds/hour", str(USUAL_PACE))
        self._risk = Field("Risk, in %", str(USUAL_RISK))
        self._words = Static()
        self._plot = Static(classes="more")
        self._caption = Static(classes="note")
        self._one_at_a_time = threading.Lock()

    def compose(self) -> ComposeResult:
        yield TitleBar(f"Plan a trip: {self._table.title}")
        with VerticalScroll(classes="column", can_focus=False):
            with HorizontalGroup():
                for field in (self._bet, self._hours, self._bankroll, self._pace, self._risk):
                    yield VerticalGroup(Label(field.name or ""), field)
            yield from (self._words, self._plot, self._caption)
        yield Footer()

    def on_mount(self) -> None:
        self.set_focus(self._bet)

    def on_input_changed(self) -> None:
        self._work_out()

    @work(exclusive=True)
    async def _work_out(self) -> None:
        fields = self._bet, self._hours, self._pace, self._bankroll, self._risk
        try:
            trip = read_trip(self._table.rules, *(field.value.strip() for field in fields))
        except BadInput as error:
            self._show(Content.styled(sentence(error), "$error"))
            return
        await asyncio.sleep(_TYPING_PAUSE)
        working = self.set_timer(_TYPING_PAUSE, partial(self._show, _WORKING))
        try:
            planned = await asyncio.wrap_future(self._planning(trip))
        finally:
            working.stop()
        self._show(Content("\n".join(plan_lines(planned))), planned)

    def _planning(self, trip: Trip) -> Future[Plan]:
        """In a daemon thread: quitting would wait for a worker's, and a new table takes seconds."""
        future: Future[Plan] = Future()

        def run() -> None:
            with self._one_at_a_time:  # so that a new table's rounds are played only once
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(plan(trip, self._own_play))
                    except Exception as error:
                        future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return future

    def _show(self, words: Content, planned: Plan | None = None) -> None:
        height = clamp(self.app.size.height - _OTHER_LINES, 5, 18)
        self._words.update(words)
        self._plot.update(likely_range(planned, height) if planned else "")
        self._caption.update(_CAPTION if planned else "")
