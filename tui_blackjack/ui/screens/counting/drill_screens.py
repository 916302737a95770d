"""The counter's drills: choosing one, setting the flashed cards, and taking it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.timer import Timer
from textual.widgets import Button, Label, Static

from tui_blackjack.coach.teaching.counting_drills import (
    CARDS_A_MINUTE,
    FLASHED,
    GROUPS,
    Flashes,
    Setup,
    drills_for,
)
from tui_blackjack.counting.index_chart import IndexChart, index_chart_for
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.card_counter import counter_for
from tui_blackjack.play.player import Player
from tui_blackjack.play.quiz import EndlessDrill
from tui_blackjack.reports.quiz_text import best_run_text, drill_summary
from tui_blackjack.store.preferences import flashed
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.screens.common.keyed_screen import redrawing
from tui_blackjack.ui.screens.common.menu_screen import Choice
from tui_blackjack.ui.screens.common.reading_screens import SummaryScreen
from tui_blackjack.ui.screens.counting.questions_screen import QuestionsScreen
from tui_blackjack.ui.screens.counting.standings_screen import StandingsScreen
from tui_blackjack.ui.widgets.fields import Chooser
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.title_bar import TitleBar

_FLASH_CHOICES = {  # in the order of Flashes
    "Cards": GROUPS,
    "Speed": {cards: f"{cards} cards a minute" for cards in CARDS_A_MINUTE},
    "Decks": {decks: str(decks) for decks in range(1, 9)},
}


class CountingDrillsScreen(StandingsScreen):
    def __init__(self, here: Here) -> None:
        player, table = here.player, here.table
        counter = counter_for(player, table.rules, here.system.name)
        analysis = index_chart_for(table.rules, here.system).analysis
        self._setup = Setup(
            IndexChart(table.rules, analysis, counter.ramp), counter.unit, player.source
        )
        self._drills = drills_for(here.system)
        advice = "What you miss comes back, and Esc ends a drill."
        super().__init__(here, "Counting drills", advice)

    async def action_drill(self, name: str) -> None:
        if name == FLASHED:
            await self.app.push_screen(FlashesScreen(self.player, self.table, self._flashing))
        else:
            drill = EndlessDrill(self.player, self._setup, name)
            await self.app.push_screen(CountingDrillScreen(drill, self.table))

    def _flashing(self, flashes: Flashes) -> EndlessDrill:
        return EndlessDrill(self.player, self._setup._replace(flashes=flashes), FLASHED)

    def listed(self) -> list[Choice]:
        def best(name: str) -> str:
            drill = EndlessDrill(self.player, self._setup, name)
            return "" if name == FLASHED else best_run_text(drill)

        return [
            Choice(each.title, f"{each.about} {best(name)}", f"drill('{name}')")
            for name, each in self._drills.items()
        ]


class FlashesScreen(FormScreen):
    DEFAULT_CSS = """
    FlashesScreen {
        HorizontalGroup, .lead { margin-top: 1; }
        Label { width: 12; }
        Chooser { width: 30; }
    }
    """
    AUTO_FOCUS = "Button"

    def __init__(
        self, player: Player, table: Table, drill: Callable[[Flashes], EndlessDrill]
    ) -> None:
        super().__init__()
        self._player, self._table, self._drill = player, table, drill
        self._choosers = []
        for (name, labels), usual in zip(_FLASH_CHOICES.items(), Flashes(), strict=True):
            last = player.preferences[flashed(name, usual)]
            self._choosers.append(Chooser(name, labels, last if last in labels else usual))
        self._best = Static(classes="more note")

    def compose(self) -> ComposeResult:
        yield TitleBar("Keep the count", self._table.title)
        with Vertical(classes="column"):
            yield Static("Now and then the cards stop, and you give the count.", classes="lead")
            for chooser in self._choosers:
                yield HorizontalGroup(Label(str(chooser.name)), chooser)
            yield HorizontalGroup(Button("Start", compact=True))
            yield self._best
        yield Footer()

    def on_select_changed(self) -> None:
        self.act("show_best")

    def on_button_pressed(self) -> None:
        self.act("start")

    def action_show_best(self) -> None:
        self._best.update(best_run_text(self._chosen()))

    async def action_start(self) -> None:
        for chooser in self._choosers:
            self._player.preferences[flashed(str(chooser.name), 0)] = int(str(chooser.value))
        await self.app.switch_screen(CountingDrillScreen(self._chosen(), self._table))

    def _chosen(self) -> EndlessDrill:
        return self._drill(Flashes._make(int(str(each.value)) for each in self._choosers))


class CountingDrillScreen(QuestionsScreen):
    quiz: EndlessDrill

    def __init__(self, drill: EndlessDrill, table: Table) -> None:
        super().__init__(drill, drill.drill.title, table)
        self._flash: Timer | None = None

    def on_screen_suspend(self) -> None:
        if self._flash:
            self._flash.stop()

    def on_screen_resume(self) -> None:
        self._time_flash()

    async def move_on(self) -> None:
        await super().move_on()
        self._time_flash()

    @redrawing
    async def action_flash(self) -> None:
        if self._question.seconds:  # a key may have been quicker
            await self.move_on()

    async def action_back(self) -> None:
        if (drill := self.quiz).asked:
            summary = drill_summary(drill, self.seconds)
            await self.app.switch_screen(SummaryScreen(drill.drill.title, self._table, summary))
        else:
            await super().action_back()

    def _time_flash(self) -> None:
        self.on_screen_suspend()
        if seconds := self._question.seconds:
            self._flash = self.set_timer(seconds, lambda: self.act("flash"))
