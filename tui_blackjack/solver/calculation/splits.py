"""The value of splitting a pair, with resplits."""

from collections.abc import Mapping

import numpy as np
from numpy.polynomial import Polynomial

from tui_blackjack.engine.cards import VALUES
from tui_blackjack.engine.moves import Move, most_split_hands, split_moves
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.dealer import Counts, Floats
from tui_blackjack.solver.calculation.hands import HandValues, all_hands, draw_chances
from tui_blackjack.solver.ev_table import hand_rows

_PAIR_CARD = Polynomial([0, 1])


def most_pair_cards_gone(rules: Rules, pair: int) -> int:
    """The most cards of the pair's value, counting a hand's own first, that the sums take out."""
    return 2 * most_split_hands(rules, pair) - 2


def split_value(
    rules: Rules, shoe: Counts, pair: int, split_hands: int, halves: Mapping[int, HandValues]
) -> Floats:
    """[up card]: splitting a pair that is one of `split_hands` hands.

    `halves[n]` values the hands that start with a pair card when n such cards are gone.
    """
    seconds = all_hands().after[hand_rows(0)[(pair,)]]
    legal = [split_moves(rules, pair, second, split_hands + 1) for second in VALUES]

    def draws(gone: int) -> Floats:
        return draw_chances(shoe - gone * (np.array(VALUES) == pair))

    def two_cards(gone: int) -> Floats:
        """[second card, up card]: a half's value if it is not split again."""
        values = halves[gone].by_move()
        return np.array(
            [
                np.max([values[move][row] for move in moves if move is not Move.SPLIT], axis=0)
                for row, moves in zip(seconds, legal, strict=True)
            ]
        )

    def two_halves(gone: int) -> Floats:
        half: Floats = np.einsum("uv,vu->u", draws(gone), two_cards(gone))
        return 2 * half

    gone = split_hands + 1
    never_resplit = two_halves(gone)
    gain, chance = np.zeros(len(VALUES)), np.ones(len(VALUES))
    for weight in _resplits(2, most_split_hands(rules, pair) - gone).coef[1:]:
        chance = chance * draws(gone)[:, pair - 1]
        gain += weight * chance * (two_halves(gone + 1) - two_cards(gone)[pair - 1])
        gone += 1
    return never_resplit + np.maximum(gain, 0)


def _resplits(waiting: int, allowed: int) -> Polynomial:
    """The resplits to expect while `waiting` hands lack a second card.

    "Another card" is written as one less "a pair card", so the term of degree k weighs the case
    that k pair cards come in a row. That is exact on a finite shoe, where powers would not be.
    """
    if not waiting or not allowed:
        return Polynomial([0])
    if_pair_card = 1 + _resplits(waiting + 1, allowed - 1)
    return _PAIR_CARD * if_pair_card + (1 - _PAIR_CARD) * _resplits(waiting - 1, allowed)
