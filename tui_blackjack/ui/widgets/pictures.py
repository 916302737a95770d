"""Cards, chips and large letters, away from the table."""

from collections.abc import Sequence
from textwrap import wrap

from textual.reactive import reactive
from textual.widget import Widget

from tui_blackjack.engine import CHIP, Card, Cents
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.art.card_faces import TINY, CardSize, draw_card, sizes
from tui_blackjack.ui.felt.art.chip_stacks import stack_sprite
from tui_blackjack.ui.felt.art.pixels import Pixels, enlarged, text_drawing
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.felt.fans import TIGHTEST, Fan, fan_of

_TAGLINE = "The exact value of every move", "felt.plain"
_GAP = 4
_ORNAMENTS = ("As Jh", 655), ("Ad Kc", 180)


class Banner(Widget):
    """The game's name, with the largest cards that its height allows."""

    def render(self) -> Canvas:
        width, height = self.size
        size = _largest_card_size(self)
        scale = 2 if size.pixels and size.height > 9 and width >= 120 else 1
        name = enlarged(text_drawing("BLACKJACK"), scale)
        canvas = Canvas(width, height, "felt.plain")
        left = (width - 2 * size.width - 1 - _GAP - len(name[0])) // 2
        top = (height - size.height) // 2
        for place, card in enumerate(parse_cards("As Kh")):
            draw_card(canvas, left + place * (size.width + 1), top, card, size)
        left, middle = left + 2 * size.width + 1 + _GAP, (height - 1) // 2
        if size.pixels:
            title = Pixels(len(name[0]), 3 * scale, "ink.felt")
            title.draw(0, 0, name, {"#": "felt.accent"})
            canvas.stamp(left, middle + 1 - 3 * scale, title.sprite())
        else:
            canvas.put(left, middle - 1, ("T U I   B L A C K J A C K", "felt.accent"))
        canvas.put(left, middle + (2 if size.pixels else 1), _TAGLINE)
        return canvas


class SampleCards(Widget):
    """A card of each suit, to preview the settings."""

    DEFAULT_CSS = """
    SampleCards { height: 9; margin-top: 1; }
    """

    def render(self) -> Canvas:
        canvas, size = Canvas(*self.size, "felt.plain"), _largest_card_size(self)
        cards = parse_cards("As Qh 7d Tc")
        left = (canvas.width - len(cards) * (size.width + 1) + 1) // 2
        for place, card in enumerate(cards):
            draw_card(canvas, left + place * (size.width + 1), 1, card, size)
        return canvas


class Ornaments(Widget):
    """Cards and chips on the felt, to each side of a narrow page."""

    DEFAULT_CSS = """
    Ornaments { layer: under; width: 100%; height: 100%; }
    """

    def __init__(self, content_width: int) -> None:
        super().__init__()
        self._content_width = content_width

    def render(self) -> Canvas:
        canvas, pixels = Canvas(*self.size, "felt.plain"), appearance_of(self).pixels
        room = (canvas.width - self._content_width) // 2
        fitting = (each for each in sizes(pixels) if each.height <= 7 and each.width + 11 <= room)
        if not (size := next(fitting, None)):
            return canvas
        middles = room // 2, canvas.width - room // 2
        for middle, (hand, stake) in zip(middles, _ORNAMENTS, strict=True):
            top, left = (canvas.height - size.height) // 2 - 3, middle - (size.width + 5) // 2
            for place, card in enumerate(parse_cards(hand)):
                draw_card(canvas, left + 5 * place, top, card, size, covered=not place)
            stack = stack_sprite(stake * CHIP, 3, pixels)
            canvas.stamp(middle - len(stack[0]) // 2, top + size.height + 1, stack)
        return canvas


class HandsPicture(Widget):
    """Some cards in groups, such as a player's hands and the dealer's card, with words beneath."""

    groups: reactive[tuple[tuple[Sequence[Card], str], ...]] = reactive(())

    def __init__(self, *groups: tuple[Sequence[Card], str]) -> None:
        super().__init__()
        self.groups = groups

    def render(self) -> Canvas:
        canvas = Canvas(*self.size, "felt.plain")
        caption_rows = 1 if any(words for _, words in self.groups) else 0
        for size in sizes(appearance_of(self).pixels):
            fans = [_fan(cards, size) for cards, _ in self.groups]
            width = sum(fan.width + 2 for fan in fans) - 2
            if width <= canvas.width and size.height + caption_rows <= canvas.height:
                break
        x, y = (canvas.width - width) // 2, (canvas.height - size.height - caption_rows) // 2
        for (cards, words), fan in zip(self.groups, fans, strict=True):
            for at, (card, (left, _)) in enumerate(zip(cards, fan.places, strict=True), 1):
                draw_card(canvas, x + left, y, card, size, covered=at < len(cards))
            canvas.centre(x + fan.width // 2, y + size.height, (words, "felt.heading"))
            x += fan.width + 2
        return canvas


class Headline(Widget):
    """A large figure or word at the top of a page, with chips and a few lines of text."""

    DEFAULT_CSS = """
    Headline { height: 4; }
    """

    def __init__(self, large: str, *lines: str, stake: Cents = 0) -> None:
        super().__init__()
        self._large, self._lines, self._stake = large, lines, stake

    def render(self) -> Canvas:
        canvas, pixels = Canvas(*self.size, "felt.plain"), appearance_of(self).pixels
        scale = 2 if canvas.height > 6 and canvas.width > 100 else 1
        x = 0
        middle = (canvas.height + 1) // 2
        if self._stake:
            stack = stack_sprite(self._stake, 3, pixels)
            bottom = middle + scale + (1 if pixels else 0)
            canvas.stamp(0, bottom - len(stack), stack)
            x = len(stack[0]) + 2
        if pixels:
            drawing = enlarged(text_drawing(self._large.upper()), scale)
            large = Pixels(len(drawing[0]), 3 * scale, "ink.felt")
            large.draw(0, 1, drawing, {"#": "felt.accent"})
            canvas.stamp(x, middle + 1 - 2 * scale, large.sprite())
            x += large.width + 3
        else:
            canvas.put(x, middle, (f" {self._large} ", "chosen"))
            x += len(self._large) + 4
        lines = [part for line in self._lines for part in wrap(line, max(canvas.width - x, 1))]
        for row, line in enumerate(lines, max(middle + 1 - (len(lines) + 2) // 2, 0)):
            is_first = line in self._lines[0]
            canvas.put(x, row, (line, "felt.heading" if is_first else "felt.plain"))
        return canvas


def _fan(cards: Sequence[Card], size: CardSize) -> Fan:
    if len(cards) == 1:
        return Fan([(0, 0)], size.width, size.height)
    return fan_of(cards, size, TIGHTEST + 1, room=1_000)


def _largest_card_size(widget: Widget) -> CardSize:
    """Return the largest card size that leaves a line to spare above and below."""
    every = sizes(appearance_of(widget).pixels)
    return next((size for size in every if size.height + 2 <= widget.size.height), TINY)
