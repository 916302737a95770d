import json

import pytest

from tests.helpers import TABLES, rules_of
from tui_blackjack.counting import analysis_cache as library
from tui_blackjack.counting import derivation
from tui_blackjack.counting.analysis_cache import analysis_for, cached_analysis
from tui_blackjack.counting.study import analysis_of
from tui_blackjack.counting.system_files import all_systems, find_system

HI_LO = find_system("hi-lo")
# Don Schlesinger's, for six decks and S17.
ILLUSTRIOUS = {
    ("hard 16", "10", "stand"): 0, ("hard 15", "10", "stand"): 4, ("10,10", "5", "split"): 5,
    ("10,10", "6", "split"): 4, ("hard 10", "10", "double"): 4, ("hard 12", "3", "stand"): 2,
    ("hard 12", "2", "stand"): 3, ("hard 11", "A", "double"): 1, ("hard 9", "2", "double"): 1,
    ("hard 10", "A", "double"): 4, ("hard 9", "7", "double"): 3, ("hard 16", "9", "stand"): 5,
    ("hard 13", "2", "stand"): -1, ("hard 12", "4", "stand"): 0, ("hard 12", "5", "stand"): -2,
    ("hard 12", "6", "stand"): -1, ("hard 13", "3", "stand"): -2,
}  # fmt: skip


@pytest.mark.slow
def test_another_table_is_derived_once_and_meets_the_published_indices(run, home, monkeypatch):
    analysis = run("count '6D S17 SP2' --json").json
    found = {(i["hand"], i["dealer"], i["move"]): i["index"] for i in analysis["indices"][::-1]}
    assert {play: found[play] for play in ILLUSTRIOUS} == pytest.approx(ILLUSTRIOUS, abs=1)
    assert (analysis["insurance"], analysis["indices"][0]["hand"]) == (3, "hard 16")
    gains = [index["gain"] for index in analysis["indices"]]
    assert gains == sorted(gains, reverse=True)

    monkeypatch.setattr(library, "_known", {})
    monkeypatch.setattr(derivation, "derive", None)
    assert run("count '6D S17 SP2' --json").json == analysis
    (cached,) = home.glob("solved/*.*.json")
    (key,) = json.loads(cached.read_text())
    for damage in ("", "[]", json.dumps({key: [75, [], [], []]}), json.dumps({key: "nonsense"})):
        monkeypatch.setattr(library, "_known", {})
        cached.write_text(damage)
        assert (
            cached_analysis(rules_of("six-deck", dealer_hits_soft_17=False, split_to=2), HI_LO)
            is None
        )


