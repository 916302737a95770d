"""Every move but a split for many hands, working back from the longest.

A peek is handled by counting a round in which the dealer finds a blackjack as worth nothing,
and dividing at the end by the chance that there is none. So the hole card never has to be
dealt before the player's cards, and the chances of those stay simple.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tui_blackjack.engine.hands import Past
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.playing import table_refusal
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.all_hands import (
    Flags,
    Floats,
    Ints,
    all_hands,
    keys_of,
    share,
)
from tui_blackjack.solver.calculation.dealer import Ups, ending_chances
from tui_blackjack.solver.calculation.rulings import Rulings, rulings_for

_SHOES_AT_ONCE = 192  # few enough for the working arrays to stay in the processor's cache

CaseName = tuple[int, int]  # cases of one name have the same cards out


class Case(NamedTuple):
    """Some hands to value, with all that they can become by hitting."""

    name: CaseName
    past: Past
    wanted: Flags  # [hand]
    out: Ints  # [value]: the cards that leave the shoe besides a hand's own


class Solved:
    """The hands of all the cases, valued together. A shoe may hold fractions of cards."""

    def __init__(self, rules: Rules, shoe: Floats, ups: Ups, given: Iterable[Case]) -> None:
        hands, rulings = all_hands(), rulings_for(rules)
        self.ups, self._rulings = ups, rulings
        self.cases = _with_doubles(rulings, given)
        self._numbers = {key: number for number, key in enumerate(self.cases)}
        outs = np.array([case.out for case in self.cases.values()])
        case, row = np.nonzero([case.wanted for case in self.cases.values()])

        # Many hands leave the same shoe behind, and the dealer's work is done once for each shoe.
        keys = keys_of(hands.counts)[row] + keys_of(outs)[case]
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        shoes = shoe - hands.counts[row[firsts]] - outs[case[firsts]]
        possible = shoes.min(axis=1) > -1
        dealt = np.flatnonzero(possible[which])
        dealt = dealt[np.argsort(hands.hard_totals[row[dealt]], kind="stable")]
        case, row, which = case[dealt], row[dealt], (np.cumsum(possible) - 1)[which[dealt]]
        shoes = np.maximum(shoes[possible], 0)
        past = np.array([rulings.pasts[each] for _, each in self.cases])[case]

        # These are returns, so that a bust is worth zero: the spare last place.
        self._place = np.full((len(self.cases), len(hands.totals) + 1), -1)
        self._place[case, row] = np.arange(len(row))
        returns = _standing_returns(rules, rulings.shapes, shoes, ups)
        self._unpeeked, self._which = (
            np.vstack([returns[:, 0], np.zeros(len(ups))]),
            np.append(which, -1),
        )
        self._returns = {Move.STAND: returns[which, rulings.shape[past, row]]}
        self._returns[Move.STAND] *= rulings.scale[past, row, None]
        self._best = best = np.vstack([self._returns[Move.STAND], np.zeros(len(ups))])
        barred = {
            move: np.array([-np.inf if table_refusal(rules, move, up) else 0 for up in ups])
            for move in rulings.legal
        }
        for move, given_up in rulings.given_up.items():
            at = np.flatnonzero(rulings.legal[move][past, row])
            self._returns[move] = np.zeros_like(best)
            self._returns[move][at] = given_up[past[at], row[at], None] * self._unpeeked[which[at]]
            best[at] = np.maximum(best[at], self._returns[move][at] + barred[move])

        # Each of these takes a card, and goes on as a hand with this past.
        becomes = {Move.HIT: past, Move.DOUBLE: rulings.doubles_to[past, row]}
        case_with = np.array(
            [[self._numbers.get((n, p), 0) for p in rulings.pasts] for n, _ in self.cases]
        )
        may = {move: np.flatnonzero(rulings.legal[move][past, row]) for move in becomes}
        ends = {
            move: np.searchsorted(hands.hard_totals[row[at]], np.arange(23))
            for move, at in may.items()
        }
        self._returns |= {move: np.zeros(best.shape) for move in becomes}
        for hard_total in range(21, 1, -1):
            for move, then in becomes.items():
                if not len(at := may[move][slice(*ends[move][hard_total : hard_total + 2])]):
                    continue
                cards = hands.after[row[at], : 21 - hard_total]
                after = self._place[case_with[case[at], then[at], None], cards]
                value = self._one_more_card(shoes[which[at]], after)
                if then is not past:
                    at_risk = rulings.bust[then[at]] - rulings.bust[past[at]]
                    value += at_risk[:, None] * self._unpeeked[which[at]]
                self._returns[move][at] = value
                best[at] = np.maximum(best[at], value + barred[move])

    def value(self, move: Move, name: CaseName, past: Past, rows: Ints) -> Floats:
        """[hand, up card], given no peek. It is 0 for a move that can never be made."""
        at, unpeeked, bust = self._found(name, past, rows)
        legal = self._rulings.legal[move][self._rulings.pasts[past], rows, None]
        return share(self._returns[move][at] + bust, unpeeked * legal)

    def best(self, name: CaseName, past: Past, rows: Ints) -> Floats:
        """[hand, up card], not yet divided by `unpeeked`."""
        at, _, bust = self._found(name, past, rows)
        best: Floats = self._best[at] + bust
        return best

    def unpeeked(self, name: CaseName, past: Past, rows: Ints) -> Floats:
        """[hand, up card]: the chance that no peek ends the round; 0 for a hand never dealt."""
        return self._found(name, past, rows)[1]

    def _found(self, name: CaseName, past: Past, rows: Ints) -> tuple[Ints, Floats, Floats]:
        """Their places, `unpeeked`, and the value of going bust."""
        at = self._place[self._numbers[name, past], rows]
        unpeeked = self._unpeeked[self._which[at]]
        return at, unpeeked, self._rulings.bust[self._rulings.pasts[past]] * unpeeked

    def _one_more_card(self, shoes: Floats, after: Ints) -> Floats:
        """[hand, up card]. `after` is [hand, value], and may leave out the values that bust."""
        ups, reached = np.array(self.ups) - 1, self._best[after]
        sums = (shoes[:, None, : after.shape[1]] @ reached)[:, 0]
        up_card = np.minimum(shoes[:, ups], 1)  # it is in the shoe, but cannot be drawn
        safe = np.flatnonzero(ups < after.shape[1])
        sums[:, safe] -= up_card[:, safe] * reached[:, ups[safe], safe]
        return share(sums, shoes.sum(axis=1, keepdims=True) - up_card)


def _with_doubles(rulings: Rulings, given: Iterable[Case]) -> dict[tuple[CaseName, Past], Case]:
    """By name and past."""
    cases: dict[tuple[CaseName, Past], Case] = {}
    waiting, pasts = list(given), list(rulings.pasts)
    for case in waiting:
        known = cases.get((case.name, case.past), case)
        cases[case.name, case.past] = case._replace(wanted=case.wanted | known.wanted)
        number = rulings.pasts[case.past]
        rows = np.flatnonzero(case.wanted & rulings.legal[Move.DOUBLE][number])
        for doubled in set(rulings.doubles_to[number, rows].tolist()):
            wanted = np.zeros(len(case.wanted) + 1, bool)
            wanted[all_hands().after[rows[rulings.doubles_to[number, rows] == doubled]]] = True
            goes_on = rulings.legal[Move.HIT][doubled].any()
            wanted = wanted[:-1] | (case.wanted & goes_on)
            waiting.append(case._replace(past=pasts[doubled], wanted=wanted))
    return cases


def _standing_returns(rules: Rules, shapes: Floats, shoes: Floats, ups: Ups) -> Floats:
    """[shoe, shape, up card]."""
    returns = np.empty((len(shoes), len(shapes), len(ups)))
    for start in range(0, len(shoes), _SHOES_AT_ONCE):
        batch = slice(start, start + _SHOES_AT_ONCE)
        returns[batch] = (shapes @ ending_chances(rules, shoes[batch], ups)).T
    return returns
