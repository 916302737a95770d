"""A few hands against one up card, on the very cards that are left."""

from collections.abc import Sequence

import numpy as np

from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import Move, hand_moves
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.all_hands import ONE_CARD, all_hands, share
from tui_blackjack.solver.calculation.hand_values import Case, Solved, blackjack_values
from tui_blackjack.solver.calculation.splits import halves_of, split_value, with_second_cards
from tui_blackjack.solver.ev_table import hand_rows, surrender_value

_AS_IT_IS = 0  # in place of the pair cards that a split has used


def solve_hands(
    rules: Rules, unseen: Sequence[int], up: int, hands: Sequence[Hand], split_hands: int = 1
) -> list[dict[Move, float]]:
    """For each hand, the EV of each move that the rules allow. No hand's cards are `unseen`."""
    every, shoe, ups = all_hands(), np.array(unseen, dtype=float) + ONE_CARD[up - 1], (up,)
    legal = {hand: hand_moves(rules, hand.drawn, up, split_hands) for hand in hands}
    cases = {}
    for hand, moves in legal.items():
        held = every.counts[hand_rows(0)[hand.values]]
        cases[hand, _AS_IT_IS] = Case((every.counts >= held).all(axis=1), -held)
        if Move.SPLIT in moves:
            pair_cards = (split_hands + 1) * ONE_CARD[hand.drawn[0] - 1]
            for gone, (wanted, out) in halves_of(rules, hand.drawn[0], split_hands):
                cases[hand, gone] = Case(wanted, out - pair_cards)
    solved = Solved(rules, shoe, ups, cases)

    def values_of(hand: Hand) -> dict[Move, float]:
        if hand.blackjack:
            return {Move.STAND: blackjack_values(rules, shoe, ups).item()}
        own, pair = (
            solved.values((hand, _AS_IT_IS), np.array([hand_rows(0)[hand.values]])),
            hand.drawn[0],
        )
        values = {move: value.item() for move, value in own.given_no_peek().items()}
        values[Move.SURRENDER] = surrender_value(rules)
        if Move.SPLIT in legal[hand]:
            seconds = with_second_cards(pair)
            halves = {n: solved.values((h, n), seconds) for h, n in cases if h == hand and n}
            with_pair = shoe + (split_hands + 1) * ONE_CARD[pair - 1]
            split = split_value(rules, with_pair, ups, pair, split_hands, halves)
            values[Move.SPLIT] = share(split, own.unpeeked[0]).item()
        return {move: values[move] for move in legal[hand]}

    return [values_of(hand) for hand in hands]
