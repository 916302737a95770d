"""Rebuilds the precomputed EV tables in assets/."""

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.files import write_whole
from tui_blackjack.solver.calculation.build import build_solution
from tui_blackjack.solver.library import shipped_file
from tui_blackjack.solver.solution import pack

if __name__ == "__main__":
    for table in built_in_tables().values():
        packed = pack(table.rules, build_solution(table.rules))
        write_whole(shipped_file(table.name), packed)
        print(f"{table.name}: {len(packed):,} bytes")
