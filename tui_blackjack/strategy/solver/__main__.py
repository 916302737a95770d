"""Rebuilds the precomputed EV tables in assets/."""

from tui_blackjack.files import write_whole
from tui_blackjack.strategy.library import shipped_file
from tui_blackjack.strategy.solution import pack
from tui_blackjack.strategy.solver.build import build_solution
from tui_blackjack.tables import built_in_tables

if __name__ == "__main__":
    for table in built_in_tables().values():
        packed = pack(table.rules, build_solution(table.rules))
        write_whole(shipped_file(table.name), packed)
        print(f"{table.name}: {len(packed):,} bytes")
