"""Solving a table in full."""

from collections.abc import Sequence

import numpy as np

from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.deals import (
    every_deal,
    house_edge,
    starting_values,
    switching_cost,
)
from tui_blackjack.solver.calculation.point_fit import fit_count
from tui_blackjack.solver.calculation.values import solve
from tui_blackjack.solver.points import DEALER_COLUMNS, SIMPLE_COLUMNS
from tui_blackjack.solver.solution import Solution, solution_key

_COUNTS = {"simple-points": SIMPLE_COLUMNS, "points": DEALER_COLUMNS}


def build_solution(rules: Rules) -> Solution:
    table = solve(rules)
    values = starting_values(rules, table)
    deals = every_deal(rules, values)
    counts = _COUNTS if rules.can_switch else {}
    return Solution(
        key=solution_key(rules),
        values=table,
        house_edge=house_edge(rules, deals),
        switch_rate=float(deals.played @ (deals.gain > 0)),
        never_switch_cost=switching_cost(deals, np.zeros_like(deals.up, dtype=np.bool_)),
        counts={name: fit_count(rules, values, deals, columns) for name, columns in counts.items()},
    )


def solve_edge(rules: Rules, seen: Sequence[int] = ()) -> float:
    """The house edge alone, with the `seen` values out of the shoe."""
    return house_edge(rules, every_deal(rules, starting_values(rules, solve(rules, seen)), seen))
