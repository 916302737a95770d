from math import sqrt
from statistics import fmean, pstdev

import pytest

from tests.helpers import TABLES, on_disk, play, rules_of, sit
from tools.long_run import cut, long_run, share_run_out
from tools.trips import played_trips, share_ruined
from tui_blackjack.config.files import read_shipped
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.counting.ramp_stats import calculated_stats, counting_trip_outlook
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.engine import CHIP
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.lobby.plans import TripPlan
from tui_blackjack.play.lobby.safer_trips import safer_trips
from tui_blackjack.reports.lobby.plan_text import likely_range_plot, plan_lines
from tui_blackjack.solver.solution import solution_key
from tui_blackjack.strategy import spread, trips
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.flat_trips import DiffusionModel, RandomWalkModel
from tui_blackjack.strategy.simulation import simulate
from tui_blackjack.strategy.trips import median_hours_to_ruin, outlook, read_trip


def planned(table, bet="10", hours="4", bankroll=None, pace=None):
    return outlook(read_trip(find_table(table).rules, bet, hours, pace, bankroll, None))


@pytest.mark.parametrize("name", TABLES)
def test_a_built_in_tables_spread_is_shipped_and_fits_its_edge(name):
    rules = TABLES[name].rules
    assert solution_key(rules) in read_shipped(spread.SHIPPED_SPREADS)
    mean = sum(net * chance for net, chance in spread.spread_for(rules)[-1].items()) / rules.hands
    assert mean == pytest.approx(-advisor_for(rules).solution.house_edge, abs=0.005)


@pytest.mark.slow
def test_the_example_trip(run, monkeypatch, home):
    monkeypatch.setattr(spread, "_OWN_ROUNDS", 20_000)
    command = "plan '6D S17 DAS LS RSA' --bet 15 --hours 4 --bankroll 500 --json"
    plan = run(command).json
    assert (plan["rounds"], round(plan["expected"])) == (280, -11)
    assert plan["standard_deviation"] == pytest.approx(286, rel=0.015)
    assert plan["ruin"] == pytest.approx(0.09, abs=0.01)
    (cached,) = home.glob("solved/*.json")
    cached.write_text(cached.read_text().replace("[0.0, 1", "[0.0, 9", 1))
    spread.spread_for.cache_clear()
    assert run(command).json == plan


@pytest.mark.slow
def test_two_hands_that_share_a_dealer_swing_more_than_two_that_do_not():
    one_round = planned("switch", pace="1", hours="1").standard_deviation / (10 * CHIP)
    *_, tally = simulate(rules_of("switch"), "best", 10_000, 1, jobs=1)
    one_hand = sqrt(sum(net**2 * n for net, n in tally.hands.items()) / tally.hands.total()) / CHIP
    assert one_round == pytest.approx(2 * tally.standard_deviation, rel=0.02)
    assert one_round > 1.1 * sqrt(2) * one_hand


