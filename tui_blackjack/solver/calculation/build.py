"""Solving a table in full."""

from collections.abc import Sequence

import numpy as np

from tui_blackjack.engine import VALUES, Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.arrays import Floats, all_hands, share
from tui_blackjack.solver.calculation.deals import (
    deals_worth,
    every_deal,
    house_edge,
    starting_pasts,
    switching_cost,
)
from tui_blackjack.solver.calculation.hand_values import Solved
from tui_blackjack.solver.calculation.parts import UNSPLIT, laid_out, pairs_in
from tui_blackjack.solver.calculation.places import Places
from tui_blackjack.solver.calculation.point_fit import fit_points
from tui_blackjack.solver.calculation.splits import split_value
from tui_blackjack.solver.calculation.trios import average_gain, heeds_suits
from tui_blackjack.solver.calculation.values import solve, solve_shoe, table_of
from tui_blackjack.solver.ev_table import TRIO_STARTS, EvTable, Layer, hand_rows
from tui_blackjack.solver.solution import DEALER_COLUMNS, SIMPLE_COLUMNS, Solution, solution_key

_POINT_LISTS = {"simple-points": SIMPLE_COLUMNS, "points": DEALER_COLUMNS}


def build_solution(rules: Rules) -> Solution:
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
    """The house edge alone, with the `seen` values out of the shoe."""
    return solve_edges([rules], seen)[0]


def solve_edges(tables: Sequence[Rules], seen: Sequence[int] = ()) -> list[float]:
    """Of tables that differ only in their boosts, and so share most of the work."""
    counts = list(cards_by_value(tables[0].unboosted, seen).values())

    def for_each_table(places: Places) -> list[Floats]:
        return [_two_card_hands(Solved(rules, places)) for rules in tables]

    found = zip(*map(for_each_table, laid_out(tables, counts)), strict=True)
    return [_edge(rules, counts, parts) for rules, parts in zip(tables, found, strict=True)]


def solve_with_edge(rules: Rules) -> tuple[EvTable, float]:
    """All that it takes to play and hint a table, without its point counts."""
    counts, parts = list(cards_by_value(rules.unboosted).values()), []

    def noted(places: Places) -> Solved:
        parts.append(_two_card_hands(solved := Solved(rules, places)))
        return solved

    return table_of(map(noted, laid_out([rules], counts))), _edge(rules, counts, parts)


def _two_card_hands(solved: Solved) -> Floats:
    """All that an edge needs of one part: its best play for each, and the chance of no peek.

    They are [past, first value, second value, up card], and -inf where another part knows.
    """
    places, pasts, row_of = solved.places, starting_pasts(solved.rules), hand_rows(0)
    rows = all_hands().after[[row_of[(value,)] for value in VALUES]]
    known = np.full((2, len(pasts), *rows.shape, len(VALUES)), -np.inf)
    for past, best, unpeeked in zip(pasts, *known, strict=True):
        if (UNSPLIT, past) in places.cases:
            best[:] = solved.best(UNSPLIT, past, rows)
            unpeeked[:] = solved.unpeeked(UNSPLIT, past, rows)
            for hand in TRIO_STARTS if heeds_suits(places.rules) else ():
                best[rows == row_of[hand]] += average_gain(solved, UNSPLIT, past, hand)
        for pair in pairs_in(places):
            split = split_value(solved, places.shoe, Layer(past, pair))
            best[pair - 1, pair - 1] = np.maximum(best[pair - 1, pair - 1], split)
    return known


def _edge(rules: Rules, counts: Sequence[float], parts: Sequence[Floats]) -> float:
    values = share(*np.max(parts, axis=0)).reshape(-1, len(VALUES))
    return house_edge(rules, deals_worth(rules, values, counts))


def solve_richer(usual: EvTable, counts: Sequence[float]) -> tuple[EvTable, float]:
    """Another shoe's values, and its house edge for a player who switches by the `usual` ones."""
    deals = every_deal(table := solve_shoe(usual.rules, counts), counts)
    return table, house_edge(usual.rules, deals) + switching_cost(deals, every_deal(usual).gain > 0)
