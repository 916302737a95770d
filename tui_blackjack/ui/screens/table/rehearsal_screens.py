"""Around a real table: its company, and what is particular to a rehearsal."""

from collections.abc import Awaitable, Callable
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.engine.moves import Phase
from tui_blackjack.engine.seating import MOST_OTHERS, USUAL_COMPANY, Seating
from tui_blackjack.play.player import Player
from tui_blackjack.play.rehearsing import Rehearsing
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.reports.chart_tables import chart_grid, chart_notes, points_table
from tui_blackjack.reports.real_table_text import giving_up_question
from tui_blackjack.store.rehearsals import (
    Rehearsal,
    would_give_up,
)
from tui_blackjack.strategy.chart import chart_for
from tui_blackjack.ui.keyboard import remappable
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.form_screen import FormScreen, Rows
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen, ConfirmScreen
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.screens.table.occasion import Occasion
from tui_blackjack.ui.widgets.fields import Chooser
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.reading import Reading

_OTHERS = {number: str(number or "none") for number in range(MOST_OTHERS + 1)}
_POINTS = "The switch"


class CompanyScreen(FormScreen):
    def __init__(self, here: Here) -> None:
        note = "The dealer's pace, and a clock on your decisions, are in the settings."
        super().__init__("Play with others")
        self._table = here.table
        self._others = Chooser("Other players", _OTHERS, USUAL_COMPANY)
        self._spots = Chooser("Your spots", {1: "one", 2: "two"}, 1)
        fields = [self._others, *[self._spots] * (here.table.rules.hands == 1)]
        self._rows = Rows(f"Who is at {here.table.title}?", fields, {"Play": "sit"}, note)

    def body(self) -> ComposeResult:
        yield self._rows

    async def action_sit(self) -> None:
        seating = Seating(int(str(self._others.value)), int(str(self._spots.value)))
        await self.app.run_action(("app", "sit", (self._table, None, None, (), seating)))


class Rehearsed(Occasion):
    sitting: Rehearsing

    @property
    def note(self) -> str:
        number = self.sitting.rounds_rehearsed + self.sitting.rounds.in_round
        return f"rehearsal {number}/{self.sitting.rehearsal.rounds}"

    @property
    def hides_the_cards_left(self) -> bool:
        return True

    @property
    def said_of_a_move(self) -> str:
        return self.sitting.signal

    def welcome(self) -> list[str]:
        totals, card = (offer.key for offer in self.help_keys())
        return [
            "No hints, and you add up your own hands.",
            f"{totals} shows the totals, if you need them.",
            f"{card} looks at your pocket card, as casinos allow.",
        ]

    def help_keys(self) -> list[Offer]:
        return [self.screen.offer("hints", "Totals"), self.screen.offer("chart", "Card")]

    async def open_chart(self) -> None:
        self.sitting.look_at_the_card()
        await self.screen.app.push_screen(CardScreen(self.sitting))

    async def leave(self) -> None:
        """One that is over has nothing left to carry on with."""
        sitting, app = self.sitting, self.screen.app
        sitting.notice_an_ending()
        if sitting.test_is_over or sitting.rounds.in_round:
            await app.run_action("verdict" if sitting.test_is_over else "home")
        else:
            await app.push_screen(LeavingScreen(sitting.player.is_saved))


class CardScreen(TabbedScreen):
    """Just what the pocket card has: nothing on it points to the hand in play."""

    BINDINGS = [remappable("chart", "back")]

    def __init__(self, sitting: Sitting) -> None:
        advisor, position = sitting.advisor, sitting.rounds.position
        pages: dict[str, RenderableType] = {
            "The chart": Group(chart_grid(advisor), *map(Text, chart_notes(advisor)))
        }
        if chart_for(advisor).has_free_hands:
            pages["Free hands"] = chart_grid(advisor, free=True)
        if advisor.rules.can_switch:
            pages[_POINTS] = points_table(advisor)

        async def tab(page: RenderableType) -> Widget:
            return Reading(Static(page))

        first = _POINTS if position and position.phase is Phase.SWITCH else ""
        tabs = {title: partial(tab, page) for title, page in pages.items()}
        super().__init__("Your pocket card", sitting.table.title, tabs, first)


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