@pytest.mark.slow
@pytest.mark.parametrize(("table", "bankroll"), [("switch", "30"), ("single-deck", "20")])
def test_ruin_is_that_of_trips_played_through_the_engine(table, bankroll):
    trip = read_trip(rules_of(table), "10", "1", "6", bankroll, None)
    assert outlook(trip).ruin == pytest.approx(share_ruined(trip, 6_000), abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(("table", "bankroll"), [("switch-vegas", "50"), ("six-five", "30")])
def test_one_who_stops_on_running_out_fares_as_in_trips_played_through_the_engine(table, bankroll):
    trip = read_trip(rules_of(table), "10", "1", "12", bankroll, None)
    nets, plan = sorted(net for net, _ in played_trips(trip, 2_000)), outlook(trip)
    stopping = plan.with_bankroll
    assert stopping.chance_ahead == pytest.approx(sum(net > 0 for net in nets) / 2_000, abs=0.03)
    assert stopping.end.expected == pytest.approx(fmean(nets), abs=3 * pstdev(nets) / sqrt(2_000))
    assert stopping.end[::2] == pytest.approx((nets[333], nets[-333]), abs=10 * CHIP)
    assert plan.end.low < -trip.bankroll <= stopping.end.low


@pytest.mark.slow
def test_a_player_who_stops_loses_the_edge_only_on_the_rounds_played():
    trip = read_trip(rules_of("six-five"), "10", "3", None, "200", None)
    fortunes = RandomWalkModel(trip.rules, -0.02, trip.rounds)
    played = sum(1 - fortunes.ruin(rounds, 19) for rounds in range(1, trip.rounds + 1))
    (ends,) = fortunes.stopping([trip.rounds], 19)
    assert ends.expected == pytest.approx(-0.02 * played, rel=0.15)  # less with no chips to double


def test_the_formula_for_one_who_stops_agrees_with_the_walk():
    rules = rules_of("switch-vegas")
    (walked,), (drifted,) = (
        each.stopping([2_000], 60)
        for each in (RandomWalkModel(rules, -0.01, 2_000), DiffusionModel(rules, -0.01))
    )
    assert drifted[:3] == pytest.approx(walked[:3], abs=1)
    assert drifted.chance_ahead == pytest.approx(walked.chance_ahead, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("table", ["switch-vegas", "six-deck --count"])
@pytest.mark.parametrize("hours", [12, 100])
def test_a_plans_words_are_for_one_player_and_its_released_keys_stay(run, table, hours):
    command = f"plan {table} --bet 15 --hours {hours}"
    free, plan = run(f"{command} --json").json, run(f"{command} --bankroll 400 --json").json
    stopping = plan["with_bankroll"]
    assert "with_bankroll" not in free
    assert [plan[key] for key in stopping] == [free[key] for key in stopping]
    assert stopping["chance_ahead"] + plan["ruin"] <= 1 < plan["chance_ahead"] + plan["ruin"]
    assert stopping["likely_low"] >= -400
    said = run(f"{command} --bankroll 400").out
    assert f"{stopping['chance_ahead']:.0%} end ahead" in said
    assert f" {abs(stopping['expected']):,.0f}." in said


def test_a_bankroll_that_cannot_run_out_changes_no_figure():
    plan = planned("switch", bankroll="1000000")
    assert plan.with_bankroll.course == plan.course


def test_one_round_cannot_be_cut_short():
    one_round = planned("single-deck", hours="1", pace="1", bankroll="10")
    assert (one_round.ruin, one_round.bankroll_needed) == (0, 10 * CHIP)
    assert one_round.chance_ahead == pytest.approx(0.437, abs=0.005)


def test_the_bankroll_needed_is_the_least_that_meets_the_risk():
    needed = planned("switch").bankroll_needed // CHIP
    assert planned("switch", bankroll=str(needed)).ruin <= 0.05
    assert planned("switch", bankroll=str(needed - 1)).ruin > 0.05


@pytest.mark.slow
@pytest.mark.parametrize("table", ["switch-taj", "single-deck"])
@pytest.mark.parametrize("bankroll", ["100", "1000"])
def test_the_formula_for_long_trips_agrees_with_the_walk(table, bankroll):
    last = trips.MOST_ROUNDS_WALKED
    walk, formula = (
        planned(table, hours=str(n), pace="1", bankroll=bankroll) for n in (last, last + 1)
    )
    assert formula.ruin == pytest.approx(walk.ruin, abs=0.008)
    assert formula.chance_ahead == pytest.approx(walk.chance_ahead, abs=0.004)
    assert formula.bankroll_needed == pytest.approx(walk.bankroll_needed, rel=0.01)


@pytest.mark.slow
def test_the_players_own_mistakes_are_costed_beside_best_play(run, monkeypatch):
    command = "plan single-deck --bet 10 --hours 1 --pace 10"
    assert "mistakes" not in run(command).out + run(f"{command} --json").out
    loss = play(
        sit(cards="T 7 6 K", style=PracticeStyle.HINTS, player=on_disk()), "stand"
    ).decision.loss
    assert "mistakes" not in run(command).out + run(f"{command} --json").out  # from so few rounds
    monkeypatch.setattr("tui_blackjack.play.common.player.FEWEST_TO_JUDGE", 1)
    for table in ("single-deck", "six-deck --count"):
        plan = run(f"{command.replace('single-deck', table)} --json").json
        assert plan["with_mistakes"]["rounds_measured"] == 1
        assert plan["with_mistakes"]["expected"] < plan["expected"]
    assert "mistakes" in run(command.replace("single-deck", "six-deck")).out
    assert "mistakes" not in run(command.replace("single-deck", "switch")).out
    plan = run(f"{command} --json").json
    assert plan["with_mistakes"]["expected"] == pytest.approx(
        plan["expected"] - 100 * loss, abs=0.02
    )
    assert "With your mistakes" in run(command).out


def hi_lo(table):
    return index_chart_for(rules_of(table), find_system("hi-lo"))


def counters(table, hours, pace=None, risk=None, bankroll=None):
    index_chart = hi_lo(table)
    trip = read_trip(index_chart.rules, "10", hours, pace, bankroll, risk)
    return counting_trip_outlook(trip, index_chart.analysis, index_chart.analysis.system.ramp)


@pytest.mark.slow
def test_a_counters_short_trip_is_that_played_down_real_shoes():
    """A normal curve's range covers 86% of these, and its 20% risk is really 6%."""
    index_chart = hi_lo("double-deck")
    units, nets = cut(long_run(index_chart.rules, index_chart, 40_000), 8)
    ends = (units * nets).sum(axis=1) * 10 * CHIP
    plan = counters("double-deck", "1", pace="8", risk="20")
    assert ((plan.end.low <= ends) & (ends <= plan.end.high)).mean() == pytest.approx(
        0.68, abs=0.03
    )
    assert (ends > 0).mean() == pytest.approx(plan.chance_ahead, abs=0.025)
    played = share_run_out(units, nets, 1, plan.bankroll_needed / (10 * CHIP))
    assert played == pytest.approx(0.2, abs=0.025)


def test_a_counters_first_round_has_one_unit_and_the_house_edge():
    first = counters("six-deck", "1", pace="1")
    assert (first.end.low, first.end.high, first.bankroll_needed) == (-1000, 1000, 1000)
    edge = advisor_for(rules_of("six-deck")).solution.house_edge
    assert first.end.expected == pytest.approx(-edge * 10 * CHIP, abs=2)


def test_a_counters_longest_trip_meets_the_formulas_for_never_stopping():
    index_chart, plan = hi_lo("six-deck"), counters("six-deck", "10000", pace="1000")
    worth, unit = (
        calculated_stats(index_chart.rules, index_chart.analysis, index_chart.analysis.system.ramp),
        10 * CHIP,
    )
    assert plan.end.expected == pytest.approx(worth.mean * 10**7 * unit, rel=0.001)
    assert plan.standard_deviation == pytest.approx(worth.deviation * 10**3.5 * unit, rel=0.03)
    assert plan.bankroll_needed == pytest.approx(worth.bankroll_for(0.05) * unit, rel=0.06)


def test_a_counters_plan_repeats_and_asks_more_for_a_tinier_risk(run):
    command = "plan double-deck --count --bet 10 --hours 1 --json --risk"
    small, tiny = (run(command, risk).json for risk in ("0.001", "0.000001"))
    assert small.pop("bankroll_needed") < tiny.pop("bankroll_needed") < 10_000
    assert small | {"lasting_bankroll": 0} == tiny | {"lasting_bankroll": 0}


def test_a_flat_bettors_very_short_range_is_exact_in_words_and_in_the_plot(run):
    words = run("plan single-deck --bet 10 --hours 1 --pace 1").out
    assert "At least two trips in three end between -10 and +10" in words
    trip = read_trip(rules_of("single-deck"), "10", "1", "1", "50", None)
    plan = TripPlan(trip, outlook(trip), None, None)
    assert likely_range_plot(plan, 5).other_lines == [{0: 5000, 1: 4000}, {0: 5000, 1: 6000}]


def test_a_purse_never_goes_below_nothing():
    trip = read_trip(rules_of("six-five"), "25", "8", None, "100", None)
    plan = TripPlan(trip, outlook(trip), None, None)
    assert min(likely_range_plot(plan, 5).other_lines[0].values()) == 0
    assert "between -100 and" in " ".join(plan_lines(plan))


def test_half_of_all_players_have_run_out_when_the_money_is_said_to_last():
    trip = read_trip(rules_of("six-deck"), "15", "4", None, "400", None)
    hours = median_hours_to_ruin(trip, trip.bankroll)
    assert outlook(trip._replace(rounds=round(70 * hours))).ruin == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(
    "words", ["switch-vegas --bankroll 400", "single-deck --bankroll 150 --pace 83 --risk 20"]
)
def test_the_hours_within_the_risk_are_the_most_that_can_be_asked_for(run, words):
    def plan(hours):
        return run(f"plan {words} --bet 15 --hours {hours} --json").json

    risk = 0.2 if "--risk" in words else 0.05
    hours = plan(4)["hours_within_risk"]
    assert plan(0.1)["hours_within_risk"] == hours
    assert plan(hours)["ruin"] <= risk < plan(hours + 0.015)["ruin"]


@pytest.mark.slow
def test_a_counter_has_hours_within_the_risk_too(run):
    def plan(hours):
        words = "double-deck --count --ramp 1-8 --bet 15 --bankroll 1200"
        return run(f"plan {words} --hours {hours} --json").json

    hours = plan(4)["hours_within_risk"]
    assert plan(hours)["ruin"] <= 0.05 < plan(hours * 1.1)["ruin"]


def test_the_plans_that_are_offered_fit_the_money(run):
    table = find_table("switch-vegas")
    trip = read_trip(table.rules, "15", "4", None, "400", None)
    shorter, cheaper, one_hand = offers = safer_trips(table, trip)
    assert all(outlook(each.trip).ruin <= 0.05 for each in offers)
    assert outlook(shorter.trip.lasting(shorter.trip.hours + 0.25)).ruin > 0.05
    assert (cheaper.trip.bet, cheaper.trip.hours) == (5 * CHIP, 4)
    assert (one_hand.trip.rules.hands, one_hand.trip.bet) == (1, trip.bet)
    assert not safer_trips(table, shorter.trip)
    lines = run("plan switch-vegas --bet 15 --hours 4 --bankroll 400").out.splitlines()
    assert lines[1] == "With 400 you run out 41% of the time."
    assert lines[3].strip() == "Play for less time: 45 minutes at 15 a hand."


@pytest.mark.slow
@pytest.mark.parametrize("number", ["1e-323", "1e-400", "1e308", "1e999999999", "nan", "inf", "-1"])
@pytest.mark.parametrize(
    "command",
    [
        *(
            f"plan --bet 10 --hours 1 --{name}"
            for name in ("bet", "hours", "pace", "bankroll", "risk")
        ),
        *(
            f"simulate --rounds 1 --{name}"
            for name in ("bet", "pace", "bankroll", "rounds", "jobs")
        ),
    ],
)
def test_a_wild_number_gets_one_line(run, command, number):
    assert run(f"{command}={number} six-deck --count").refusal
