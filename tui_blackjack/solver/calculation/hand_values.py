"""Every move but a split for many hands, working back from the longest.

A peek is handled by counting a round in which the dealer finds a blackjack as worth nothing,
and dividing at the end by the chance that there is none. So the hole card never has to be
dealt before the player's cards, and the chances of those stay simple.
"""

from collections import defaultdict
from functools import cached_property, lru_cache

import numpy as np

from tui_blackjack.engine import HandHistory, Move, Rules
from tui_blackjack.engine.boosts import Boost
from tui_blackjack.engine.settlement import bets_won, fires
from tui_blackjack.solver.calculation.arrays import Flags, Floats, Ints
from tui_blackjack.solver.calculation.rulings import WinKind, hand_kinds, rulings_for
from tui_blackjack.solver.calculation.state_index import CaseName, StateIndex


class HandValues:
    """The values of every move but a split, for all the hands in a state index.

    `rules` are those of the index, with any boosts added.
    """

    def __init__(self, rules: Rules, places: StateIndex) -> None:
        self.rules, self.places = rules, places
        self.splits: dict[object, Floats] = {}  # what `split_value` has worked out
        self._rulings = rulings = places.rulings
        self._stand = places.stand
        if rules.boosts:
            gains = boost_gains(rules).ravel()
            self._stand = places.stand.copy()
            for win, chance in places.wins:
                self._stand += np.einsum("p,pu->pu", gains.take(win), chance)
        self._best = self._stand.copy()
        self._recorded: dict[Move, list[Floats]] = defaultdict(list)  # the highest totals first
        for move, given_up in rulings.given_up.items():
            at = places.may[move]
            value = given_up[places.past[at], places.row[at], None] * places.unpeeked[at]
            self._record_move(move, at, value)
        for _, move, at, after, chances, at_risk in places.draws:
            reached = self._best.take(after, axis=0)
            reached *= chances
            value = reached[0] if len(reached) == 1 else reached.sum(axis=0)
            self._record_move(move, at, value if at_risk is None else value + at_risk)

    @cached_property
    def _returns(self) -> dict[Move, Floats]:
        """Each move's returns, for the states that allow it and one spare.

        They are joined only on demand, since a house edge needs just the best move.
        """
        spare = np.zeros((1, len(self.places.ups)))
        return {
            m: np.concatenate([*self._recorded.pop(m, [])[::-1], spare]) for m in self.places.may
        }

    def value(self, move: Move, name: CaseName, past: HandHistory, rows: Ints) -> Floats:
        """Return a move's EV given no peek, as [hand, up card], or 0 where it is never legal."""
        at = self._at(name, past, rows)
        number = self._rulings.pasts[past]
        unpeeked = self.places.unpeeked.take(at, axis=0)
        is_made = (unpeeked > 0) & self._rulings.legal[move][number, rows, None]
        if move is Move.STAND:
            returns = self._stand.take(at, axis=0)
        else:
            returns = self._returns[move].take(self.places.may[move].searchsorted(at), axis=0)
        values = np.divide(returns, unpeeked, out=np.zeros_like(unpeeked), where=is_made)
        return np.asarray(values + self._rulings.bust[number] * is_made)

    def best(self, name: CaseName, past: HandHistory, rows: Ints) -> Floats:
        """Return the best move's value, as [hand, up card], not yet divided by `unpeeked`."""
        at = self._at(name, past, rows)
        number = self._rulings.pasts[past]
        return np.asarray(self._best[at] + self._rulings.bust[number] * self.places.unpeeked[at])

    def unpeeked(self, name: CaseName, past: HandHistory, rows: Ints) -> Floats:
        """Return the chance that no peek ends the round, as [hand, up card]; 0 if never dealt."""
        return np.asarray(self.places.unpeeked.take(self._at(name, past, rows), axis=0))

    def _at(self, name: CaseName, past: HandHistory, rows: Ints) -> Ints:
        return np.asarray(self.places.place[self.places.numbers[name, past], rows])

    def _record_move(self, move: Move, at: Ints, value: Floats) -> None:
        self._recorded[move].append(value)
        if move in self.places.barred:
            value = value + self.places.barred[move]
        self._best[at] = np.maximum(self._best.take(at, axis=0), value)


@lru_cache(maxsize=1)  # for the positions of one table
def boost_gains(rules: Rules) -> Floats:
    """Return what the boosts add, in bets, as [win, hand], for the wins in the rulings.

    The engine says which boosts fire on each kind of hand, and that is cached. It is then asked for
    the payout just once for all the wins that were paid alike, and that fire the same boosts.
    """
    rulings = rulings_for(rules)
    kinds = hand_kinds(_held_values(*rules.boosts))
    key = rulings.pay_number[:, kinds.firsts].astype(np.int64) + 1
    for boost in rules.boosts:
        fired = _fired(boost.conditions, rulings.wins)
        key = 2 * key + fired[:, hand_kinds(_held_values(boost)).of[kinds.firsts]]
    key *= np.array(rulings.pays)[rulings.pay_number[:, kinds.firsts]] > 0  # the rest cannot win so
    _, firsts, which = np.unique(key, return_index=True, return_inverse=True)
    gains = []
    for first in firsts.tolist():
        win, kind = divmod(first, len(kinds.facts))
        past, result = rulings.wins[win]
        usual = rulings.pays[rulings.pay_number[win, kinds.firsts[kind]]]
        gains.append(bets_won(rules, kinds.facts[kind]._replace(past=past), result) - usual)
    return np.asarray(np.array(gains)[which.reshape(key.shape)][:, kinds.of])


def _held_values(*boosts: Boost) -> frozenset[int]:
    return frozenset(boost.holding for boost in boosts if boost.holding)


@lru_cache(maxsize=64)
def _fired(boost: Boost, wins: tuple[WinKind, ...]) -> Flags:
    """Return whether a boost fires, as [win, kind of hand]."""
    return np.array([_fired_by(boost, win) for win in wins])


@lru_cache(maxsize=512)
def _fired_by(boost: Boost, win: WinKind) -> Flags:
    hands = (kind._replace(past=win.past) for kind in hand_kinds(_held_values(boost)).facts)
    return np.array([fires(boost, hand, win.result) for hand in hands])
