"""Stand, hit and double for many hands, working back from the longest.

A peek is handled by counting a round in which the dealer finds a blackjack as worth nothing,
and dividing at the end by the chance that there is none. So the hole card never has to be
dealt before the player's cards, and the chances of those stay simple.
"""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import pays, result_of
from tui_blackjack.solver.calculation.all_hands import (
    ONE_CARD,
    Floats,
    Ints,
    all_hands,
    keys_of,
    share,
)
from tui_blackjack.solver.calculation.dealer import ENDINGS, Ups, ending_chances

_Name = TypeVar("_Name", bound=Hashable)
_BEST_LOSER = 16  # every lower total fares just as this one does
_SHOES_AT_ONCE = 192  # few enough for the working arrays to stay in the processor's cache


class Case(NamedTuple):
    """Some hands to value, with all that they can become."""

    wanted: NDArray[np.bool_]  # [hand]
    out: Ints  # [value]: the cards that leave the shoe besides a hand's own


class HandValues(NamedTuple):
    """Arrays [hand, up card]. The values are not yet divided by `unpeeked`."""

    by_move: dict[Move, Floats]
    unpeeked: Floats  # the chance that no peek ends the round; zero if the hand cannot be dealt

    def given_no_peek(self) -> dict[Move, Floats]:
        return {move: share(each, self.unpeeked) for move, each in self.by_move.items()}


def payoffs(rules: Rules, hand: Hand) -> Floats:
    """[ending]: what a finished hand wins, in bets."""
    ratios = [pays(rules, result_of(rules, hand, ending)) for ending in ENDINGS]
    return np.array([ratio.wins / ratio.stake for ratio in ratios])


def draw_chances(shoes: Floats, ups: Ups) -> Floats:
    """[..., up card, value]: the next card, from shoes that still hold the up card."""
    left = np.maximum(shoes[..., None, :] - ONE_CARD[np.array(ups) - 1], 0)
    return share(left, left.sum(axis=-1, keepdims=True))


def blackjack_values(rules: Rules, shoe: Floats, ups: Ups) -> Floats:
    """[up card], from a shoe that the blackjack has left."""
    endings = ending_chances(rules, np.maximum(shoe, 0)[None], ups)[:, :, 0]
    return share(endings @ payoffs(rules, Hand(total=21, blackjack=True)), endings.sum(axis=1))


class Solved(Generic[_Name]):
    """The hands of all the cases, valued together. A shoe may hold fractions of cards."""

    def __init__(self, rules: Rules, shoe: Floats, ups: Ups, cases: Mapping[_Name, Case]) -> None:
        hands, outs = all_hands(), np.array([case.out for case in cases.values()])
        self._ups = ups
        self._numbers = {name: number for number, name in enumerate(cases)}
        case, row = np.nonzero([case.wanted for case in cases.values()])

        # Many hands leave the same shoe behind, and the dealer's work is done once for each shoe.
        keys = keys_of(hands.counts)[row] + keys_of(outs)[case]
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        shoes = shoe - hands.counts[row[firsts]] - outs[case[firsts]]
        possible = shoes.min(axis=1) > -1
        dealt = np.flatnonzero(possible[which])
        dealt = dealt[np.argsort(hands.hard_totals[row[dealt]], kind="stable")]
        case, row, which = case[dealt], row[dealt], (np.cumsum(possible) - 1)[which[dealt]]
        shoes = np.maximum(shoes[possible], 0)

        # These count the bet as returned, so that a bust is worth zero: the spare last place.
        self._place = np.full((len(cases), len(hands.totals) + 1), -1)
        self._place[case, row] = np.arange(len(row))
        self._shoes, self._which = shoes, np.append(which, 0)
        self._stand, self._hit = np.zeros((2, len(row) + 1, len(ups)))
        returns = _standing_returns(rules, shoes, ups)
        self._unpeeked = returns[:, -1]  # [shoe, up card]
        self._stand[:-1] = returns[which, np.maximum(hands.totals[row] - _BEST_LOSER, 0)]
        best = self._stand.copy()
        ends = np.searchsorted(hands.hard_totals[row], np.arange(22))
        for hard_total in range(20, hands.hard_totals[row].min(initial=21) - 1, -1):
            at = slice(ends[hard_total], ends[hard_total + 1])
            after = self._place[case[at, None], hands.after[row[at], : 21 - hard_total]]
            hit = self._one_more_card(shoes[which[at]], after, best)
            self._hit[at] = np.where(hands.totals[row[at], None] < 21, hit, 0)
            best[at] = np.maximum(best[at], self._hit[at])

    def values(self, name: _Name, rows: Ints) -> HandValues:
        """Only hands of one or two cards have a value for doubling."""
        hands, places = all_hands(), self._place[self._numbers[name]]
        at, short = places[rows], np.flatnonzero(hands.lengths[rows] <= 2)
        unpeeked = self._unpeeked[self._which[at]] * (at >= 0)[:, None]
        one_card = np.zeros_like(unpeeked)
        short = short[(at[short] >= 0) & (hands.totals[rows[short]] < 21)]
        shoes, after = self._shoes[self._which[at[short]]], places[hands.after[rows[short]]]
        one_card[short] = self._one_more_card(shoes, after, self._stand)
        by_move = {
            Move.STAND: self._stand[at] - unpeeked,
            Move.HIT: self._hit[at] - unpeeked,
            Move.DOUBLE: 2 * (one_card - unpeeked),
        }
        return HandValues(by_move, unpeeked)

    def _one_more_card(self, shoes: Floats, after: Ints, values: Floats) -> Floats:
        """[hand, up card]. `after` is [hand, value], and may leave out the values that bust."""
        ups, reached = np.array(self._ups) - 1, values[after]
        sums = (shoes[:, None, : after.shape[1]] @ reached)[:, 0]
        up_card = np.minimum(shoes[:, ups], 1)  # it is in the shoe, but cannot be drawn
        safe = np.flatnonzero(ups < after.shape[1])
        sums[:, safe] -= up_card[:, safe] * reached[:, ups[safe], safe]
        return share(sums, shoes.sum(axis=1, keepdims=True) - up_card)


def _standing_returns(rules: Rules, shoes: Floats, ups: Ups) -> Floats:
    """[shoe, total, up card], with the totals of `_returns`."""
    by_ending = _returns(rules)
    returns = np.empty((len(shoes), len(by_ending), len(ups)))
    for start in range(0, len(shoes), _SHOES_AT_ONCE):
        batch = slice(start, start + _SHOES_AT_ONCE)
        returns[batch] = (by_ending @ ending_chances(rules, shoes[batch], ups)).T
    return returns


@lru_cache(maxsize=32)
def _returns(rules: Rules) -> Floats:
    """[total, ending]: what standing gives back, bet and all. The last row is for a sure push."""
    standing = [payoffs(rules, Hand(total=total)) for total in range(_BEST_LOSER, 22)]
    return 1 + np.array([*standing, np.zeros(len(ENDINGS))])
