"""Every move but a split for many hands, working back from the longest.

A peek is handled by counting a round in which the dealer finds a blackjack as worth nothing,
and dividing at the end by the chance that there is none. So the hole card never has to be
dealt before the player's cards, and the chances of those stay simple.
"""

import numpy as np

from tui_blackjack.engine.hands import Past
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.arrays import Floats, Ints, share
from tui_blackjack.solver.calculation.boost_gains import boost_gains
from tui_blackjack.solver.calculation.places import CaseName, Places


class Solved:
    """The hands of all the cases, valued together. `rules` are the places', with any boosts."""

    def __init__(self, rules: Rules, places: Places) -> None:
        self.rules, self.places = rules, places
        self._rulings = rulings = places.rulings
        stand = places.stand.copy()
        if rules.boosts:
            gains = boost_gains(rules)
            for win, chance in places.wins:
                stand[:-1] += gains[win, places.row][:, None] * chance
        self._best = stand.copy()
        self._returns = {m: stand if m is Move.STAND else np.zeros(stand.shape) for m in places.may}
        for move, given_up in rulings.given_up.items():
            at = places.may[move]
            self._note(
                move, at, given_up[places.past[at], places.row[at], None] * places.unpeeked[at]
            )
        for _, move, at, after, chances, at_risk in places.draws:
            value = (self._best.take(after, axis=0) * chances).sum(axis=0)
            self._note(move, at, value if at_risk is None else value + at_risk)

    def value(self, move: Move, name: CaseName, past: Past, rows: Ints) -> Floats:
        """[hand, up card], given no peek. It is 0 for a move that can never be made."""
        at, number = self._at(name, past, rows), self._rulings.pasts[past]
        unpeeked = self.places.unpeeked[at] * self._rulings.legal[move][number, rows, None]
        return share(self._returns[move][at] + self._rulings.bust[number] * unpeeked, unpeeked)

    def best(self, name: CaseName, past: Past, rows: Ints) -> Floats:
        """[hand, up card], not yet divided by `unpeeked`."""
        at, number = self._at(name, past, rows), self._rulings.pasts[past]
        return np.asarray(self._best[at] + self._rulings.bust[number] * self.places.unpeeked[at])

    def unpeeked(self, name: CaseName, past: Past, rows: Ints) -> Floats:
        """[hand, up card]: the chance that no peek ends the round; 0 for a hand never dealt."""
        return np.asarray(self.places.unpeeked[self._at(name, past, rows)])

    def _at(self, name: CaseName, past: Past, rows: Ints) -> Ints:
        return np.asarray(self.places.place[self.places.numbers[name, past], rows])

    def _note(self, move: Move, at: Ints, value: Floats) -> None:
        self._returns[move][at] = value
        if move in self.places.barred:
            value = value + self.places.barred[move]
        self._best[at] = np.maximum(self._best.take(at, axis=0), value)
