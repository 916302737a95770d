import pytest

from tests.helpers import TABLES
from tui_blackjack.counting.analysis_cache import analysis_for
from tui_blackjack.counting.ramps import read_ramp
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.engine import BadInput

PLAN = "plan six-deck --count --bet 10 --pace 100 --json"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "win", "deviation", "score"),
    [
        ("--ramp '1 2 4 8 12'", 1.36, 3.95, 11.9),
        ("--ramp '0 2 4 8 12' --players 3", 1.90, 3.51, 29),
        ("--ramp '1 2 2x3 2x6 2x9' --players 3", 2.06, 4.52, 20.7),
    ],
)
def test_a_plan_meets_another_simulator(run, options, win, deviation, score):
    plan = run(f"{PLAN} {options}").json
    assert plan["win_an_hour"] / 10 == pytest.approx(win, rel=0.08)
    assert plan["standard_deviation_an_hour"] / 100 == pytest.approx(deviation, rel=0.08)
    assert plan["score"] == pytest.approx(score, rel=0.08)
    assert plan["score"] * plan["n0"] == pytest.approx(1_000_000)


@pytest.mark.slow
@pytest.mark.parametrize(("spread", "score"), [("1-8", 7.8), ("1-12", 13.2), ("1-16", 16.8)])
def test_the_best_ramp_scores_as_it_does_in_another_simulator(run, spread, score):
    assert run(f"{PLAN} --ramp {spread}").json["score"] == pytest.approx(score, rel=0.08)


def test_two_spots_go_together_as_published(run):
    """Michael Shackleford gives a variance of 1.346 for each, and a covariance of 0.499."""
    plan = run(f"{PLAN} --ramp 2x1").json
    assert (plan["standard_deviation_an_hour"] / 100) ** 2 == pytest.approx(3.69, rel=0.02)


@pytest.mark.slow
def test_the_best_ramp_beats_the_usual_one_in_bets_that_can_be_stacked(run):
    best, usual = (run(f"{PLAN} --ramp {ramp}").json for ramp in ("1-12", "1,2,4,8,12"))
    bets = [each["bet"] for each in best["bets"]]
    assert best["score"] > usual["score"]
    assert (bets[0], bets[-1], {bet % 5 for bet in bets}) == (10, 120, {0})
    assert bets == sorted(bets)


@pytest.mark.slow
def test_a_bankroll_chooses_the_unit_or_is_told_what_would_do(run):
    def plan(bankroll):
        return run(f"plan six-deck --count --ramp 1-12 --bankroll {bankroll} --json").json

    small, large = plan(1_000), plan(50_000)
    assert (small["bankroll_too_small"], small["unit"]) == (True, 5)
    assert not plan(small["lasting_bankroll"])["bankroll_too_small"]
    assert (large["bankroll_too_small"], large["unit"]) == (False, 25)
    assert large["risk_of_ruin"] <= 0.05


@pytest.mark.slow
def test_a_simulation_bets_as_the_plan_does(run):
    options = "six-deck --count --bet 10 --ramp '0 2 2x3 2x6' --players 3 --json"
    plan, played = (
        run(f"plan {options}").json,
        run(f"simulate {options} --rounds 8000 --seed 1").json,
    )
    assert played["bets"] == plan["bets"]
    assert played["average_bet"] == pytest.approx(plan["average_bet"], rel=0.2)


@pytest.mark.parametrize(
    ("table", "published"), [("single-deck", 2), ("double-deck", 1), ("six-deck", -4)]
)
def test_the_key_count_of_ko(table, published):
    analysis = analysis_for(TABLES[table].rules, find_system("ko"))
    assert analysis.key_count == pytest.approx(published, abs=1)
    assert analysis.insurance.true_count == pytest.approx(3, abs=1)


def test_an_unbalanced_systems_bets_go_by_the_running_count(run):
    assert "running_count" in run("plan six-deck --count red-7 --json").json["bets"][0]


@pytest.mark.parametrize(("count", "best"), [("+2", "stand"), ("-2", "hit")])
def test_a_hint_at_a_count(run, count, best):
    assert run(f"hint six-deck 16 vs 10 at {count} --json").json["best"] == best


