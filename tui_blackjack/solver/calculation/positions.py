"""A few hands against one up card, on the very cards that are left."""

from collections.abc import Sequence

import numpy as np

from tui_blackjack.engine.cards import SUITS, Card
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.playing import hand_moves
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.arrays import ONE_CARD, all_hands, share
from tui_blackjack.solver.calculation.hand_values import Case, Solved
from tui_blackjack.solver.calculation.splits import halves_of, split_value
from tui_blackjack.solver.calculation.trios import suited_gains
from tui_blackjack.solver.ev_table import Layer, hand_rows
from tui_blackjack.solver.suits import suited_share


def solve_hands(
    rules: Rules,
    unseen: Sequence[float],
    up_card: Card,
    hands: Sequence[Hand],
    split_hands: int = 1,
) -> list[dict[Move, float]]:
    """For each hand, the EV of each move that the rules allow. No hand's cards are `unseen`."""
    up = up_card.value
    every, shoe, ups = all_hands(), np.array(unseen, dtype=float) + ONE_CARD[up - 1], (up,)
    legal = [hand_moves(rules, hand.facts, up, split_hands) for hand in hands]
    rows, cases = [hand_rows(0)[hand.values] for hand in hands], []
    for hand, row, moves in zip(hands, rows, legal, strict=True):
        held = every.counts[row]
        cases.append(Case((0, row), hand.past, (every.counts >= held).all(axis=1), -held))
        if Move.SPLIT in moves:
            pair_cards = (split_hands + 1) * ONE_CARD[hand.drawn[0] - 1]
            halves = halves_of(rules, hand.drawn[0], split_hands)
            cases += [case._replace(out=case.out - pair_cards) for case in halves]
    solved = Solved(rules, shoe, ups, cases)

    def values_of(hand: Hand, row: int, moves: tuple[Move, ...]) -> dict[Move, float]:
        at, pair = ((0, row), hand.past, np.array([row])), hand.drawn[0]
        values = {move: solved.value(move, *at).item() for move in {*moves} - {Move.SPLIT}}
        if Move.HIT in moves and (in_suit := suited_share(rules, hand, [up_card])):
            gains = suited_gains(solved, (0, row), hand.past, hand.values)
            values[Move.HIT] += in_suit * gains[SUITS.index(hand.suit)].item()
        if Move.SPLIT in moves:
            with_pair = shoe + (split_hands + 1) * ONE_CARD[pair - 1]
            split = split_value(rules, solved, with_pair, Layer(hand.past, pair, split_hands))
            values[Move.SPLIT] = share(split, solved.unpeeked(*at)[0]).item()
        return {move: values[move] for move in moves}

    return list(map(values_of, hands, rows, legal))
