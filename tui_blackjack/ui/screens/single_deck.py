"""Single Deck Blackjack, and any other table that deals one hand."""

from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.felt import redrawing
from tui_blackjack.ui.screens.table import TableScreen


class SingleDeckScreen(TableScreen):
    HANDS = 1
    BINDINGS = [in_order("left", "sideways(-1)"), in_order("right", "sideways(1)")]

    @redrawing
    async def action_sideways(self, direction: int) -> None:
        raise IllegalMove("the up and down arrows change the bet")
