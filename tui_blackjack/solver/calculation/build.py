"""Solving a table: its EV table, its house edge, or all of it."""

from array import array
from collections.abc import Collection, Iterable, Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from tui_blackjack.engine import TEN, VALUES, Move, Rules
from tui_blackjack.engine.cards import SUITS
from tui_blackjack.engine.playing import most_split_hands
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver import ev_table
from tui_blackjack.solver.calculation.arrays import Floats, Ints, all_hands, safe_divide
from tui_blackjack.solver.calculation.batches import UNSPLIT, build_batches, splittable_pairs
from tui_blackjack.solver.calculation.deals import (
    deal_values,
    every_deal,
    house_edge,
    starting_pasts,
    switching_cost,
)
from tui_blackjack.solver.calculation.hand_values import HandValues
from tui_blackjack.solver.calculation.point_fit import fit_points
from tui_blackjack.solver.calculation.rulings import rulings_for
from tui_blackjack.solver.calculation.splits import split_value
from tui_blackjack.solver.calculation.state_index import StateIndex
from tui_blackjack.solver.calculation.trios import average_gain, heeds_suits, suited_gains
from tui_blackjack.solver.ev_table import TRIO_STARTS, EvTable, Layer, hand_rows
from tui_blackjack.solver.solution import DEALER_COLUMNS, SIMPLE_COLUMNS, Solution, solution_key

_LARGEST_STORED = np.iinfo(np.intc).max
_POINT_LISTS = {"simple-points": SIMPLE_COLUMNS, "points": DEALER_COLUMNS}


class _Values(NamedTuple):
    """The values of one layer. Arrays are [hand, up card]."""

    by_move: dict[Move, Floats]
    unpeeked: Floats
    suited: Floats  # [hand that can make a trio, suit, up card]


def solve(rules: Rules, seen: Iterable[int] = (), pairs: Collection[int] = VALUES) -> EvTable:
    """Value every hand against every up card, with the `seen` values out of the shoe.

    Splits are most of the work, so a caller that needs only some `pairs` can name them.
    """
    return solve_shoe(rules, list(cards_by_value(rules, seen).values()), pairs)


def solve_shoe(rules: Rules, counts: Sequence[float], pairs: Collection[int] = VALUES) -> EvTable:
    """Build the EV table for a shoe with `counts` cards of each value, ace first."""
    batches = map(partial(HandValues, rules), build_batches([rules], counts, pairs))
    layers = _Layers(next(batches))
    for solved in batches:
        layers.add(solved)
        del solved  # before the next is made
    return layers.table()


