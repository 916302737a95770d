"""Solving a few hands against one up card, on the exact cards that are left."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_blackjack.engine import Card, Hand, Move, Rules
from tui_blackjack.engine.cards import SUITS
from tui_blackjack.engine.playing import hand_moves
from tui_blackjack.solver.calculation.arrays import ONE_CARD, Flags, all_hands, safe_divide
from tui_blackjack.solver.calculation.hand_values import HandValues
from tui_blackjack.solver.calculation.rulings import rulings_for
from tui_blackjack.solver.calculation.splits import halves_of, split_value
from tui_blackjack.solver.calculation.state_index import HandGroup, StateIndex, with_doubles
from tui_blackjack.solver.calculation.trios import suited_gains
from tui_blackjack.solver.ev_table import Layer, hand_rows, suited_share


class PositionRequest(NamedTuple):
    """One hand for `solve_requests` to value."""

    hand: Hand
    split_hands: int = 1
    drawn: int = 0  # a value that leaves the unseen cards for this hand alone; 0 for none
    is_finished: bool = False  # so only standing is valued


def solve_hands(
    rules: Rules,
    unseen: Sequence[float],
    up_card: Card,
    hands: Sequence[Hand],
    split_hands: int = 1,
) -> list[dict[Move, float]]:
    """Return the EV of each legal move on each hand. `unseen` excludes all their cards."""
    return solve_requests(
        rules, unseen, up_card, [PositionRequest(hand, split_hands) for hand in hands]
    )


def solve_requests(
    rules: Rules, unseen: Sequence[float], up_card: Card, asked: Sequence[PositionRequest]
) -> list[dict[Move, float]]:
    """Return the EV of each legal move for each request. No hand may be bust.

    They are solved together, since they leave many of the same shoes.
    """
    up, plain = up_card.value, rules.unboosted
    every = all_hands()
    shoe = np.array(unseen, dtype=float) + ONE_CARD[up - 1]
    legal, rows, outs, cases = [], [], [], []
    for number, (hand, split_hands, drawn, is_finished) in enumerate(asked):
        moves = (Move.STAND,) if is_finished else hand_moves(plain, hand.facts, up, split_hands)
        legal.append(moves)
        row = hand_rows(0)[hand.values]
        out = ONE_CARD[drawn - 1] if drawn else np.zeros_like(ONE_CARD[0])
        rows.append(row)
        outs.append(out)
        cases.append(
            HandGroup((0, number), hand.past, _reachable_from(row), out - every.counts[row])
        )
        if Move.SPLIT in moves:
            out = out - (split_hands + 1) * ONE_CARD[hand.drawn[0] - 1]
            cases += [
                case._replace(name=(*case.name, number), out=case.out + out)
                for case in halves_of(plain, hand.drawn[0], split_hands)
            ]
    cases = with_doubles(rulings_for(plain), cases)
    solved = HandValues(rules, StateIndex(plain, shoe, (up,), cases, bool(rules.boosts)))

    def values_of(number: int) -> dict[Move, float]:
        hand, split_hands, *_ = asked[number]
        moves = legal[number]
        at = ((0, number), hand.past, np.array([rows[number]]))
        pair = hand.drawn[0]
        values = {move: solved.value(move, *at).item() for move in {*moves} - {Move.SPLIT}}
        if Move.HIT in moves and (in_suit := suited_share(plain, hand, [up_card])):
            gains = suited_gains(solved, (0, number), hand.past, hand.values)
            values[Move.HIT] += in_suit * gains[SUITS.index(hand.suit)].item()
        if Move.SPLIT in moves:
            with_pair = shoe - outs[number] + (split_hands + 1) * ONE_CARD[pair - 1]
            split = split_value(solved, with_pair, Layer(hand.past, pair, split_hands), number)
            values[Move.SPLIT] = safe_divide(split, solved.unpeeked(*at)[0]).item()
        return {move: values[move] for move in moves}

    return list(map(values_of, range(len(asked))))


@lru_cache(maxsize=64)
def _reachable_from(row: int) -> Flags:
    """Return a mask over all hands: this one, and all that it can become by drawing."""
    counts = all_hands().counts
    return np.asarray((counts >= counts[row]).all(axis=1))
