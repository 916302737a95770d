"""The trip planner: what some hours at a table may cost, and how much to bring."""

import asyncio
from collections.abc import Sequence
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

from tui_blackjack.config.tables import with_minimum
from tui_blackjack.counting.analysis_cache import analysis_for
from tui_blackjack.engine import BadInput, chips
from tui_blackjack.engine.bets import USUAL_PACE
from tui_blackjack.play.common.background import in_background
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.learning.path import TaskKind
from tui_blackjack.play.lobby.plans import (
    TripPlan,
    plan_counting_trip,
    plan_trip,
    read_counting_trip,
)
from tui_blackjack.play.lobby.safer_trips import SaferTrip, safer_trips
from tui_blackjack.reports.counting import counters_plan
from tui_blackjack.reports.lobby import plan_text
from tui_blackjack.store.errors import UnwritableError
from tui_blackjack.store.preferences import planner_field
from tui_blackjack.strategy.trips import USUAL_RISK, Trip, read_trip
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.screens.common.game_screen import TALL
from tui_blackjack.ui.screens.learning.course_screen import CourseScreen
from tui_blackjack.ui.screens.learning.goal_screens import TripScreen
from tui_blackjack.ui.widgets.bars import refusal_text
from tui_blackjack.ui.widgets.counting_fields import BET, CountingChoices, CountingFields
from tui_blackjack.ui.widgets.fields import Chooser, Field

_TYPING_PAUSE = 0.15  # seconds
_OTHER_LINES = 16

_USUAL_TERMS = {"Rounds/hour": str(USUAL_PACE), "Risk, in %": str(USUAL_RISK)}
_WORKING = Content.styled("Working it out. A new table takes some seconds, once.", "$faint")
_CAPTION = "Your chips: two trips in three stay between the outer lines."


class _Report(NamedTuple):
    words: Content
    answer: str = ""
    plot: RenderableType = ""
    compared: RenderableType = ""
    details: str = ""
    safer: Sequence[SaferTrip] = ()


def _offer_lines(plan: TripPlan, safer: Sequence[SaferTrip]) -> list[Content]:
    """Return the plans that fit the bankroll, each with its key, under a heading."""
    if not (heading := plan_text.safer_heading(plan, safer)):
        return []
    offers = [
        Content.assemble((f" {number}  ", "bold $accent"), plan_text.safer_text(each, plan.trip))
        for number, each in enumerate(safer, 1)
    ]
    keys = " Press a number to take one." if safer else ""
    return [Content(heading + keys), *offers, Content()]