class _Layers:
    """The layers of an EV table, filled in batch by batch, starting with the unsplit hands."""

    def __init__(self, first: HandValues) -> None:
        self._rules, legal = first.rules, first.places.rulings.legal
        is_long = all_hands().lengths > 2
        self._long_moves = tuple(move for move in legal if legal[move][:, is_long].any())
        self._pairs: set[int] = set()
        self._split: dict[Layer, _Values] = {}  # until their last up card is in
        self._flats: dict[Layer, dict[str, Floats]] = {}  # by name, in the units of each
        # These wait for every pair's split, and the others are differences from them.
        self._unsplit = {each: self._blank(each) for each in _layers_in(first) if not each.pair}
        for layer, values in self._unsplit.items():
            self._fill(first, layer, values)
        self.add(first)

    def add(self, solved: HandValues) -> None:
        pairs = splittable_pairs(solved.places)
        self._pairs.update(pairs)
        for (layer, values), pair in product(self._unsplit.items(), pairs):
            _add_split(solved, layer, values, pair)
        for layer in (each for each in _layers_in(solved) if each.pair):
            values = self._split[layer] = self._split.get(layer) or self._blank(layer)
            self._fill(solved, layer, values)
            _add_split(solved, layer, values, layer.pair)
            if TEN in solved.places.ups:
                self._flatten(layer, self._split.pop(layer))

    def table(self) -> EvTable:
        for layer, values in self._unsplit.items():
            self._flatten(layer, values)
        in_order = sorted(self._flats, key=lambda layer: (layer.past.doubled, layer.pair > 0))
        flats = {name: flat for layer in in_order for name, flat in self._flats.pop(layer).items()}
        scale = int(max(np.abs(flat).max() for flat in flats.values()) // _LARGEST_STORED) + 1
        layers = {name: _integers(flats.pop(name) / scale) for name in list(flats)}
        read = layers.__getitem__
        return EvTable(self._rules, layers, read, self._long_moves, self._pairs, scale)

    def _blank(self, layer: Layer) -> _Values:
        blocks = ev_table.move_blocks(layer.pair, self._long_moves)
        ups = len(VALUES)
        by_move = {move: np.zeros((hands, ups)) for move, (_, hands) in blocks.items()}
        suited = np.zeros((len(ev_table.TRIO_STARTS), len(SUITS), ups))
        return _Values(by_move, np.zeros((len(_rows(layer.pair)), ups)), suited)

    def _fill(self, solved: HandValues, layer: Layer, values: _Values) -> None:
        """Fill in a layer's values for every move but a split."""
        case = ((layer.pair, layer.split_hands), layer.past)
        rows = _rows(layer.pair)
        ups = _columns(solved)
        values.unpeeked[:, ups] = solved.unpeeked(*case, rows)
        for move, block in values.by_move.items():
            if move is not Move.SPLIT:
                block[:, ups] = solved.value(move, *case, rows[: len(block)])
        if heeds_suits(self._rules):
            for at, hand in enumerate(ev_table.TRIO_STARTS):
                values.suited[at, :, ups] = suited_gains(solved, *case, hand)

    def _flatten(self, layer: Layer, values: _Values) -> None:
        blocks = []
        rows = _rows(layer.pair)
        is_dealt = values.unpeeked > 0
        for move, block in values.by_move.items():
            if layer != layer.base:  # for a hand that cannot be dealt, no difference packs best
                base = self._unsplit[layer.base].by_move[move].take(rows[: len(block)], axis=0)
                block = is_dealt[: len(block)] * (block - base)
            blocks.append(block.T.ravel())
        name = ev_table.layer_name(layer)
        self._flats[layer] = {name: np.concatenate(blocks) / layer.unit}
        if values.suited.any():
            self._flats[layer][f"{name} suited"] = values.suited.ravel() / ev_table.SUITED_UNIT


def _columns(solved: HandValues) -> slice:
    return slice(solved.places.ups[0] - 1, solved.places.ups[-1])


def _add_split(solved: HandValues, layer: Layer, values: _Values, pair: int) -> None:
    # A free hand that was not split is never played. It is only a base for those that are.
    can_split = not layer.past.doubled and (layer.pair or not layer.past.is_free)
    if can_split and layer.split_hands < most_split_hands(solved.places.rules, pair):
        at = ev_table.hand_rows(layer.pair)[pair, pair], _columns(solved)
        split = split_value(solved, solved.places.shoe, layer._replace(pair=pair))
        values.by_move[Move.SPLIT][at] = safe_divide(split, values.unpeeked[at])


def _layers_in(solved: HandValues) -> list[Layer]:
    every = (Layer(past, *name) for name, past in solved.places.cases)
    return [layer for layer in every if _has_a_choice(solved.places.rules, layer)]


def _has_a_choice(rules: Rules, layer: Layer) -> bool:
    """Return whether any hand in a layer has a choice. No other layer is ever asked for."""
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


def build_solution(rules: Rules) -> Solution:
    """Solve a table in full: its EV table, house edge and switch points."""
    table = solve(rules)
    deals = every_deal(table)
    counts = _POINT_LISTS if rules.can_switch else {}
    return Solution(
        key=solution_key(rules),
        values=table,
        house_edge=house_edge(rules, deals),
        switch_rate=float(deals.played @ (deals.gain > 0)),
        never_switch_cost=switching_cost(deals, np.zeros_like(deals.up, dtype=np.bool_)),
        point_lists={name: fit_points(table, deals, columns) for name, columns in counts.items()},
    )


def solve_edge(rules: Rules, seen: Sequence[int] = ()) -> float:
    """Compute only the house edge, with the `seen` values out of the shoe."""
    return solve_edges([rules], seen)[0]


def solve_edges(tables: Sequence[Rules], seen: Sequence[int] = ()) -> list[float]:
    """Compute the house edges of tables that differ only in boosts, sharing most work."""
    counts = list(cards_by_value(tables[0].unboosted, seen).values())

    def for_each_table(places: StateIndex) -> list[Floats]:
        return [_two_card_hands(HandValues(rules, places)) for rules in tables]

    found = zip(*map(for_each_table, build_batches(tables, counts)), strict=True)
    return [_edge(rules, counts, batches) for rules, batches in zip(tables, found, strict=True)]


def _two_card_hands(solved: HandValues) -> Floats:
    """Return one batch's best return for each two-card hand, and its chance of no peek.

    The arrays are [past, first value, second value, up card], and -inf where another batch has the
    value.
    """
    places = solved.places
    pasts = starting_pasts(solved.rules)
    row_of = hand_rows(0)
    rows = all_hands().after[[row_of[(value,)] for value in VALUES]]
    known = np.full((2, len(pasts), *rows.shape, len(VALUES)), -np.inf)
    for past, best, unpeeked in zip(pasts, *known[..., _columns(solved)], strict=True):
        if (UNSPLIT, past) in places.cases:
            best[:] = solved.best(UNSPLIT, past, rows)
            unpeeked[:] = solved.unpeeked(UNSPLIT, past, rows)
            if heeds_suits(places.rules):
                for hand in TRIO_STARTS:
                    best[rows == row_of[hand]] += average_gain(solved, UNSPLIT, past, hand)
        for pair in splittable_pairs(places):
            split = split_value(solved, places.shoe, Layer(past, pair))
            best[pair - 1, pair - 1] = np.maximum(best[pair - 1, pair - 1], split)
    return known


def _edge(rules: Rules, counts: Sequence[float], batches: Sequence[Floats]) -> float:
    values = safe_divide(*np.max(batches, axis=0)).reshape(-1, len(VALUES))
    return house_edge(rules, deal_values(rules, values, counts))


def solve_shoe_with_edge(usual: EvTable, counts: Sequence[float]) -> tuple[EvTable, float]:
    """Solve another shoe, and return its EV table and its house edge.

    The edge is for a player who switches by the `usual` values.
    """
    table = solve_shoe(usual.rules, counts)
    deals = every_deal(table, counts)
    return table, house_edge(usual.rules, deals) + switching_cost(deals, every_deal(usual).gain > 0)
