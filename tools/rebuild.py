"""Rebuilds what is shipped in assets/ev: python -m tools.rebuild [TABLE ...]

The EV tables are always rebuilt. Reasons, spreads and counting take about a minute a table, so if
tables are named, those of the others are kept.
"""

import json
import sys
from collections.abc import Callable, Iterator

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.files import read_shipped, shipped_file, write_atomically
from tui_blackjack.counting.analysis_cache import SHIPPED_ANALYSES, rules_to_analyse, study_key
from tui_blackjack.counting.derivation import derive
from tui_blackjack.counting.system_files import all_systems
from tui_blackjack.engine import Rules
from tui_blackjack.solver.calculation.build import build_solution
from tui_blackjack.solver.edges import SHIPPED_EDGES
from tui_blackjack.solver.solution import pack, solution_key
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart_rows import starting_positions
from tui_blackjack.strategy.spread import (
    SHIPPED_SPREADS,
    simulate_results,
    simulate_two_spots,
    two_spot_key,
)
from tui_blackjack.strategy.unusual_plays import SHIPPED_REASONS, find_unusual_play, position_name

_SPREAD_ROUNDS = 500_000
_SURVEYED_ROUNDS = 200_000

Entries = Iterator[tuple[str, object]]


def _edge(rules: Rules) -> Entries:
    yield rules.strategy_key, advisor_for(rules).solution.house_edge


def _reasons(rules: Rules) -> Entries:
    read_shipped(SHIPPED_REASONS).pop(
        solution_key(rules), None
    )  # or the old ones would be read back
    found = {
        position_name(each): find_unusual_play(advisor_for(rules), each)
        for each in starting_positions(rules)
    }
    yield solution_key(rules), {name: each.rules for name, each in found.items() if each}


def _spread(rules: Rules) -> Entries:
    yield solution_key(rules), simulate_results(rules, _SPREAD_ROUNDS)
    if rules.hands == 1:
        yield two_spot_key(rules), simulate_two_spots(rules, _SPREAD_ROUNDS // 5)


def _analyses(rules: Rules) -> Entries:
    for system in all_systems().values():
        for each in [
            system,
            *[system._replace(ace_count=True).for_betting] * system.can_count_aces,
        ]:
            study = derive(rules_to_analyse(rules), each, _SURVEYED_ROUNDS, lambda done: None)
            plays = [] if each.adjusts else study.plays  # no play goes by the betting count
            yield study_key(rules, each), study._replace(plays=plays).packed()


def _rebuild(file: str, entries_of: Callable[[Rules], Entries], names: list[str]) -> None:
    entries = dict(read_shipped(file)) if names else {}
    for name in names or built_in_tables():
        print(file, name, flush=True)
        entries |= entries_of(built_in_tables()[name].rules)
    lines = (
        f"{json.dumps(key)}:\n{json.dumps(each, separators=(',', ':'))}"
        for key, each in entries.items()
    )
    write_atomically(shipped_file(file), ("{\n" + ",\n".join(lines) + "\n}\n").encode())


if __name__ == "__main__":
    for table in built_in_tables().values():
        packed = pack(build_solution(table.rules))
        write_atomically(shipped_file(f"{table.name}.zip"), packed)
    _rebuild(SHIPPED_EDGES, _edge, [])
    _rebuild(SHIPPED_REASONS, _reasons, sys.argv[1:])
    _rebuild(SHIPPED_SPREADS, _spread, sys.argv[1:])
    _rebuild(SHIPPED_ANALYSES, _analyses, sys.argv[1:])
