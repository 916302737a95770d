"""The chance of each way that the dealer can end, for many shoes at once.

The chance of drawing some cards does not depend on their order. So the dealer's play is reduced
to a few thousand final sets of cards, each with the number of orders that lead to it from each up
card. A set's chance is then worked out once for a shoe, and shared by all ten up cards.
"""

from collections import defaultdict
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tui_blackjack.engine.cards import VALUES
from tui_blackjack.engine.hands import Hand, total_of
from tui_blackjack.engine.rules import Rules

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

# 23 stands for every bust but 22.
ENDINGS = (*(Hand(total=total) for total in range(17, 24)), Hand(total=21, blackjack=True))
BLACKJACK = len(ENDINGS) - 1

# Shoes differ in few ways within each of these groups of values, so each way is worked out once.
_VALUE_GROUPS = (slice(0, 2), slice(2, 5), slice(5, 10))
_SHOES_AT_ONCE = 96  # few enough for the working arrays to stay in the processor's cache


def counts_of(hands: list[tuple[int, ...]]) -> Counts:
    """[hand, value]: how many cards of each value each hand holds."""
    return np.array([[hand.count(value) for value in VALUES] for hand in hands])


def share(part: Floats | Counts, whole: Floats | Counts) -> Floats:
    """part / whole, and zero where there is no whole: such a hand cannot be dealt."""
    quotient: Floats = part / np.where(whole > 0, whole, np.inf)
    return quotient


def distinct(shoes: Counts) -> tuple[Counts, Counts]:
    """The different rows of `shoes`, and which of them each row is."""
    lacking = shoes.max(axis=0, initial=0) - shoes
    numbers = lacking @ 64 ** np.arange(shoes.shape[1], dtype=np.int64)
    _, firsts, which = np.unique(numbers, return_index=True, return_inverse=True)
    return shoes[firsts], which


def ending_chances(rules: Rules, shoes: Counts) -> Floats:
    """[shoe, up card, ending], for shoes [shoe, value] that still hold the up card.

    A blackjack that a peek would find is left out, so the chances may add up to less than one.
    """
    sizes = shoes.sum(axis=1)
    ways = _falling_factorials(int(sizes.max()), 21)
    groups = [(values, *distinct(shoes[:, values])) for values in _VALUE_GROUPS]
    endings = np.empty((len(shoes), len(VALUES), len(ENDINGS)))
    for ending, (finals, orders) in enumerate(_final_hands(rules)):
        one_order = np.ascontiguousarray(share(np.ones(1), ways[:, finals.sum(axis=1)]))
        factors = [(_ways(ways, held, finals[:, values]), which) for values, held, which in groups]
        for start in range(0, len(shoes), _SHOES_AT_ONCE):
            batch = slice(start, start + _SHOES_AT_ONCE)
            chances = one_order[sizes[batch]]
            for factor, which in factors:
                chances *= factor[which[batch]]
            endings[batch, :, ending] = chances @ orders
    endings *= share(sizes[:, None], shoes)[:, :, None]  # the up card is given, not drawn
    endings[:, [up - 1 for up in VALUES if rules.peeks_under(up)], BLACKJACK] = 0
    return endings


@cache
def _final_hands(rules: Rules) -> list[tuple[Counts, Floats]]:
    """For each ending, its final sets [set, value] and the orders to each [set, up card]."""
    finals: dict[Hand, dict[tuple[int, ...], Floats]] = {ending: {} for ending in ENDINGS}
    drawing: dict[tuple[int, ...], Floats] = {(up,): np.eye(len(VALUES))[up - 1] for up in VALUES}
    while drawing:
        drawn: dict[tuple[int, ...], Floats] = defaultdict(lambda: np.zeros(len(VALUES)))
        for hand, orders in drawing.items():
            for value in VALUES:
                drawn[tuple(sorted((*hand, value)))] += orders
        drawing = {}
        for hand, orders in drawn.items():
            total, soft = total_of(hand)
            ending = Hand(total=min(total, 23), blackjack=total == 21 and len(hand) == 2)
            (drawing if rules.dealer_hits(total, soft) else finals[ending])[hand] = orders
    return [(counts_of(list(sets)), np.array(list(sets.values()))) for sets in finals.values()]


def _falling_factorials(most_held: int, most_drawn: int) -> Floats:
    """[n, k]: the ways to draw k of n cards in order."""
    factors = np.maximum(np.arange(most_held + 1.0)[:, None] - np.arange(most_drawn), 0)
    return np.hstack([np.ones((most_held + 1, 1)), factors.cumprod(axis=1)])


def _ways(falling: Floats, held: Counts, drawn: Counts) -> Floats:
    """[held, drawn]: the ways to draw each set of cards, in one order, from each holding."""
    ways = np.ones((len(held), len(drawn)))
    for value in range(held.shape[1]):
        ways *= falling[held[:, value]].take(drawn[:, value], axis=1)
    return ways
