"""The chance of each way that the dealer can end, for many shoes at once.

The chance of drawing some cards does not depend on their order. So the dealer's play is reduced
to the few hundred sets of cards that must draw, each with the number of orders that lead to it
from each up card. A set's chance is worked out once for a shoe, and shared by the up cards.

The last card is linear: its chance is the shoe's count of that value, less the set's. So it takes
a few matrix products, and the thousands of final sets are never listed.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from tui_blackjack.engine import VALUES, Hand, Rules
from tui_blackjack.engine.hands import BLACKJACK, total_after
from tui_blackjack.solver.calculation.arrays import Floats, Ints, all_hands, safe_divide

Ups = tuple[int, ...]

# 23 stands for every bust but 22, and comes last: it takes whatever chance the others leave.
ENDINGS = (*(Hand(total=n) for n in range(17, 23)), BLACKJACK, Hand(total=23))


class Dealer(NamedTuple):
    """The rules that the dealer's chances depend on, so that tables can share those."""

    hits: frozenset[tuple[int, bool]]  # each total, and whether it is soft
    peeks: frozenset[int]


class _Level(NamedTuple):
    """The sets of one length. Each is a shorter set and one more card."""

    sets: Ints
    shorter: Ints
    draws: Ints  # which of `_Play.values` and `_Play.held`


class _Play(NamedTuple):
    """The dealer's play, whatever the shoe. The sets of one total are side by side."""

    levels: list[_Level]
    values: Ints  # for each kind of draw, the card's value, from zero
    held: Ints  # and how many such cards are already in the set
    groups: list[tuple[slice, Floats]]  # the sets of each total, and their orders [set, up card]
    last_cards: Floats  # [value, group and ending]: one for the card that makes that ending
    # For each up card, the few sets that hold a last card, and [ending, set]: orders times cards.
    not_in_shoe: list[tuple[Ints, Floats]]


@lru_cache(maxsize=64)
def dealer_at(rules: Rules) -> Dealer:
    """Return the dealer's drawing and peeking rules at a table."""
    totals = product(range(22), (False, True))
    hits = frozenset(each for each in totals if rules.dealer_hits(*each))
    return Dealer(hits, frozenset(filter(rules.peeks_under, VALUES)))


def ending_chances(dealer: Dealer, shoes: Floats, ups: Ups) -> Floats:
    """Return the chance of each dealer ending, as [up card, ending, shoe].

    The shoes are [shoe, value], and still hold the up card. A blackjack that a peek would find is
    left out, so the chances may add up to less than one.
    """
    up_cards = shoes.T[np.array(ups) - 1]
    given = safe_divide(np.ones(1), up_cards)[:, None]  # the up card is not drawn
    endings = _chances_except_last_ending(_dealers_play(dealer, ups), shoes.T.copy()) * given
    endings[:, -1] = (up_cards > 0) - endings.sum(axis=1)
    endings[[up in dealer.peeks for up in ups], ENDINGS.index(BLACKJACK)] = 0
    return endings


def _chances_except_last_ending(play: _Play, shoes: Floats) -> Floats:
    """Return the chance of every ending but the last, as [up card, ending, shoe].

    The shoes are [value, shoe]. Each chance is multiplied by the number of such up cards.
    """
    size = shoes.sum(axis=0)
    left = np.maximum(shoes[play.values] - play.held[:, None], 0)
    # The chance of each set in one order, and then of one given card. The last is the empty set.
    chances = np.empty((sum(len(level.sets) for level in play.levels) + 1, len(size)))
    chances[-1] = 1
    next_draws = safe_divide(np.ones(1), size - np.arange(1, len(play.levels) + 1)[:, None])
    for (sets, shorter, draws), next_draw in zip(play.levels, next_draws, strict=True):
        longer = chances.take(shorter, axis=0)
        longer *= left.take(draws, axis=0)
        longer *= next_draw
        chances[sets] = longer
    held = np.array([cards.dot(chances.take(sets, axis=0)) for sets, cards in play.not_in_shoe])
    reached = np.array([chances[sets].T.dot(orders) for sets, orders in play.groups])
    in_shoe = (shoes.T @ play.last_cards).reshape(len(size), len(reached), -1)
    by_shoe = reached.transpose(1, 2, 0) @ in_shoe  # twice as fast as an einsum
    return np.asarray(by_shoe.transpose(1, 2, 0) - held)


