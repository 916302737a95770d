"""Fitting a scene into the room there is, with the largest cards that leave all of it in view."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tui_blackjack.reports.common.rounds import RESULT_WIDTH
from tui_blackjack.ui.felt.art.card_faces import TINY, CardSize, sizes
from tui_blackjack.ui.felt.fans import TIGHTEST, Fan, fan_of
from tui_blackjack.ui.felt.scene import DEALER, Scene, Slot

DEALER_LABEL = 11  # beside the dealer's cards
_TOTAL_WIDTH = 10
_HEADLINE_ROWS = 1
_USUAL_HEIGHT = 7  # of a card, at 80x24


class HandPlacement(NamedTuple):
    """Where one hand's fan of cards lies on the felt."""

    left: int
    top: int
    fan: Fan

    @property
    def middle(self) -> int:
        return self.left + self.fan.width // 2

    @property
    def bottom(self) -> int:
        """The first row under the cards."""
        return self.top + self.fan.height


class Layout(NamedTuple):
    """The card sizes for a scene, and the position of each hand."""

    size: CardSize
    seats: dict[int, HandPlacement]
    band: range  # the rows between the dealer and the player
    caption_rows: int  # under each hand
    dealers_size: CardSize
    preview_size: CardSize | None = None  # of the hands that a switch would make
    divider: int = 0  # the column between those and the hands as dealt

    def size_at(self, seat: int) -> CardSize:
        if seat == DEALER:
            return self.dealers_size
        return self.preview_size if self.preview_size and seat >= 2 else self.size

    def place(self, slot: Slot) -> tuple[int, int]:
        """Return the top left corner of the card in a slot."""
        seat = self.seats[slot[0]]
        x, y = seat.fan.places[slot[1]]
        return seat.left + x, seat.top + y

    def is_covered(self, slot: Slot) -> bool:
        """Return whether the next card of the hand overlaps the one in this slot."""
        (x, y), *later = self.seats[slot[0]].fan.places[slot[1] :]
        return any(top == y and left < x + self.size_at(slot[0]).width for left, top in later[:1])


class _Candidate(NamedTuple):
    """One candidate layout: its card sizes, their spacing, and the number of hands in a row."""

    size: CardSize
    step: int  # from one card of a hand to the next
    in_a_row: int  # hands
    dealers_size: CardSize


class _Group(NamedTuple):
    """Hands side by side, in their share of a row."""

    fans: dict[int, Fan]  # by seat
    left: int
    room: int
    caption_width: int
    least_gap: int = 1  # between two hands, if there is room

    @property
    def widths(self) -> list[int]:
        return [max(fan.width, self.caption_width) for fan in self.fans.values()]

    @property
    def free(self) -> int:
        return self.room - sum(self.widths)

    @property
    def height(self) -> int:
        return max(fan.height for fan in self.fans.values())


_Row = list[_Group]


@lru_cache(maxsize=8)  # every frame of an animation asks for the same two
def arrange(scene: Scene, width: int, height: int, pixels: bool, trays: int = 0) -> Layout:
    """Return the best-looking layout that fits the scene into the given size.

    If none fits, it is the most compact one, which the canvas then cuts off. `trays` is the width
    that the dealer's cards leave free on the right.
    """
    is_crowded = bool(scene.others or scene.if_switched)
    for candidate in _candidates(max(len(scene.spots), 1), pixels, is_crowded):
        dealer = _dealer_fan(scene, candidate, width - trays)
        rows = _rows(scene, candidate, width)
        spare = _spare_height(candidate.size, dealer, rows, height)
        # The switch needs a line for its headings, and larger cards leave one for the felt's print.
        lines_needed = 1 if scene.if_switched or candidate.size.height > _USUAL_HEIGHT else 0
        if (
            dealer.width <= width - trays - DEALER_LABEL
            and spare >= lines_needed
            and all(_has_gaps(group, candidate) for row in rows for group in row)
            and not (scene.if_switched and _is_cramped(rows[0]))
        ):
            break
    layout = _build_layout(candidate, dealer, rows, width, trays, max(spare, 0))
    if scene.if_switched:
        return layout._replace(preview_size=_preview_size(candidate.size), divider=_divider(width))
    return layout


