"""What indices for the switch could gain, at most: python -m tools.switch_indices [TABLE]

It sets the best switch at every count beside the best one from a full shoe.
"""

import sys

from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.analysis_cache import analysis_for, rules_to_analyse
from tui_blackjack.counting.ramp_stats import calculated_stats
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.counting.systems import USUAL_SYSTEM
from tui_blackjack.solver.calculation.build import solve_shoe
from tui_blackjack.solver.calculation.deals import every_deal, switching_cost
from tui_blackjack.strategy.advisor import advisor_for

if __name__ == "__main__":
    rules = rules_to_analyse(find_table(sys.argv[1] if sys.argv[1:] else "switch").rules)
    analysis = analysis_for(rules, system := find_system(USUAL_SYSTEM))
    usual_switches, gain = every_deal(advisor_for(rules).solution.values).gain > 0, 0.0
    for at in analysis.by_count:
        shoe = system.shoe_at(rules, system.middle_of(at.true_count))
        cost = switching_cost(every_deal(solve_shoe(rules, shoe), shoe), usual_switches)
        gain += at.frequency * system.ramp.units(at.true_count) * rules.hands * cost
        print(f"true count {at.true_count:+3}: {cost:.4%} of the bets")
    worth = calculated_stats(rules, analysis, system.ramp)
    print(f"with the ramp {system.ramp}: {gain / worth.average_bet:.4%} of the bets, ", end="")
    print(f"which is {gain / worth.mean:.1%} more than counting wins without them")
