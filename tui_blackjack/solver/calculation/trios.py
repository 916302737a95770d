"""What a suit adds to two cards that could make a trio. The other values are for mixed suits."""

from functools import lru_cache

import numpy as np

from tui_blackjack.engine.cards import SUITS
from tui_blackjack.engine.hands import Past, facts_of, trio_card
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.arrays import ONE_CARD, Floats, all_hands, share
from tui_blackjack.solver.calculation.dealer import Ups, ending_chances
from tui_blackjack.solver.calculation.hand_values import CaseName, Solved
from tui_blackjack.solver.calculation.rulings import rulings_for
from tui_blackjack.solver.ev_table import hand_rows
from tui_blackjack.solver.suits import suited_ways


def suited_gains(solved: Solved, name: CaseName, past: Past, hand: tuple[int, ...]) -> Floats:
    """[suit, up card], as `EvTable.suited_gain` has them."""
    rules, value, row = solved.rules, trio_card(hand), hand_rows(0)[hand]
    more = rulings_for(rules).suited.get((past, facts_of((*hand, value)).trio))
    if more is None or not solved.cases[name, past].wanted[row]:
        return np.zeros((len(SUITS), len(solved.ups)))
    left = (solved.shoe - solved.cases[name, past].out - all_hands().counts[row]).clip(0)
    drawable = (left[value - 1] - np.equal(solved.ups, value)).clip(0)
    endings = _endings(rules, tuple((left - ONE_CARD[value - 1]).clip(0).tolist()), solved.ups)
    unpeeked = solved.unpeeked(name, past, np.array([row]))
    return share(more @ endings.T * drawable, unpeeked * (left.sum() - 1))


@lru_cache(maxsize=64)
def _endings(rules: Rules, shoe: tuple[float, ...], ups: Ups) -> Floats:
    """[up card, ending]. Many hands make the same trio, and so leave the same shoe."""
    return ending_chances(rules, np.array([shoe]), ups)[:, :, 0]


def average_gain(solved: Solved, name: CaseName, past: Past, hand: tuple[int, ...]) -> Floats:
    """[up card]: what its suits add to the hand's best move, not yet divided by `unpeeked`."""
    at = name, past, np.array([hand_rows(0)[hand]])
    unpeeked, gains = solved.unpeeked(*at)[0], suited_gains(solved, name, past, hand)
    behind = solved.best(*at)[0] - solved.value(Move.HIT, *at)[0] * unpeeked
    ways = zip(suited_ways(solved.rules, *hand), gains * unpeeked, strict=True)
    gained = [chance * (part * gain - behind).clip(0) for (_, chance, part), gain in ways]
    return np.asarray(np.sum(gained, axis=0))
