"""The EV of every move on every hand under one set of rules, as the solver leaves it.

Values are kept in layers, each a flat array of integers: for each move, for each up card, for
each hand. One layer holds the hands that were not split. Each of the others holds the hands that
come from splitting one pair into so many hands, as small differences from the first.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from tui_blackjack.engine.cards import ACE, TEN, VALUES
from tui_blackjack.engine.hands import total_of
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules

# Raise it whenever the solver's results or their layout change: cached tables are named by it.
SOLVER_VERSION = 1

UP_CARDS = (*range(2, TEN + 1), ACE)  # as charts order them
UNSPLIT_UNIT = 1e-7
SPLIT_UNIT = 1e-6


class Layer(NamedTuple):
    pair: int
    split_hands: int


UNSPLIT = Layer(0, 1)
_total_of = cache(total_of)  # each hand is in several layers


def layers_of(rules: Rules) -> list[Layer]:
    """Split aces have no layer, because they never have a choice."""
    counts = range(2, rules.split_to + 1)
    return [UNSPLIT, *(Layer(pair, n) for pair in VALUES if pair != ACE for n in counts)]


@cache
def hand_rows(pair: int) -> dict[tuple[int, ...], int]:
    """The hands of a layer, as sorted values, with their rows. Short hands come first."""
    if pair:
        hands = [hand for hand in hand_rows(0) if pair in hand and _total_of(hand)[0] < 21]
    else:
        hands = [(value,) for value in VALUES]
        for hand in hands:
            hands += [(*hand, value) for value in range(hand[-1], min(TEN, 21 - sum(hand)) + 1)]
        # Like totals side by side have like values, which compress well.
        hands.sort(key=lambda hand: (len(hand) > 2, _total_of(hand)))
    return {hand: row for row, hand in enumerate(hands)}


@cache
def move_blocks(pair: int) -> dict[Move, tuple[int, int]]:
    """Where each move's values start in a layer, and how many hands each up card has there."""
    every = len(hand_rows(pair))
    short = sum(len(hand) <= 2 for hand in hand_rows(pair))
    sizes = {Move.STAND: every, Move.HIT: every, Move.DOUBLE: short, Move.SPLIT: short}
    blocks, start = {}, 0
    for move, hands in sizes.items():
        blocks[move] = (start, hands)
        start += hands * len(VALUES)
    return blocks


class EvTable:
    def __init__(self, blackjack: Sequence[float], read: Callable[[Layer], Sequence[int]]) -> None:
        self.blackjack = blackjack  # its value against each up card, ace first
        self.read = read

    def value(self, move: Move, hand: tuple[int, ...], up: int, layer: Layer = UNSPLIT) -> float:
        """The EV of `move` on a hand, given as its sorted values."""
        start, hands = move_blocks(layer.pair)[move]
        stored = self.read(layer)[start + (up - 1) * hands + hand_rows(layer.pair)[hand]]
        if layer == UNSPLIT:
            return stored * UNSPLIT_UNIT
        return self.value(move, hand, up) + stored * SPLIT_UNIT
