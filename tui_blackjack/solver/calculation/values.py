"""From rules and a shoe to an EV table."""

from array import array
from collections.abc import Collection, Iterable, Sequence
from functools import cache

import numpy as np

from tui_blackjack.engine.cards import ACE, TEN, VALUES
from tui_blackjack.engine.moves import Move, most_split_hands
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.all_hands import ONE_CARD, Floats, Ints, all_hands, share
from tui_blackjack.solver.calculation.hand_values import Case, Solved, blackjack_values
from tui_blackjack.solver.calculation.splits import halves_of, split_value, with_second_cards
from tui_blackjack.solver.ev_table import (
    SPLIT_UNIT,
    UNSPLIT,
    UNSPLIT_UNIT,
    EvTable,
    Layer,
    hand_rows,
    layers_of,
    move_blocks,
)

_UPS = tuple(VALUES)


def solve(rules: Rules, seen: Iterable[int] = (), pairs: Collection[int] = VALUES) -> EvTable:
    """Value every hand against every up card, with the `seen` values out of the shoe.

    Splits are most of the work, so a caller that needs only some `pairs` can name them.
    """
    return solve_shoe(rules, list(cards_by_value(rules, seen).values()), pairs)


def solve_shoe(rules: Rules, counts: Sequence[float], pairs: Collection[int] = VALUES) -> EvTable:
    """For a shoe with so many of each value, ace first."""
    shoe, every_hand = np.array(counts, dtype=float), all_hands().lengths > 0
    pairs = [pair for pair in pairs if most_split_hands(rules, pair) > 1]
    cases = {UNSPLIT: Case(every_hand, 0 * ONE_CARD[0])}
    cases |= {Layer(pair, n): case for pair in pairs for n, case in halves_of(rules, pair, 1)}
    solved = Solved(rules, shoe, _UPS, cases)

    unsplit = solved.values(UNSPLIT, _rows(0))
    whole = unsplit.given_no_peek() | {Move.SPLIT: np.zeros_like(unsplit.unpeeked)}
    layers, stored = {}, layers_of(rules)
    for pair in pairs:
        seconds, rows = with_second_cards(pair), _rows(pair)
        halves = {c.split_hands: solved.values(c, seconds) for c in cases if c.pair == pair}
        split, row = split_value(rules, shoe, _UPS, pair, 1, halves), hand_rows(0)[pair, pair]
        whole[Move.SPLIT][row] = share(split, unsplit.unpeeked[row])
        before = {move: values[rows] for move, values in whole.items()}
        for layer in [layer for layer in stored if layer.pair == pair]:
            half = solved.values(layer, rows)
            values = half.given_no_peek() | {Move.SPLIT: before[Move.SPLIT].copy()}
            if layer.split_hands < most_split_hands(rules, pair):
                split = split_value(rules, shoe, _UPS, pair, layer.split_hands, halves)
                row = hand_rows(pair)[pair, pair]
                values[Move.SPLIT][row] = share(split, half.unpeeked[row])
            change = {move: (half.unpeeked > 0) * (values[move] - before[move]) for move in values}
            layers[layer] = _flat(change, pair, SPLIT_UNIT)
    layers[UNSPLIT] = _flat(whole, 0, UNSPLIT_UNIT)
    blackjack = blackjack_values(rules, shoe - np.isin(VALUES, (ACE, TEN)), _UPS)
    return EvTable(rules, blackjack.tolist(), layers.__getitem__, pairs)


@cache
def _rows(pair: int) -> Ints:
    return np.array([hand_rows(0)[hand] for hand in hand_rows(pair)])


def _flat(values: dict[Move, Floats], pair: int, unit: float) -> "array[int]":
    blocks = [values[move][:hands].T.ravel() for move, (_, hands) in move_blocks(pair).items()]
    return array("i", np.rint(np.concatenate(blocks) / unit).astype(np.intc).tobytes())
