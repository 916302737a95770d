"""A bet: its amount with arrows to click, and the digits of a new one as they are typed."""

from textual.binding import BindingType
from textual.content import Content

from tui_blackjack.engine import BadInput, Cents, parse_chips, quoted
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.widgets.bars import CHOSEN, clickable

# More than digits, so that "7.5" or "-5" is refused, and not taken for 75 or 5.
BET_KEYS = {digit: digit for digit in "0123456789"} | {
    ".": "full_stop,decimal",
    "-": "minus,subtract",
    "+": "plus,add",
    ",": "comma,separator",
}
TYPING_KEYS: list[BindingType] = [
    priority_binding("backspace,delete", "erase"),
    *(priority_binding(keys, f"type('{character}')") for character, keys in BET_KEYS.items()),
]
_LONGEST_BET = 12


def dial(amount: str, less: str, more: str, action: str) -> Content:
    """Return an amount between two clickable arrows, which run `action(-1)` and `action(1)`."""
    return Content.assemble(
        clickable(Content(f" {less} "), f"{action}(-1)"),
        clickable(Content.styled(f" {amount} ", CHOSEN), f"{action}(1)"),
        clickable(Content(f" {more} "), f"{action}(1)"),
    )


class TypedBet:
    """The text of a bet, or of another number, as it is typed.

    Another key between two digits leaves a "?" there, so that they are never joined.
    """

    def __init__(self) -> None:
        self.text = ""
        self._keys_since = 0  # since the text last changed, counting the current key

    def next_key(self) -> None:
        """Count a key press, whether or not it types anything."""
        self._keys_since += 1

    def add(self, characters: str) -> None:
        gap = "?" if self.text and self._keys_since > 1 else ""
        self.text, self._keys_since = self.text + gap + characters, 0
        if len(self.text) > _LONGEST_BET:
            self.text = self.text[:_LONGEST_BET] + "…"

    def erase(self) -> None:
        self.text, self._keys_since = self.text[:-1], 0

    def take_text(self) -> str:
        """Return the text, and clear it."""
        typed, self.text = self.text, ""
        return typed

    def take(self) -> Cents:
        """Return the text as an amount, and clear it. Raise `BadInput` if it is not one."""
        typed = self.take_text()
        if not set(typed) <= BET_KEYS.keys():
            raise BadInput(f"a bet must be a number of chips, not {quoted(typed)}")
        return parse_chips(typed, "a bet")