@pytest.mark.slow
def test_a_players_own_indices(run, home):
    text = 'base = "Hi-Lo"\r\n[indices]\r\n'
    text += '"10,10 vs 5" = false\r\n"16 vs 10" = 3\r\n"14 vs 10" = "stand 9"'
    (file := home / "mine.toml").write_text(text, encoding="utf-8-sig")
    indices = run("count six-deck --json --system", file).json["indices"]
    found = {(each["hand"], each["dealer"]): each["index"] for each in indices[::-1]}
    assert (found["hard 16", "10"], found["hard 14", "10"]) == (3, 9)
    assert ("10,10", "5") not in found
    own, usual = (run(f"{PLAN} --count", name).json["win_an_hour"] for name in (file, "hi-lo"))
    assert own < usual


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tags = [1, 2]", "ten numbers"),
        ('base = "hi-lo"\nstart = 3', "starts at 0"),
        ('base = "hi-lo"\nrouding = "down"', "did you mean 'rounding'"),
        ('base = "hi-lo"\n[indices]\n"16 vs 10" = "soon"', "cannot read the index"),
        ("tags = [", "mine.toml"),
        ('base = "hi-lo"\n[indices]\nRounding = "down"', "Rounding is written below [indices]"),
        ('[indices]\ninsurance = 3\nbase = "hi-lo"', "base is written below [indices]"),
        ('base = "hi-lo"\n[indices]\nrouding = "down"', "'rouding', below [indices]"),
        ('base = "hi-lo"\n"16 vs 10" = 0', "write it below a line [indices]"),
        ('base = "hi-lo"\n[indices]\n"16 vs 10" = [0, "stand 1"]', "a different move"),
        ('base = "hi-lo"\n[indices]\n"16 vs 10" = []', "cannot read the index"),
    ],
)
def test_a_bad_system_file(run, home, text, cause):
    (file := home / "mine.toml").write_text(text)
    assert cause in run("count six-deck --system", file).refusal


@pytest.mark.parametrize("ramp", ["[1, 2, 4, 8]", '"TC1=2, TC2=4, TC3=8"', "{1 = 2, 2 = 4, 3 = 8}"])
def test_a_ramp_in_a_file(home, ramp):
    (file := home / "mine.toml").write_text(f'base = "hi-lo"\nramp = {ramp}')
    assert list(map(find_system(str(file)).ramp.units, range(-1, 5))) == [1, 1, 2, 4, 8, 8]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--ramp 1-2000", "at most 1,000 times its lowest"),
        ("--ramp 12-1", "from a low bet to a higher one"),
        ("--ramp 0-0.5", "from one unit up"),
        ("--ramp 'TC1=2 RC2=4'", "not by both"),
        ("--ramp 'TC<=0=1 TC<=2=4'", "the count where it starts"),
        ("--ramp 'TC1=2 TC2=4' --count ko", "KO goes by the running count"),
        ("--ramp '0.5 2' --bet 20 --bankroll 7", "a bet of 10: you have 7"),
    ],
)
def test_a_ramp_is_refused_for_its_own_fault(run, options, cause):
    assert cause in run(f"plan six-deck {options}").refusal


@pytest.mark.slow
@pytest.mark.parametrize("bankroll", [3, 7])
def test_a_tiny_bankroll_is_not_blamed_on_a_bet_that_was_never_named(run, bankroll):
    plan = run(f"plan six-deck --count --ramp 1-12 --bankroll {bankroll} --json").json
    assert (plan["bankroll_too_small"], plan["unit"]) == (True, 5)
    assert plan["ruin"] > 0.5


@pytest.mark.parametrize(
    ("words", "system"),
    [("six-deck --count ko", "ko"), ("--system ko six-deck", "ko"), ("--count six-deck", "hi-lo")],
)
def test_count_takes_the_option_that_the_other_commands_take(run, words, system):
    assert run(f"count {words} --json").json["system"] == system


@pytest.mark.parametrize(
    ("written", "bets"),
    [
        ("$10,25,50,100", [10, 25, 50, 100]),
        ("$100,200,400", [100, 200, 400]),
        ("$250,500,1,000", [250, 500, 1000]),
        ("$500, $1,500, $12,500", [500, 1500, 12500]),
        ("$500,$1,500", [500, 1500]),
        ("0:$1,500,1:$2,500", [1500, 2500]),
        ("$1,000", [1000]),
    ],
)
def test_commas_part_bets_or_thousands_as_they_were_meant(written, bets):
    assert [bet.units for bet in read_ramp(written).bets] == bets


@pytest.mark.parametrize("written", ["$25,100", "$250,500,1,500"])
def test_commas_that_could_mean_either_are_refused(written):
    with pytest.raises(BadInput, match="put spaces between the bets"):
        read_ramp(written)


@pytest.mark.parametrize("command", ["plan", "simulate --rounds 10"])
@pytest.mark.parametrize("ramp", ["2000-2000000 --bet 1000", "9000-2x9000000"])
def test_a_spread_that_no_table_takes_is_refused_before_any_search(run, monkeypatch, command, ramp):
    monkeypatch.delattr("tui_blackjack.counting.betting_plans._best_ramp")
    monkeypatch.delattr("tui_blackjack.counting.betting_plans._bets_between")
    assert "over this table's limit" in run(f"{command} six-deck --count --ramp {ramp}").refusal


def test_a_simulation_names_a_running_count_as_a_plan_does(run):
    simulated = run("simulate six-deck --count ko --rounds 300 --seed 1 --jobs 1 --json").json
    assert {"running_count"} == {k for at in simulated["edge_by_count"] for k in at if "count" in k}
