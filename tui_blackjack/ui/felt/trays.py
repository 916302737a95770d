"""The discards and the shoe, as two stacks seen from the side."""

from typing import NamedTuple

from tui_blackjack.ui.felt.canvas import Canvas

TRAYS_WIDTH = 11
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Trays(NamedTuple):
    size: int  # of the whole shoe, in cards
    discards: int
    in_shoe: int | None = None  # None hides the shoe, as a casino's does
    penetration: int = 0
    is_large: bool = False


def draw_trays(
    canvas: Canvas, trays: Trays, left: int, top: int, rows: int, width: int = 3
) -> None:
    """Their names are on the row beneath, and a mark stands at the cut card."""
    stacks = [("used", trays.discards, "ink.card"), ("shoe", trays.in_shoe, "ink.blue")]
    for number, (name, cards, ink) in enumerate(stacks):
        if cards is None:
            continue
        x, eighths = left + number * (width + 1), -(-cards * rows * 8 // trays.size)
        for row in range(rows):
            block = _EIGHTHS[min(max(eighths - 8 * row, 0), 8)]
            wall = "│", "felt.print"
            canvas.put(x, top + rows - 1 - row, wall, (block * width, f"{ink}/ink.felt"), wall)
        canvas.centre(x + (width + 1) // 2 + number, top + rows, (name, "felt.print"))
    if trays.penetration and trays.in_shoe is not None:
        canvas.put(
            left + 2 * width + 2, top + rows * trays.penetration // 100, ("◀", "felt.accent")
        )
