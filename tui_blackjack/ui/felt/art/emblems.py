"""The emblem of a place on the Tour."""

from tui_blackjack.ui.felt.art.drawings import enlarged
from tui_blackjack.ui.felt.art.pixels import Pixels
from tui_blackjack.ui.felt.canvas import Sprite

EMBLEM_WIDTH, EMBLEM_ROWS = 9, 4
_EMBLEM_INKS = {
    "g": "ink.gold", "w": "ink.card", "r": "ink.red", "b": "ink.blue", "n": "ink.green",
    "s": "ink.silver", "f": "ink.flame", "k": "ink.sky", "v": "ink.violet",
}  # fmt: skip


def emblem_of(emblem: str, paper: str, scale: int = 1, width: int = 0) -> Sprite:
    """A tile that is wider than the emblem has a margin above and below too."""
    margin = 1 if width > scale * EMBLEM_WIDTH else 0
    pixels = Pixels(width or scale * EMBLEM_WIDTH, scale * EMBLEM_ROWS + margin, paper)
    left = (pixels.width - scale * EMBLEM_WIDTH) // 2
    pixels.draw(left, margin, enlarged(emblem.split(), scale), _EMBLEM_INKS)
    return pixels.sprite()
