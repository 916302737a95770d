"""The Tour's pictures: a favour as a card, and a place's emblem."""

from textwrap import wrap

from tui_blackjack.play.tour.favours import Favour
from tui_blackjack.ui.felt.art.card_faces import draw_outline
from tui_blackjack.ui.felt.art.drawings import enlarged, written
from tui_blackjack.ui.felt.art.pixels import Pixels, clickable
from tui_blackjack.ui.felt.canvas import Canvas, Sprite

EMBLEM_WIDTH, EMBLEM_ROWS = 9, 4
_EMBLEM_INKS = {
    "g": "ink.gold", "w": "ink.card", "r": "ink.red", "b": "ink.blue", "n": "ink.green",
    "s": "ink.silver", "f": "ink.flame", "k": "ink.sky", "v": "ink.violet",
}  # fmt: skip
_LARGE_FROM = 34  # columns


def emblem_of(emblem: str, paper: str, scale: int = 1, width: int = 0) -> Sprite:
    """A tile that is wider than the emblem has a margin above and below too."""
    margin = 1 if width > scale * EMBLEM_WIDTH else 0
    pixels = Pixels(width or scale * EMBLEM_WIDTH, scale * EMBLEM_ROWS + margin, paper)
    left = (pixels.width - scale * EMBLEM_WIDTH) // 2
    pixels.draw(left, margin, enlarged(emblem.split(), scale), _EMBLEM_INKS)
    return pixels.sprite()


def draw_favour(
    canvas: Canvas,
    place: tuple[int, int],
    size: tuple[int, int],
    favour: Favour,
    pixels: bool,
    action: str,
) -> None:
    (x, y), (width, height) = place, size
    scale = 2 if pixels and width >= _LARGE_FROM else 1
    band, middle = 3 * scale + 1 if pixels else 3, x + width // 2
    if pixels:
        canvas.stamp(x, y, clickable(_face(favour, width, height, band, scale), action))
    else:
        for row in range(y, y + height):
            canvas.put(x, row, (" " * width, "card.plain"), action=action)
        draw_outline(canvas, x, y, width, height, "card.edge")
        canvas.centre(middle, y + 2, (f"[ {favour.sign} ]", "suit.h"), action=action)
    lines = [(favour.name, "suit.s"), ("", "")]
    lines += [(line, "card.plain") for line in wrap(favour.sentence, width - 4 * scale)]
    for row, line in enumerate(lines, y + band + scale):
        canvas.centre(middle, row, line, action=action)


def _face(favour: Favour, width: int, height: int, band: int, scale: int) -> Sprite:
    """Red has a price, blue changes the deck, and violet changes the game."""
    ink = "ink.red" if favour.price else "ink.blue" if favour.ranks else "ink.purple"
    face, sign = Pixels(width, height, "ink.card"), enlarged(written(favour.sign), scale)
    face.draw(0, 0, ["#" * width] * (2 * band), {"#": ink})
    face.draw((width - len(sign[0])) // 2, 2, sign, {"#": "ink.card"})
    for x in (0, width - 1):
        for y in (0, face.height - 1):
            face.dot(x, y, "ink.felt")
    return face.sprite()
