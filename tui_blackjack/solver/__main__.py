"""Rebuilds the precomputed EV tables in assets/."""

import json

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.files import write_whole
from tui_blackjack.solver.calculation.build import build_solution
from tui_blackjack.solver.edges import edges_file
from tui_blackjack.solver.library import shipped_file
from tui_blackjack.solver.solution import pack

if __name__ == "__main__":
    edges = {}
    for table in built_in_tables().values():
        solution = build_solution(table.rules)
        edges[table.rules.strategy_key] = solution.house_edge
        write_whole(shipped_file(table.name), packed := pack(table.rules, solution))
        print(f"{table.name}: {len(packed):,} bytes")
    write_whole(edges_file(), json.dumps(edges, indent=0).encode())
