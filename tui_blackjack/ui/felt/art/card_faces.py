"""Cards in each size: in half blocks, or in lines and letters, which need no colour."""

from functools import cache
from typing import NamedTuple

from tui_blackjack.engine import Card
from tui_blackjack.engine.cards import SUIT_SYMBOLS
from tui_blackjack.ui.felt.art.pixels import SHEETS, SMALL_RANKS, Drawing, Pixels
from tui_blackjack.ui.felt.canvas import Canvas, Sprite, cells_from_runs

# How many pips stand in each row of a face, by its number of rows, for the ranks 2 to 10.
_PIPS = {
    3: "101 111 202 212 222 232 323 333 343",
    5: "10001 10101 20002 20102 20202 21202 21212 22122 22222",
    7: "1000001 1001001 2000002 2001002 2002002 2102002 2102012 2021202 2120212",
}
_CROWNS = {"J": "_/\\", "Q": "\\|/", "K": "|+|"}
_COURT_INKS = {"g": "gold", "s": "skin", "e": "black", "v": "silver", "h": "hair", "l": "red"}


class CardSize(NamedTuple):
    """A card's size in cells, and whether it is drawn in half blocks."""

    width: int
    height: int
    pixels: bool = False  # or else it is drawn in lines and letters

    def rank(self, card: Card) -> Drawing:
        """Return the drawing of a card's rank at this size."""
        return (SHEETS["large_ranks"] if self.height > 7 else SMALL_RANKS)[card.rank]

    def strip(self, card: Card | None, tight: bool) -> int:
        """Return how many columns of a card must stay visible for its rank and suit to be read."""
        if self == TINY or card is None:
            return TINY.width
        if not self.pixels:
            return len(card_index(card)) + 1
        if self.height > 7:
            return 7
        margins = 1 if tight else 2
        return max(len(self.rank(card)[0]) + margins, 5)


TINY = CardSize(3, 1)
_SMALLEST = CardSize(5, 3), TINY
_IN_PIXELS = (17, 12), (11, 9), (9, 7), (7, 7), (7, 5)
_IN_LINES = (13, 11), (11, 9), (9, 7), (7, 5)


def sizes(pixels: bool) -> list[CardSize]:
    """Return the card sizes, largest first."""
    larger = _IN_PIXELS if pixels else _IN_LINES
    return [*(CardSize(width, height, pixels) for width, height in larger), *_SMALLEST]


def card_index(card: Card) -> str:
    """Return the rank and suit as printed in a card's corner, such as "10♠"."""
    return ("10" if card.rank == "T" else card.rank) + SUIT_SYMBOLS[card.suit]


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card | None, size: CardSize, covered: bool = False
) -> None:
    """Draw a card, or its back if `card` is None.

    A `covered` card is drawn without its picture, which the next card would cut in half.
    """
    canvas.stamp(x, y, _sprite(card, size, covered))


def draw_outline(canvas: Canvas, x: int, y: int, width: int, height: int, style: str) -> None:
    canvas.put(x, y, (f"╭{'─' * (width - 2)}╮", style))
    for row in range(1, height - 1):
        canvas.put(x, y + row, ("│", style))
        canvas.put(x + width - 1, y + row, ("│", style))
    canvas.put(x, y + height - 1, (f"╰{'─' * (width - 2)}╯", style))


@cache
def _sprite(card: Card | None, size: CardSize, covered: bool) -> Sprite:
    return (pixel_card if size.pixels else line_card)(card, size, covered)


def line_card(card: Card | None, size: CardSize, covered: bool) -> Sprite:
    """Return a card's sprite, drawn in lines and letters."""
    ink, edge = (f"suit.{card.suit}", "card.edge") if card else ("card.back", "card.back")
    if size == TINY:
        return [
            cells_from_runs((card_index(card).rjust(size.width) if card else "░" * size.width, ink))
        ]
    width, height = size.width - 2, size.height - 2
    inside = _face_lines(card, width, height) if card else ["░" * width] * height
    if card and covered:
        inside[1:] = [" " * width] * (height - 1)
    return [
        cells_from_runs((f"╭{'─' * width}╮", edge)),
        *(cells_from_runs(("│", edge), (line, ink), ("│", edge)) for line in inside),
        cells_from_runs((f"╰{'─' * width}╯", edge)),
    ]


