"""A bet: its amount with arrows to click, and the digits of a new one as they are typed."""

from textual.content import Content

from tui_blackjack.engine.money import Cents, parse_chips
from tui_blackjack.ui.widgets.line import CHOSEN, clickable

BET_CHARACTERS = "0123456789.-,"  # so that "7.5" or "-5" is refused, and not taken for 75 or 5
_LONGEST_BET = 12


def dial(amount: str, less: str, more: str, action: str) -> Content:
    return Content.assemble(
        clickable(Content(f" {less} "), f"{action}(-1)"),
        (f" {amount} ", CHOSEN),
        clickable(Content(f" {more} "), f"{action}(1)"),
    )


class TypedBet:
    def __init__(self) -> None:
        self.text = ""

    def add(self, characters: str) -> None:
        self.text = (self.text + characters)[:_LONGEST_BET]

    def erase(self) -> None:
        self.text = self.text[:-1]

    def take(self) -> Cents:
        typed, self.text = self.text, ""
        return parse_chips(typed, "a bet")
