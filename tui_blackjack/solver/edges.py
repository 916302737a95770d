"""House edges for table selection, which has no time to open every table's file."""

import json
from functools import cache
from pathlib import Path

from tui_blackjack.config.folders import assets_folder
from tui_blackjack.engine.rules import Rules


def edges_file() -> Path:
    return assets_folder() / "ev" / "edges.json"


def known_edge(rules: Rules) -> float | None:
    """None if the table has yet to be solved."""
    if rules.strategy_key in _shipped():
        return _shipped()[rules.strategy_key]
    from tui_blackjack.solver.library import ready_solution

    solution = ready_solution(rules)
    return solution.house_edge if solution else None


@cache
def _shipped() -> dict[str, float]:
    return dict(json.loads(edges_file().read_bytes()))
