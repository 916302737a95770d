"""Solving a table in full."""

from collections.abc import Sequence

import numpy as np

from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.deals import (
    Deals,
    every_deal,
    house_edge,
    starting_values,
    switching_cost,
)
from tui_blackjack.solver.calculation.point_fit import fit_points
from tui_blackjack.solver.calculation.values import solve, solve_shoe
from tui_blackjack.solver.ev_table import EvTable
from tui_blackjack.solver.solution import Solution, solution_key
from tui_blackjack.solver.switch_points import DEALER_COLUMNS, SIMPLE_COLUMNS

_POINT_LISTS = {"simple-points": SIMPLE_COLUMNS, "points": DEALER_COLUMNS}


def build_solution(rules: Rules) -> Solution:
    table = solve(rules)
    values = starting_values(rules, table)
    deals = every_deal(rules, values)
    counts = _POINT_LISTS if rules.can_switch else {}
    return Solution(
        key=solution_key(rules),
        values=table,
        house_edge=house_edge(rules, deals),
        switch_rate=float(deals.played @ (deals.gain > 0)),
        never_switch_cost=switching_cost(deals, np.zeros_like(deals.up, dtype=np.bool_)),
        point_lists={
            name: fit_points(rules, values, deals, columns) for name, columns in counts.items()
        },
    )


def solve_edge(rules: Rules, seen: Sequence[int] = ()) -> float:
    """The house edge alone, with the `seen` values out of the shoe."""
    counts = list(cards_by_value(rules, seen).values())
    return house_edge(rules, _deals(rules, solve_shoe(rules, counts), counts))


def solve_richer(rules: Rules, usual: EvTable, counts: Sequence[float]) -> tuple[EvTable, float]:
    """Another shoe's values, and its house edge for a player who switches by the `usual` ones."""
    table = solve_shoe(rules, counts)
    deals = _deals(rules, table, counts)
    return table, house_edge(rules, deals) + switching_cost(deals, _deals(rules, usual).gain > 0)


def _deals(rules: Rules, table: EvTable, counts: Sequence[float] = ()) -> Deals:
    return every_deal(rules, starting_values(rules, table), counts)
