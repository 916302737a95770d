"""The solver, counting, the simulation and replay. A command runs in a new process."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random
from statistics import median

import psutil

from tools.terminal import GAME
from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import CHIP, Round, Rules, shuffled
from tui_blackjack.engine.allowed import FULL_DECK
from tui_blackjack.engine.cards import RANKS
from tui_blackjack.engine.rules import read_rules
from tui_blackjack.engine.shoe import Shoe
from tui_blackjack.solver.calculation.build import solve, solve_edge
from tui_blackjack.strategy.exact import ExactValues

Results = Iterator[tuple[str, str]]

_SOLVE = """
import sys, time
from tui_blackjack.config.tables import find_table
from tui_blackjack.solver.calculation.build import build_solution
rules = find_table(sys.argv[1]).rules
started = time.perf_counter()
build_solution(rules)
print(time.perf_counter() - started)
"""
_HARD_TABLES = "switch-vegas 8D", "spanish-21 8D free doubles free splits 22 pushes 7CC"
_BOOSTS = [
    {"total": [21], "times": 3},
    {"least_cards": 3, "plus": 2},
    {"holding": 7, "times": 2},
    {"switched": True, "times": 2},
]
_ROUND = {"table": "switch", "bet": 10, "cards": "5 T 6 T 6 9 7 K", "moves": "switch double stand"}


def solver(folder: Path) -> Results:
    for table in (*built_in_tables(), *_HARD_TABLES):
        command = [sys.executable, "-c", _SOLVE, table]
        yield table, f"{median(float(subprocess.check_output(command)) for _ in range(9)):.2f} s"


def revaluing(folder: Path) -> Results:
    """A whole Switch table with five boosts, and its edge, in a process that has solved one."""

    def table(plus: int, deck: str = FULL_DECK) -> Rules:
        boosts = [*_BOOSTS, {"dealer_bust": True, "plus": plus}]
        return read_rules({"boosts": boosts, "deck": deck}, built_in_tables()["switch"].rules)

    def timed(solving: Callable[[Rules], object], tables: Iterable[Rules]) -> str:
        times = []
        for rules in tables:
            started = time.perf_counter()
            solving(rules)
            times.append(1000 * (time.perf_counter() - started))
        return f"median {median(times):.1f} ms, worst {max(times):.0f} ms"

    def solve_with_edge(rules: Rules) -> object:
        return solve(rules), solve_edge(rules)

    solve_with_edge(table(0))
    yield "other boosts on the same deck", timed(solve_with_edge, map(table, range(1, 100)))
    yield "the same, the edge alone", timed(solve_edge, map(table, range(1, 100)))
    yield (
        "a new deck",
        timed(solve_with_edge, (table(0, FULL_DECK + rank) for rank in RANKS[:10] * 3)),
    )


def exact_values(folder: Path) -> Results:
    for table in ("six-deck", "double-deck", "switch-vegas 75%"):
        rules, source, shoe, times = find_table(table).rules, Random(1), None, []
        solve(rules, pairs=())  # a table screen has imported numpy by its second position
        for _ in range(2_000):
            shoe = shoe or Shoe(tuple(shuffled(rules, source)))
            round_ = Round(rules, 10 * CHIP, shoe.order(source))
            while not round_.outcome:
                started = time.perf_counter()
                best, *_ = ExactValues(rules, round_.position(), round_.seen(shoe.seen)).solve()
                times.append(1000 * (time.perf_counter() - started))
                round_.play(best.move)
            shoe = shoe.after(round_.dealt, rules.penetration)
        yield (
            f"{table}, {len(times):,} positions",
            f"median {median(times):.1f} ms, worst {max(times):.0f} ms",
        )


def studies(folder: Path) -> Results:
    for table in ("6D S17 DAS LS", "switch-vegas 8D 75%", "8D RSA HSA LS"):
        seconds, megabytes = _run(["count", table, "--json"], folder / "out")
        yield f"count {table}, from nothing", f"{seconds:.1f} s, {megabytes:.0f} MB"
        plan = ["plan", table, "--count", "--bankroll", "20000", "--indices", "i18", "--json"]
        yield "  and then a plan, together", f"{seconds + _run(plan, folder / 'out')[0]:.1f} s"
    plan = ["plan", "six-deck", "--ramp", "1-12", "--bankroll", "20000", "--json"]
    yield "the best ramp", f"{median(_run(plan, folder / 'out')[0] for _ in range(9)):.2f} s"


def simulation(folder: Path) -> Results:
    """On one core. Counting is set against the run before it, since a machine's speed drifts."""

    def speed(*arguments: str) -> int:
        _run(["simulate", *arguments, "--rounds", "50000", "--jobs", "1", "--json"], folder / "out")
        return int(json.loads((folder / "out").read_text())["rounds_per_second"])

    for table in ("single-deck", "switch", "six-deck"):
        runs = [(speed(table), speed(f"{table} 75%", "--count")) for _ in range(9)]
        usual, share = median(usual for usual, _ in runs), median(b / a for a, b in runs)
        yield table, f"{usual:,} a second; counting a 75% shoe, {share:.2f} of that"


def replay(folder: Path) -> Results:
    for rounds in (10_000, 100_000):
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
