"""Card faces and backs in half blocks."""

from tui_blackjack.engine.cards import SUIT_SYMBOLS, Card
from tui_blackjack.ui.felt.art.drawings import SHEETS
from tui_blackjack.ui.felt.art.pixels import Drawing, Pixels
from tui_blackjack.ui.felt.art.sizes import CardSize
from tui_blackjack.ui.felt.canvas import Sprite, cells_of

_COURT_INKS = {"g": "gold", "s": "skin", "e": "black", "v": "silver", "h": "hair", "l": "red"}


def pixel_card(card: Card | None, size: CardSize, covered: bool) -> Sprite:
    pixels = Pixels(size.width, size.height, "ink.card")
    for x in (0, pixels.width - 1):
        for y in (0, pixels.height - 1):
            pixels.dot(x, y, "ink.felt")
    if card is None:
        _back(pixels)
    suit_at = card and _face(pixels, card, size, covered)
    sprite = pixels.sprite()
    if card and suit_at:
        x, y = suit_at
        sprite[y][x : x + 1] = cells_of((SUIT_SYMBOLS[card.suit], f"suit.{card.suit}"))
    for row in sprite[1:-1]:  # an edge, to part it from the card beneath
        row[:1] = cells_of(("▏", "card.edge"))
    return sprite


def _face(pixels: Pixels, card: Card, size: CardSize, covered: bool) -> tuple[int, int] | None:
    """Gives the cell for the suit's symbol, if there was no room to draw the suit."""
    suit, rank = {"#": f"suit.{card.suit}"}, size.rank(card)
    centred = size.width == 7 and not covered
    pixels.draw((size.width - len(rank[0])) // 2 if centred else 1, 1, rank, suit)
    under, small_suit = len(rank) + 2, SHEETS["small_suits"][card.suit]
    if size.height < 7 or (covered and size.height == 7):
        return 2, under // 2 + (size.height == 7)
    if covered:
        pixels.draw(1, under + 1, small_suit, suit)
        return None
    picture = _picture(card, size)
    is_court = "#" not in "".join(picture)
    left = (size.width - len(picture[0])) // 2
    top = under if is_court else (under + pixels.height - 1 - len(picture)) // 2
    pixels.draw(left, top - (is_court and size.height == 7), picture, suit | _court_inks(card))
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


def _back(pixels: Pixels) -> None:
    """Diamonds, one inside another."""
    for y in range(1, pixels.height - 1):
        for x in range(1, pixels.width - 1):
            away = abs(x - pixels.width // 2) + abs(2 * y + 1 - pixels.height) // 2
            pixels.dot(x, y, "ink.gold" if away < 2 else "ink.navy" if away % 3 else "ink.blue")
