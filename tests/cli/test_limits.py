import re

import pytest

from tui_blackjack.config.tables import find_table


@pytest.mark.parametrize(
    ("command", "table", "limits"),
    [
        ("plan --hours 1 --count --bet 50", "six-deck", (5, 600)),
        ("plan --hours 1 --count --bet 1000", "six-deck", (5, 12_000)),
        ("plan --hours 1 --bet 2", "switch 75%", (2, 500)),
        ("plan --hours 1 --bet 2000", "6D S17 DAS", (5, 2_000)),
        ("plan --hours 1 --bet 2000", "six-deck 25-1000", (25, 2_000)),
        ("plan --hours 1 --bet 10", "6D $25-$1000 S17", (10, 1_000)),
        ("simulate --rounds 1 --ramp '1 99'", "double-deck", (5, 990)),
        ("simulate --rounds 1 --count --bet 1", "six-deck", (1, 500)),
        ("play --plain --unit 600", "six-deck", (5, 600)),
    ],
)
def test_a_bet_outside_the_limits_is_offered_the_same_table_with_wider_ones(
    run, command, table, limits
):
    refusal = run(command, table).refusal
    offered = re.search(r'the bet, or set the limits, as in "([^"$]+)"', refusal)[1]
    low, high = limits
    assert find_table(offered).rules == find_table(table).rules._replace(min_bet=low, max_bet=high)


@pytest.mark.parametrize(("bet", "advice"), [("0", "raise the bet"), ("2000000", "lower the bet")])
def test_no_limits_are_offered_that_no_table_can_have(run, bet, advice):
    assert run("plan six-deck --hours 1 --bet", bet).refusal.endswith(f"{advice}\n")


def test_a_table_file_is_offered_by_its_path(run, file, tmp_path):
    elsewhere = file.rename(tmp_path / "high.toml")
    assert f'"{elsewhere} 5-2000"' in run("plan --hours 1 --bet 2000", elsewhere).refusal


def test_a_counter_whose_ramp_passes_the_limit_is_told_how_to_raise_it(run):
    assert 'add "5-600" to the table' in run("play six-deck --count --unit 50 --plain").out
    assert "limit" not in run("play 'six-deck 5-600' --count --unit 50 --plain").out
