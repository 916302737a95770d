import copy
import json
from itertools import pairwise

import pytest

from tests.helpers import a_short_tour, on_disk, steps_through
from tools.tour_bots import BOTS, STAKES, played
from tui_blackjack.coach.judging.changed_plays import what_changed_it
from tui_blackjack.config.files import read_asset
from tui_blackjack.config.rule_descriptions import in_force
from tui_blackjack.engine.cards import card_valued, parse_cards
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.position import play_position
from tui_blackjack.play.player import PlayedElsewhere
from tui_blackjack.play.tour.appraisal import Appraisal
from tui_blackjack.play.tour.favours import changed, is_worth_offering, with_favours
from tui_blackjack.play.tour.itinerary import Kit, itinerary_for
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.play.tour.tour import choose_way, open_tour, ways_to_start
from tui_blackjack.solver.calculation.build import solve_edge
from tui_blackjack.store.faults import Damaged, Unwritable
from tui_blackjack.store.tours import TourResult, Tours
from tui_blackjack.ui.felt.art.drawings import written

EVERYTHING = itinerary_for(Kit(packs=7).seed(0))
FAVOURS = {each.name: each for each in EVERYTHING.favours}
PLAIN = EVERYTHING.rules
_, CHART_BOT, DEALER_BOT = BOTS


@pytest.fixture
def unsolved(monkeypatch):
    """No step of a tour needs the solver."""
    monkeypatch.setattr(Appraisal, "look_ahead", lambda self, journey: None)


def holding(*names):
    favours = [FAVOURS[name] for name in names]
    return favours, with_favours(PLAIN, favours)


def test_every_favour_and_twist_changes_the_rules_and_can_be_drawn():
    assert len(itinerary_for(0).favours) >= 20
    for favour in FAVOURS.values():
        assert is_worth_offering(favour, [], PLAIN, [{}])
        assert len(written(favour.sign)[0]) <= 17
    generous = holding("High Society", "All Inclusive", "Fair Play")[1]
    for place in read_asset("tour")["places"].values():
        assert in_force(changed(generous, place["changes"])) != in_force(generous)
        assert list(map(len, place["emblem"].split())) == [9] * 8


@pytest.mark.parametrize(
    ("held", "twist", "idle"),
    [
        ("High Society", {}, "High Society"),
        ("High Society", {}, "Old Money"),
        ("Short Cut", {}, "Five Alive"),
        ("On the House", {}, "All Inclusive"),
        ("Four Square", {}, "Two for One"),
        ("Take Five", {}, "Clean Sweep"),
        ("Deep Six", {}, "Loose Change"),
        ("Fair Play", {"without": "A"}, "Old Money"),
        ("Fair Play", {"without": "A"}, "Spare Ace"),
        ("Fair Play", {"blackjack_pays": "1:1"}, "Jackpot"),
    ],
)
def test_a_favour_that_would_do_nothing_is_not_offered(held, twist, idle):
    assert not is_worth_offering(FAVOURS[idle], *holding(held), [twist])


@pytest.mark.parametrize("seed", [*range(6), *(Kit(2, 3, 7).seed(n) for n in range(6))])
def test_there_are_three_offers_to_the_very_end(seed):
    journey = Journey(itinerary_for(seed)._replace(rounds=0, purse=10**6))
    while not journey.is_over:
        offers = journey.offers()
        assert len(offers) == 3
        journey = journey.after(f"pick {offers[seed % 3].name}").after("pay")
    assert len({each.name for each in journey.held}) == len(journey.held) >= 8


def test_a_seed_is_the_same_tour_in_every_release():
    journey = Journey(itinerary_for(5))
    assert [each.name for each in journey.offers()] == ["Short Cut", "Sure Thing", "No Small Talk"]
    view = journey.after("pick Sure Thing").after("deal 5").latest.round_.view()
    assert [each.hand.total for each in view.hands] + [view.dealer.total] == [21, 20, 2]


