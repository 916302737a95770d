"""Solving a table in full."""

from collections.abc import Sequence

import numpy as np

from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.deals import (
    deals_worth,
    every_deal,
    house_edge,
    starting_pasts,
    switching_cost,
)
from tui_blackjack.solver.calculation.hand_values import Solved
from tui_blackjack.solver.calculation.point_fit import fit_points
from tui_blackjack.solver.calculation.values import (
    solve,
    solve_shoe,
    solved_on,
    table_of,
    two_card_values,
)
from tui_blackjack.solver.ev_table import EvTable
from tui_blackjack.solver.solution import Solution, solution_key
from tui_blackjack.solver.switch_points import DEALER_COLUMNS, SIMPLE_COLUMNS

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
    return edge_of(solved_on(rules, list(cards_by_value(rules.unboosted, seen).values())))


def solve_with_edge(rules: Rules) -> tuple[EvTable, float]:
    """All that it takes to play and hint a table, without its point counts."""
    solved = solved_on(rules, list(cards_by_value(rules.unboosted).values()))
    return table_of(solved), edge_of(solved)


def edge_of(solved: Solved) -> float:
    values = np.concatenate(
        [two_card_values(solved, past) for past in starting_pasts(solved.rules)]
    )
    return house_edge(solved.rules, deals_worth(solved.rules, values, solved.places.shoe.tolist()))


def solve_richer(usual: EvTable, counts: Sequence[float]) -> tuple[EvTable, float]:
    """Another shoe's values, and its house edge for a player who switches by the `usual` ones."""
    deals = every_deal(table := solve_shoe(usual.rules, counts), counts)
    return table, house_edge(usual.rules, deals) + switching_cost(deals, every_deal(usual).gain > 0)
