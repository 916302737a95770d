"""The solver, the simulation and replay. Each runs in a new process, so no cache is warm."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil

from tools.terminal import GAME
from tui_blackjack.config.built_in import built_in_tables

Results = Iterator[tuple[str, str]]

_SOLVE = """
import sys, time
from tui_blackjack.solver.calculation.build import build_solution
from tui_blackjack.config.tables import find_table
rules = find_table(sys.argv[1]).rules
started = time.perf_counter()
build_solution(rules)
print(time.perf_counter() - started)
"""
_ROUND = {"table": "switch", "bet": 10, "cards": "5 T 6 T 6 9 7 K", "moves": "switch double stand"}


def solver(folder: Path) -> Results:
    hardest = folder / "eight-decks.toml"
    hardest.write_text('base = "switch-vegas"\ndecks = 8')
    for table in (*built_in_tables(), str(hardest)):
        runs = [subprocess.check_output([sys.executable, "-c", _SOLVE, table]) for _ in range(5)]
        yield Path(table).stem, f"{median(map(float, runs)):.2f} s"


def simulation(folder: Path) -> Results:
    for table in ("single-deck", "switch"):
        for rounds in (100_000, 1_000_000):
            command = ["simulate", table, "--rounds", str(rounds), "--jobs", "1", "--json"]
            _, megabytes = _run(command, folder / "out")
            speed = json.loads((folder / "out").read_text())["rounds_per_second"]
            yield f"{table}, {rounds:,} rounds, one core", f"{speed:,} a second, {megabytes:.0f} MB"


def replay(folder: Path) -> Results:
    for rounds in (10_000, 1_000_000):
        with (folder / "rounds").open("w") as file:
            file.writelines(json.dumps(_ROUND) + "\n" for _ in range(rounds))
        seconds, megabytes = _run(["replay", str(folder / "rounds"), "--json"], Path(os.devnull))
        yield f"{rounds:,} rounds", f"{seconds:.1f} s, {megabytes:.0f} MB"


def _run(arguments: list[str], output: Path) -> tuple[float, float]:
    """Seconds taken, and the most megabytes in use."""
    started, most = time.perf_counter(), 0
    with output.open("w") as file, psutil.Popen([*GAME, *arguments], stdout=file) as process:
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - started, most / 1e6
