"""From rules and a shoe to an EV table."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from tui_blackjack.engine.cards import VALUES
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.playing import most_split_hands
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver import ev_table
from tui_blackjack.solver.calculation.arrays import ONE_CARD, Floats, Ints, all_hands, share
from tui_blackjack.solver.calculation.hand_values import Case, Solved
from tui_blackjack.solver.calculation.rulings import rulings_for
from tui_blackjack.solver.calculation.splits import halves_of, split_value
from tui_blackjack.solver.calculation.trios import suited_gains

_UPS = tuple(VALUES)
_UNSPLIT = 0, 1  # in place of a pair, and how many of its cards are gone


def solve(
    rules: Rules, seen: Iterable[int] = (), pairs: Collection[int] = VALUES
) -> ev_table.EvTable:
    """Value every hand against every up card, with the `seen` values out of the shoe.

    Splits are most of the work, so a caller that needs only some `pairs` can name them.
    """
    return solve_shoe(rules, list(cards_by_value(rules, seen).values()), pairs)


def solve_shoe(
    rules: Rules, counts: Sequence[float], pairs: Collection[int] = VALUES
) -> ev_table.EvTable:
    """For a shoe with so many of each value, ace first."""
    shoe, rulings, lengths = np.array(counts, dtype=float), rulings_for(rules), all_hands().lengths
    pairs = [pair for pair in pairs if most_split_hands(rules, pair) > 1]
    unsplit = [past for past in rulings.pasts if not (past.split or past.doubled)]
    cases = [Case(_UNSPLIT, past, lengths > 1, 0 * ONE_CARD[0]) for past in unsplit]
    cases += [case for pair in pairs for case in halves_of(rules, pair, 1)]
    solved = Solved(rules, shoe, _UPS, cases)

    long_moves = tuple(move for move, legal in rulings.legal.items() if legal[:, lengths > 2].any())

    def values_of(move: Move, layer: ev_table.Layer, rows: Ints) -> Floats:
        case = (layer.pair, layer.split_hands), layer.past
        if move is not Move.SPLIT:
            return solved.value(move, *case, rows)
        values = np.zeros((len(rows), len(_UPS)))
        # A free hand that was not split is never played. It is only a base for those that are.
        can_split = not layer.past.doubled and (layer.pair or not layer.past.is_free)
        for pair in [layer.pair] if layer.pair else pairs:
            if layer.split_hands < most_split_hands(rules, pair) and can_split:
                at = rows == ev_table.hand_rows(0)[pair, pair]
                split = split_value(rules, solved, shoe, layer._replace(pair=pair))
                values[at] = share(split, solved.unpeeked(*case, rows[at]))
        return values

    whole = cache(lambda move, layer, hands: values_of(move, layer, np.arange(hands)))

    def blocks_of(layer: ev_table.Layer) -> Iterator[Floats]:
        for move, (_, hands) in ev_table.move_blocks(layer.pair, long_moves).items():
            base = whole(move, layer.base, ev_table.move_blocks(0, long_moves)[move][1])
            rows = _rows(layer.pair)[:hands]
            if layer == layer.base:
                yield base
            else:  # for a hand that cannot be dealt, no difference packs best
                dealt = solved.unpeeked((layer.pair, layer.split_hands), layer.past, rows) > 0
                yield dealt * (values_of(move, layer, rows) - base[rows])

    layers = {}
    for (pair, gone), past in solved.cases:
        if _has_a_choice(rules, layer := ev_table.Layer(past, pair, gone)):
            flat = np.concatenate([block.T.ravel() for block in blocks_of(layer)])
            layers[name := ev_table.name_of(layer)] = _in_units(flat, layer.unit)
            gains = [suited_gains(solved, (pair, gone), past, h) for h in ev_table.TRIO_STARTS]
            if np.any(gains):
                layers[f"{name} suited"] = _in_units(np.ravel(gains), ev_table.SUITED_UNIT)
    return ev_table.EvTable(rules, layers, layers.__getitem__, long_moves, pairs)


def _has_a_choice(rules: Rules, layer: ev_table.Layer) -> bool:
    """Only such a layer is ever asked for."""
    rulings = rulings_for(rules)
    if layer.pair and layer.split_hands > most_split_hands(rules, layer.pair):
        return False
    number = rulings.pasts[layer.past]
    return any(
        legal[number].any() for move, legal in rulings.legal.items() if move is not Move.STAND
    )


@cache
def _rows(pair: int) -> Ints:
    return np.array(ev_table.hands_with(pair))


def _in_units(values: Floats, unit: float) -> "array[int]":
    return array("i", np.rint(values / unit).astype(np.intc).tobytes())
