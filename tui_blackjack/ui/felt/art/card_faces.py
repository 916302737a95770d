"""Putting a card on the canvas."""

from functools import cache

from tui_blackjack.engine.cards import Card
from tui_blackjack.ui.felt.art.line_cards import line_card
from tui_blackjack.ui.felt.art.pixel_cards import pixel_card
from tui_blackjack.ui.felt.art.sizes import CardSize
from tui_blackjack.ui.felt.canvas import Canvas, Sprite


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card | None, size: CardSize, covered: bool = False
) -> None:
    """None is a card face down. A covered card has no picture for the next to cut in half."""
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
