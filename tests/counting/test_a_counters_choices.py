"""Where to sit out and spread, which indices to use, and a side count of aces."""

import csv
import json
from decimal import Decimal
from random import Random

import pytest

from tests.helpers import on_disk, rules_of
from tui_blackjack.coach.teaching.counting_lessons import index_play_questions
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting import derivation
from tui_blackjack.counting.analysis_cache import analysis_for
from tui_blackjack.counting.index_chart import IndexChart, index_chart_for
from tui_blackjack.counting.ramps import Ramp, RampBet, read_ramp
from tui_blackjack.counting.system_files import find_system, with_choices
from tui_blackjack.engine import BadInput, Move
from tui_blackjack.play.counting.count_checks import ACES, CountChecks
from tui_blackjack.play.lobby.plans import plan_counting_trip, read_counting_trip
from tui_blackjack.strategy import spread
from tui_blackjack.strategy.simulation import simulate

SIX_DECKS, HI_LO = rules_of("six-deck"), find_system("hi-lo")
WITH_ACES = with_choices(find_system("hi-opt-2"), None, True)
SURRENDER = "6D S17 DAS LS"


def planned(ramp, system=HI_LO, others=3):
    trip = read_counting_trip(SIX_DECKS, "10", "4", None, None, None, others)
    return plan_counting_trip(analysis_for(SIX_DECKS, system), ramp, trip, True)


def learnt(system, rules=SIX_DECKS):
    analysis = analysis_for(rules, system)
    return {
        (str(each.cell[0]), *each.cell[1:], each.move)
        for each in analysis.indices[: analysis.learnt]
    }


def own(tmp_path, text):
    (file := tmp_path / "mine.toml").write_text(f'base = "hi-lo"\n{text}')
    return find_system(str(file))


@pytest.mark.slow
@pytest.mark.parametrize("written", ["0-12", "1-2x8", "0-2x8"])
def test_the_best_ramp_is_no_worse_than_any_typed_within_its_spread(written):
    asked, source = read_ramp(written), Random(1)
    best = planned(asked)
    assert str(asked) == written
    assert (best.ramp.sits_out, max(bet.spots for bet in best.ramp.bets)) == asked[3:]
    assert all(1 <= bet.units <= asked.highest for bet in best.ramp.bets if bet.units)
    for _ in range(40):
        entry, second = source.randint(0, 3) * asked.sits_out, source.randint(1, 4)
        slope, spots = source.uniform(0.7, 5), lambda n, at=second: asked.spots if n >= at else 1
        units = (min(max(round(slope * (n - 0.5)), 1), asked.highest) for n in range(9))
        bets = (RampBet(Decimal(each * (n >= entry)), spots(n)) for n, each in enumerate(units))
        assert planned(Ramp(tuple(bets))).prospect.worth.score <= best.prospect.worth.score


def test_a_list_with_spaces_stays_a_list_and_a_bad_spread_is_refused(run):
    assert isinstance(read_ramp("1 2x8"), Ramp)
    assert "from one unit up" in run("plan six-deck --ramp '$0-$100'").err
    assert "two hands already" in run("plan switch --ramp 1-2x8").err


@pytest.mark.slow
def test_the_table_by_count_adds_up_to_the_plan_in_every_form(run):
    command = "plan six-deck --ramp 0-2x8 --bet 10 --bankroll 10000"
    plan = run(f"{command} --json").json
    rows = plan["by_count"]
    assert sum(row["frequency"] for row in rows) == pytest.approx(1)
    assert sum(row["win_an_hour"] for row in rows) == pytest.approx(plan["win_an_hour"], abs=0.1)
    assert {row["hands"] for row in rows} == {0, 1, 2}
    written = csv.DictReader(run(f"{command} --csv").out.splitlines())
    assert [{key: json.loads(each) for key, each in row.items()} for row in written] == rows
    # Betting just the Kelly bet for ever, and never less, is ruined with the chance e^-2.
    assert plan["risk_of_ruin"] == pytest.approx(2.718282 ** (-2 / plan["kelly_fraction"]), 1e-4)
    said = run(command).out
    assert "Of the win" in said and f"{plan['kelly_fraction']:.2f} of the Kelly bet" in said
    assert "add --count" in run("plan six-deck --bet 10 --hours 1 --csv").err


@pytest.mark.slow
def test_the_named_lists_are_whole_at_a_surrender_table_and_are_worked_out_once(run, monkeypatch):
    assert run(f"count '{SURRENDER}' --json").status == 0
    monkeypatch.setattr(derivation, "derive", None)
    monkeypatch.setattr(spread, "simulate_results", None)
    rules = find_table(SURRENDER).rules
    i18, fab4, both = (
        learnt(with_choices(HI_LO, each, None), rules) for each in ("I-18", "Fab 4", "fab4,i18")
    )
    assert (len(i18), both) == (17, i18 | fab4)
    assert {("hard 13", 2, Move.STAND), ("hard 15", 10, Move.STAND)} <= i18
    assert fab4 == {
        (f"hard {n}", up, Move.SURRENDER) for n, up in ((14, 10), (15, 9), (15, 10), (15, 1))
    }
    wins = [
        run(f"plan '{SURRENDER}' --indices {each} --json").json["win_an_hour"]
        for each in ("none", "0", "i18", "i18+fab4", "all")
    ]
    assert wins == sorted(set(wins))