def _face_lines(card: Card, width: int, height: int) -> list[str]:
    index, pip = card_index(card), SUIT_SYMBOLS[card.suit]
    rows = height - 2
    if height == 1:
        return [index.ljust(width)]
    if rows == 1 or card.rank == "A":
        middle = [pip]
    elif card.rank in _CROWNS:
        middle = [_CROWNS[card.rank], f"({card.rank})", f"/{pip}\\"]
        if rows > 3:
            middle = ["╭─────╮", *(f"│ {line} │" for line in middle), "╰─────╯"]
    else:
        spacing = {"2": " " * (5 if width > 9 else 3)}
        middle = [
            spacing.get(n, " ").join(pip * int(n)) for n in _PIPS[rows].split()[card.value - 2]
        ]
    blank = [""] * ((rows - len(middle)) // 2)
    centred = [line.center(width) for line in (*blank, *middle, *blank)]
    return [index.ljust(width), *centred, index.rjust(width)]


def pixel_card(card: Card | None, size: CardSize, covered: bool) -> Sprite:
    """Return a card's sprite, drawn in half blocks."""
    pixels = Pixels(size.width, size.height, "ink.card")
    for x in (0, pixels.width - 1):
        for y in (0, pixels.height - 1):
            pixels.dot(x, y, "ink.felt")
    suit_at = None
    if card is None:
        _draw_back(pixels)
    else:
        suit_at = _draw_face(pixels, card, size, covered)
    sprite = pixels.sprite()
    if card and suit_at:
        x, y = suit_at
        sprite[y][x : x + 1] = cells_from_runs((SUIT_SYMBOLS[card.suit], f"suit.{card.suit}"))
    for row in sprite[1:-1]:  # an edge, to part it from the card beneath
        row[:1] = cells_from_runs(("▏", "card.edge"))
    return sprite


def _draw_face(pixels: Pixels, card: Card, size: CardSize, covered: bool) -> tuple[int, int] | None:
    """Draw the rank and picture. Return the cell for the suit's symbol, if it needs one."""
    suit, rank = {"#": f"suit.{card.suit}"}, size.rank(card)
    centred = size.width == 7 and not covered
    pixels.draw((size.width - len(rank[0])) // 2 if centred else 1, 1, rank, suit)
    under, small_suit = len(rank) + 2, SHEETS["small_suits"][card.suit]
    if size.height < 7 or (covered and size.height == 7):
        return 2, under // 2 + (1 if size.height == 7 else 0)
    if covered:
        pixels.draw(1, under + 1, small_suit, suit)
        return None
    picture = _picture(card, size)
    is_court = "#" not in "".join(picture)
    left = (size.width - len(picture[0])) // 2
    top = under if is_court else (under + pixels.height - 1 - len(picture)) // 2
    if is_court and size.height == 7:
        top -= 1
    pixels.draw(left, top, picture, suit | _court_inks(card))
    if is_court and size.height > 9:
        pixels.draw(size.width - 7, 2, small_suit, suit)
        return None
    return (size.width - 2, 1) if is_court else None


def _picture(card: Card, size: CardSize) -> Drawing:
    if size.height > 9:
        return SHEETS["large_courts"].get(card.rank, SHEETS["large_suits"][card.suit])
    suit = (SHEETS["medium_suits"] if size.height > 7 else SHEETS["small_suits"])[card.suit]
    return SHEETS["small_courts"].get(card.rank, suit) if size.width > 7 else suit


def _court_inks(card: Card) -> dict[str, str]:
    robe, other = ("red", "blue") if card.suit in "hd" else ("blue", "red")
    inks = _COURT_INKS | {"r": robe, "o": other}
    return {letter: f"ink.{ink}" for letter, ink in inks.items()}


def _draw_back(pixels: Pixels) -> None:
    """Draw a card's back, as diamonds one inside another."""
    for y in range(1, pixels.height - 1):
        for x in range(1, pixels.width - 1):
            distance = abs(x - pixels.width // 2) + abs(2 * y + 1 - pixels.height) // 2
            if distance < 2:
                pixels.dot(x, y, "ink.gold")
            else:
                pixels.dot(x, y, "ink.navy" if distance % 3 else "ink.blue")
