"""Sitting down as a counter: the table, the system, the indices and the ramp."""

from textual.widget import Widget
from textual.widgets import Select

from tui_blackjack.config.rule_words import choices_for
from tui_blackjack.config.tables import all_tables, with_penetration
from tui_blackjack.counting.analysis_cache import rules_to_analyse
from tui_blackjack.counting.ramps import other_players_for
from tui_blackjack.counting.system_files import INDEX_LISTS, all_systems, find_system, with_choices
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import Table, chips
from tui_blackjack.engine.seating import Seating
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.counting.card_counter import CardCounter, counter_for, remember_counter
from tui_blackjack.reports.counting.analysis_report import how_to_count
from tui_blackjack.reports.counting.count_text import indices_text
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.form_screen import OTHERS, FormRows, FormScreen
from tui_blackjack.ui.widgets.counting_fields import prefill_planner
from tui_blackjack.ui.widgets.fields import Chooser, Field

_RAMP_HELP = (
    "A ramp is the units to bet at each count, from 0 up. Write 1-12 for the best one, 0-12 to sit "
    "out as well, or 1-2x8 for up to two spots."
)
_INDEX_COUNTS = "5", "10", "20", "30", "50"  # of indices


class CounterScreen(FormScreen):
    """The form for choosing a table, a counting system, its indices and a bet ramp."""

    AUTO_FOCUS = "Button"

    def __init__(self, context: PageContext) -> None:
        self._player = player = context.player
        table = context.table
        counter = counter_for(player, table.rules)
        dealt = rules_to_analyse(table.rules).penetration
        system = counter.system
        super().__init__("Count cards")
        self._tables = {each.name: each for each in (*all_tables()[0], table)}
        titles = {each.family: each.title for each in (*all_systems().values(), system)}
        lists = [each for each in INDEX_LISTS if each != "listed" or system.own_indices]
        uses = {use: indices_text(use) for use in (*_INDEX_COUNTS, *lists, system.use)}
        shuffles = {n: words for n, words in choices_for("penetration", dealt).items() if n}
        tables = {name: each.title for name, each in self._tables.items()}
        self._table = Chooser("Table", tables, table.name)
        self._shuffle = Chooser("Shuffle", shuffles, dealt)
        self._system = Chooser("System", titles, system.family)
        self._use = Chooser("Indices", uses, system.use)
        self._aces = Chooser("Side count of aces", {False: "no", True: "yes"}, system.ace_count)
        self._ramp = Field("Ramp", counter.written, longest=150)
        self._unit = Field("Unit", chips(counter.unit))
        self._others = Chooser("Others", OTHERS, 0)
        self._last_table, self._last_system = table.name, system.family
        fields: list[Widget] = [self._table, self._shuffle, self._system, self._use, self._aces]
        fields += [self._ramp, self._unit, self._others]
        actions = {
            "Play": "sit(False)",
            "Practise": "sit(True)",
            "Lessons": "open('learn_counting')",
            "Drills": "open('counting_drills')",
            "Plan": "plan",
        }
        self.rows = FormRows(how_to_count(table.rules, system), fields, actions, _RAMP_HELP)

    def table_in_view(self) -> Table:
        return with_penetration(self._tables[self._table.chosen], self._shuffle.chosen)

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select in (self._table, self._system):
            self.act("follow")

    def action_follow(self) -> None:
        """Update the fields that depend on the table or the system, such as the ramp."""
        table, family = self._table.chosen, self._system.chosen
        rules, system = self._tables[table].rules, find_system(family)
        dealt = rules_to_analyse(rules).penetration
        if table != self._last_table and self._shuffle.offers(dealt):
            self._shuffle.value = dealt
        if family != self._last_system:
            self._ramp.value = counter_for(self._player, rules, system.name).written
        self._last_table, self._last_system = table, family
        self._aces.disabled = not system.can_count_aces
        self._aces.value = self._aces.value and system.can_count_aces
        self.rows.lead.update(how_to_count(rules, system))

    async def action_sit(self, practising: bool) -> None:
        counter, others = self._counter(), self._others.chosen
        seating = Seating(other_players_for(counter.ramp, others or None))
        style = PracticeStyle.HINTS if practising else None
        await self.run_app_action("tables.sit", self.table_in_view(), style, counter, (), seating)

    async def action_plan(self) -> None:
        prefill_planner(self._player, self._counter(), self._others.chosen)
        await self.action_open("plan")

    async def action_open(self, page: str) -> None:
        counter = self._counter()
        remember_counter(self._player, counter, is_counting=False)
        await self.run_app_action("open", page, self.table_in_view(), counter.system)

    def _chosen_system(self) -> CountingSystem:
        system = find_system(self._system.chosen)
        return with_choices(system, self._use.chosen, self._aces.chosen)

    def _counter(self) -> CardCounter:
        chosen = self._chosen_system().name, self._ramp.value, self._unit.value
        return counter_for(self._player, self.table_in_view().rules, *chosen)
