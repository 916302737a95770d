"""The Tour's map, with some words or three favours beneath it."""

from typing import NamedTuple

from tui_blackjack.play.tour.favours import Favour
from tui_blackjack.play.tour.journey import Journey
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.art.tour_art import draw_favour
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.widgets.painted import Painted
from tui_blackjack.ui.widgets.route_map import draw_route, route_rows

_CARD_SIZES = (36, 16), (24, 11)


class Laid(NamedTuple):
    favour: Favour
    caption: str
    style: str
    action: str


class Board(NamedTuple):
    journey: Journey
    headline: str
    words: tuple[str, ...] = ()
    cards: tuple[Laid, ...] = ()


class TourBoard(Painted):
    DEFAULT_CSS = """
    TourBoard { height: 1fr; }
    """

    shown: Board | None = None

    def show(self, board: Board) -> None:
        self.shown = board
        self.repaint()

    def paint(self) -> Canvas:
        canvas, pixels = Canvas(*self.size, "felt.plain"), appearance_of(self).pixels
        if not (board := self.shown):
            return canvas
        fitting = (
            (width, height)
            for width, height in _CARD_SIZES
            if 3 * (width + 2) <= canvas.width and height + route_rows(pixels) + 6 <= canvas.height
        )
        size = next(fitting, _CARD_SIZES[-1])
        below = 2 + (size[1] + 1 if board.cards else len(board.words))
        has_emblems = pixels and below + route_rows(True) < canvas.height
        gap = (canvas.height - below - route_rows(has_emblems)) // 3
        draw_route(canvas, gap, board.journey, has_emblems)
        y, middle = route_rows(has_emblems) + max(2 * gap, 1), canvas.width // 2
        canvas.centre(middle, y, (board.headline, "felt.accent"))
        for row, line in enumerate(board.words, y + 2):
            canvas.centre(middle, row, (line, "felt.plain"))
        step = size[0] + min((canvas.width - 3 * size[0]) // 4, 6)
        for place, (favour, caption, style, action) in enumerate(board.cards):
            centre = middle + (2 * place + 1 - len(board.cards)) * step // 2
            draw_favour(canvas, (centre - size[0] // 2, y + 2), size, favour, pixels, action)
            canvas.centre(centre, y + 2 + size[1] + (gap > 1), (caption, style), action=action)
        return canvas