def test_no_move_or_stake_changes_a_later_shoe():
    one, other = (
        played(1, bot, STAKES[stake]) for bot, stake in ((CHART_BOT, "low"), (DEALER_BOT, "high"))
    )
    assert one.steps != other.steps
    pairs = list(zip(one.rounds, other.rounds, strict=False))
    assert len(pairs) >= 12
    assert all(a.record.cards[:5] == b.record.cards[:5] for a, b in pairs)


def test_a_doubled_rank_is_twice_in_the_shoe():
    plan = itinerary_for(Kit(perk=3).seed(1))
    journey = Journey(plan).after(f"pick {Journey(plan).offers()[0].name}").after("deal 5")
    assert sum(card.rank == "A" for card in journey.latest.record.cards) == 48


def test_the_purse_follows_the_rounds_and_the_tolls():
    journeys = [played(seed, CHART_BOT, STAKES["high"]) for seed in range(8)]
    assert {each.stage for each in journeys} == {Stage.WON, Stage.OUT}
    for journey in journeys:
        for visit in journey.visits:
            for earlier, later in pairwise(visit.rounds):
                assert later.record.bankroll == earlier.record.bankroll + earlier.round_.outcome.net
        assert journey.purse >= 0
        assert (journey.passed == 8) is (journey.stage is Stage.WON)
        if journey.stage is Stage.OUT:
            assert journey.purse < max(journey.visits[-1].stop.toll, 2 * CHIP)


def test_the_last_chips_can_be_staked():
    journey = Journey(itinerary_for(5)._replace(purse=7 * CHIP)).after("pick Sure Thing")
    assert journey.stakes == [3 * CHIP]


def test_a_seed_holds_what_was_unlocked_and_chosen(unsolved):
    player = on_disk()
    assert Kit.of(open_tour(player).journey.itinerary.seed) == Kit()
    assert not ways_to_start(player)
    Tours(player.database).finish(1, TourResult(0, 8, 1, 100, 95, 2000))
    for ways in ways_to_start(player).values():
        choose_way(player, ways[-1])
    plan = open_tour(player).journey.itinerary
    assert Kit.of(plan.seed) == Kit(level=1, perk=3, packs=7)
    assert (plan.stops[-1].toll, plan.starts_with) == (375 * CHIP, [FAVOURS["Spare Ace"]])
    assert len(plan.favours) == len(FAVOURS)
    assert open_tour(player, seed=5).journey.itinerary == itinerary_for(5)
    assert Kit.of(999_000_000) == Kit()


def test_a_second_copy_can_neither_replay_a_round_nor_draw_new_offers(unsolved):
    first, second = open_tour(on_disk(1)), open_tour(on_disk(2))
    assert first.journey == second.journey
    first.pick(1)
    with pytest.raises(PlayedElsewhere):
        second.pick(2)
    assert second.journey.held == first.journey.held
    first.deal()
    with pytest.raises(PlayedElsewhere):
        second.deal()
    assert second.journey.steps == first.journey.steps
    assert open_tour(on_disk(), first.journey.itinerary.seed).journey.steps == first.journey.steps
    open_tour(on_disk(), seed=5)
    with pytest.raises(PlayedElsewhere, match="given up"):
        first.play(first.journey.latest.round_.moves[0])


def test_a_step_that_cannot_be_saved_has_not_happened(unsolved):
    tour = open_tour(on_disk(), seed=5)
    tour.player.database.run("PRAGMA query_only = ON")
    with pytest.raises(Unwritable):
        tour.pick(1)
    assert tour.journey.steps == ()


def test_an_unfinished_tour_survives_a_change_of_the_data(unsolved, monkeypatch):
    tour = open_tour(on_disk(), seed=5)
    steps_through(tour, until=lambda journey: len(journey.rounds) == 8)
    data = copy.deepcopy(read_asset("tour")) | {"purse": 1, "favours": {}, "places": {}}
    monkeypatch.setattr("tui_blackjack.play.tour.itinerary.read_asset", lambda name: data)
    resumed = open_tour(on_disk())
    assert (resumed.journey.purse, resumed.journey.offers()) == (
        tour.journey.purse,
        tour.journey.offers(),
    )
    steps_through(resumed)
    assert resumed.journey.is_over


