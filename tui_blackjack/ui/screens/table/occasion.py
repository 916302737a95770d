"""What a table shows and offers that depends on why the player is there."""

from textwrap import wrap

from tui_blackjack.play.common.player import Style
from tui_blackjack.play.table.sitting import TEST_ROUNDS, Sitting
from tui_blackjack.reports.common.rules_text import about, limits, switch_introduction
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen
from tui_blackjack.ui.widgets.key_bar import Offer

_WELCOME_WIDTH = 54  # the felt beside the hint panel


class Occasion:
    """Playing, practising or a test. A rehearsal has its own, in `rehearsal_screens.py`."""

    def __init__(self, sitting: Sitting, screen: FeltScreen) -> None:
        self.sitting, self.screen = sitting, screen

    @property
    def note(self) -> str:
        """Beside the title."""
        sitting = self.sitting
        if sitting.guidance.style is Style.TEST:
            return f"test {sitting.scorer.account.rounds + sitting.rounds.in_round}/{TEST_ROUNDS}"
        return "practice" if sitting.guidance.style else ""

    @property
    def hides_the_cards_left(self) -> bool:
        return self.sitting.counter is not None and not self.sitting.guidance.hints_on

    @property
    def said_of_a_move(self) -> str:
        return ""

    def welcome(self) -> list[str]:
        table = self.sitting.chosen_table
        if self.sitting.is_first_switch:
            return switch_introduction(table.rules)
        return [*wrap(about(table), _WELCOME_WIDTH)[:3], "", f"Bets {limits(table.rules)}"]

    def help_keys(self) -> list[Offer]:
        hints = self.screen.offer("hints", "Count" if self.sitting.counter else "")
        return [] if self.sitting.guidance.is_unaided else [hints, self.screen.offer("chart")]

    async def open_chart(self) -> None:
        self.sitting.guidance.check_help_allowed()
        await self.screen.app.run_action("open('chart')")

    async def leave(self) -> None:
        has_played = self.sitting.scorer.account.rounds
        await self.screen.app.run_action("tables.review" if has_played else "lobby.home")
