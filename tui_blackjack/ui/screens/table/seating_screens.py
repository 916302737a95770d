"""Choosing how to sit down: to practise, or with others."""

from tui_blackjack.engine.seating import USUAL_COMPANY, Seating
from tui_blackjack.play.common.player import Style
from tui_blackjack.play.table.sitting import TEST_ROUNDS
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.form_screen import OTHERS, FormScreen, Rows
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen
from tui_blackjack.ui.widgets.fields import Chooser

_STYLES = {
    Style.HINTS: "See the best move, and why, before you make one.",
    Style.VERDICTS: "Decide alone. A wrong move is stopped, and you choose again.",
    Style.TEST: f"{TEST_ROUNDS} rounds with no help, graded at the end.",
}


class PracticeScreen(ChoiceScreen):
    def __init__(self, here: Here) -> None:
        about = "Practice has its own bankroll, so your real one is safe."
        choices = [
            Choice(s.title(), detail, f"tables.play('{s}')") for s, detail in _STYLES.items()
        ]
        super().__init__(f"Practice: {here.table.title}", about, choices, here.table)


class CompanyScreen(FormScreen):
    def __init__(self, here: Here) -> None:
        note = "The dealer's pace, and a clock on your decisions, are in the settings."
        super().__init__("Play with others")
        self._table = here.table
        self._others = Chooser("Other players", OTHERS, USUAL_COMPANY)
        self._spots = Chooser("Your spots", {1: "one", 2: "two"}, 1)
        fields = [self._others, *[self._spots] * (here.table.rules.hands == 1)]
        self.rows = Rows(f"Who is at {here.table.title}?", fields, {"Play": "sit"}, note)

    async def action_sit(self) -> None:
        seating = Seating(self._others.chosen, self._spots.chosen if self._spots.is_mounted else 1)
        await self.ask_app("tables.sit", self._table, None, None, (), seating)