@pytest.mark.parametrize("damage", ["itinerary = '{}'", "steps = 'pay'", "steps = 'pick Me'"])
def test_a_damaged_tour_is_reported(unsolved, damage):
    open_tour(on_disk()).player.database.run(f"UPDATE tours SET {damage}")
    with pytest.raises(Damaged):
        open_tour(on_disk())


def test_a_hint_is_spent_once_for_a_decision_and_they_run_out(unsolved):
    tour = open_tour(on_disk(), seed=5)
    for left in (2, 1, 0):
        steps_through(tour, until=lambda j: j.stage is Stage.MOVE and not j.shows_hint)
        tour.spend_a_hint()
        tour.spend_a_hint()
        assert open_tour(on_disk()).journey.hints_left == left
    steps_through(tour, until=lambda j: j.stage is Stage.MOVE and not j.shows_hint)
    with pytest.raises(IllegalMove, match="all of"):
        tour.spend_a_hint()


def test_worths_multiply_and_a_changed_play_is_named():
    plan = itinerary_for(Kit(perk=3).seed(0))
    offered = [FAVOURS["High Society"], FAVOURS["Five Alive"]]
    journey = Journey(plan._replace(favours=offered)).after("pick Five Alive")
    appraisal = Appraisal()
    appraisal.waits = True
    appraisal.look_ahead(journey)
    visit = journey.visits[0]
    worths = dict(zip((f.name for f in visit.offered), appraisal.worths(visit), strict=True))
    assert worths["High Society"] == pytest.approx(0.13769 - 0.01664, abs=2e-4)
    assert appraisal.edge(journey.favoured_rules) == -solve_edge(journey.favoured_rules)
    assert appraisal.tips(0)[0].startswith("hit a four-card ")
    for cards, said in (
        ("2 3 4 5", "Five Alive changes this: before, you would stand."),
        ("T T", ""),
    ):
        position = play_position(visit.rules, hand_of(*parse_cards(cards)), card_valued(6))
        assert what_changed_it(appraisal.advisor(0), position) == said


def test_a_whole_tour_in_plain_mode_is_scored_once_and_replays(run, monkeypatch, home):
    a_short_tour(monkeypatch)
    journey = played(5, DEALER_BOT, STAKES["low"])
    lines, offers = [], iter(journey.visits)
    for step in journey.steps:
        visit = next(offers) if step.startswith("pick") else None
        word = "" if step == "pay" else step.removeprefix("deal ")
        lines.append(str(visit.offered.index(visit.picked) + 1) if visit else word)
    first = run("tour --seed 5 --plain", stdin="\n".join(["9", *lines[:2], "t"])).out
    assert "from 1 to 3" in first
    assert "You have 2 hints left" in first
    assert "is kept" in run("tour --seed 6 --plain", stdin="n").out
    last = run("tour --plain", stdin="\n".join(lines[2:]) + "\n").out
    assert "tui-blackjack tour --seed 5" in last
    stats = run("stats --json").json
    assert (stats["bankroll"], stats["rounds"], stats["tour"]["played"]) == (1000, 0, 1)
    assert f"Score {stats['tour']['best_score']:,}." in last
    history = run("history --tour --json").out
    nets = [each["net"] for each in run("replay - --json", stdin=history).json_lines]
    assert nets == [json.loads(line)["net"] for line in history.splitlines()]
    assert sum(nets) * CHIP == journey.winnings


def test_an_ending_adds_up(monkeypatch):
    a_short_tour(monkeypatch)
    tour = open_tour(on_disk(), seed=5)
    tour.appraisal.waits = True
    steps_through(tour, choose=DEALER_BOT.move)
    ending, journey = tour.score(), tour.journey
    assert ending.worst.decision.cost == max(each.decision.cost for each in ending.moments) > 0
    assert ending.best is None  # nothing was gained on a dealer's way of playing
    assert ending.result.score == 200 + 5 * len(ending.right) + journey.purse // CHIP
    assert Tours(tour.player.database).unfinished() is None
