"""Card faces and backs, in every size."""

from functools import cache
from typing import NamedTuple

from tui_blackjack.engine.cards import SUIT_SYMBOLS, Card
from tui_blackjack.ui.felt.canvas import Canvas, Run


class CardSize(NamedTuple):
    width: int
    height: int


TINY = CardSize(3, 1)
MEDIUM = CardSize(9, 7)
SIZES = (CardSize(13, 11), CardSize(11, 9), MEDIUM, CardSize(7, 5), CardSize(5, 3), TINY)

# How many pips stand in each row of a face, by its number of rows, for the ranks 2 to 10.
_PIPS = {
    3: "101 111 202 212 222 232 323 333 343",
    5: "10001 10101 20002 20102 20202 21202 21212 22122 22222",
    7: "1000001 1001001 2000002 2001002 2002002 2102002 2102012 2021202 2120212",
}
_CROWNS = {"J": "_/\\", "Q": "\\|/", "K": "|+|"}


def index_of(card: Card) -> str:
    return ("10" if card.rank == "T" else card.rank) + SUIT_SYMBOLS[card.suit]


def draw_card(canvas: Canvas, x: int, y: int, card: Card | None, size: CardSize) -> None:
    """None is a card face down."""
    for row, runs in enumerate(_picture(card, size)):
        canvas.put(x, y + row, *runs)


def draw_outline(canvas: Canvas, x: int, y: int, width: int, height: int, style: str) -> None:
    canvas.put(x, y, (f"╭{'─' * (width - 2)}╮", style))
    for row in range(1, height - 1):
        canvas.put(x, y + row, ("│", style))
        canvas.put(x + width - 1, y + row, ("│", style))
    canvas.put(x, y + height - 1, (f"╰{'─' * (width - 2)}╯", style))


@cache
def _picture(card: Card | None, size: CardSize) -> list[list[Run]]:
    ink, edge = (f"suit.{card.suit}", "card.edge") if card else ("card.back", "card.back")
    if size == TINY:
        return [[(index_of(card).rjust(size.width) if card else "░" * size.width, ink)]]
    width, height = size.width - 2, size.height - 2
    inside = _face(card, width, height) if card else ["░" * width] * height
    return [
        [(f"╭{'─' * width}╮", edge)],
        *([("│", edge), (line, ink), ("│", edge)] for line in inside),
        [(f"╰{'─' * width}╯", edge)],
    ]


def _face(card: Card, width: int, height: int) -> list[str]:
    index, pip, rows = index_of(card), SUIT_SYMBOLS[card.suit], height - 2
    if height == 1:
        return [index.ljust(width)]
    if rows == 1 or card.rank == "A":
        middle = [pip]
    elif card.rank in _CROWNS:
        middle = [_CROWNS[card.rank], f"({card.rank})", f"/{pip}\\"]
        if rows > 3:
            middle = ["╭─────╮", *(f"│ {line} │" for line in middle), "╰─────╯"]
    else:
        spacing = {"2": " " * (5 if width > 9 else 3)}
        middle = [
            spacing.get(n, " ").join(pip * int(n)) for n in _PIPS[rows].split()[card.value - 2]
        ]
    blank = [""] * ((rows - len(middle)) // 2)
    centred = [line.center(width) for line in (*blank, *middle, *blank)]
    return [index.ljust(width), *centred, index.rjust(width)]
