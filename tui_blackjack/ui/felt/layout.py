"""Fitting a scene into the room there is, with the largest cards that leave all of it in view."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tui_blackjack.engine.cards import Card
from tui_blackjack.ui.felt.cards import SIZES, TINY, CardSize, index_of
from tui_blackjack.ui.felt.scene import DEALER, Scene, Slot

DEALER_LABEL = 11  # beside the dealer's cards
_RESULT_WIDTH = 17  # of the longest result in words
_TOTAL_WIDTH = 10
_TIGHTEST = 3  # from one card to the next


class Fan(NamedTuple):
    """One hand's cards, placed from its own top left corner."""

    places: list[tuple[int, int]]
    width: int
    height: int


class Seat(NamedTuple):
    left: int
    top: int
    fan: Fan

    @property
    def middle(self) -> int:
        return self.left + self.fan.width // 2


class Layout(NamedTuple):
    size: CardSize
    seats: dict[int, Seat]
    band: range  # the rows between the dealer and the player
    caption_rows: int  # under each hand

    def place(self, slot: Slot) -> tuple[int, int]:
        seat = self.seats[slot[0]]
        x, y = seat.fan.places[slot[1]]
        return seat.left + x, seat.top + y


@lru_cache(maxsize=8)  # every frame of an animation asks for the same two
def arrange(scene: Scene, width: int, height: int) -> Layout:
    """If nothing fits, the most compact layout, which the canvas then cuts off."""
    for size, step, in_a_row in _ways(max(len(scene.hands), 1)):
        layout, fits = _arranged(scene, width, height, size, step, in_a_row)
        if fits:
            break
    return layout


def _ways(hands: int) -> Iterator[tuple[CardSize, int, int]]:
    for size in SIZES:
        for in_a_row in sorted({-(-hands // rows) for rows in (1, 2, 3)}, reverse=True):
            # Cards overlap to show which belong together, unless they all do.
            for step in (size.width + 1, max(size.width // 2 + 1, 4), _TIGHTEST)[hands > 1 :]:
                yield size, step, in_a_row


def _fan(cards: Sequence[Card | None], size: CardSize, step: int, room: int) -> Fan:
    """Every card's rank and suit stay in sight. Tiny cards wrap. There is always room for two."""
    places, x, y = [], 0, 0
    for card in (*cards, None, None)[: max(len(cards), 2)]:
        if size == TINY and x + size.width > room:
            x, y = 0, y + 1
        places.append((x, y))
        x += max(step, len(index_of(card)) + 1) if card and size != TINY else step
    return Fan(places, max(x for x, _ in places) + size.width, y + size.height)


def _arranged(
    scene: Scene, width: int, height: int, size: CardSize, step: int, in_a_row: int
) -> tuple[Layout, bool]:
    # A row is one or two groups of seats, each with its share of the width.
    if scene.if_switched:
        half = width // 2
        rows = [[(range(2), 0, half), (range(2, 4), half + 1, width - half - 1)]]
    else:
        seats = range(len(scene.hands))
        rows = [[(seats[first : first + in_a_row], 0, width)] for first in seats[::in_a_row]]
    fans = {
        s: _fan(scene.cards(s), size, step, room // in_a_row - 1)
        for row in rows
        for group, _, room in row
        for s in group
    }
    heights = [max(fans[s].height for group, _, _ in row for s in group) for row in rows]

    room = width - DEALER_LABEL
    steps = (size.width + 1, step, _TIGHTEST)
    dealers = [_fan(scene.cards(DEALER), size, each, room) for each in steps]
    dealer = next((each for each in dealers if each.width <= room), dealers[-1])
    caption_rows = 3 if len(rows) == 1 else 2
    spare = height - dealer.height - 1 - sum(heights) - caption_rows * len(rows)
    fits = spare >= (len(rows) == 1) and dealer.width <= room

    # Spare rows first part the rows of hands. Of the rest, a quarter go above the dealer, and
    # half between the dealer and the player.
    parting = int(spare >= len(rows))
    spare = max(spare - parting * (len(rows) - 1), 0)
    top = (spare + 2) // 4
    band = range(top + dealer.height, top + dealer.height + 1 + (spare + 1) // 2)
    placed = {DEALER: Seat(max((width - dealer.width) // 2, DEALER_LABEL), top, dealer)}
    y = band.stop
    least = _TOTAL_WIDTH if scene.if_switched else _RESULT_WIDTH
    for row, row_height in zip(rows, heights, strict=True):
        for group, left, room in row:
            cells = [max(fans[seat].width, least) for seat in group]
            free = room - sum(cells)
            fits = fits and free >= (len(group) - 1 if step == _TIGHTEST else 2 * len(group) + 2)
            between = min(max(free // (len(group) + 1), 1), size.width)
            x = left + (free - between * (len(group) - 1)) // 2
            for seat, cell in zip(group, cells, strict=True):
                lowered = row_height - fans[seat].height
                placed[seat] = Seat(x + (cell - fans[seat].width) // 2, y + lowered, fans[seat])
                x += cell + between
        y += row_height + caption_rows + parting
    return Layout(size, placed, band, caption_rows), fits
