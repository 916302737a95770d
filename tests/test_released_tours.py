"""Every seed is the tour that it was.

The first edition's were recorded from commit 1aef332, and the second's from 004f24d and b0b7e76.
The third's is from release 2.1.0.
Never regenerate them. Money is in cents, and a stop's rules are those unlike the first ones.
"""

import json
from datetime import date
from hashlib import sha256

import pytest

from tests.helpers import DATA, cases
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.engine.tricks import parse_play
from tui_blackjack.play.tour.editions import edition_data
from tui_blackjack.play.tour.house import house_step
from tui_blackjack.play.tour.judging import is_sharp
from tui_blackjack.play.tour.seeds import read_seed, seed_of_the_day
from tui_blackjack.play.tour.state import HOUSE_STAGES, Stage
from tui_blackjack.play.tour.steps import apply_step, initial_state, replay_steps
from tui_blackjack.play.tour.summary import summarise_tour, tour_result
from tui_blackjack.play.tour.tour_config import config_for

TOURS = {each["seed"]: each for each in cases("v6-tours.jsonl")}

RECORDED = {2: "v7-tour.json", 3: "v9-tour.json"}
SECOND_EDITION = {each["code"]: each for each in cases("v7b-tours.jsonl")}


def played_again(seed):
    return replay_steps(config_for(seed), TOURS[seed]["steps"].split(";"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", TOURS)
def test_the_same_steps_make_the_same_tour(seed):
    then, state = TOURS[seed], played_again(seed)
    stops = [
        {
            "place": attempt.place.name,
            "toll": attempt.stop.toll,
            "offers": [each.name for each in pick.offered],
            "rules": attempt.rules.unlike(state.config.rules),
            "cards": [format_cards(each.record.cards) for each in attempt.rounds],
            "nets": [each.round_.outcome.net for each in attempt.rounds],
        }
        for attempt, pick in zip(state.attempts, state.picks, strict=True)
    ]
    assert stops == then["stops"]
    assert state.stage is (Stage.WON if then["won"] else Stage.OUT)
    assert (state.config.title, tour_result(state).stops) == (then["title"], then["passed"])
    assert state.purse == then["purse"]


def test_a_hundred_seeds_open_with_the_same_offers():
    then = json.loads((DATA / "v6-offers.json").read_text("utf-8"))
    offers = {seed: initial_state(config_for(int(seed))).offers for seed in then}
    assert {seed: [each.name for each in offers[seed]] for seed in then} == then


@pytest.mark.slow
@pytest.mark.parametrize("seed", [seed for seed in TOURS if "result" in TOURS[seed]][:2])
def test_a_tour_is_scored_as_it_was(seed):
    state = played_again(seed)
    result = tour_result(state, summarise_tour(state).moves)._asdict()
    assert result == TOURS[seed]["result"] | {"edition": 1, "sharp": 0, "furthest": result["stops"]}


@pytest.mark.slow
@pytest.mark.parametrize("edition", RECORDED)
def test_a_code_is_the_tour_that_it_was(edition):
    """The house is asked again for each of its steps."""
    then = json.loads((DATA / RECORDED[edition]).read_text("utf-8"))
    state = initial_state(config_for(read_seed(then["code"])))
    for step in then["steps"].split(";"):
        assert state.stage not in HOUSE_STAGES or house_step(state) == step
        state = apply_step(state, step)
    assert [each.net for each in state.rounds] == then["nets"]
    assert (tour_result(state).score, state.held.coins) == (then["score"], then["coins"])


@pytest.mark.parametrize("code", SECOND_EDITION)
def test_a_tour_of_version_1_0_0_has_the_same_cards_and_score(code):
    then = SECOND_EDITION[code]
    seed = seed_of_the_day(date.fromisoformat(then["date"])) if "date" in then else read_seed(code)
    state = replay_steps(config_for(seed), then["steps"].split(";"))
    stops = [
        {
            "place": attempt.place.name,
            "toll": attempt.stop.toll,
            "cards": [format_cards(each.record.cards) for each in attempt.rounds],
            "nets": [each.net for each in attempt.rounds],
        }
        for attempt in state.attempts
    ]
    assert (seed, stops, state.held.coins) == (read_seed(code), then["stops"], then["coins"])
    assert tour_result(state).score == then["result"]["score"]


@pytest.mark.slow
@pytest.mark.parametrize("code", SECOND_EDITION)
def test_a_tour_of_version_1_0_0_has_the_same_offers_wares_boss_and_sharp_moves(code):
    state = initial_state(config_for(read_seed(code)))
    for step in SECOND_EDITION[code]["steps"].split(";"):
        if state.stage in HOUSE_STAGES:
            assert house_step(state) == step
        elif state.stage is Stage.MOVE:
            assert is_sharp(state, parse_play(step.split()[-1])) == step.startswith("sharp ")
        state = apply_step(state, step)
    result = tour_result(state, summarise_tour(state).moves)._asdict()
    assert result == SECOND_EDITION[code]["result"] | {"furthest": state.furthest}


@pytest.mark.parametrize("edition", RECORDED)
def test_an_editions_numbers_are_frozen(edition):
    """Its words and pictures may be mended."""
    wording = {"sentence", "brief", "twist", "says", "face", "emblem", "colour"}

    def numbers(data):
        if isinstance(data, dict):
            return {key: numbers(value) for key, value in data.items() if key not in wording}
        return list(map(numbers, data)) if isinstance(data, list) else data

    then = json.loads((DATA / RECORDED[edition]).read_text("utf-8"))
    assert (
        sha256(json.dumps(numbers(edition_data(edition))).encode()).hexdigest() == then["numbers"]
    )