@pytest.mark.parametrize("table", TABLES)
def test_every_system_is_shipped_for_a_built_in_table(table):
    for system in all_systems().values():
        analysis = cached_analysis(TABLES[table].rules, system)
        edges = [at.edge for at in analysis.by_count]
        assert sum(at.frequency for at in analysis.by_count) == pytest.approx(1, abs=1e-5)
        assert edges[0] < edges[len(edges) // 2] < edges[-1]


@pytest.mark.slow
def test_a_shipped_study_is_what_is_derived():
    rules = TABLES["european"].rules
    shipped, derived = analysis_for(rules, HI_LO), derivation.derive(rules, HI_LO, 10_000, print)
    derived = analysis_of(rules, HI_LO, derived, derived)
    assert derived.effects == pytest.approx(shipped.effects, abs=1e-7)
    assert derived.insurance[:4] == shipped.insurance[:4]
    assert derived.indices[0][:4] == shipped.indices[0][:4]
    for count in range(-3, 6):
        assert derived.edge_at(count) == pytest.approx(shipped.edge_at(count), abs=3e-4)


@pytest.mark.parametrize(
    ("system", "published"),
    zip(all_systems(), (0.97, 0.91, 0.92, 0.96, 0.98, 0.98, 0.88, 0.99), strict=True),
)
def test_betting_correlations(run, system, published):
    """Where the dealer hits soft 17 an ace matters less, and systems that ignore it do better."""
    analysis = run(f"count single-deck-peek --system {system} --json").json
    assert analysis["betting_correlation"] == pytest.approx(published, abs=0.015)


def test_an_effect_of_removal_is_the_change_in_the_edge(run):
    full, without = (run(f"edge european {s} --json").json["house_edge"] for s in ("", "--seen 5"))
    effect = run("count european --json").json["effects_of_removal"]["5"]
    assert effect == pytest.approx(full - without, abs=1e-7)


@pytest.mark.slow
def test_the_edge_and_frequency_of_each_count_are_those_that_are_played(run):
    command = "simulate 'single-deck 75%' --count --rounds 100000 --seed 1 --json"
    played, analysis = run(command).json, run("count single-deck --json").json["edge_by_count"]
    for at, calculated in zip(played["edge_by_count"], analysis, strict=True):
        assert at["frequency"] == pytest.approx(calculated["frequency"], abs=0.006)
        assert at["edge"] == pytest.approx(calculated["edge"], abs=3.5 * at["standard_error"])
    error = played["win_an_hour_error"]
    assert played["win_an_hour"] == pytest.approx(played["calculated_win_an_hour"], abs=3 * error)
    assert played["win_an_hour"] > 3 * error


@pytest.mark.slow
def test_a_counters_simulation_is_the_same_for_any_number_of_jobs(run):
    command = "simulate double-deck --count zen --ramp '1 2 6' --rounds 5100 --seed 5 --json --jobs"
    one, two = run(command, 1).json, run(command, 2).json
    assert one | {"rounds_per_second": 0} == two | {"rounds_per_second": 0}
    assert (one["rounds"], one["ramp"], one["system"]) == (5100, [1, 2, 6], "zen")


def test_one_lucky_round_proves_nothing(run):
    said = run("simulate six-deck --count --rounds 1 --seed 1").out
    assert "+700 an hour" in said and "too few to tell a win from a loss" in said


def test_a_plan_says_what_counting_is_worth(run):
    plan = run("plan six-deck --count --bet 10 --hours 100 --bankroll 5000 --json").json
    win, deviation = plan["win_an_hour"], plan["standard_deviation_an_hour"]
    assert plan["expected"] == pytest.approx(100 * win, abs=1)
    assert plan["hours_to_be_ahead"] == pytest.approx((1.645 * deviation / win) ** 2, rel=0.01)
    assert plan["win_an_hour_error"] == pytest.approx(deviation / 10, abs=0.01)
    assert 0 < plan["ruin"] < plan["risk_of_ruin"] < 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "ramp"), [("six-deck", "1"), ("switch-taj 75%", "1 2 4"), ("switch-22", "1 50")]
)
def test_a_game_that_cannot_be_beaten_is_said_to_be(run, table, ramp):
    command = f"plan '{table}' --ramp '{ramp}' --bet 10 --hours 4 --bankroll 500"
    assert "This game cannot be beaten" in run(command).out
    plan = run(command, "--json").json
    assert (plan["hours_to_be_ahead"], plan["risk_of_ruin"]) == (None, 1)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("count six-deck --system kiss", "unknown counting system"),
        ("plan six-deck --count --bet 50 --hours 1", "highest bet would be 600"),
        ("simulate six-deck --rounds 5 --bet 10", "add --count"),
        ("play six-deck --plain --ramp ''", "a ramp is"),
        ("play six-deck --plain --unit 1", "from 5 to 500"),
        ("chart six-deck --count", "--html"),
        ("edge '6D 95%'", "from 10 to 90"),
        ("edge '6D 75% CSM'", "contradict"),
    ],
)
def test_bad_input(run, command, cause):
    assert cause in run(command).refusal


def test_the_pocket_card_has_the_indices_only_if_asked_or_for_a_counter(run):
    assert "count" not in run("chart six-deck --html").out.partition("<body>")[2].lower()
    run("play six-deck --count --plain", stdin="\nq")
    assert "hard 16 against 10: <b>stand from 0, else hit</b>" in run("chart six-deck --html").out
    assert "Counting" not in run("chart switch --html").out
    assert "Counting: Zen" in run("chart switch --html --count zen").out
