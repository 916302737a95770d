"""Every move but a split for many hands, working back from the longest.

A peek is handled by counting a round in which the dealer finds a blackjack as worth nothing,
and dividing at the end by the chance that there is none. So the hole card never has to be
dealt before the player's cards, and the chances of those stay simple.
"""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from tui_blackjack.engine.hands import Past
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.playing import table_refusal
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.arrays import (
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
    """The hands of all the cases, valued together. A shoe may hold fractions of cards.

    Arrays are [place, up card], and hold returns: so a bust is worth zero, in a spare last place.
    """

    def __init__(self, rules: Rules, shoe: Floats, ups: Ups, given: Iterable[Case]) -> None:
        self.rules, self.shoe, self.ups = rules, shoe, ups
        self._rulings = rulings = rulings_for(rules)
        self.cases = _with_doubles(rulings, given)
        self._numbers = {key: number for number, key in enumerate(self.cases)}
        case, row, which, shoes = _hands_dealt(shoe, list(self.cases.values()))
        past = np.array([rulings.pasts[each] for _, each in self.cases])[case]
        self._place = np.full((len(self.cases), len(all_hands().totals) + 1), -1)
        self._place[case, row] = np.arange(len(row))

        self._unpeeked, stand = _standing_returns(
            rules, rulings.shapes, shoes, ups, which, rulings.shape[past, row]
        )
        stand[:-1] *= rulings.scale[past, row, None]
        self._best = stand.copy()
        self._returns = {
            m: stand if m is Move.STAND else np.zeros(stand.shape) for m in rulings.legal
        }
        may = {move: np.flatnonzero(legal[past, row]) for move, legal in rulings.legal.items()}
        barred = {m: [-np.inf if table_refusal(rules, m, up) else 0 for up in ups] for m in may}

        def note(move: Move, at: Ints, value: Floats) -> None:
            self._returns[move][at] = value
            self._best[at] = np.maximum(self._best[at], value + barred[move])

        for move, given_up in rulings.given_up.items():
            note(move, at := may[move], given_up[past[at], row[at], None] * self._unpeeked[at])

        # Each of these takes a card, and goes on as a hand with this past.
        becomes = {Move.HIT: past, Move.DOUBLE: rulings.doubles_to[past, row]}
        cases = np.array(
            [[self._numbers.get((n, p), 0) for p in rulings.pasts] for n, _ in self.cases]
        )
        ends = {m: all_hands().hard_totals[row[may[m]]].searchsorted(range(23)) for m in becomes}
        for hard_total, (move, then) in product(range(21, 1, -1), becomes.items()):
            if len(at := may[move][slice(*ends[move][hard_total : hard_total + 2])]):
                cards = all_hands().after[row[at], : 21 - hard_total]
                after = self._place[cases[case[at], then[at], None], cards]
                at_risk = (rulings.bust[then[at]] - rulings.bust[past[at]])[:, None]
                value = self._one_more_card(shoes[which[at]], after)
                note(move, at, value + at_risk * self._unpeeked[at] if at_risk.any() else value)

    def value(self, move: Move, name: CaseName, past: Past, rows: Ints) -> Floats:
        """[hand, up card], given no peek. It is 0 for a move that can never be made."""
        at, number = self._place[self._numbers[name, past], rows], self._rulings.pasts[past]
        unpeeked = self._unpeeked[at] * self._rulings.legal[move][number, rows, None]
        return share(self._returns[move][at] + self._rulings.bust[number] * unpeeked, unpeeked)

    def best(self, name: CaseName, past: Past, rows: Ints) -> Floats:
        """[hand, up card], not yet divided by `unpeeked`."""
        at, number = self._place[self._numbers[name, past], rows], self._rulings.pasts[past]
        return np.asarray(self._best[at] + self._rulings.bust[number] * self._unpeeked[at])

    def unpeeked(self, name: CaseName, past: Past, rows: Ints) -> Floats:
        """[hand, up card]: the chance that no peek ends the round; 0 for a hand never dealt."""
        return np.asarray(self._unpeeked[self._place[self._numbers[name, past], rows]])

    def _one_more_card(self, shoes: Floats, after: Ints) -> Floats:
        """[hand, up card]. `after` is [hand, value], and may leave out the values that bust."""
        ups, reached = np.array(self.ups) - 1, self._best[after]
        sums = (shoes[:, None, : after.shape[1]] @ reached)[:, 0]
        up_card = np.minimum(shoes[:, ups], 1)  # it is in the shoe, but cannot be drawn
        safe = np.flatnonzero(ups < after.shape[1])
        sums[:, safe] -= up_card[:, safe] * reached[:, ups[safe], safe]
        return share(sums, shoes.sum(axis=1, keepdims=True) - up_card)


def _hands_dealt(shoe: Floats, cases: list[Case]) -> tuple[Ints, Ints, Ints, Floats]:
    """For each that the shoe can deal, by hard total: its case, its row, and which shoe it leaves.

    Many hands leave the same shoe behind, and the dealer's work is done once for each shoe.
    """
    hands, outs = all_hands(), np.array([case.out for case in cases])
    case, row = np.nonzero([case.wanted for case in cases])
    keys = keys_of(hands.counts)[row] + keys_of(outs)[case]
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    shoes = shoe - hands.counts[row[firsts]] - outs[case[firsts]]
    possible = shoes.min(axis=1) > -1
    dealt = np.flatnonzero(possible[which])
    dealt = dealt[np.argsort(hands.hard_totals[row[dealt]], kind="stable")]
    return case[dealt], row[dealt], (np.cumsum(possible) - 1)[which[dealt]], shoes[possible].clip(0)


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


def _standing_returns(
    rules: Rules, shapes: Floats, shoes: Floats, ups: Ups, which: Ints, shape: Ints
) -> tuple[Floats, Floats]:
    """[place, up card]: of the first shape and of its own, on `which` of the shoes it leaves."""
    first, own = np.zeros((2, len(which) + 1, len(ups)))
    for start in range(0, len(shoes), _SHOES_AT_ONCE):
        returns = shapes @ ending_chances(rules, shoes[start : start + _SHOES_AT_ONCE], ups)
        at = np.flatnonzero((start <= which) & (which < start + _SHOES_AT_ONCE))
        first[at] = returns[:, 0, which[at] - start].T
        own[at] = returns[:, shape[at], which[at] - start].T
    return first, own
