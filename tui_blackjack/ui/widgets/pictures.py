"""Cards that are only for show."""

from textual.widget import Widget

from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.art.card_faces import draw_card
from tui_blackjack.ui.felt.art.drawings import enlarged, written
from tui_blackjack.ui.felt.art.pixels import Pixels
from tui_blackjack.ui.felt.art.sizes import TINY, CardSize, sizes
from tui_blackjack.ui.felt.canvas import Canvas

_TAGLINE = "The exact value of every move", "felt.plain"
_GAP = 4


class Banner(Widget):
    """The game's name, with the largest cards that its height allows."""

    def render(self) -> Canvas:
        width, height = self.size
        size = _largest(self)
        scale = 2 if size.pixels and size.height > 9 and width >= 120 else 1
        name = enlarged(written("BLACKJACK"), scale)
        canvas = Canvas(width, height, "felt.plain")
        left = (width - 2 * size.width - 1 - _GAP - len(name[0])) // 2
        for place, card in enumerate(parse_cards("As Kh")):
            draw_card(
                canvas, left + place * (size.width + 1), (height - size.height) // 2, card, size
            )
        left, middle = left + 2 * size.width + 1 + _GAP, (height - 1) // 2
        if size.pixels:
            title = Pixels(len(name[0]), 3 * scale, "ink.felt")
            title.draw(0, 0, name, {"#": "felt.accent"})
            canvas.stamp(left, middle + 1 - 3 * scale, title.sprite())
        else:
            canvas.put(left, middle - 1, ("T U I   B L A C K J A C K", "felt.accent"))
        canvas.put(left, middle + 1 + size.pixels, _TAGLINE)
        return canvas


class SampleCards(Widget):
    """One of each suit."""

    DEFAULT_CSS = """
    SampleCards { height: 9; margin-top: 1; }
    """

    def render(self) -> Canvas:
        canvas, size = Canvas(*self.size, "felt.plain"), _largest(self)
        cards = parse_cards("As Qh 7d Tc")
        left = (canvas.width - len(cards) * (size.width + 1) + 1) // 2
        for place, card in enumerate(cards):
            draw_card(canvas, left + place * (size.width + 1), 1, card, size)
        return canvas


def _largest(widget: Widget) -> CardSize:
    """With a line to spare above and below."""
    fitting = (
        size
        for size in sizes(appearance_of(widget).pixels)
        if size.height + 2 <= widget.size.height
    )
    return next(fitting, TINY)
