"""A list of things to try, each with how the player has done at it."""

from tui_blackjack.engine.rules import Table
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen


class StandingsScreen(ChoiceScreen):
    """It is listed afresh on the way back from a try."""

    def __init__(self, here: Here, title: str, advice: str) -> None:
        self.player, self.table = here.player, here.table
        about = f"For {here.table.title}. {advice}"
        super().__init__(f"{title}: {here.system.title}", about, self.listed())

    def listed(self) -> list[Choice]:
        raise NotImplementedError

    def table_in_view(self) -> Table:
        return self.table

    def on_screen_resume(self) -> None:
        self.act("refresh")

    def action_refresh(self) -> None:
        self.offer(self.listed(), self.menu.highlighted or 0)
