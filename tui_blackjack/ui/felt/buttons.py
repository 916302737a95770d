"""The row of buttons at the near edge of the felt."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.ui.felt.canvas import Canvas


class Button(NamedTuple):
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
    canvas: Canvas, buttons: Sequence[Button], rows: int, middles: Sequence[int] = ()
) -> None:
    """Side by side, unless each is given its middle."""
    words = sum(len(button.text) for button in buttons)
    spare = (canvas.width - words) // max(len(buttons), 1)
    pad, gap = next(each for each in ((3, 2), (2, 2), (1, 1), (0, 1)) if _fits(*each, spare, rows))
    x = (canvas.width - words - len(buttons) * (2 * pad + gap) + gap) // 2
    y = canvas.height - 1 - rows // 2
    for number, button in enumerate(buttons):
        width = len(button.text) + 2 * pad
        _draw(canvas, middles[number] - width // 2 if middles else x, y, button, width, rows)
        x += width + gap


def _fits(pad: int, gap: int, spare: int, rows: int) -> bool:
    return not pad or (2 * pad + gap <= spare and (rows > 1 or pad < 3))


def _draw(canvas: Canvas, x: int, y: int, button: Button, width: int, rows: int) -> None:
    if not button.action:
        canvas.put(x, y, (button.label.center(width), "felt.unlit"))
        return
    style = "even" if button.picked else "chosen"
    canvas.put(x, y, (button.text.center(width), style), action=button.action)
    if rows > 1:
        for row, half in ((y - 1, "▄"), (y + 1, "▀")):
            canvas.put(x, row, (half * width, f"{style}/ink.felt"), action=button.action)
