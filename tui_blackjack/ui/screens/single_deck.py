"""Single Deck Blackjack, and any other table that deals one hand."""

from tui_blackjack.ui.screens.table import TableScreen


class SingleDeckScreen(TableScreen):
    HANDS = 1
