"""One hand's cards, spread out."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.engine import Card
from tui_blackjack.ui.felt.art.card_faces import TINY, CardSize

TIGHTEST = 3  # from one card to the next


class Fan(NamedTuple):
    """The positions of one hand's cards, and the size of the area that they cover."""

    places: list[tuple[int, int]]  # of the cards, from the fan's own top left corner
    width: int
    height: int


def fan_of(cards: Sequence[Card | None], size: CardSize, step: int, room: int) -> Fan:
    """Spread cards at least `step` columns apart, so that every rank and suit stays visible.

    Tiny cards wrap to a new row when they run out of `room`.
    """
    if len(cards) < 2:  # there is always room for two, so that the first stays where it lands
        cards = (*cards, None, None)[:2]
    places, x, y = [], 0, 0
    for card in cards:
        if size == TINY and x + size.width > room:
            x, y = 0, y + 1
        places.append((x, y))
        x += max(step, size.strip(card, tight=step == TIGHTEST))
    return Fan(places, max(x for x, _ in places) + size.width, y + size.height)
