"""What is saved of a tour, what it earns, and plain mode."""

import json
from datetime import date, timedelta

import pytest

from tests.helpers import on_disk
from tests.play.tour.touring import SEED, drive, stack, whole_tour
from tools.tour_bots.typing_in import lines_for
from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.play.common.player import ChangedElsewhere
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.play.tour.seeds import Loadout, code_of, loadout_of, read_seed, seed_of_the_day
from tui_blackjack.play.tour.starting import (
    choose_option,
    open_tour,
    parse_tour_request,
    start_options,
)
from tui_blackjack.play.tour.state import Stage
from tui_blackjack.play.tour.steps import GIVE_UP
from tui_blackjack.play.tour.summary import tour_result
from tui_blackjack.play.tour.unlocks import all_unlocks, unlocked
from tui_blackjack.reports.tour.ending_text import (
    collection_of,
    score_lines,
    share_lines,
    unlock_text,
)
from tui_blackjack.store.dailies import DailyStore
from tui_blackjack.store.errors import DamagedError, UnwritableError
from tui_blackjack.store.tours import TourResult, TourStore


def until(stage):
    return lambda state: state.stage is stage


def given_up(tour):
    tour.evaluator.waits = True
    tour.take(GIVE_UP)
    return tour, tour.ending()


def test_a_second_copy_gets_no_new_offers_or_cards():
    first = open_tour(on_disk(1))
    drive(first, until(Stage.OFFER))
    second = open_tour(on_disk(2))
    drive(first, until(Stage.PICK))
    drive(second, until(Stage.PICK))
    assert second.state.offers == first.state.offers
    drive(first, until(Stage.MOVE))
    with pytest.raises(ChangedElsewhere):
        second.take("pass")
    assert second.state.latest.record == first.state.latest.record
    open_tour(on_disk(), 5)
    with pytest.raises(ChangedElsewhere, match="ended"):
        first.play(first.state.latest.round_.moves[0])


def test_a_step_that_cannot_be_saved_has_not_happened():
    tour = open_tour(on_disk(), SEED)
    tour.player.database.run("PRAGMA query_only = ON")
    with pytest.raises(UnwritableError):
        drive(tour)
    assert (tour.state.steps, tour.state.offers) == ((), ())


@pytest.mark.parametrize(
    "damage",
    ["seed = 'x'", "seed = 4000000000000000000", "steps = 'pay'", "steps = 'offer Me'"],
)
def test_a_damaged_tour_is_reported(damage):
    open_tour(on_disk()).player.database.run(f"UPDATE tours SET {damage}")
    with pytest.raises(DamagedError):
        open_tour(on_disk())


def test_a_typed_or_repeated_seed_earns_nothing_and_says_so(run):
    tour, ending = given_up(open_tour(on_disk()))
    assert (tour.result.won, "no record" in share_lines(tour)[0]) == (False, False)
    again = open_tour(on_disk(), tour.state.config.seed)
    TourStore(again.player.database).finish(2, TourResult(0, 8, 1, 0, 0, 9000, edition=2))
    assert run("stats --json").json["tour"] == {
        "played": 2,
        "won": 0,
        "best_score": 0,
        "best_scores": {"3": 0},
        "furthest_stop": 0,
    }
    assert not start_options(on_disk())
    third, ending = given_up(open_tour(on_disk(), SEED))
    assert "no record" in share_lines(third)[0]
    assert "sets no record" in score_lines(third, ending)[0]
    assert ("to unlock" in unlock_text(tour), unlock_text(third)) == (True, "")


def test_starting_another_seed_counts_the_unfinished_tour_as_a_loss():
    open_tour(on_disk())
    open_tour(on_disk(), SEED)
    assert Achievements(on_disk()).tours()[:3] == (1, 0, 0)


def test_a_new_seed_holds_what_was_unlocked_and_chosen():
    player = on_disk()
    assert loadout_of(open_tour(player).state.config.seed) == Loadout()
    TourStore(player.database).finish(1, TourResult(0, 7, 1, 100, 95, 2000, edition=2, sharp=30))
    for ways in start_options(player).values():
        choose_option(player, ways[-1])
    state = open_tour(player).state
    assert loadout_of(state.config.seed) == Loadout(level=1, perk=3, packs=7)
    assert [each.name for each in state.held.favours] == ["Spare Ace"]


def test_all_that_the_first_edition_could_unlock_stays_unlocked():
    have = unlocked([TourResult(1, 8, 1, 100, 95, 3000, edition=1)])
    assert [each.name for each in have] == [each.name for each in all_unlocks(1)]


@pytest.mark.slow
def test_only_the_first_try_at_a_days_tour_counts_and_it_keeps_the_streak():
    today, ordinary = date.today(), open_tour(on_disk())
    first = drive(open_tour(on_disk(), today))
    assert first.state.config.seed == seed_of_the_day(today)
    assert share_lines(first)[1] == f"tui-blackjack tour --date {today}"
    assert (first.counts, open_tour(on_disk(), today).counts) == (True, False)
    drive(open_tour(on_disk(), today - timedelta(days=1)))
    assert DailyStore(on_disk().database).streak(today) == 1
    assert open_tour(on_disk()).state == ordinary.state


def test_a_days_tour_that_was_scouted_by_its_code_counts_for_nothing():
    today = drive(open_tour(on_disk(), date.today()), until(Stage.DEAL))
    given_up(open_tour(on_disk(), today.state.config.seed))
    drive(today)
    assert share_lines(today)[0].endswith("(no record)")
    assert share_lines(today)[1] == f"tui-blackjack tour --date {date.today()}"
    assert TourStore(on_disk().database).results() == {}
    assert DailyStore(on_disk().database).streak(date.today()) == 0


