"""Stand, hit and double for every hand, working back from the longest.

A peek is handled by counting a round in which the dealer finds a blackjack as worth nothing,
and dividing at the end by the chance that there is none. So the hole card never has to be
dealt before the player's cards, and the chances of those stay simple.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from tui_blackjack.engine.cards import VALUES
from tui_blackjack.engine.hands import Hand, total_of
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import pays, result_of
from tui_blackjack.solver.calculation.dealer import ENDINGS, Counts, Floats, counts_of, share
from tui_blackjack.solver.ev_table import hand_rows


class AllHands(NamedTuple):
    counts: Counts  # [hand, value]
    totals: Counts
    hard_totals: Counts
    after: Counts  # [hand, value]: the hand that one more card makes, or -1 if it busts


@cache
def all_hands() -> AllHands:
    rows = hand_rows(0)
    after = [[rows.get(tuple(sorted((*hand, v))), -1) for v in VALUES] for hand in rows]
    return AllHands(
        counts_of(list(rows)),
        np.array([total_of(hand)[0] for hand in rows]),
        np.array([sum(hand) for hand in rows]),
        np.array(after),
    )


class HandValues(NamedTuple):
    """Arrays [hand, up card]. The values are not yet divided by `unpeeked`."""

    stand: Floats
    hit: Floats
    double: Floats
    unpeeked: Floats  # the chance that no peek ends the round; zero if the hand cannot be dealt

    def by_move(self) -> dict[Move, Floats]:
        return {Move.STAND: self.stand, Move.HIT: self.hit, Move.DOUBLE: self.double}


def payoffs(rules: Rules, hand: Hand) -> Floats:
    """[ending]: what a finished hand wins, in bets."""
    ratios = [pays(rules, result_of(rules, hand, ending)) for ending in ENDINGS]
    return np.array([ratio.wins / ratio.stake for ratio in ratios])


def draw_chances(shoes: Counts) -> Floats:
    """[..., up card, value]: the next card, from shoes that still hold the up card."""
    left = np.maximum(shoes[..., None, :] - np.eye(len(VALUES)), 0)
    return share(left, left.sum(axis=-1, keepdims=True))


def hand_values(rules: Rules, rows: Counts, shoes: Counts, endings: Floats) -> HandValues:
    """Value the hands `rows`, given what each leaves in the shoe and how the dealer then ends."""
    hands = all_hands()
    by_total = np.array([payoffs(rules, Hand(total=total)) for total in range(22)])
    draws = draw_chances(shoes)

    # These count the bet as returned, so that a bust is worth zero: the spare last row.
    unpeeked, stand, hit, one_card = np.zeros((4, len(hands.totals) + 1, len(VALUES)))
    unpeeked[rows] = endings.sum(axis=2)
    stand[rows] = np.einsum("hue,he->hu", endings, 1 + by_total[hands.totals[rows]])
    best = stand.copy()
    for hard_total in range(20, 0, -1):
        level = (hands.hard_totals[rows] == hard_total) & (hands.totals[rows] < 21)
        at = rows[level]
        hit[at] = np.einsum("huv,hvu->hu", draws[level], best[hands.after[at]])
        one_card[at] = np.einsum("huv,hvu->hu", draws[level], stand[hands.after[at]])
        best[at] = np.maximum(stand[at], hit[at])

    stand, hit, one_card = ((each - unpeeked)[:-1] for each in (stand, hit, one_card))
    return HandValues(stand, hit, 2 * one_card, unpeeked[:-1])
