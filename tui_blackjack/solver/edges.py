"""House edges for table selection, which has no time to open every table's file."""

from tui_blackjack.config.files import read_shipped
from tui_blackjack.engine import Rules

SHIPPED_EDGES = "edges.json"


def known_edge(rules: Rules) -> float | None:
    """Return a table's shipped or cached house edge, or None if it has yet to be solved."""
    if rules.strategy_key in read_shipped(SHIPPED_EDGES):
        return float(read_shipped(SHIPPED_EDGES)[rules.strategy_key])
    from tui_blackjack.solver.solution_cache import ready_solution

    solution = ready_solution(rules)
    return solution.house_edge if solution else None
