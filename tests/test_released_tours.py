"""Every seed is the tour that it was in commit 1aef332, from which these were recorded.

Never regenerate them. Money is in cents, and a stop's rules are those unlike the first ones.
"""

import json

import pytest

from tests.helpers import DATA, cases
from tui_blackjack.engine.cards import spell
from tui_blackjack.play.tour.ending import ending_of, result_of
from tui_blackjack.play.tour.journey import Stage
from tui_blackjack.play.tour.rulebook import rulebook_for
from tui_blackjack.play.tour.steps import journey_of, setting_out

TOURS = {each["seed"]: each for each in cases("v6-tours.jsonl")}


def played_again(seed):
    return journey_of(rulebook_for(seed), TOURS[seed]["steps"].split(";"))


@pytest.mark.parametrize("seed", TOURS)
def test_the_same_steps_make_the_same_tour(seed):
    then, journey = TOURS[seed], played_again(seed)
    stops = [
        {
            "place": visit.place.name,
            "toll": visit.stop.toll,
            "offers": [each.name for each in pick.offered],
            "rules": visit.rules.unlike(journey.book.rules),
            "cards": [spell(each.record.cards) for each in visit.rounds],
            "nets": [each.round_.outcome.net for each in visit.rounds],
        }
        for visit, pick in zip(journey.visits, journey.picks, strict=True)
    ]
    assert stops == then["stops"]
    assert journey.stage is (Stage.WON if then["won"] else Stage.OUT)
    assert (journey.book.title, journey.passed) == (then["title"], then["passed"])
    assert journey.purse == then["purse"]


def test_a_hundred_seeds_open_with_the_same_offers():
    then = json.loads((DATA / "v6-offers.json").read_text("utf-8"))
    offers = {seed: setting_out(rulebook_for(int(seed))).offers for seed in then}
    assert {seed: [each.name for each in offers[seed]] for seed in then} == then


@pytest.mark.parametrize("seed", [seed for seed in TOURS if "result" in TOURS[seed]][:2])
def test_a_tour_is_scored_as_it_was(seed):
    journey = played_again(seed)
    result = result_of(journey, ending_of(journey).moves)._asdict()
    assert result == TOURS[seed]["result"] | {"edition": 1, "sharp": 0}
