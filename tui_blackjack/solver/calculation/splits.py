"""The value of splitting a pair, with resplits."""

from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np
from numpy.polynomial import Polynomial

from tui_blackjack.engine.cards import VALUES
from tui_blackjack.engine.moves import Move, most_split_hands, split_moves
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.all_hands import ONE_CARD, Floats, Ints, all_hands
from tui_blackjack.solver.calculation.dealer import Ups
from tui_blackjack.solver.calculation.hand_values import Case, HandValues, draw_chances
from tui_blackjack.solver.ev_table import hand_rows, has_a_choice

_PAIR_CARD = Polynomial([0, 1])


def halves_of(rules: Rules, pair: int, split_hands: int) -> Iterator[tuple[int, Case]]:
    """What a split needs valued, by the number of pair cards gone, a half's own included."""
    hands = all_hands()
    wanted = hands.counts[:, pair - 1] > 0
    if not has_a_choice(rules, pair, split_hands + 1):
        wanted &= hands.lengths <= 2
    for gone in range(split_hands + 1, 2 * most_split_hands(rules, pair) - split_hands):
        yield gone, Case(wanted, (gone - 1) * ONE_CARD[pair - 1])


def with_second_cards(pair: int) -> Ints:
    """[value]: the hands that one half of a split can be dealt."""
    rows: Ints = all_hands().after[hand_rows(0)[(pair,)]]
    return rows


def split_value(
    rules: Rules,
    shoe: Floats,
    ups: Ups,
    pair: int,
    split_hands: int,
    halves: Mapping[int, HandValues],
) -> Floats:
    """[up card]: splitting a pair that is one of `split_hands` hands.

    `halves[n]` values the hands `with_second_cards` when n cards of the pair's value are gone.
    """
    legal = [split_moves(rules, pair, second, split_hands + 1) for second in VALUES]
    moves = (Move.STAND, Move.HIT, Move.DOUBLE)
    barred = np.array([[[0 if move in each else -np.inf] for each in legal] for move in moves])

    def at(gone: int) -> tuple[Floats, Floats, Floats]:
        """The chance of a pair card, two halves that are not split again, and one such pair."""
        draws = draw_chances(shoe - gone * ONE_CARD[pair - 1], ups)
        two_cards = (barred + [halves[gone].by_move[move] for move in moves]).max(axis=0)
        return draws[:, pair - 1], 2 * (draws.T * two_cards).sum(axis=0), two_cards[pair - 1]

    gone = split_hands + 1
    pair_card, never_resplit, kept_pair = at(gone)
    gain, chance = np.zeros(len(ups)), np.ones(len(ups))
    for weight in _resplits(2, most_split_hands(rules, pair) - gone).coef[1:]:
        chance, given_up, gone = chance * pair_card, kept_pair, gone + 1
        pair_card, two_halves, kept_pair = at(gone)
        gain += weight * chance * (two_halves - given_up)
    return never_resplit + np.maximum(gain, 0)


@cache
def _resplits(waiting: int, allowed: int) -> Polynomial:
    """The resplits to expect while `waiting` hands lack a second card.

    "Another card" is written as one less "a pair card", so the term of degree k weighs the case
    that k pair cards come in a row. That is exact on a finite shoe, where powers would not be.
    """
    if not waiting or not allowed:
        return Polynomial([0])
    if_pair_card = 1 + _resplits(waiting + 1, allowed - 1)
    return _PAIR_CARD * if_pair_card + (1 - _PAIR_CARD) * _resplits(waiting - 1, allowed)
