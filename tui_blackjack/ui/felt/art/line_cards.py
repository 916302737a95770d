"""Card faces and backs in lines and letters, which need neither colour nor half blocks."""

from tui_blackjack.engine.cards import SUIT_SYMBOLS, Card
from tui_blackjack.ui.felt.art.sizes import TINY, CardSize, index_of
from tui_blackjack.ui.felt.canvas import Sprite, cells_of

# How many pips stand in each row of a face, by its number of rows, for the ranks 2 to 10.
_PIPS = {
    3: "101 111 202 212 222 232 323 333 343",
    5: "10001 10101 20002 20102 20202 21202 21212 22122 22222",
    7: "1000001 1001001 2000002 2001002 2002002 2102002 2102012 2021202 2120212",
}
_CROWNS = {"J": "_/\\", "Q": "\\|/", "K": "|+|"}


def line_card(card: Card | None, size: CardSize, covered: bool) -> Sprite:
    ink, edge = (f"suit.{card.suit}", "card.edge") if card else ("card.back", "card.back")
    if size == TINY:
        return [cells_of((index_of(card).rjust(size.width) if card else "░" * size.width, ink))]
    width, height = size.width - 2, size.height - 2
    inside = _face(card, width, height) if card else ["░" * width] * height
    if card and covered:
        inside[1:] = [" " * width] * (height - 1)
    return [
        cells_of((f"╭{'─' * width}╮", edge)),
        *(cells_of(("│", edge), (line, ink), ("│", edge)) for line in inside),
        cells_of((f"╰{'─' * width}╯", edge)),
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
