"""From rules and a shoe to an EV table."""

from array import array
from collections.abc import Collection, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from tui_blackjack.engine.cards import ACE, TEN, VALUES
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import Move, most_split_hands
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import value_counts
from tui_blackjack.solver.calculation.dealer import Counts, Floats, distinct, ending_chances, share
from tui_blackjack.solver.calculation.hands import HandValues, all_hands, hand_values, payoffs
from tui_blackjack.solver.calculation.splits import most_pair_cards_gone, split_value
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

_Values = dict[Move, Floats]  # each [hand, up card]


def solve(rules: Rules, seen: Iterable[int] = (), pairs: Collection[int] = VALUES) -> EvTable:
    """Value every hand against every up card, with the `seen` values out of the shoe.

    Splits are most of the work, so a caller that needs only some `pairs` can name them.
    """
    shoe = np.array(list(value_counts(rules.decks, seen).values()))
    pairs = [pair for pair in pairs if most_split_hands(rules, pair) > 1]
    cases = dict(_cases(rules, shoe, pairs))

    # Many hands leave the same shoe behind, and the dealer's work is done once for each shoe.
    shoes, which = distinct(np.concatenate([left for _, left in cases.values()]))
    endings = ending_chances(rules, shoes)
    bounds = np.cumsum([len(rows) for rows, _ in cases.values()])
    which_shoes = dict(zip(cases, np.split(which, bounds[:-1]), strict=True))

    def values_of(case: Layer) -> HandValues:
        return hand_values(rules, *cases[case], endings[which_shoes[case]])

    unsplit = values_of(UNSPLIT)
    whole = _given_no_peek(unsplit)
    layers = {}
    for pair in pairs:
        row = hand_rows(0)[pair, pair]
        halves = {case.split_hands: values_of(case) for case in cases if case.pair == pair}
        split = split_value(rules, shoe, pair, 1, halves)
        whole[Move.SPLIT][row] = share(split, unsplit.unpeeked[row])
        for layer in [layer for layer in layers_of(rules) if layer.pair == pair]:
            half = halves[layer.split_hands]
            values = _given_no_peek(half) | {Move.SPLIT: whole[Move.SPLIT].copy()}
            if layer.split_hands < most_split_hands(rules, pair):
                split = split_value(rules, shoe, pair, layer.split_hands, halves)
                values[Move.SPLIT][row] = share(split, half.unpeeked[row])
            dealable = half.unpeeked > 0
            change = {move: np.where(dealable, values[move] - whole[move], 0) for move in values}
            layers[layer] = _flat(change, pair, SPLIT_UNIT)
    layers[UNSPLIT] = _flat(whole, 0, UNSPLIT_UNIT)
    return EvTable(rules, _blackjack_values(rules, shoe), layers.__getitem__, pairs)


def _cases(
    rules: Rules, shoe: Counts, pairs: Iterable[int]
) -> Iterator[tuple[Layer, tuple[Counts, Counts]]]:
    """The sets of hands to value: their rows, and the shoe that each hand leaves."""
    held = all_hands().counts
    with_a_choice = {layer.pair for layer in layers_of(rules)}

    def dealable(wanted: NDArray[np.bool_], out: Counts) -> tuple[Counts, Counts]:
        shoes = shoe - held - out
        rows = np.flatnonzero(wanted & (shoes >= 0).all(axis=1))
        return rows, shoes[rows]

    yield UNSPLIT, dealable(held.sum(axis=1) > 0, np.zeros_like(shoe))
    for pair in pairs:
        wanted = held[:, pair - 1] > 0
        if pair not in with_a_choice:
            wanted &= held.sum(axis=1) <= 2
        for gone in range(2, most_pair_cards_gone(rules, pair) + 1):
            yield Layer(pair, gone), dealable(wanted, (gone - 1) * (np.array(VALUES) == pair))


def _given_no_peek(values: HandValues) -> _Values:
    given = {move: share(each, values.unpeeked) for move, each in values.by_move().items()}
    return given | {Move.SPLIT: np.zeros_like(values.stand)}


def _flat(values: _Values, pair: int, unit: float) -> "array[int]":
    rows = [hand_rows(0)[hand] for hand in hand_rows(pair)]
    blocks = [
        values[move][rows[:hands]].T.ravel() for move, (_, hands) in move_blocks(pair).items()
    ]
    return array("i", np.rint(np.concatenate(blocks) / unit).astype(np.intc).tobytes())


def _blackjack_values(rules: Rules, shoe: Counts) -> list[float]:
    left = np.maximum(shoe - np.isin(VALUES, (ACE, TEN)), 0)
    endings = ending_chances(rules, left[None])[0]
    won = endings @ payoffs(rules, Hand(total=21, blackjack=True))
    return [float(value) for value in share(won, endings.sum(axis=1))]
