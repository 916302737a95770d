"""Setting up a real table or a rehearsal, leaving one, and its verdict."""

from collections.abc import Awaitable, Callable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Button, Label, Static

from tui_blackjack.config.built_in import GAMES, built_in_tables
from tui_blackjack.config.tables import all_tables, find_table, with_minimum
from tui_blackjack.engine.money import CHIP, parse_chips
from tui_blackjack.engine.rules import Table
from tui_blackjack.engine.seating import MOST_OTHERS, USUAL_COMPANY, Seating
from tui_blackjack.play.player import Player
from tui_blackjack.play.rehearsing import Readiness, planned_rehearsal
from tui_blackjack.reports.real_table_text import giving_up_question, verdict_lines
from tui_blackjack.store.rehearsals import (
    Rehearsal,
    begin_rehearsal,
    unfinished_rehearsal,
    would_give_up,
)
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen, ConfirmScreen
from tui_blackjack.ui.screens.common.reading_screens import SummaryScreen
from tui_blackjack.ui.widgets.fields import Chooser, Field
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.pictures import Headline
from tui_blackjack.ui.widgets.title_bar import TitleBar

_OTHERS = {number: str(number or "none") for number in range(MOST_OTHERS + 1)}


class _SeatsForm(FormScreen):
    DEFAULT_CSS = """
    _SeatsForm {
        HorizontalGroup { margin-top: 1; }
        Label { width: 20; }
        Chooser, Field { width: 44; }
    }
    """

    def __init__(self, title: str, lead: str, note: str) -> None:
        super().__init__()
        self._title, self._lead, self._note = title, lead, note
        self.fields: list[Chooser | Field] = []
        self.actions: dict[str, str] = {}  # by the label of their button

    def compose(self) -> ComposeResult:
        yield TitleBar(self._title)
        with Vertical(classes="column"):
            yield Static(self._lead, classes="lead more", markup=False)
            yield Static(self._note, classes="note")
            for field in self.fields:
                yield HorizontalGroup(Label(str(field.name)), field)
            yield HorizontalGroup(*(Button(label, compact=True) for label in self.actions))
        yield Footer()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.act(self.actions[str(event.button.label)])


class CompanyScreen(_SeatsForm):
    def __init__(self, here: Here) -> None:
        note = "The dealer's pace, and a clock on your decisions, are in the settings."
        super().__init__("Play with others", f"Who is at {here.table.title}?", note)
        self._table = here.table
        self._others = Chooser("Other players", _OTHERS, USUAL_COMPANY)
        self._spots = Chooser("Your spots", {1: "one", 2: "two"}, 1)
        self.fields = [self._others, *[self._spots] * (here.table.rules.hands == 1)]
        self.actions = {"Play": "sit"}

    async def action_sit(self) -> None:
        spots = self._spots.value if self._spots in self.fields else 1
        seating = Seating(int(str(self._others.value)), int(str(spots)))
        await self.app.run_action(("app", "sit", (self._table, None, None, (), seating)))


class RehearsalScreen(_SeatsForm):
    def __init__(self, here: Here) -> None:
        note = "Rehearse the visit, with no hints. Your saved chips are untouched."
        super().__init__("A rehearsal", "Where are you playing?", note)
        self._player, games = here.player, [built_in_tables()[name] for name in GAMES]
        self._tables = {each.name: each for each in (*games, *all_tables()[0], here.table)}
        titles = {name: each.title for name, each in self._tables.items()}
        self._game = Chooser("The game", titles, here.table.name)
        self._rules = Field("Or its rules", example="such as 8 decks, H17, 6:5", longest=300)
        self._minimum, self._money = Field("Lowest bet", "15"), Field("You bring", "300")
        self._hours = Field("Hours", "1")
        self._others = Chooser("Other players", _OTHERS, USUAL_COMPANY)
        self.fields = [
            self._game,
            self._rules,
            self._minimum,
            self._money,
            self._hours,
            self._others,
        ]
        self.actions = {"Sit down": "begin"}
        if unfinished_rehearsal(here.player.database):
            self.actions["Carry on with the last one"] = "app.rehearse"

    async def action_begin(self) -> None:
        rules = self._rules.value.strip()
        table = find_table(rules) if rules else self._tables[str(self._game.value)]
        table = with_minimum(table, parse_chips(self._minimum.value, "the lowest bet"))
        money, hours = self._money.value.strip(), self._hours.value.strip()
        wanted = planned_rehearsal(table, money, hours, int(str(self._others.value)))
        begin = partial(self._begin, wanted)
        if question := question_before(self._player, wanted, begin):
            await self.app.push_screen(question)
        else:
            await begin()

    async def _begin(self, wanted: Rehearsal) -> None:
        rehearsal = begin_rehearsal(self._player.database, wanted)
        await self.app.run_action(("app", "rehearse", (rehearsal,)))


def question_before(
    player: Player, wanted: Rehearsal, begin: Callable[[], Awaitable[None]]
) -> ConfirmScreen | None:
    if not (unfinished := would_give_up(player.database, wanted)):
        return None
    question = giving_up_question(player.database, unfinished)
    screen = ConfirmScreen("A rehearsal", question, "Yes, give it up", begin)
    screen.offer([*screen.choices, Choice("Carry on with it instead", "", "app.rehearse")])
    return screen


class LeavingScreen(ChoiceScreen):
    def __init__(self, is_saved: bool) -> None:
        kept = "It is saved, and home will carry on with it."
        lost = "Home will carry on with it, but it is lost when you quit."
        choices = [
            Choice("Take a break", kept if is_saved else lost, "app.home"),
            Choice("End it here", "See how you did.", "app.verdict"),
        ]
        super().__init__("A rehearsal", "Leave the table?", choices)


class VerdictScreen(SummaryScreen):
    BINDINGS = [in_order("c", "app.save_card", "Pocket card"), in_order("l", "learn", "Lessons")]

    def __init__(self, readiness: Readiness) -> None:
        verdict, cost, *others = verdict_lines(readiness)
        large = {True: "Ready", False: "Not yet", None: "-"}[readiness.is_ready]
        self._table, top = (
            readiness.rehearsal.table,
            Headline(large, verdict, cost, stake=30 * CHIP),
        )
        others.append(
            "C saves this table's pocket card, with the signals, to print and take along."
        )
        super().__init__("Your rehearsal", self._table, Text("\n\n".join(others)), top)

    def table_in_view(self) -> Table:
        return self._table

    async def action_learn(self) -> None:
        await self.app.run_action("open('learn')")
