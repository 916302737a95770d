"""Pictures in half blocks, two pixels to a cell."""

from collections.abc import Mapping, Sequence

from tui_blackjack.ui.felt.canvas import Cell, Sprite, cells_of

Drawing = Sequence[str]  # rows of letters, each the name of an ink; "." is left as it was
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄"}


class Pixels:
    """An ink is the name of a style, of which only the colour is used."""

    def __init__(self, width: int, rows: int, paper: str) -> None:
        self.width, self.height = width, 2 * rows
        self._paper = paper
        self._inks = [[paper] * width for _ in range(self.height)]

    def dot(self, x: int, y: int, ink: str) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self._inks[y][x] = ink

    def draw(self, left: int, top: int, drawing: Drawing, inks: Mapping[str, str]) -> None:
        for y, row in enumerate(drawing, top):
            for x, letter in enumerate(row, left):
                if letter != ".":
                    self.dot(x, y, inks[letter])

    def sprite(self) -> list[list[Cell]]:
        pairs = zip(self._inks[::2], self._inks[1::2], strict=True)
        return [self._cells(upper, lower) for upper, lower in pairs]

    def _cells(self, upper: list[str], lower: list[str]) -> list[Cell]:
        """Neighbours keep one pair of colours where they can, as each change costs time to send."""
        cells, ink, paper = [], self._paper, self._paper
        for top, bottom in zip(upper, lower, strict=True):
            if top == bottom != paper:  # a background fills the cell in any font; a block may not
                ink, paper = paper, top
            elif not {top, bottom} <= {ink, paper}:
                ink, paper = (bottom, top) if top in (paper, self._paper) else (top, bottom)
            block = _BLOCKS[top != paper, bottom != paper]
            cells += cells_of((block, f"{ink}/{paper}"))  # shared, as there are so many
        return cells


def clickable(sprite: Sprite, action: str) -> Sprite:
    return [[(character, (style, action)) for character, (style, _) in row] for row in sprite]
