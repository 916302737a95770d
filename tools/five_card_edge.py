"""The house edge of a two-hand table with all five first cards out of the shoe.

The game values each hand without the other's cards. This takes 55 solves in place of one, and
measures what that leaves out: python -m tools.five_card_edge TABLE
"""

import sys

import numpy as np

from tui_blackjack.config.tables import find_table
from tui_blackjack.solver.calculation.build import solve
from tui_blackjack.solver.calculation.deals import (
    every_deal,
    house_edge,
    starting_hands,
    starting_values,
)
from tui_blackjack.solver.solution_cache import solution_for

if __name__ == "__main__":
    rules = find_table(sys.argv[1]).rules
    hands = starting_hands(rules)
    without = {seen: starting_values(solve(rules, seen)) for seen in {h.values for h in hands}}
    values = np.array([without[hand.values] for hand in hands])  # [other hand, hand, up card]
    deals = every_deal(solution_for(rules).values)
    keep, switch = (
        values[right, left, deals.up] + values[left, right, deals.up]
        for left, right in (deals.kept, deals.traded)
    )
    exact = house_edge(rules, deals._replace(keep=keep, gain=switch - keep))
    print(f"{exact:.4%} with five cards out, against {house_edge(rules, deals):.4%}")