def test_a_tour_opened_early_is_scored_by_its_last_step_and_keeps_the_streak(clock, run):
    tour = drive(open_tour(on_disk(), date.today() + timedelta(1)), until(Stage.DEAL))
    clock.shift(timedelta(1))
    drive(tour)
    stats = run("stats --json").json
    assert (stats["tour"]["played"], stats["records"]["daily_streak"]) == (1, 1)
    assert stats["tour"]["best_score"] == tour_result(tour.state).score


def test_the_command_continues_the_ordinary_tour_before_the_days(run):
    today = code_of(drive(open_tour(on_disk(), date.today()), until(Stage.DEAL)).state.config.seed)
    assert today in run("tour --plain").out
    ordinary = code_of(drive(open_tour(on_disk()), until(Stage.DEAL)).state.config.seed)
    assert today in run("tour --today --plain", stdin="\n").out
    assert ordinary in run("tour --plain").out


@pytest.mark.slow
def test_new_wares_are_refused_when_none_could_then_be_bought(run):
    lines = "1,1,1,,k,s,s,,k,s,s,,k,h,s,h,s,,1,6,6".replace(",", "\n")
    said = run("tour --seed B00W4MRX --plain", stdin=f"{lines}\n").out
    assert "too few coins to buy any of them" in said
    state = open_tour(on_disk()).state
    assert (state.stage, state.steps.count("buy restock")) == (Stage.SHOP, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("BOOK7QZ2", "B00K7QZ2"), ("bi0k7qz2", "B10K7QZ2"), ("BLLK7QZ2", "B1LK7QZ2")],
)
def test_a_letter_in_the_roads_place_is_refused_unless_that_tour_was_begun(run, typed, meant):
    assert f"did you mean {meant}?" in run(f"tour --seed {typed} --plain").refusal
    open_tour(on_disk(), read_seed(typed))
    assert f"seed {typed.upper()}" in run(f"tour --seed {typed} --plain").out


@pytest.mark.parametrize(
    ("pasted", "wanted"),
    [
        ("tui-blackjack tour --seed B00TEST  # typed or repeated: no record", SEED),
        ("The Tour  ●●○·····  out at Old Mill, score 460\ntui-blackjack tour --seed B00TEST", SEED),
        ("tui-blackjack tour --date 2026-12-25", date(2026, 12, 25)),
    ],
)
def test_shared_lines_can_be_pasted_for_a_code(pasted, wanted):
    assert parse_tour_request(on_disk(), pasted) == wanted


def test_giving_up_a_days_tour_keeps_no_streak():
    given_up(open_tour(on_disk(), date.today()))
    assert DailyStore(on_disk().database).streak(date.today()) == 0


@pytest.mark.parametrize(("seed", "earned"), [(None, [Milestone.TWINS]), (SEED, [])])
def test_a_rare_hand_earns_its_milestone(monkeypatch, seed, earned):
    stack(monkeypatch, "A A 9 K K 9")
    tour = drive(open_tour(on_disk(), seed), until(Stage.DEAL))
    tour.go_on()
    assert tour.new_milestones == earned == list(Achievements(on_disk()).reached())


def test_the_collection_has_what_was_met_and_outlines_of_the_rest():
    tour = drive(open_tour(on_disk()), lambda state: len(state.picks) == 2)
    met = {each.name for pick in tour.state.picks for each in pick.offered}
    for _ in range(2):
        favours = collection_of(on_disk())["Favours"]
        assert {each.name for each in favours if each.is_met} == met
        tour.state.is_over or given_up(tour)
    assert sum("to unlock it" in each.text for each in favours) == 9
    assert not any(each.is_won for each in favours)


@pytest.mark.slow
def test_a_whole_tour_in_plain_mode_is_scored_once_and_replays(run):
    state, lines = whole_tour()[-1], list(lines_for(whole_tour()))
    code, seed = code_of(state.config.seed), state.config.seed
    first = run(
        f"tour --seed {code.lower()} --plain", stdin="\n".join(["9", "?", *lines[:20], "q"])
    ).out
    assert "from 1 to 3" in first
    assert first.count("Favours of one colour") == 1
    assert "is kept" in run("tour --seed 6 --plain", stdin="n").out
    last = run("tour --plain", stdin="\n".join(lines[20:]) + "\n").out
    assert " aims at " in last
    assert f"tui-blackjack tour --seed {code}" in last
    (saved,) = TourStore(on_disk().database)
    assert saved.steps == tuple(step.removesuffix("|") for step in state.steps)
    stats = run("stats --json").json
    assert (stats["bankroll"], stats["rounds"], stats["tour"]["played"]) == (1000, 0, 1)
    history = run("history --tour --json").out.splitlines()
    records = [json.loads(line) for line in history]
    assert {(r["seed"], r["edition"], r["code"]) for r in records} == {(seed, 2, code)}
    with_tricks = [line for line in history if '"tricks"' in line]
    nets = [each["net"] for each in run("replay - --json", stdin="\n".join(with_tricks)).json_lines]
    assert nets == [json.loads(line)["net"] for line in with_tricks] != []


@pytest.mark.slow
def test_the_first_edition_in_plain_mode_has_its_stakes_hints_and_no_shop(run):
    said = run("tour --seed 5 --plain", stdin="2\n10\nt\ngive up\ny\n").out
    assert "Sure Thing: +" in said
    assert "or type 5 or 10" in said
    assert "You have 2 hints left" in said
    assert "Coins" not in said
    assert "You gave this tour up" in said
