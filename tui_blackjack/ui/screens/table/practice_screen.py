"""Choosing how to practise."""

from tui_blackjack.play.common.player import Style
from tui_blackjack.play.table.sitting import TEST_ROUNDS
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen

_STYLES = {
    Style.HINTS: "See the best move, and why, before you make one.",
    Style.VERDICTS: "Decide alone. A wrong move is stopped, and you choose again.",
    Style.TEST: f"{TEST_ROUNDS} rounds with no help, graded at the end.",
}


class PracticeScreen(ChoiceScreen):
    def __init__(self, here: Here) -> None:
        super().__init__(
            f"Practice: {here.table.title}",
            "You practise with chips of their own, so your real ones are safe.",
            [Choice(s.title(), detail, f"app.play('{s}')") for s, detail in _STYLES.items()],
            here.table,
        )
