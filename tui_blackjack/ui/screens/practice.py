"""Choosing how to practise."""

from functools import partial
from typing import TYPE_CHECKING

from tui_blackjack.engine.rules import Table
from tui_blackjack.play.player import Style
from tui_blackjack.play.sitting import TEST_ROUNDS
from tui_blackjack.ui.screens.lists import Choice, ChoicePage

if TYPE_CHECKING:
    from tui_blackjack.ui.app import BlackjackApp

_STYLES = {
    Style.HINTS: ("Hints", "See the value of every move before you make one."),
    Style.VERDICTS: ("Verdicts", "Decide alone. A wrong move is stopped, and you choose again."),
    Style.TEST: ("Test", f"{TEST_ROUNDS} rounds with no help, graded at the end."),
}


def style_page(game: "BlackjackApp", table: Table) -> ChoicePage:
    async def sit(style: Style) -> None:
        await game.back()
        await game.open_table(table, style)

    return ChoicePage(
        f"Practice: {table.title}",
        "You practise with chips of their own, so your bankroll is safe.",
        [Choice(label, detail, partial(sit, style)) for style, (label, detail) in _STYLES.items()],
    )
