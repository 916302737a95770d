"""Every first deal with its chance, and from those the house edge."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import product
from math import prod
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from tui_blackjack.engine import VALUES, Hand, HandHistory, Move, Rules
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.hands import AS_DEALT, BLACKJACK, blackjack_partner, hand_of
from tui_blackjack.engine.playing import after_switch
from tui_blackjack.engine.settlement import bets_won_against
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.arrays import Floats, Ints
from tui_blackjack.solver.calculation.dealer import dealer_at
from tui_blackjack.solver.ev_table import TRIO_STARTS, EvTable, Layer, suited_chances

_CARDS = [card_of_value(value) for value in VALUES]
_starting_values: WeakKeyDictionary[EvTable, Floats] = WeakKeyDictionary()


class Deals(NamedTuple):
    """Arrays over every deal. Hands are numbered as in `starting_hands`."""

    up: Ints  # zero for an ace
    kept: Ints  # [hand, deal]
    traded: Ints  # [hand, deal], after a switch; the same as `kept` at a one-hand table
    played: Floats  # the chance of this deal, and of no blackjack at the peek
    peeked: Floats  # the chance of this deal, and of a blackjack at the peek
    keep: Floats  # the hands' value, as dealt
    gain: Floats  # what switching adds to it


def starting_pasts(rules: Rules) -> tuple[HandHistory, HandHistory]:
    """Return the histories of a hand as dealt and after a switch, if the table has one."""
    return AS_DEALT, after_switch(rules) if rules.can_switch else AS_DEALT


def starting_hands(rules: Rules) -> list[Hand]:
    """List the hundred hands of two values as dealt, then the same hundred after a switch."""
    return [
        hand_of(*cards, past=past)
        for past in starting_pasts(rules)
        for cards in product(_CARDS, repeat=2)
    ]


def starting_values(table: EvTable) -> Floats:
    """Return each starting hand's EV with best play, as [starting hand, up card]."""
    if table not in _starting_values:
        _starting_values[table] = _value_starting_hands(table)
    return _starting_values[table]


def _value_starting_hands(table: EvTable) -> Floats:
    hands = starting_hands(table.rules)
    distinct = {(hand.values, hand.past): hand for hand in hands}
    rows = {
        key: [_mean_over_suits(table, hand, up) for up in VALUES] for key, hand in distinct.items()
    }
    return np.array([rows[hand.values, hand.past] for hand in hands])


def _mean_over_suits(table: EvTable, hand: Hand, up: int) -> float:
    best = table.starting_value(hand, up)
    layer = Layer(hand.past)
    if hand.values not in TRIO_STARTS:
        return best
    behind = best - table.values(hand.values, up, layer)[Move.HIT]
    return best + sum(
        chance * max(part * table.suited_gain(hand.values, suit, up, layer) - behind, 0)
        for suit, chance, part in suited_chances(table.rules, *hand.values)
    )


def every_deal(table: EvTable, counts: Sequence[float] = ()) -> Deals:
    """Value every deal from an EV table, on a full shoe or one with `counts` of each value."""
    return deal_values(table.rules, starting_values(table), counts)


def deal_values(rules: Rules, values: Floats, counts: Sequence[float] = ()) -> Deals:
    """Value every deal from the starting hands' `values`, as [starting hand, up card]."""
    shoe = tuple(counts or cards_by_value(rules.unboosted).values())
    (up, kept, traded), listed = _deal_indices(rules.hands, rules.can_switch)
    keep, switch = (
        reduce(np.add, (values[hand, up] for hand in hands)) for hands in (kept, traded)
    )
    chances = _chances(rules.hands, dealer_at(rules.unboosted).peeks, shoe)
    return Deals(*listed, *chances, keep.ravel(), (switch - keep).ravel())


def _first_cards(hands: int) -> Sequence[Ints]:
    """Return index arrays for the up card and each hand's two cards, each on its own axis."""
    return np.indices([len(VALUES)] * (2 * hands + 1), sparse=True)


@lru_cache(maxsize=1)
def _deal_indices(
    hands: int, can_switch: bool
) -> tuple[tuple[Ints, Sequence[Ints], Sequence[Ints]], tuple[Ints, Ints, Ints]]:
    """Index the up card and the kept and switched hands: on their axes, and then by deal."""
    up, *cards = _first_cards(hands)
    firsts = cards[::2]
    seconds = cards[1::2]
    kept = traded = [a * len(VALUES) + b for a, b in zip(firsts, seconds, strict=True)]
    if can_switch:
        traded = [
            (len(VALUES) + a) * len(VALUES) + b for a, b in zip(firsts, seconds[::-1], strict=True)
        ]
    rows = np.array(np.broadcast_arrays(up, *kept, *traded), np.uint8).reshape(2 * hands + 1, -1)
    return (up, kept, traded), (rows[0], rows[1 : hands + 1], rows[hands + 1 :])


@lru_cache(maxsize=1)
def _chances(hands: int, peeks: frozenset[int], counts: tuple[float, ...]) -> tuple[Floats, Floats]:
    """Return each deal's chance with no blackjack at the peek, and with one."""
    shoe = np.array(counts)
    cards = _first_cards(hands)

    def next_card(value: Ints, out: Sequence[Ints]) -> Floats:
        chance: Floats = np.maximum(shoe[value] - sum(card == value for card in out), 0)
        return chance / float(shoe.sum() - len(out))

    chance = np.asarray(prod(next_card(card, cards[:at]) for at, card in enumerate(cards)))
    if not peeks:
        return chance.ravel(), np.broadcast_to(0.0, chance.size)
    partners = np.array([blackjack_partner(value) or 0 for value in VALUES])[cards[0]]
    found = np.isin(cards[0] + 1, list(peeks)) * next_card(partners - 1, cards)
    return (chance * (1 - found)).ravel(), (chance * found).ravel()


def house_edge(rules: Rules, deals: Deals) -> float:
    won = deals.played @ (deals.keep + np.maximum(deals.gain, 0))
    if rules.has_hole_card:
        lost = np.array(
            [bets_won_against(rules, h.facts, BLACKJACK) for h in starting_hands(rules)]
        )
        won += deals.peeked @ lost[deals.kept].sum(axis=0)
    return -float(won) / rules.hands


def switching_cost(deals: Deals, switches: NDArray[np.bool_]) -> float:
    """Return what switching in exactly the marked deals adds to the house edge."""
    lost = np.maximum(deals.gain, 0) - deals.gain * switches
    return float(deals.played @ lost) / len(deals.kept)
