"""What a table shows and offers that depends on why the player is there."""

from textwrap import wrap

from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.table.session import TEST_ROUNDS, TableSession
from tui_blackjack.reports.common.rules_text import limits, switch_introduction, table_summary
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen
from tui_blackjack.ui.widgets.key_bar import KeyHint

_WELCOME_WIDTH = 54  # the felt beside the hint panel


class TableMode:
    """A table's welcome, help and way out, for real play, practice or a test.

    A rehearsal has a subclass, in `rehearsal_screens.py`.
    """

    def __init__(self, session: TableSession, screen: FeltScreen) -> None:
        self.session, self.screen = session, screen

    @property
    def note(self) -> str:
        """The note beside the title, such as "practice"."""
        session = self.session
        if session.coach.style is PracticeStyle.TEST:
            number = session.scorer.account.rounds
            if session.rounds.in_round:
                number += 1
            return f"test {number}/{TEST_ROUNDS}"
        return "practice" if session.coach.style else ""

    @property
    def hides_the_cards_left(self) -> bool:
        return self.session.counter is not None and not self.session.coach.hints_on

    @property
    def move_message(self) -> str:
        """The message after a move that has no verdict."""
        return ""

    def welcome(self) -> list[str]:
        """Return the lines that are shown on the felt before the first deal."""
        table = self.session.chosen_table
        if self.session.is_first_switch:
            return switch_introduction(table.rules)
        return [*wrap(table_summary(table), _WELCOME_WIDTH)[:3], "", f"Bets {limits(table.rules)}"]

    def help_keys(self) -> list[KeyHint]:
        hints = self.screen.offer("hints", "Count" if self.session.counter else "")
        return [] if self.session.coach.is_unaided else [hints, self.screen.offer("chart")]

    async def open_chart(self) -> None:
        self.session.coach.check_help_allowed()
        await self.screen.app.run_action("open('chart')")

    async def leave(self) -> None:
        has_played = self.session.scorer.account.rounds
        await self.screen.app.run_action("tables.review" if has_played else "lobby.home")
