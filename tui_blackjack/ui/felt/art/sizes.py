"""The sizes that cards come in."""

from typing import NamedTuple

from tui_blackjack.engine.cards import SUIT_SYMBOLS, Card
from tui_blackjack.ui.felt.art.drawings import SHEETS, SMALL_RANKS
from tui_blackjack.ui.felt.art.pixels import Drawing


class CardSize(NamedTuple):
    width: int
    height: int
    pixels: bool = False  # or else it is drawn in lines and letters

    def rank(self, card: Card) -> Drawing:
        return (SHEETS["large_ranks"] if self.height > 7 else SMALL_RANKS)[card.rank]

    def strip(self, card: Card | None, tight: bool) -> int:
        """How much of a card must stay in sight, for its rank and suit to be read."""
        if self == TINY or card is None:
            return TINY.width
        if not self.pixels:
            return len(index_of(card)) + 1
        return 7 if self.height > 7 else max(len(self.rank(card)[0]) + 2 - tight, 5)


TINY = CardSize(3, 1)
_SMALLEST = CardSize(5, 3), TINY
_IN_PIXELS = (17, 12), (11, 9), (9, 7), (7, 7), (7, 5)
_IN_LINES = (13, 11), (11, 9), (9, 7), (7, 5)


def sizes(pixels: bool) -> list[CardSize]:
    """The largest first."""
    larger = _IN_PIXELS if pixels else _IN_LINES
    return [*(CardSize(width, height, pixels) for width, height in larger), *_SMALLEST]


def index_of(card: Card) -> str:
    return ("10" if card.rank == "T" else card.rank) + SUIT_SYMBOLS[card.suit]
