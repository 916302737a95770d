import pytest

from tui_blackjack.config.tables import find_table


@pytest.mark.parametrize(
    "table", ["switch", "switch-taj", "single-deck", "european", "1D,LS,RSA,HSA"]
)
def test_simulation_agrees_with_the_calculation(run, table):
    result = run(f"simulate {table} --rounds 40000 --seed 1 --json").json
    assert 0.003 < result["standard_error"] < 0.007
    assert abs(result["house_edge"] - result["calculated_edge"]) < 3.5 * result["standard_error"]
    assert result["strategy_cost"] == 0
    of_all_bets = result["standard_deviation"] / find_table(table).rules.hands
    assert of_all_bets == pytest.approx(result["standard_error"] * 40_000**0.5, rel=1e-4)
    expected_switches = run(f"edge {table} --json").json.get("switch_rate", 0)
    assert result["switch_rate"] == pytest.approx(expected_switches, abs=0.008)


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
