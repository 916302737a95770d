"""The trip planner: what some hours at a table may cost, and how much to bring."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import Label, Static

from tui_blackjack.counting.analysis_cache import analysis_for
from tui_blackjack.engine.bets import USUAL_PACE
from tui_blackjack.engine.errors import BadInput, sentence
from tui_blackjack.engine.money import chips
from tui_blackjack.play.background import in_background
from tui_blackjack.play.plans import counters_trip, plan, read_counters_trip
from tui_blackjack.reports.counters_plan import (
    counters_details,
    counters_lines,
    counting_compared,
    ramp_over_edge,
)
from tui_blackjack.reports.plan_text import lasting_text, likely_range, plan_lines, tables_compared
from tui_blackjack.store.faults import Unwritable
from tui_blackjack.store.preferences import planned
from tui_blackjack.strategy.trips import USUAL_RISK, Trip, read_trip
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.screens.common.game_screen import TALL
from tui_blackjack.ui.widgets.counting_fields import BET, Counting, CountingFields
from tui_blackjack.ui.widgets.fields import Chooser, Field
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.title_bar import TitleBar

_TYPING_PAUSE = 0.15  # seconds
_OTHER_LINES = 16
_WORKING = Content.styled("Working it out. A new table takes some seconds, once.", "$faint")
_CAPTION = "Your chips: two trips in three stay between the outer lines."
_USUAL_BETS_BROUGHT = 40


class _Report(NamedTuple):
    words: Content
    answer: str = ""
    plot: RenderableType = ""
    compared: RenderableType = ""
    details: str = ""


class PlannerScreen(FormScreen):
    DEFAULT_CSS = """
    PlannerScreen {
        #fields { margin: 1 0; }
        &.short #fields.counting { margin: 0 0 1 0; }
        #fields VerticalGroup { padding-right: 2; }
        Label { color: $faint; }
        #charts { height: auto; margin-top: 1; }
        #plot { width: 1fr; }
        #details { padding-top: 1; }
        #compared { width: 40; padding-left: 2; }
        &.tall #charts.stacked { layout: vertical; }
        &.tall .stacked #compared { width: 100%; padding: 1 0 0 0; }
    }
    """

    BINDINGS = [
        Binding("pagedown", "page(1)", "More", key_display="PgDn", priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]

    def __init__(self, here: Here) -> None:
        super().__init__()
        self._player, self._table = player, table = here.player, here.table
        self._own_play = player.account_at(table.rules)
        bet = player.usual_bet(table.rules)
        usual = {
            BET: chips(bet),
            "Hours": "4",
            "You bring": chips(_USUAL_BETS_BROUGHT * bet * table.rules.hands),
            "Rounds/hour": str(USUAL_PACE),
            "Risk, in %": str(USUAL_RISK),
        }
        self._fields = [
            Field(name, player.preferences[planned(name, usual[name])]) for name in usual
        ]
        self._counting = CountingFields(here) if player.counts_cards() else None
        self._answer, self._words = Static(classes="lead", markup=False), Static()
        self._plot, self._compared = Static(id="plot"), Static(id="compared")
        self._details = Static(id="details", markup=False)

    def compose(self) -> ComposeResult:
        yield TitleBar(f"Plan a trip: {self._table.title}")
        with VerticalScroll(classes="column", can_focus=False):
            with HorizontalGroup(id="fields", classes="counting" if self._counting else ""):
                for field in self._fields:
                    yield VerticalGroup(Label(field.name or ""), field)
            if self._counting:
                yield self._counting
            yield from (self._answer, self._words)
            yield Horizontal(self._plot, self._compared, id="charts")
            yield self._details
        yield Footer()

    def on_mount(self) -> None:
        self.set_focus(self._fields[0])

    def on_input_changed(self) -> None:
        self._work_out()

    def on_select_changed(self) -> None:
        self._work_out()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "page":
            return bool(self._counting) and not any(each.expanded for each in self.query(Chooser))
        return super().check_action(action, parameters)

    def action_page(self, direction: int) -> None:
        page = self.query_one(VerticalScroll)
        page.scroll_relative(y=direction * page.size.height // 2, animate=False)

    def action_remember(self) -> None:
        with suppress(Unwritable):  # a plan is still of use
            for field in self._fields:
                self._player.preferences[planned(str(field.name), "")] = field.value
            if self._counting:
                self._counting.remember()

    @work(exclusive=True)
    async def _work_out(self) -> None:
        bet, hours, bankroll, pace, risk = (field.value.strip() for field in self._fields)
        rules, working = self._table.rules, None
        try:
            if counting := self._counting and self._counting.chosen():
                unit = bet or str(rules.min_bet)
                trip = read_counters_trip(rules, unit, hours, pace, bankroll, risk, counting.others)
                report = partial(self._counters_report, trip, counting, bool(bet))
            else:
                report = partial(self._report, read_trip(rules, bet, hours, pace, bankroll, risk))
            self.act("remember")
            await asyncio.sleep(_TYPING_PAUSE)
            working = self.set_timer(_TYPING_PAUSE, partial(self._show, _Report(_WORKING)))
            self._show(await asyncio.wrap_future(in_background(report)))
        except BadInput as error:
            self._show(_Report(Content.styled(sentence(error), "$error")))
        finally:
            if working:
                working.stop()

    def _report(self, trip: Trip) -> _Report:
        made, height = plan(trip, self._own_play), self.app.size.height
        rows = clamp(height - _OTHER_LINES - 10 * (height >= TALL), 5, 16)
        plot = Group(likely_range(made, rows), Text(_CAPTION, "faint"))
        words = Content("\n".join(plan_lines(made)))
        return _Report(words, lasting_text(trip), plot, tables_compared(trip, self._table))

    def _counters_report(self, trip: Trip, counting: Counting, unit_is_given: bool) -> _Report:
        analysis = analysis_for(trip.rules, counting.system)
        counted = counters_trip(analysis, counting.ramp, trip, unit_is_given)
        made = counted.plan(self._own_play)
        answer, *words = counters_lines(counted, made)
        plot = ramp_over_edge(counted, rows=7 if self.app.size.height >= TALL else 3)
        compared = counting_compared(counted, self._table)
        details = "\n".join(counters_details(counted, made))
        return _Report(Content("\n".join(words)), answer, plot, compared, details)

    def _show(self, report: _Report) -> None:
        self._answer.update(report.answer)
        self._words.update(report.words)
        self._plot.update(report.plot)
        self._compared.update(report.compared)
        self._details.update(report.details)
        self._details.display = bool(report.details)
        self.query_one("#charts").set_class(not report.details, "stacked")  # a trip's plot is wide
