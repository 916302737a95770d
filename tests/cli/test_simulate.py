import os
import signal
import sys
import time
from contextlib import suppress
from subprocess import PIPE

import psutil
import pytest

from tui_blackjack.config.tables import find_table
from tui_blackjack.strategy.workers import usable_cores

pytestmark = pytest.mark.slow

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")


@pytest.mark.parametrize("table", ["switch", "single-deck", "european", "free-bet", "spanish-21"])
def test_simulation_agrees_with_the_calculation(run, table):
    result = run(f"simulate {table} --rounds 100000 --seed 1 --json").json
    assert 0.002 < result["standard_error"] < 0.004
    assert abs(result["house_edge"] - result["calculated_edge"]) < 3.5 * result["standard_error"]
    assert result["strategy_cost"] == 0
    of_all_bets = result["standard_deviation"] / find_table(table).rules.hands
    assert of_all_bets == pytest.approx(result["standard_error"] * 100_000**0.5, rel=1e-4)
    expected_switches = run(f"edge {table} --json").json.get("switch_rate", 0)
    assert result["switch_rate"] == pytest.approx(expected_switches, abs=0.005)


def test_a_seed_gives_the_same_result_for_any_number_of_jobs(run):
    one, three = (
        run(f"simulate switch --rounds 12345 --seed 5 --strategy chart --jobs {jobs} --json").json
        for jobs in (1, 3)
    )
    del one["rounds_per_second"], three["rounds_per_second"]
    assert one == three
    assert one["rounds"] == 12345


def test_strategies_cost_what_was_calculated(run):
    def cost(strategy, rounds=20_000):
        command = f"simulate switch --rounds {rounds} --seed 2 --strategy {strategy} --json"
        return run(command).json["strategy_cost"]

    counts = run("chart switch --points --json").json["counts"]
    assert cost("points") == pytest.approx(counts["points"]["cost"], rel=0.15)
    assert cost("simple-points") == pytest.approx(counts["simple-points"]["cost"], rel=0.15)
    assert cost("never-switch", 5_000) == pytest.approx(0.099, rel=0.05)
    assert cost("mimic-dealer", 2_000) > 0.12


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this call")
def test_the_usual_number_of_jobs_follows_affinity():
    allowed = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, {min(allowed)})
        assert usable_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.fixture
def endless():
    """A simulation and its two workers, once both are at work."""
    command = "-m tui_blackjack simulate single-deck --rounds 1000000000000 --jobs 2"
    game = psutil.Popen(
        [sys.executable, *command.split()], stderr=PIPE, text=True, start_new_session=True
    )
    workers = []
    while len(workers) < 2 or min(each.cpu_times().user for each in workers) < 0.5:
        assert game.poll() is None
        time.sleep(0.02)
        workers = [each for each in game.children() if "spawn_main" in " ".join(each.cmdline())]
    yield game, workers
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(game.pid, signal.SIGKILL)


def complaints(game):
    """They end only once every process that could add to them has gone."""
    return game.communicate(timeout=30)[1]


@unix_only
def test_a_dead_worker_ends_the_run_with_one_line(endless):
    game, workers = endless
    workers[1].kill()
    (line,) = complaints(game).splitlines()
    assert "--jobs" in line
    assert game.returncode > 0


@unix_only
def test_a_closed_terminal_gets_no_traceback(endless):
    game, _ = endless
    os.killpg(game.pid, signal.SIGHUP)
    assert (complaints(game), game.returncode) == ("", 129)


@unix_only
def test_a_killed_run_leaves_no_workers(endless):
    game, _ = endless
    game.kill()
    assert complaints(game) == ""


@pytest.mark.parametrize(("table", "is_a_tie"), [("six-deck", False), ("free-bet", True)])
def test_a_dealers_22_is_reported_only_where_it_is_no_bust(run, table, is_a_tie):
    command = f"simulate {table} --rounds 200 --seed 1 --jobs 1"
    assert ("Dealer 22" in run(command).out) == is_a_tie
    assert run(f"{command} --json").json["dealer_22_rate"] > 0


def test_a_counters_edge_and_the_flat_one_are_each_named(run):
    command = "simulate six-deck --count --rounds 200 --seed 1 --jobs 1"
    _, counting, flat, *_ = run(command).out.splitlines()
    edge = run(f"{command} --json").json["house_edge"]
    assert counting.startswith(f"Counting    house edge {edge:.3%}, standard error")
    assert flat == "Flat bets   house edge 0.615% with best play and no counting, as calculated"
