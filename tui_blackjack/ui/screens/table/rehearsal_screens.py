"""What is particular to a rehearsal: its table, its pocket card, and its verdict."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import DataTable, Static

from tui_blackjack.coach.judging.prices import INDEX_PLAY
from tui_blackjack.coach.teaching.topics import topic_like
from tui_blackjack.engine import CHIP
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.table.rehearsal import RehearsalResult, RehearsalSession
from tui_blackjack.reports.table.real_table_text import (
    PASS_MARK_TEXT,
    closing_notes,
    giving_up_question,
    verdict_lines,
)
from tui_blackjack.store.rehearsals import Rehearsal, rehearsal_to_give_up
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.menu_screen import ChoiceScreen, ConfirmScreen, MenuChoice
from tui_blackjack.ui.screens.common.waiting_screens import wait_for_solver
from tui_blackjack.ui.screens.learning.card_screen import PocketCardScreen
from tui_blackjack.ui.screens.learning.drill_screen import drill_screen
from tui_blackjack.ui.screens.records.history_screen import PastRoundScreen
from tui_blackjack.ui.screens.records.review_screen import mistakes_table
from tui_blackjack.ui.screens.table.table_mode import TableMode
from tui_blackjack.ui.widgets.key_bar import KeyHint
from tui_blackjack.ui.widgets.pictures import Headline


class RehearsalMode(TableMode):
    """The table mode that imitates a casino: no hints, only totals and the printed chart."""

    session: RehearsalSession

    @property
    def note(self) -> str:
        number = self.session.rounds_rehearsed
        if self.session.rounds.in_round:
            number += 1
        return f"rehearsal {number}/{self.session.rehearsal.rounds}"

    @property
    def hides_the_cards_left(self) -> bool:
        return True

    @property
    def move_message(self) -> str:
        return self.session.signal

    def welcome(self) -> list[str]:
        totals, card = (offer.key for offer in self.help_keys())
        return [
            "No hints, and you add up your own hands.",
            f"{totals} shows the totals, if you need them.",
            f"{card} looks at your pocket card, as casinos allow.",
            PASS_MARK_TEXT,
        ]

    def help_keys(self) -> list[KeyHint]:
        return [self.screen.offer("hints", "Totals"), self.screen.offer("chart", "Card")]

    async def open_chart(self) -> None:
        self.session.count_card_look()
        session = self.session
        card = PocketCardScreen(session.table, session.advisor, session.rounds.position)
        await self.screen.app.push_screen(card)

    async def leave(self) -> None:
        """Show the verdict if it is over, go home if in a round, or else ask whether to end it."""
        session, app = self.session, self.screen.app
        session.catch_up_if_ended()
        if session.is_finished:
            await app.run_action("tables.verdict")
        elif session.rounds.in_round:
            await app.run_action("lobby.home")
        else:
            await app.push_screen(LeavingScreen(session.player.is_saved))


def rehearsal_confirmation(
    player: Player, wanted: Rehearsal, begin: Callable[[], Awaitable[None]]
) -> ConfirmScreen | None:
    """Return the screen that asks to give up an unfinished rehearsal, or None if none need be."""
    if not (unfinished := rehearsal_to_give_up(player.database, wanted)):
        return None
    question = giving_up_question(player.database, unfinished)
    screen = ConfirmScreen("A rehearsal", question, "Yes, give it up", begin)
    screen.offer([*screen.choices, MenuChoice("Continue it instead", "", "tables.rehearse")])
    return screen


class LeavingScreen(ChoiceScreen):
    """The choice between pausing a rehearsal and ending it."""

    def __init__(self, is_saved: bool) -> None:
        kept = "It is saved, and you can continue it from home."
        lost = "You can continue it from home, but it is lost when you quit."
        choices = [
            MenuChoice("Take a break", kept if is_saved else lost, "lobby.home"),
            MenuChoice("End it here", "See how you did.", "tables.verdict"),
        ]
        super().__init__("A rehearsal", "Leave the table?", choices)


class VerdictScreen(GameScreen):
    """A rehearsal's result: whether the player is ready, and their mistakes."""

    DEFAULT_CSS = """
    VerdictScreen RowTable { height: auto; max-height: 9; }
    VerdictScreen.tall RowTable { max-height: 16; }
    """
    BINDINGS = [
        priority_binding("enter", "go_on", "Continue"),
        priority_binding("d", "drill", "Drill it"),
        priority_binding("c", "learning.save_card", "Pocket card"),
        priority_binding("l", "learn", "Learn"),
    ]

    def __init__(self, player: Player, readiness: RehearsalResult) -> None:
        self._table = table = readiness.rehearsal.table
        super().__init__("Your rehearsal", table.title, table)
        self._player, self._rehearsal_result = player, readiness
        self._mistakes = readiness.mistakes
        self._list = mistakes_table(self._mistakes)

    def body(self) -> ComposeResult:
        verdict, cost, how_it_went = verdict_lines(self._rehearsal_result)
        large = {True: "Ready", False: "Not yet", None: "Too short"}[
            self._rehearsal_result.is_ready
        ]
        with Vertical(classes="column"):
            yield Headline(large, verdict, cost, stake=30 * CHIP)
            yield Static(how_it_went, classes="more")
            if self._mistakes:
                yield self._list
            yield Static("\n".join(closing_notes(self._rehearsal_result)), classes="more note")

    def is_action_enabled(self, action: str) -> bool:
        return action != ("go_on" if self._mistakes else "drill")

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.act(f"step_through({event.cursor_row})")

    async def action_step_through(self, row: int) -> None:
        number, *_, mistake = self._mistakes[row]
        advisor = await wait_for_solver(self.app, self._table)
        for past in self._rehearsal_result.review.history.between(number, number):
            screen = PastRoundScreen(past, self._table, advisor, mistake.position)
            await self.app.push_screen(screen)

    async def action_drill(self) -> None:
        subject, position, *_ = self._mistakes[self._list.cursor_row].mistake
        if subject.startswith(INDEX_PLAY):  # the chart's drill would mark it wrong
            await self.app.run_action("open('counting_drills')")
        else:
            learner = Learner(self._player, self._table)
            await self.app.push_screen(drill_screen(learner, topic_like(position), position))

    async def action_learn(self) -> None:
        app, table = self.app, self._player.goal_at(self._table).table
        await app.run_action("lobby.home")
        await app.run_action(("learning", "open", (table,)))

    async def action_go_on(self) -> None:
        await self.action_back()

    async def action_back(self) -> None:
        """Go back to the course if the rehearsal was for a trip, or else go home."""
        is_a_trip = self._player.goal_at(self._table).is_a_trip
        await (self.action_learn() if is_a_trip else super().action_back())