def _candidates(hands: int, pixels: bool, is_crowded: bool) -> Iterator[_Candidate]:
    """Yield the layouts to try, best-looking first.

    On a crowded table, the dealer's cards shrink first.
    """
    for size, dealers_size in _size_pairs(pixels, is_crowded):
        apart, overlapping = size.width + 1, max(size.width // 2 - 1, 4)
        # Cards overlap to show which belong together, unless they all do.
        steps = (overlapping, TIGHTEST) if hands > 1 else (apart, overlapping, TIGHTEST)
        for in_a_row in sorted({ceil(hands / rows) for rows in (1, 2, 3)}, reverse=True):
            for step in steps:
                yield _Candidate(size, step, in_a_row, dealers_size)


def _size_pairs(pixels: bool, is_crowded: bool) -> Iterator[tuple[CardSize, CardSize]]:
    for size in sizes(pixels):
        yield size, size
        if is_crowded and size.height >= _USUAL_HEIGHT:
            yield size, next(each for each in sizes(pixels) if each.height < size.height)


def _dealer_fan(scene: Scene, candidate: _Candidate, width: int) -> Fan:
    room = width - DEALER_LABEL
    for step in (candidate.dealers_size.width + 1, candidate.step, TIGHTEST):
        if (fan := fan_of(scene.cards(DEALER), candidate.dealers_size, step, room)).width <= room:
            break
    return fan


def _rows(scene: Scene, candidate: _Candidate, width: int) -> list[_Row]:
    def group(
        seats: range, left: int, room: int, caption_width: int, candidate: _Candidate = candidate
    ) -> _Group:
        each = room // candidate.in_a_row - 1
        fans = {
            seat: fan_of(scene.cards(seat), candidate.size, candidate.step, each) for seat in seats
        }
        return _Group(fans, left, room, caption_width, 3 if scene.if_switched else 1)

    if scene.if_switched:
        divider = _divider(width)
        small = candidate._replace(size=_preview_size(candidate.size))
        kept = group(range(2), 0, divider, _TOTAL_WIDTH)
        return [[kept, group(range(2, 4), divider + 1, width - divider - 1, _TOTAL_WIDTH, small)]]
    seats = range(len(scene.spots))
    firsts = seats[:: candidate.in_a_row]
    return [[group(seats[at : at + candidate.in_a_row], 0, width, RESULT_WIDTH)] for at in firsts]


def _divider(width: int) -> int:
    """Return the column that divides the hands as dealt from the narrower switch preview."""
    return width * 4 // 7


def _preview_size(size: CardSize) -> CardSize:
    """Return the card size for the switch preview.

    It is far smaller than the cards that are held, so that it does not look like two more hands.
    """
    smaller = (each for each in sizes(size.pixels) if 5 * each.height <= 3 * size.height)
    return next((each for each in smaller if each != TINY), size)


def _has_gaps(group: _Group, candidate: _Candidate) -> bool:
    """Return whether each hand has two columns on each side or, at the tightest, one between."""
    hands = len(group.fans)
    return group.free >= (hands - 1 if candidate.step == TIGHTEST else 2 * (hands + 1))


def _is_cramped(sides: _Row) -> bool:
    """Return whether two hands at the switch are so close that they would look like one."""
    return any(side.room - sum(fan.width for fan in side.fans.values()) < 5 for side in sides)


def _caption_rows(size: CardSize, rows: list[_Row]) -> int:
    """Return the number of rows under each hand. The largest cards have taller stacks of chips."""
    if len(rows) > 1:
        return 2
    return 4 if size.height > 9 else 3


def _height_of(row: _Row) -> int:
    return max(group.height for group in row)


def _spare_height(size: CardSize, dealer: Fan, rows: list[_Row], height: int) -> int:
    hands = sum(_height_of(row) + _caption_rows(size, rows) for row in rows)
    return height - dealer.height - _HEADLINE_ROWS - hands


def _build_layout(
    candidate: _Candidate, dealer: Fan, rows: list[_Row], width: int, trays: int, spare: int
) -> Layout:
    """Position every hand, and share out the spare lines.

    They first separate the rows of hands. Of the rest, a quarter go above the dealer, and half
    between the dealer and the player.
    """
    size = candidate.size
    row_gap = 1 if spare >= len(rows) else 0
    spare -= row_gap * (len(rows) - 1)
    top = (spare + 2) // 4
    left = min((width - dealer.width) // 2, width - trays - dealer.width)
    seats = {DEALER: HandPlacement(max(left, DEALER_LABEL), top, dealer)}
    band = range(top + dealer.height, top + dealer.height + _HEADLINE_ROWS + ceil(spare / 2))
    y = band.stop
    for row in rows:
        y += _height_of(row)
        for group in row:
            seats |= _place_group(group, bottom=y, widest_gap=size.width)
        y += _caption_rows(size, rows) + row_gap
    return Layout(size, seats, band, _caption_rows(size, rows), candidate.dealers_size)


def _place_group(group: _Group, bottom: int, widest_gap: int) -> dict[int, HandPlacement]:
    """Centre a group's hands in its room, evenly spaced and level at the bottom."""
    hands = len(group.fans)
    gap = min(max(group.free // (hands + 1), min(group.free, group.least_gap), 1), widest_gap)
    x = group.left + (group.free - gap * (hands - 1)) // 2
    seats = {}
    for (seat, fan), width in zip(group.fans.items(), group.widths, strict=True):
        seats[seat] = HandPlacement(x + (width - fan.width) // 2, bottom - fan.height, fan)
        x += width + gap
    return seats
