"""The EV of every move on every hand under one set of rules, as the solver leaves it.

Values are kept in layers, each a flat array of integers: for each move, for each up card, for
each hand. One layer holds the hands that were not split. Each of the others holds the hands that
come from splitting one pair into so many hands, as small differences from the first.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple, assert_never

from tui_blackjack.engine.cards import TEN, VALUES
from tui_blackjack.engine.hands import Hand, total_after
from tui_blackjack.engine.moves import (
    EXTRA_BET_MOVES,
    Move,
    hand_moves,
    most_split_hands,
    split_moves,
)
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import Result, pays

# Raise it whenever the solver's results or their layout change: cached tables are named by it.
SOLVER_VERSION = 1

UNSPLIT_UNIT = 1e-7
SPLIT_UNIT = 1e-6
_STORED_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)


class Layer(NamedTuple):
    pair: int
    split_hands: int


UNSPLIT = Layer(0, 1)


def layers_of(rules: Rules) -> list[Layer]:
    """Split hands have a layer only if they can have a choice to make."""
    return [UNSPLIT] + [
        Layer(pair, hands)
        for pair in VALUES
        for hands in range(2, most_split_hands(rules, pair) + 1)
        if has_a_choice(rules, pair, hands)
    ]


def has_a_choice(rules: Rules, pair: int, split_hands: int) -> bool:
    return any(len(split_moves(rules, pair, second, split_hands)) > 1 for second in VALUES)


def surrender_value(rules: Rules) -> float:
    wins, stake = pays(rules, Result.SURRENDER)
    return wins / stake


@cache
def hand_totals() -> dict[tuple[int, ...], tuple[int, bool]]:
    """Every hand that is not bust, as sorted values, with its total and whether that is soft."""
    hands: list[tuple[tuple[int, ...], tuple[int, bool]]]
    hands = [((value,), total_after(0, False, value)) for value in VALUES]
    for hand, (total, soft) in hands:
        for value in range(hand[-1], min(TEN, 21 - sum(hand)) + 1):
            hands.append(((*hand, value), total_after(total, soft, value)))
    return dict(hands)


@cache
def hand_rows(pair: int) -> dict[tuple[int, ...], int]:
    """The hands of a layer, as sorted values, with their rows. Short hands come first."""
    totals = hand_totals()
    if pair:
        hands = [hand for hand in hand_rows(0) if pair in hand and totals[hand][0] < 21]
    else:
        # Like totals side by side have like values, which compress well.
        hands = sorted(totals, key=lambda hand: (len(hand) > 2, totals[hand]))
    return {hand: row for row, hand in enumerate(hands)}


def _on_any_hand(move: Move) -> bool:
    """Whether a move can be made on a hand of more than two cards."""
    match move:
        case Move.STAND | Move.HIT:
            return True
        case Move.DOUBLE | Move.SPLIT | Move.SURRENDER:
            return False
        case Move.INSURE | Move.DECLINE | Move.SWITCH | Move.KEEP:
            return False
        case _:
            assert_never(move)


@cache
def move_blocks(pair: int) -> dict[Move, tuple[int, int]]:
    """Where each move's values start in a layer, and how many hands each up card has there."""
    every = len(hand_rows(pair))
    short = sum(1 for _ in takewhile(lambda hand: len(hand) <= 2, hand_rows(pair)))
    sizes = {move: every if _on_any_hand(move) else short for move in _STORED_MOVES}
    blocks, start = {}, 0
    for move, hands in sizes.items():
        blocks[move] = (start, hands)
        start += hands * len(VALUES)
    return blocks


class NotSolved(LookupError):
    """A value was asked for that the solver did not work out: a fault of the program."""


class EvTable:
    def __init__(
        self,
        rules: Rules,
        blackjack: Sequence[float],
        read: Callable[[Layer], Sequence[int]],
        pairs: Collection[int] = VALUES,
    ) -> None:
        self.rules = rules
        self.blackjack = blackjack  # its value against each up card, ace first
        self.read = read
        self._pairs = pairs  # those whose splits were solved

    def value(self, move: Move, hand: tuple[int, ...], up: int, layer: Layer = UNSPLIT) -> float:
        """The EV of `move` on a hand, given as its sorted values."""
        if move is Move.SURRENDER:
            return surrender_value(self.rules)
        if move is Move.SPLIT and not (
            hand[0] in self._pairs and move in hand_moves(self.rules, hand, up, layer.split_hands)
        ):
            raise NotSolved(f"no split of {hand} as one of {layer.split_hands} hands was solved")
        start, hands = move_blocks(layer.pair)[move]
        stored = self.read(layer)[start + (up - 1) * hands + hand_rows(layer.pair)[hand]]
        if layer == UNSPLIT:
            return stored * UNSPLIT_UNIT
        return self.value(move, hand, up) + stored * SPLIT_UNIT

    def starting_value(self, hand: Hand, up: int, extra_bet: bool = True) -> float:
        """A starting hand's EV with best play, with or without the chips to double or split."""
        if hand.blackjack:
            return self.blackjack[up - 1]
        return _best_value(self, hand.drawn, up, extra_bet)


@lru_cache(maxsize=4096)
def _best_value(table: EvTable, drawn: tuple[int, ...], up: int, extra_bet: bool) -> float:
    hand = tuple(sorted(drawn))
    moves = hand_moves(table.rules, hand, up)
    return max(table.value(m, hand, up) for m in moves if extra_bet or m not in EXTRA_BET_MOVES)
