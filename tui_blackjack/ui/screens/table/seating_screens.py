"""Choosing how to sit down: to practise, or with others."""

from tui_blackjack.engine.seating import USUAL_OTHERS, Seating
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.table.session import TEST_ROUNDS
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.form_screen import OTHERS, FormRows, FormScreen
from tui_blackjack.ui.screens.common.menu_screen import ChoiceScreen, MenuChoice
from tui_blackjack.ui.widgets.fields import Chooser

_STYLES = {
    PracticeStyle.HINTS: "See the best move, and why, before you make one.",
    PracticeStyle.VERDICTS: "Decide alone. A wrong move is stopped, and you choose again.",
    PracticeStyle.TEST: f"{TEST_ROUNDS} rounds with no help, graded at the end.",
}


class PracticeScreen(ChoiceScreen):
    """The choice of how to practise: with hints, with verdicts, or as a test."""

    def __init__(self, context: PageContext) -> None:
        about = "Practice has its own bankroll, so your real one is safe."
        choices = [
            MenuChoice(s.title(), detail, f"tables.play('{s}')") for s, detail in _STYLES.items()
        ]
        super().__init__(f"Practice: {context.table.title}", about, choices, context.table)


class OtherPlayersScreen(FormScreen):
    """The form for the number of other players, and of the player's own spots."""

    def __init__(self, context: PageContext) -> None:
        note = "The dealer's pace, and a clock on your decisions, are in the settings."
        super().__init__("Play with others")
        self._table = context.table
        self._others = Chooser("Other players", OTHERS, USUAL_OTHERS)
        self._spots = Chooser("Your spots", {1: "one", 2: "two"}, 1)
        fields = [self._others]
        if context.table.rules.hands == 1:
            fields.append(self._spots)
        self.rows = FormRows(f"Who is at {context.table.title}?", fields, {"Play": "sit"}, note)

    async def action_sit(self) -> None:
        seating = Seating(self._others.chosen, self._spots.chosen if self._spots.is_mounted else 1)
        await self.run_app_action("tables.sit", self._table, None, None, (), seating)