class PlannerScreen(FormScreen):
    """A trip's budget and likely results, with extra fields for a card counter."""

    DEFAULT_CSS = """
    PlannerScreen {
        &.tall #fields { margin: 1 0; }
        #fields VerticalGroup { padding-right: 2; }
        Label { color: $faint; }
        #charts { height: auto; margin-top: 1; }
        #plot { width: 1fr; }
        #details { padding-top: 1; }
        #compared { width: 38; padding-left: 2; }
        #compared.alone { width: 1fr; padding-left: 0; }
    }
    """

    BINDINGS = [
        Binding("enter", "keep", "Keep my own plan"),
        *(Binding(str(number), f"take({number})", show=False) for number in (1, 2, 3)),
        Binding("g", "compare", "Games", key_display="G"),
        priority_binding("ctrl+t", "change", "Change trip", shown_as="^T"),
        Binding("pagedown", "page(1)", "More", key_display="PgDn", priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]

    def __init__(self, context: PageContext) -> None:
        """Plan for the context's table which, for a counter, may not be the trip's."""
        player, table = context.player, context.table
        self._player, self._table = player, table
        trip = player.trip()
        assert trip
        super().__init__("Your budget", plan_text.trip_text(trip._replace(table=table))[:-1])
        self._trip = trip
        self._own_tables = [table, *(each.table for each in player.goals() if each.table != table)]
        self._own_play = player.totals_for_rules(table.rules)
        usual = {BET: chips(trip.bet), **_USUAL_TERMS}
        if counts := player.counts_cards():  # nobody else is shown these fields
            usual = {name: player.preferences[planner_field(name, usual[name])] for name in usual}
        self._fields = [Field(name, value) for name, value in usual.items()]
        self._counting = CountingFields(context) if counts else None
        self._answer, self._words = Static(classes="lead more", markup=False), Static()
        self._plot, self._compared = Static(id="plot"), Static(id="compared")
        self._details = Static(id="details", markup=False)
        self._compared.display = bool(counts)
        self._compared.set_class(not counts, "alone")
        self._safer: Sequence[SaferTrip] = ()
        self.then = ""  # the app's action to run once a plan is kept or taken
        Learner(player, table).note_done(TaskKind.BUDGET)

    def body(self) -> ComposeResult:
        with VerticalScroll(classes="column", can_focus=not self._counting):
            if self._counting:
                with HorizontalGroup(id="fields"):
                    for field in self._fields:
                        label = "Betting unit" if field.name == BET else str(field.name)
                        yield VerticalGroup(Label(label), field)
                yield self._counting
            yield from (self._answer, self._words)
            yield Horizontal(self._plot, self._compared, id="charts")
            yield self._details

    def on_mount(self) -> None:
        self._update_report()

    on_input_changed = on_select_changed = on_mount

    def is_action_enabled(self, action: str) -> bool:
        if action == "page":
            return bool(self._counting) and not any(each.expanded for each in self.query(Chooser))
        if action in ("keep", "take", "compare"):
            return not self._counting
        return super().is_action_enabled(action)

    async def action_keep(self) -> None:
        await self.app.run_action(f"jump('{self.then}')" if self.then else "back")

    async def action_take(self, number: int) -> None:
        """Change the trip to one of the plans that fit its bankroll."""
        if number <= len(self._safer):
            others = [goal for goal in self._player.goals() if goal.is_a_trip][1:]
            self._player.add_trip(self._safer[number - 1].goal, others)
            await self.run_app_action("jump", self.then or self._reopening)

    def action_compare(self) -> None:
        """Show the same trip at other games in place of the plot, or the plot again."""
        self._compared.display = not self._compared.display
        self._plot.display = not self._compared.display

    async def action_change(self) -> None:
        await self.app.push_screen(TripScreen(self._player, self._reopening))

    @property
    def _reopening(self) -> str:
        """The action that opens this screen again, over Learn if that is where it came from."""
        if self.then:
            return "learning.budget_then_rehearse"
        is_in_learn = any(isinstance(each, CourseScreen) for each in self.app.screen_stack)
        return "learning.budget" if is_in_learn else "open('plan')"

    def action_page(self, direction: int) -> None:
        page = self.query_one(VerticalScroll)
        page.scroll_relative(y=direction * page.size.height // 2, animate=False)

    def action_remember(self) -> None:
        with suppress(UnwritableError):  # a plan is still of use
            self._player.remember_plan({str(field.name): field.value for field in self._fields})
            if self._counting:
                self._counting.remember()

    @work(exclusive=True)
    async def _update_report(self) -> None:
        unit, pace, risk = (field.value.strip() for field in self._fields)
        hours, bankroll = str(self._trip.hours), chips(self._trip.bankroll)
        rules = with_minimum(self._table, self._trip.bet).rules
        working = None
        try:
            counting = self._counting.chosen() if self._counting else None
            if counting:
                if self._table != self._trip.table:
                    rules = self._table.rules
                bet = unit or str(rules.min_bet)
                trip = read_counting_trip(rules, bet, hours, pace, bankroll, risk, counting.others)
                report = partial(self._counters_report, trip, counting, bool(unit))
            else:
                trip = read_trip(rules, chips(self._trip.bet), hours, pace, bankroll, risk)
                report = partial(self._report, trip)
            if self._counting:
                self.act("remember")
            await asyncio.sleep(_TYPING_PAUSE)
            working = self.set_timer(_TYPING_PAUSE, partial(self._show, _Report(_WORKING)))
            # Not in a worker: a new table takes seconds, and quitting would wait for it.
            self._show(await asyncio.wrap_future(in_background(report)))
        except BadInput as error:
            self._show(_Report(refusal_text(error)))
        finally:
            if working:
                working.stop()

    def _report(self, trip: Trip) -> _Report:
        trip_plan = plan_trip(trip, self._own_play)
        height = self.app.size.height
        other_lines = _OTHER_LINES + (2 if height >= TALL else 0)
        safer, offers = [], []
        if self._table == self._trip.table:  # a look at another table leaves the trip alone
            safer = safer_trips(self._table, trip)
            offers = _offer_lines(trip_plan, safer)
        rows = clamp(height - other_lines - len(offers), 4, 16)
        plot = Group(plan_text.likely_range_plot(trip_plan, rows), Text(_CAPTION, "faint"))
        words = Content("\n").join([*offers, *map(Content, plan_text.plan_lines(trip_plan))])
        compared = plan_text.table_comparison(trip, self._own_tables)
        warnings = "\n".join(plan_text.trip_warnings(trip))
        return _Report(words, plan_text.risk_lead(trip_plan), plot, compared, warnings, safer)

    def _counters_report(
        self, trip: Trip, counting: CountingChoices, unit_is_given: bool
    ) -> _Report:
        analysis = analysis_for(trip.rules, counting.system)
        counted = plan_counting_trip(analysis, counting.ramp, trip, unit_is_given)
        trip_plan = counted.plan(self._own_play)
        answer, *words = counters_plan.counter_plan_lines(counted, trip_plan)
        plot = counters_plan.count_table(counted)
        compared = counters_plan.counting_comparison(counted, self._table)
        details = "\n".join(counters_plan.counter_plan_details(counted, trip_plan))
        return _Report(Content("\n".join(words)), answer, plot, compared, details)

    def _show(self, report: _Report) -> None:
        self._safer = report.safer
        self._answer.update(report.answer)
        self._words.update(report.words)
        self._plot.update(report.plot)
        self._compared.update(report.compared)
        self._details.update(report.details)
        self._details.display = bool(report.details)
