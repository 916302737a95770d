"""From rules and a shoe to an EV table."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from tui_blackjack.engine.cards import VALUES
from tui_blackjack.engine.hands import Past
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.playing import most_split_hands
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver import ev_table
from tui_blackjack.solver.calculation.arrays import ONE_CARD, Floats, Ints, all_hands, share
from tui_blackjack.solver.calculation.hand_values import Solved
from tui_blackjack.solver.calculation.places import Case, Places
from tui_blackjack.solver.calculation.rulings import rulings_for
from tui_blackjack.solver.calculation.splits import halves_of, split_value
from tui_blackjack.solver.calculation.trios import average_gain, heeds_suits, suited_gains

_UPS = tuple(VALUES)
_UNSPLIT = 0, 1  # in place of a pair, and how many of its cards are gone
_LARGEST_STORED = np.iinfo(np.intc).max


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
    return table_of(solved_on(rules, counts, pairs))


def solved_on(rules: Rules, counts: Sequence[float], pairs: Collection[int] = VALUES) -> Solved:
    """With boosts, the last shoe is kept, since other boosts change only what is paid."""
    lay_out = kept_places if rules.boosts else _places
    return Solved(rules, lay_out(rules.unboosted, tuple(counts), tuple(pairs), bool(rules.boosts)))


def _places(
    rules: Rules, counts: tuple[float, ...], pairs: tuple[int, ...], for_boosts: bool
) -> Places:
    unsplit = [past for past in rulings_for(rules).pasts if not (past.split or past.doubled)]
    cases = [Case(_UNSPLIT, past, all_hands().lengths > 1, 0 * ONE_CARD[0]) for past in unsplit]
    pairs = tuple(pair for pair in pairs if most_split_hands(rules, pair) > 1)
    cases += [case for pair in pairs for case in halves_of(rules, pair, 1)]
    return Places(rules, np.array(counts, dtype=float), _UPS, cases, for_boosts)


@lru_cache(maxsize=1)  # about 8 MB, at Switch
def kept_places(
    rules: Rules, counts: tuple[float, ...], pairs: tuple[int, ...], for_boosts: bool
) -> Places:
    kept_places.cache_clear()  # or the last would be held until this one is finished
    return _places(rules, counts, pairs, for_boosts)


def _pairs_in(solved: Solved) -> list[int]:
    return list(dict.fromkeys(name[0] for name, _ in solved.places.cases if name != _UNSPLIT))


def two_card_values(solved: Solved, past: Past) -> Floats:
    """[first value and second, up card], with best play: all that an edge needs of a table."""
    places, every = solved.places, all_hands()
    rows = every.after[[ev_table.hand_rows(0)[(value,)] for value in VALUES]]
    best = solved.best(_UNSPLIT, past, rows)
    for hand in ev_table.TRIO_STARTS if heeds_suits(places.rules) else ():
        best[rows == ev_table.hand_rows(0)[hand]] += average_gain(solved, _UNSPLIT, past, hand)
    for pair in _pairs_in(solved):
        split = split_value(solved, places.shoe, ev_table.Layer(past, pair))
        best[pair - 1, pair - 1] = np.maximum(best[pair - 1, pair - 1], split)
    return share(best, solved.unpeeked(_UNSPLIT, past, rows)).reshape(-1, len(_UPS))


def table_of(solved: Solved) -> ev_table.EvTable:
    rules, shoe, rulings = solved.places.rules, solved.places.shoe, solved.places.rulings
    pairs, lengths = _pairs_in(solved), all_hands().lengths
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
                split = split_value(solved, shoe, layer._replace(pair=pair))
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

    flats = {}  # in the units of each
    for (pair, gone), past in solved.places.cases:
        if _has_a_choice(rules, layer := ev_table.Layer(past, pair, gone)):
            flat = np.concatenate([block.T.ravel() for block in blocks_of(layer)])
            flats[name := ev_table.name_of(layer)] = flat / layer.unit
            starts = ev_table.TRIO_STARTS if heeds_suits(rules) else ()
            if np.any(gains := [suited_gains(solved, (pair, gone), past, h) for h in starts]):
                flats[f"{name} suited"] = np.ravel(gains) / ev_table.SUITED_UNIT
    scale = int(max(np.abs(flat).max() for flat in flats.values()) // _LARGEST_STORED) + 1
    layers = {name: _integers(flat / scale) for name, flat in flats.items()}
    return ev_table.EvTable(solved.rules, layers, layers.__getitem__, long_moves, pairs, scale)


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


def _integers(values: Floats) -> "array[int]":
    return array("i", np.rint(values).astype(np.intc).tobytes())
