"""The value of splitting a pair, with resplits."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from tui_blackjack.engine import HandHistory, Move, Rules
from tui_blackjack.engine.hands import facts_of
from tui_blackjack.engine.playing import after_split, most_split_hands
from tui_blackjack.solver.calculation.arrays import ONE_CARD, Floats, all_hands, safe_divide
from tui_blackjack.solver.calculation.dealer import Ups
from tui_blackjack.solver.calculation.hand_values import HandValues
from tui_blackjack.solver.calculation.rulings import rulings_for
from tui_blackjack.solver.calculation.state_index import HandGroup
from tui_blackjack.solver.calculation.trios import average_gain, heeds_suits
from tui_blackjack.solver.ev_table import TRIO_STARTS, Layer, hand_rows

_PAIR_CARD = np.poly1d([1, 0])  # numpy.polynomial would take another megabyte


def halves_of(rules: Rules, pair: int, split_hands: int) -> Iterator[HandGroup]:
    """Yield the groups of hands that must be valued for a split.

    Each is named by the number of pair cards gone, including the half's own.
    """
    hands = all_hands()
    rulings = rulings_for(rules)
    for past in dict.fromkeys(after_split(rules, facts_of((pair, pair)))):
        wanted = (hands.counts[:, pair - 1] > 0) & (hands.lengths > 1)
        if not rulings.legal[Move.HIT][rulings.pasts[past]].any():
            wanted &= hands.lengths == 2
        for gone in range(split_hands + 1, 2 * most_split_hands(rules, pair) - split_hands):
            yield HandGroup((pair, gone), past, wanted, (gone - 1) * ONE_CARD[pair - 1])


def split_value(solved: HandValues, shoe: Floats, layer: Layer, *whose: int) -> Floats:
    """Return the value of splitting that layer's pair, against each up card.

    The shoe still holds the cards of all its hands. `whose` ends the names of its halves' groups,
    where several splits are solved together.
    """
    pair = facts_of((layer.pair, layer.pair), layer.past)
    key = layer.pair, layer.split_hands, after_split(solved.places.rules, pair), whose
    if key not in solved.splits:
        solved.splits[key] = _split_value(solved, shoe, layer, whose)
    return solved.splits[key]


def _split_value(solved: HandValues, shoe: Floats, layer: Layer, whose: tuple[int, ...]) -> Floats:
    rules, pair, ups = solved.places.rules, layer.pair, solved.places.ups
    seconds = all_hands().after[hand_rows(0)[(pair,)]]

    @cache
    def half(gone: int, past: HandHistory) -> Floats:
        """Return one half's value, as [second card, up card], averaged over the suits."""
        name = (pair, gone, *whose)
        best = solved.best(name, past, seconds)
        for hand in TRIO_STARTS if heeds_suits(rules) else ():
            if pair in hand:
                best[sum(hand) - pair - 1] += average_gain(solved, name, past, hand)
        return best

    @cache
    def next_card(gone: int) -> Floats:
        return _draw_chances(shoe - gone * ONE_CARD[pair - 1], ups)

    @cache
    def halves(past: HandHistory, gone: int) -> Floats:
        """Return the value of both halves of a pair, if neither is split again."""
        both = sum(half(gone, each) for each in after_split(rules, facts_of((pair, pair), past)))
        worth: Floats = (next_card(gone).T * both).sum(axis=0)
        return worth

    gone = layer.split_hands + 1
    left, right = after_split(rules, facts_of((pair, pair), layer.past))
    gain = np.zeros(len(ups))
    chance = np.ones(len(ups))
    weights = _resplits(2, most_split_hands(rules, pair) - gone).coef[::-1][1:]
    for run, weight in enumerate(weights, 1):
        chance = chance * next_card(gone + run - 1)[:, pair - 1]
        # The left half plays first, so it splits again for as long as it is dealt pair cards.
        by_left = 1 if gone + run <= most_split_hands(rules, pair) else 0
        for past, resplits in ((left, by_left), (right, weight - by_left)):
            more = halves(past, gone + run) - half(gone + run - 1, past)[pair - 1]
            gain += resplits * chance * more
    never_resplit: Floats = halves(layer.past, gone)
    return never_resplit + np.maximum(gain, 0)


def _draw_chances(shoe: Floats, ups: Ups) -> Floats:
    """Return the next card's chances, as [up card, value]. The shoe still holds the up card."""
    left = np.maximum(shoe - ONE_CARD[np.array(ups) - 1], 0)
    return safe_divide(left, left.sum(axis=-1, keepdims=True))


@cache
def _resplits(waiting: int, allowed: int) -> np.poly1d:
    """Return the expected resplits, as a polynomial, while `waiting` hands lack a second card.

    "Another card" is written as one less "a pair card", so the term of degree k weighs the case
    that k pair cards come in a row. That is exact on a finite shoe, where powers would not be.
    """
    if not waiting or not allowed:
        return np.poly1d([0])
    if_pair_card = 1 + _resplits(waiting + 1, allowed - 1)
    return _PAIR_CARD * if_pair_card + (1 - _PAIR_CARD) * _resplits(waiting - 1, allowed)
