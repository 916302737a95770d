"""Pictures in half blocks, two pixels to a cell, and the drawings in assets/art.toml."""

from collections.abc import Mapping, Sequence

from tui_blackjack.config.files import read_asset
from tui_blackjack.ui.felt.canvas import Cell, Sprite, cells_from_runs

Drawing = Sequence[str]  # rows of letters, each the name of an ink; "." is left as it was
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄"}
EMBLEM_WIDTH, EMBLEM_ROWS = 9, 4
_EMBLEM_INKS = {
    "g": "ink.gold", "w": "ink.card", "r": "ink.red", "b": "ink.blue", "n": "ink.green",
    "s": "ink.silver", "f": "ink.flame", "k": "ink.sky", "v": "ink.violet",
}  # fmt: skip


class Pixels:
    """A grid of coloured pixels, two to a cell, that can be turned into a sprite.

    An ink is the name of a style, of which only the colour is used. `paper` is the background's
    ink.
    """

    def __init__(self, width: int, rows: int, paper: str) -> None:
        self.width, self.height = width, 2 * rows
        self._paper = paper
        self._inks = [[paper] * width for _ in range(self.height)]

    def dot(self, x: int, y: int, ink: str) -> None:
        """Set one pixel, unless it is outside the grid."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self._inks[y][x] = ink

    def draw(self, left: int, top: int, drawing: Drawing, inks: Mapping[str, str]) -> None:
        """Copy a drawing onto the grid, with `inks` giving the ink for each of its letters."""
        for y, row in enumerate(drawing, top):
            for x, letter in enumerate(row, left):
                if letter != ".":
                    self.dot(x, y, inks[letter])

    def sprite(self) -> list[list[Cell]]:
        pairs = zip(self._inks[::2], self._inks[1::2], strict=True)
        return [self._cells(upper, lower) for upper, lower in pairs]

    def _cells(self, upper: list[str], lower: list[str]) -> list[Cell]:
        """Turn two rows of pixels into one row of half blocks.

        Neighbours keep the same pair of colours where they can, as each change costs time to send.
        """
        cells, ink, paper = [], self._paper, self._paper
        for top, bottom in zip(upper, lower, strict=True):
            if top == bottom != paper:  # a background fills the cell in any font; a block may not
                ink, paper = paper, top
            elif not {top, bottom} <= {ink, paper}:
                ink, paper = (bottom, top) if top in (paper, self._paper) else (top, bottom)
            block = _BLOCKS[top != paper, bottom != paper]
            cells += cells_from_runs((block, f"{ink}/{paper}"))  # shared, as there are so many
        return cells


def clickable_sprite(sprite: Sprite, action: str) -> Sprite:
    """Return a copy of the sprite that runs `action` when it is clicked."""
    return [[(character, (style, action)) for character, (style, _) in row] for row in sprite]


def _split_sheet(names: str, sheet: str) -> dict[str, Drawing]:
    rows = [line.split() for line in sheet.splitlines()]
    return dict(zip(names, zip(*rows, strict=True), strict=True))


SHEETS = {name: _split_sheet(**each) for name, each in read_asset("art").items()}
LETTERS = SHEETS["figures"] | SHEETS["letters"] | SHEETS["more_letters"]
SMALL_RANKS = LETTERS | {"T": [f"#.{row}" for row in LETTERS["0"]]}  # as a rank, T is 10


def enlarged(drawing: Drawing, scale: int) -> Drawing:
    return ["".join(dot * scale for dot in row) for row in drawing for _ in range(scale)]


def text_drawing(words: str) -> Drawing:
    """Return a drawing of the words in the pixel font."""
    return [".".join(row) for row in zip(*(LETTERS[letter] for letter in words), strict=True)]


def emblem_sprite(emblem: str, paper: str, scale: int = 1, width: int = 0) -> Sprite:
    """Return the sprite of a Tour place's emblem, centred on a tile.

    A tile that is wider than the emblem has a margin above and below too.
    """
    margin = 1 if width > scale * EMBLEM_WIDTH else 0
    pixels = Pixels(width or scale * EMBLEM_WIDTH, scale * EMBLEM_ROWS + margin, paper)
    left = (pixels.width - scale * EMBLEM_WIDTH) // 2
    pixels.draw(left, margin, enlarged(emblem.split(), scale), _EMBLEM_INKS)
    return pixels.sprite()
