"""Sitting down as a counter: the system, the ramp, and how deep the shoe is dealt."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Button, Label, Select, Static

from tui_blackjack.config.rule_descriptions import choices_for
from tui_blackjack.config.tables import with_penetration
from tui_blackjack.counting.analysis_cache import as_analysed
from tui_blackjack.counting.system_files import all_systems
from tui_blackjack.engine.money import chips
from tui_blackjack.engine.rules import Table
from tui_blackjack.engine.seating import MOST_OTHERS, Seating
from tui_blackjack.play.card_counter import CardCounter, counter_for, remember_counter
from tui_blackjack.play.plans import company_for
from tui_blackjack.play.player import Style
from tui_blackjack.reports.analysis_report import how_to_count
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.widgets.counting_fields import fill_in_the_plan
from tui_blackjack.ui.widgets.fields import Chooser, Field
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.title_bar import TitleBar

_RAMP = "A ramp is the units to bet at each count, from 0 up. Write 1-12 for the best one."


class CounterScreen(FormScreen):
    DEFAULT_CSS = """
    CounterScreen {
        HorizontalGroup { margin-top: 1; }
        Label { width: 12; }
        Chooser, Field { width: 30; }
    }
    """
    AUTO_FOCUS = "Button"

    def __init__(self, here: Here) -> None:
        super().__init__()
        player, table = self._player, self._table = here.player, here.table
        counter, dealt = counter_for(player, table.rules), as_analysed(table.rules).penetration
        titles = {each.name: each.title for each in (*all_systems().values(), counter.system)}
        shuffles = {n: words for n, words in choices_for("penetration", dealt).items() if n}
        self._system = Chooser("system", titles, counter.system.name)
        self._ramp = Field("ramp", counter.written, longest=150)
        self._unit = Field("unit", chips(counter.unit))
        self._shuffle = Chooser("shuffle", shuffles, dealt)
        self._others = Chooser("others", {n: str(n or "none") for n in range(MOST_OTHERS + 1)}, 0)
        self._how = Static(how_to_count(table.rules, counter.system), classes="more", markup=False)

    def table_in_view(self) -> Table:
        return with_penetration(self._table, int(str(self._shuffle.value)))

    def compose(self) -> ComposeResult:
        yield TitleBar("Count cards", self._table.title)
        with Vertical(classes="column"):
            yield self._how
            for field in (self._system, self._ramp, self._unit, self._shuffle, self._others):
                yield HorizontalGroup(Label(str(field.name).title()), field)
            yield Static(_RAMP, classes="more note")
            with HorizontalGroup():
                yield Button("Play", name="sit(False)", compact=True)
                yield Button("Practise", name="sit(True)", compact=True)
                yield Button("Lessons", name="open('learn_counting')", compact=True)
                yield Button("Drills", name="open('counting_drills')", compact=True)
                yield Button("Plan", name="plan", compact=True)
        yield Footer()

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select is self._system:
            self.act("recall_ramp")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.act(str(event.button.name))

    def action_recall_ramp(self) -> None:
        counter = counter_for(self._player, self._table.rules, str(self._system.value))
        self._ramp.value = counter.written
        self._how.update(how_to_count(self._table.rules, counter.system))

    async def action_sit(self, practising: bool) -> None:
        counter, others = self._counter(), int(str(self._others.value))
        seating = Seating(company_for(counter.ramp, others))
        seat = self.table_in_view(), Style.HINTS if practising else None, counter, (), seating
        await self.app.run_action(("app", "sit", seat))

    async def action_plan(self) -> None:
        fill_in_the_plan(self._player, self._counter(), int(str(self._others.value)))
        await self.action_open("plan")

    async def action_open(self, page: str) -> None:
        remember_counter(self._player, counter := self._counter(), is_counting=False)
        await self.app.run_action(("app", "open", (page, self.table_in_view(), counter.system)))

    def _counter(self) -> CardCounter:
        chosen = str(self._system.value), self._ramp.value, self._unit.value
        return counter_for(self._player, self._table.rules, *chosen)
