"""An index of many hands on one shoe, with all their chances. Boosts change none of this."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from tui_blackjack.engine import HandHistory, Move, Rules
from tui_blackjack.engine.playing import table_refusal
from tui_blackjack.solver.calculation.arrays import (
    Flags,
    Floats,
    Ints,
    all_hands,
    keys_of,
    safe_divide,
)
from tui_blackjack.solver.calculation.dealer import Dealer, Ups, dealer_at, ending_chances
from tui_blackjack.solver.calculation.rulings import Rulings, rulings_for

_SHOES_AT_ONCE = 192  # few enough for the working arrays to stay in the processor's cache

CaseName = tuple[int, ...]  # cases of one name have the same cards out


class HandGroup(NamedTuple):
    """Some hands to value, with all that they can become by hitting."""

    name: CaseName
    past: HandHistory
    wanted: Flags  # [hand]
    out: Ints  # [value]: the cards that leave the shoe besides a hand's own


class DrawStep(NamedTuple):
    """A move that takes a card, for all the states with one hard total."""

    hard_total: int
    move: Move
    at: Ints
    after: Ints  # [value, place], for the values that do not bust
    chances: Floats  # [value, place, up card]
    at_risk: Floats | None  # [place, up card]: what a larger bet adds to the loss of going bust


class StateIndex:
    """A numbering of every hand in some groups, with its dealer and drawing chances.

    Each hand of each group (a "case") is a state, whose number is its "place". Arrays are [place,
    up card], and hold returns: so a bust is worth zero, in a spare last place.

    The cases must come from `with_doubles`. `for_boosts` adds the chance of each way of winning. A
    shoe may hold fractions of cards.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Floats,
        ups: Ups,
        cases: list[HandGroup],
        for_boosts: bool,
    ) -> None:
        self.rules, self.shoe, self.ups = rules, shoe, ups
        self.rulings = rulings = rulings_for(rules)
        self.cases = {(case.name, case.past): case for case in cases}
        self.numbers = {key: number for number, key in enumerate(self.cases)}
        self._case, self.row, which, shoes = _hands_dealt(shoe, cases)
        self.past = np.array([rulings.pasts[each] for _, each in self.cases])[self._case]
        self.place = np.full((len(self.cases), len(all_hands().totals) + 1), -1, np.int32)
        self.place[self._case, self.row] = np.arange(len(self.row))
        kinds = self.past, self.row

        asked = [np.zeros_like(which), rulings.shape[kinds]]
        if for_boosts:
            asked += [shape[kinds] for shape in rulings.win_shape]
        self.unpeeked, self.stand, *chances = _expected_by_shape(
            rulings.shapes[: np.max(asked, initial=0) + 1],
            dealer_at(rules),
            shoes,
            ups,
            which,
            asked,
        )
        self.stand[:-1] *= rulings.scale[kinds][:, None]
        # For each way that a hand can win: its place among all wins of all hands, and its chance.
        self.wins = [
            (np.append(win[kinds].astype(int) * win.shape[1] + self.row, 0), chance)
            for win, chance in zip(rulings.win, chances, strict=False)
        ]

        self.may: dict[Move, Ints] = {
            move: np.flatnonzero(legal[kinds]) for move, legal in rulings.legal.items()
        }
        self.barred = {
            move: np.array(barred)
            for move in self.may
            if any(barred := [-np.inf if table_refusal(rules, move, up) else 0 for up in ups])
        }
        becomes = {Move.HIT: self.past, Move.DOUBLE: rulings.doubles_to[kinds]}
        draws = [d for move, then in becomes.items() for d in self._draws(move, then, shoes, which)]
        self.draws = sorted(draws, key=lambda draw: -draw.hard_total)

    def _draws(self, move: Move, then: Ints, shoes: Floats, which: Ints) -> Iterator[DrawStep]:
        """Yield a move's steps, by hard total. `then` is each state's history after the move."""
        hands = all_hands()
        rulings = self.rulings
        at = self.may[move]
        cases = np.array(
            [[self.numbers.get((n, p), 0) for p in rulings.pasts] for n, _ in self.cases]
        )
        after = self.place[cases[self._case[at], then[at]], hands.after[self.row[at]].T]
        left = shoes[which[at]].T
        ups = np.array(self.ups) - 1
        up_card = np.minimum(left[ups].T, 1)  # it is in the shoe, but cannot be drawn
        each = safe_divide(np.ones(1), left.sum(axis=0)[:, None] - up_card)
        is_up = np.equal.outer(np.arange(len(left)), ups)[:, None]
        at_risk = (rulings.bust[then[at]] - rulings.bust[self.past[at]])[:, None]
        at_risk = at_risk * self.unpeeked[at] if at_risk.any() else None
        starts = hands.hard_totals[self.row[at]].searchsorted(range(23)).tolist()
        for hard_total, part in enumerate(map(slice, starts, starts[1:])):
            if part.start < part.stop:
                safe = slice(21 - hard_total)
                chances = (left[safe, part, None] - is_up[safe] * up_card[part]) * each[part]
                risked = None if at_risk is None else at_risk[part]
                yield DrawStep(
                    hard_total, move, at[part], after[safe, part].copy(), chances, risked
                )


def _hands_dealt(shoe: Floats, cases: list[HandGroup]) -> tuple[Ints, Ints, Ints, Floats]:
    """Return each possible hand's case, row and shoe number, by hard total; and the shoes.

    Many hands leave the same shoe behind, and the dealer's work is done once for each shoe.
    """
    hands = all_hands()
    outs = np.array([case.out for case in cases])
    case, row = np.nonzero([case.wanted for case in cases])
    keys = keys_of(hands.counts)[row] + keys_of(outs)[case]
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    shoes = shoe - hands.counts[row[firsts]] - outs[case[firsts]]
    possible = shoes.min(axis=1) > -1
    dealt = np.flatnonzero(possible[which])
    dealt = dealt[np.argsort(hands.hard_totals[row[dealt]], kind="stable")]
    return case[dealt], row[dealt], (np.cumsum(possible) - 1)[which[dealt]], shoes[possible].clip(0)


def with_doubles(rulings: Rulings, given: Iterable[HandGroup]) -> list[HandGroup]:
    """Return the given groups, and the groups of hands that doubling them makes."""
    cases: dict[tuple[CaseName, HandHistory], HandGroup] = {}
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
    return list(cases.values())


def _expected_by_shape(
    shapes: Floats, dealer: Dealer, shoes: Floats, ups: Ups, which: Ints, asked: list[Ints]
) -> list[Floats]:
    """Weigh payout shapes by the dealer's chances, giving [place, up card] for each `asked`.

    Each array in `asked` has a shape's number for each place, and `which` has its shoe's.
    """
    order = np.argsort(which)
    shoe = which[order]
    wanted = np.array(asked)[:, order]
    returns = [np.zeros((len(which) + 1, len(ups))) for _ in asked]  # in that order, at first
    for first in range(0, len(shoes), _SHOES_AT_ONCE):
        chances = ending_chances(dealer, shoes[first : first + _SHOES_AT_ONCE], ups)
        part = slice(*shoe.searchsorted([first, first + _SHOES_AT_ONCE]))
        found = (shapes @ chances).reshape(len(ups), -1).T.copy()  # [shape and shoe, up card]
        at = wanted[:, part] * chances.shape[2] + shoe[part] - first
        for each, rows in zip(returns, at, strict=True):
            each[part] = found.take(rows, axis=0)
    back = np.append(np.argsort(order), len(which))
    return [returns.pop(0).take(back, axis=0) for _ in asked]
