"""Cards that are only for show."""

from textual.widget import Widget

from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.felt.cards import MEDIUM, SIZES, TINY, draw_card

_NAME = "TUI BLACKJACK", "felt.accent"
_TAGLINE = "The exact value of every move", "felt.plain"


class Banner(Widget):
    """The game's name, with the largest cards that its height allows."""

    DEFAULT_CSS = """
    Banner { max-height: 9; }
    """

    def render(self) -> Canvas:
        width, height = self.size
        size = next((s for s in SIZES[SIZES.index(MEDIUM) :] if s.height <= height), TINY)
        canvas = Canvas(width, height, "felt.plain")
        lines = [[_NAME], [], [_TAGLINE]]
        if size.height <= len(lines):
            lines = [[_NAME, ("   ", "felt.plain"), _TAGLINE]]
        cards_width = 2 * size.width + 4
        left = (width - cards_width - sum(len(text) for text, _ in lines[-1])) // 2
        for place, card in enumerate(parse_cards("As Jh")):
            top = (height - size.height) // 2
            draw_card(canvas, left + place * (size.width + 1), top, card, size)
        for y, runs in enumerate(lines, (height - len(lines)) // 2):
            canvas.put(left + cards_width, y, *runs)
        return canvas


class SampleCards(Widget):
    """One of each suit."""

    DEFAULT_CSS = """
    SampleCards { height: 9; margin-top: 1; }
    """

    def render(self) -> Canvas:
        canvas = Canvas(*self.size, "felt.plain")
        cards = parse_cards("As Qh 7d Tc")
        left = (canvas.width - len(cards) * (MEDIUM.width + 1) + 1) // 2
        for place, card in enumerate(cards):
            draw_card(canvas, left + place * (MEDIUM.width + 1), 1, card, MEDIUM)
        return canvas
