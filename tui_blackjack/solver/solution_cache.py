"""Finding the solution for a set of rules: shipped, cached, or else solved now."""

import io
import os
import threading
import zipfile
from contextlib import suppress
from pathlib import Path

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.files import player_folder, shipped_file, write_atomically
from tui_blackjack.engine import Rules
from tui_blackjack.solver.solution import Solution, pack, solution_key, unpack

MOST_CACHED = 64  # tables; the one that was used longest ago goes first
_solving = threading.Lock()


def ready_solution(rules: Rules) -> Solution | None:
    """Return the shipped or cached solution, or None if the table has to be solved."""
    for table in built_in_tables().values():
        if table.rules.strategy_key == rules.strategy_key:
            return unpack(rules, zipfile.ZipFile(shipped_file(f"{table.name}.zip")))
    # A cache that is missing or damaged only costs a new solve, and zipfile fails in many ways.
    with suppress(Exception):
        archive = zipfile.ZipFile(io.BytesIO(cache_file(rules).read_bytes()))
        found = unpack(rules, archive)
        is_whole = {*found.values.layers} <= {*archive.namelist()} and not archive.testzip()
        if is_whole and found.key == solution_key(rules):
            with suppress(OSError):
                cache_file(rules).touch()
            return found
    return None


def solution_for(rules: Rules) -> Solution:
    """Return a table's solution, solving and caching it if need be."""
    if solution := ready_solution(rules):
        return solution
    from tui_blackjack.solver.calculation.build import build_solution

    with _solving:
        if solution := ready_solution(rules):  # another thread has just solved it
            return solution
        packed = pack(build_solution(rules))
        with suppress(OSError):
            path = cache_file(rules)
            write_atomically(path, packed)
            by_use = sorted(path.parent.glob("*.zip*"), key=os.path.getmtime)
            for old in by_use[:-MOST_CACHED]:
                old.unlink()
    return unpack(rules, zipfile.ZipFile(io.BytesIO(packed)))  # packed, it takes far less memory


def cache_file(rules: Rules) -> Path:
    from hashlib import sha256

    digest = sha256(solution_key(rules).encode()).hexdigest()[:24]
    return player_folder("cache") / "solved" / f"{digest}.zip"
