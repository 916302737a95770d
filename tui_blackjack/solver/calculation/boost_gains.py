"""What boosts add to each way of winning.

The engine says which boosts fire on each kind of hand, and that is kept. It is then asked for the
pay just once for all the wins that were paid alike, and that fire the same boosts.
"""

from functools import lru_cache

import numpy as np

from tui_blackjack.engine import Rules
from tui_blackjack.engine.boosts import Boost
from tui_blackjack.engine.settlement import bets_won, fires
from tui_blackjack.solver.calculation.arrays import Flags, Floats
from tui_blackjack.solver.calculation.rulings import Win, kinds_holding, rulings_for


@lru_cache(maxsize=1)  # for the positions of one table
def boost_gains(rules: Rules) -> Floats:
    """[win, hand], in bets. The wins are those of the rulings."""
    rulings = rulings_for(rules)
    kinds = kinds_holding(_named(*rules.boosts))
    key = rulings.pay_number[:, kinds.firsts].astype(np.int64) + 1
    for boost in rules.boosts:
        fired = _fired(boost.conditions, rulings.wins)
        key = 2 * key + fired[:, kinds_holding(_named(boost)).of[kinds.firsts]]
    key *= np.array(rulings.pays)[rulings.pay_number[:, kinds.firsts]] > 0  # the rest cannot win so
    _, firsts, which = np.unique(key, return_index=True, return_inverse=True)
    gains = []
    for first in firsts.tolist():
        win, kind = divmod(first, len(kinds.facts))
        past, result = rulings.wins[win]
        usual = rulings.pays[rulings.pay_number[win, kinds.firsts[kind]]]
        gains.append(bets_won(rules, kinds.facts[kind]._replace(past=past), result) - usual)
    return np.asarray(np.array(gains)[which.reshape(key.shape)][:, kinds.of])


def _named(*boosts: Boost) -> frozenset[int]:
    return frozenset(boost.holding for boost in boosts if boost.holding)


@lru_cache(maxsize=64)
def _fired(boost: Boost, wins: tuple[Win, ...]) -> Flags:
    """[win, kind]."""
    return np.array([_fired_by(boost, win) for win in wins])


@lru_cache(maxsize=512)
def _fired_by(boost: Boost, win: Win) -> Flags:
    hands = (kind._replace(past=win.past) for kind in kinds_holding(_named(boost)).facts)
    return np.array([fires(boost, hand, win.result) for hand in hands])
