"""What a table has beside its cards: the buttons, the discards and the shoe."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.ui.felt.canvas import Canvas

TRAYS_WIDTH = 11
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class FeltButton(NamedTuple):
    """A button along the bottom of the felt."""

    key: str
    label: str
    action: str  # empty if it only keeps the place of a move that is not legal now
    picked: bool = False  # by the arrows

    @property
    def text(self) -> str:
        return f"{'▶' if self.picked else self.key} {self.label}"


def button_rows(height: int, pixels: bool) -> int:
    return 3 if pixels and height >= 30 else 1


def draw_buttons(
    canvas: Canvas, buttons: Sequence[FeltButton], rows: int, middles: Sequence[int] = ()
) -> None:
    """Draw the buttons side by side, or centred on the columns `middles` if those are given."""
    text_width = sum(len(button.text) for button in buttons)
    spare = (canvas.width - text_width) // max(len(buttons), 1)
    pad, gap = next(
        each for each in ((3, 2), (2, 2), (1, 1), (0, 1)) if _spacing_fits(*each, spare, rows)
    )
    x = (canvas.width - text_width - len(buttons) * (2 * pad + gap) + gap) // 2
    y = canvas.height - 1 - rows // 2
    for number, button in enumerate(buttons):
        width = len(button.text) + 2 * pad
        _draw_button(canvas, middles[number] - width // 2 if middles else x, y, button, width, rows)
        x += width + gap


def _spacing_fits(pad: int, gap: int, spare: int, rows: int) -> bool:
    return not pad or (2 * pad + gap <= spare and (rows > 1 or pad < 3))


def _draw_button(canvas: Canvas, x: int, y: int, button: FeltButton, width: int, rows: int) -> None:
    if not button.action:
        canvas.put(x, y, (button.label.center(width), "felt.unlit"))
        return
    style = "even" if button.picked else "chosen"
    canvas.put(x, y, (button.text.center(width), style), action=button.action)
    if rows > 1:
        for row, half in ((y - 1, "▄"), (y + 1, "▀")):
            canvas.put(x, row, (half * width, f"{style}/ink.felt"), action=button.action)


class Trays(NamedTuple):
    """How full the discard tray and the shoe are."""

    size: int  # of the whole shoe, in cards
    discards: int
    in_shoe: int | None = None  # None hides the shoe, as a casino's does
    penetration: int = 0
    is_large: bool = False


def draw_trays(
    canvas: Canvas, trays: Trays, left: int, top: int, rows: int, width: int = 3
) -> None:
    """Draw the discard tray and the shoe, with their names beneath and a mark at the cut card."""
    stacks = [("used", trays.discards, "ink.card"), ("shoe", trays.in_shoe, "ink.blue")]
    for number, (name, cards, ink) in enumerate(stacks):
        if cards is None:
            continue
        x = left + number * (width + 1)
        eighths = -(-cards * rows * 8 // trays.size)  # rounded up
        for row in range(rows):
            block = _EIGHTHS[min(max(eighths - 8 * row, 0), 8)]
            wall = "│", "felt.print"
            canvas.put(x, top + rows - 1 - row, wall, (block * width, f"{ink}/ink.felt"), wall)
        canvas.centre(x + (width + 1) // 2 + number, top + rows, (name, "felt.print"))
    if trays.penetration and trays.in_shoe is not None:
        cut = top + rows * trays.penetration // 100
        canvas.put(left + 2 * width + 2, cut, ("◀", "felt.accent"))