def test_the_next_five_add_what_the_plan_says():
    few, more = (planned(HI_LO.ramp, with_choices(HI_LO, each, None)) for each in ("3", "8"))
    gain = more.prospect.win_an_hour - few.prospect.win_an_hour
    assert few.gain_of_next_plays == pytest.approx(gain, abs=1)
    assert gain > 50


@pytest.mark.slow
def test_a_files_changes_let_in_no_other_index(tmp_path):
    usual = learnt(HI_LO)
    dropped = own(tmp_path, '[indices]\n"10,10 vs 5" = false')
    assert usual - learnt(dropped) == {("10,10", 5, Move.SPLIT)} and learnt(dropped) < usual
    changed = own(tmp_path, '[indices]\n"16 vs 10" = 1\n"10,10 vs 5" = false')
    assert learnt(changed) == learnt(dropped)
    listed = with_choices(changed, "listed", None)
    assert learnt(listed) == {("hard 16", 10, Move.STAND)}
    assert analysis_for(SIX_DECKS, listed).insurance.is_never
    assert not learnt(with_choices(changed, "none", None))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("use = 'most'", "indices to use"),
        ("use = -1", "indices to use"),
        ("use = 'listed'", "has some"),
        ("ace_count = 'yes'", "true or false"),
        ("ace_count = true", "no tag"),
    ],
)
def test_a_bad_choice_names_its_cause(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        own(tmp_path, text)


def test_the_coach_the_card_the_drill_and_the_hint_go_by_the_choice(run):
    cards = "2 3 4 5 6 2 3 4 5 T T 6 9 2 2 2"
    play = f"play double-deck --plain --style verdicts --cards '{cards}' --indices"
    for use, verdict in (("i18", "Right by the count."), ("none", "Not by the book|Slip|close")):
        said = run(f"{play} {use}", stdin="\nh\nh\ns\n\ns\nq").out
        assert any(each in said for each in verdict.split("|")), said
    assert "hard 16 against 10: " not in run("chart six-deck --html --indices fab4").out
    with pytest.raises(BadInput, match="no indices"):
        next(
            index_play_questions(
                index_chart_for(SIX_DECKS, with_choices(HI_LO, "none", None)), Random(0)
            )
        )
    hint = "hint six-deck 16 vs 10 at +2"
    assert "Index: stand from 0, and else hit." in run(hint).out
    assert "not among those that you have learnt" in run(f"{hint} --indices none").out
    assert "No index" in run("hint six-deck 19 vs 10 at +2").out


def test_a_choice_is_remembered_with_its_rounds_and_shares_the_systems_ramp(run):
    run("play six-deck --count zen --ramp '1 3' --plain", stdin="\nq")
    run("play six-deck --count zen --indices 5 --plain", stdin="n\ns\ns\n\nn\ns\ns\nq")
    last = json.loads(run("history --json").out.splitlines()[-1])
    assert find_system(last["count_system"])[1:] == with_choices(find_system("zen"), "5", None)[1:]
    assert with_choices(find_system(last["count_system"]), "20", False).name == "zen"
    assert "1 3" in str(on_disk().database.run("SELECT * FROM remembered WHERE key = 'zen ramp'"))


def test_each_ace_left_over_adds_two_to_the_count_for_bets_and_nothing_for_plays():
    seen = (0, 16, 16, 16, 16, 16, 16, 12, 12, 36)  # three decks, with none of their twelve aces
    count = WITH_ACES.count_of(SIX_DECKS, seen)
    assert (count.running, count.true, count.surplus_aces) == (56, 18, 12)
    assert count.betting.true == (56 + 2 * 12) // 3
    checks = CountChecks()
    while checks.kind(count) != ACES:
        checks.note(checks.judged("", count))
    assert [checks.judged(each, count).is_right for each in "01"] == [True, False]


@pytest.mark.slow
def test_a_side_count_lifts_hi_opt_2_above_zen_and_the_plan_says_why(run):
    systems = find_system("hi-opt-2"), find_system("zen"), WITH_ACES
    scores = [planned(read_ramp("1-12"), each).prospect.worth.score for each in systems]
    assert scores == sorted(scores)
    assert "gives the ace no tag" in run("plan six-deck --count hi-opt-2").out
    table = run("play six-deck --count hi-opt-2 --ace-count --plain --cards 'A T A 9'", stdin="\nq")
    assert "Aces seen 0. Betting count 0." in table.out and "Aces seen 2." in table.out


@pytest.mark.slow
def test_the_betting_counts_come_as_often_as_the_plan_says():
    analysis = analysis_for(SIX_DECKS, WITH_ACES)
    *_, played = simulate(SIX_DECKS, "chart", 40_000, 1, 1, IndexChart(SIX_DECKS, analysis))
    without = analysis_for(SIX_DECKS, find_system("hi-opt-2"))
    high = sum(times for (count, _), times in played.counted.items() if abs(count + 0.5) > 4)
    planned_, unaided = (
        sum(at.frequency for at in each.by_count if abs(at.true_count + 0.5) > 4)
        for each in (analysis, without)
    )
    assert high / 40_000 == pytest.approx(planned_, abs=0.02)
    assert planned_ > unaided + 0.01