@lru_cache(maxsize=24)
def _dealers_play(dealer: Dealer, ups: Ups) -> _Play:
    hands = all_hands()
    orders = _orders(dealer, ups)
    lowest = (hands.counts > 0).argmax(axis=1)
    shorter = np.full(len(orders), -1)  # each set without its lowest card
    from_, value = np.nonzero((hands.after >= 0) & (lowest[hands.after] == np.arange(len(VALUES))))
    shorter[hands.after[from_, value]] = from_
    needed = orders.sum(axis=1) > 0
    for length in range(hands.lengths[needed].max(), 1, -1):
        needed[shorter[needed & (hands.lengths == length)]] = True

    states = np.column_stack([hands.totals, hands.totals > hands.hard_totals, hands.lengths == 1])
    rows = np.flatnonzero(needed)
    rows = rows[np.lexsort(states[rows].T)]
    place = np.full(len(orders) + 1, -1)
    place[rows] = np.arange(len(rows))
    kinds, draws = np.unique(
        (hands.counts[rows, lowest[rows]] - 1) * len(VALUES) + lowest[rows], return_inverse=True
    )
    lengths = hands.lengths[rows]
    levels = [np.flatnonzero(lengths == length) for length in range(1, lengths.max() + 1)]

    groups, last_cards = [], []
    not_in_shoe = np.zeros((len(ups), len(ENDINGS), len(rows)))
    starts = [0, *np.flatnonzero(np.diff(states[rows], axis=0).any(axis=1)) + 1, len(rows)]
    for sets in map(slice, starts, starts[1:]):
        last = _last_cards(dealer, *states[rows[sets.start]])
        reaching = orders[rows[sets]]
        if last.any() and reaching.any():
            groups.append((sets, reaching))
            last_cards.append(last)
            not_in_shoe[:, :, sets] = reaching.T[:, None] * (last @ hands.counts[rows[sets]].T)
    return _Play(
        [_Level(sets, place[shorter[rows[sets]]], draws[sets]) for sets in levels],
        kinds % len(VALUES),
        kinds // len(VALUES),
        groups,
        np.concatenate(last_cards).T.copy(),
        [(at := np.flatnonzero(held.any(axis=0)), held.take(at, axis=1)) for held in not_in_shoe],
    )


def _orders(dealer: Dealer, ups: Ups) -> Floats:
    """Count the orders in which the dealer can reach each hand and must draw: [hand, up card]."""
    hands = all_hands()
    hits = np.array([[(n, soft) in dealer.hits for soft in (False, True)] for n in range(22)])
    draws = hits[hands.totals, np.sign(hands.totals - hands.hard_totals)]
    orders = (hands.counts[:, np.array(ups) - 1] * (hands.lengths == 1)[:, None]).astype(float)
    for length in range(1, hands.lengths[draws].max()):
        rows = np.flatnonzero(draws & (hands.lengths == length))
        for after in hands.after[rows].T:
            orders[after[after >= 0]] += orders[rows[after >= 0]]
    return np.where(draws[:, None], orders, 0)


def _last_cards(dealer: Dealer, total: int, soft: bool, is_up_card: bool) -> Floats:
    """Return [ending, value], with a one where that card gives the dealer that ending."""
    last = np.zeros((len(ENDINGS), len(VALUES)))
    for value in VALUES:
        made, is_soft = total_after(total, soft, value)
        if (made, is_soft) not in dealer.hits:
            ending = BLACKJACK if is_up_card and made == 21 else Hand(total=min(made, 23))
            last[ENDINGS.index(ending), value - 1] = 1
    last[-1] = 0  # it is kept, since a matrix product of eight rows is quicker than one of seven
    return last
