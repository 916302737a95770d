"""After a rehearsal: whether the player is ready, and each mistake to look at and to drill."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import DataTable, Static

from tui_blackjack.coach.judging.prices import INDEX_PLAY
from tui_blackjack.coach.teaching.topics import topic_like
from tui_blackjack.engine.money import CHIP
from tui_blackjack.play.learner import Learner
from tui_blackjack.play.player import Player
from tui_blackjack.play.rehearsing import Readiness
from tui_blackjack.reports.real_table_text import afterthoughts, verdict_lines
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.waiting_screens import solved
from tui_blackjack.ui.screens.learning.drill_screen import drill_screen
from tui_blackjack.ui.screens.records.past_round_screen import PastRoundScreen
from tui_blackjack.ui.screens.records.review_screen import mistakes_table
from tui_blackjack.ui.widgets.pictures import Headline


class VerdictScreen(GameScreen):
    DEFAULT_CSS = """
    VerdictScreen RowTable { height: auto; max-height: 9; }
    VerdictScreen.tall RowTable { max-height: 16; }
    """
    BINDINGS = [
        in_order("enter", "go_on", "Go on"),
        in_order("d", "drill", "Drill it"),
        in_order("c", "app.save_card", "Pocket card"),
        in_order("l", "learn", "Learn"),
    ]

    def __init__(self, player: Player, readiness: Readiness) -> None:
        self._table = table = readiness.rehearsal.table
        super().__init__("Your rehearsal", table.title, table)
        self._player, self._readiness = player, readiness
        self._mistakes = readiness.mistakes
        self._list = mistakes_table(self._mistakes)

    def body(self) -> ComposeResult:
        verdict, cost, how_it_went = verdict_lines(self._readiness)
        large = {True: "Ready", False: "Not yet", None: "-"}[self._readiness.is_ready]
        with Vertical(classes="column"):
            yield Headline(large, verdict, cost, stake=30 * CHIP)
            yield Static(how_it_went, classes="more")
            if self._mistakes:
                yield self._list
            yield Static("\n".join(afterthoughts(self._readiness)), classes="more note")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        has_use = action != ("go_on" if self._mistakes else "drill")
        return has_use and super().check_action(action, parameters)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.act(f"step_through({event.cursor_row})")

    async def action_step_through(self, row: int) -> None:
        number, *_, mistake = self._mistakes[row]
        advisor = await solved(self.app, self._table)
        for past in self._readiness.review.history.between(number, number):
            await self.app.push_screen(
                PastRoundScreen(past, self._table, advisor, mistake.position)
            )

    async def action_drill(self) -> None:
        subject, position, *_ = self._mistakes[self._list.cursor_row].mistake
        if subject.startswith(INDEX_PLAY):  # the chart's drill would mark it wrong
            await self.app.run_action("open('counting_drills')")
        else:
            learner = Learner(self._player, self._table)
            await self.app.push_screen(drill_screen(learner, topic_like(position), position))

    async def action_learn(self) -> None:
        app, table = self.app, self._player.goal_at(self._table).table
        await app.run_action("home")
        await app.run_action(("app", "learn", (table,)))

    async def action_go_on(self) -> None:
        await self.action_back()

    async def action_back(self) -> None:
        """A trip's rehearsal is a step of its path."""
        is_a_trip = self._player.goal_at(self._table).is_a_trip
        await (self.action_learn() if is_a_trip else super().action_back())
