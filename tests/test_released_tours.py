"""Every seed is the tour that it was in commit 1aef332, from which these were recorded.

Never regenerate them. Money is in cents, and a stop's rules are those unlike the first ones.
"""

import json

import pytest

from tests.helpers import DATA, cases
from tui_blackjack.engine.cards import spell
from tui_blackjack.play.tour.appraisal import Appraisal
from tui_blackjack.play.tour.ending import ending_of
from tui_blackjack.play.tour.itinerary import itinerary_for, read_itinerary
from tui_blackjack.play.tour.journey import Journey, Stage, journey_of

TOURS = {each["seed"]: each for each in cases("v6-tours.jsonl")}


def played_again(seed):
    saved = read_itinerary(itinerary_for(seed).to_text())
    return journey_of(saved, TOURS[seed]["steps"].split(";"))


@pytest.mark.parametrize("seed", TOURS)
def test_the_same_steps_make_the_same_tour(seed):
    then, journey = TOURS[seed], played_again(seed)
    stops = [
        {
            "place": visit.stop.name,
            "toll": visit.stop.toll,
            "offers": [each.name for each in visit.offered],
            "rules": visit.rules.unlike(journey.itinerary.rules),
            "cards": [spell(each.record.cards) for each in visit.rounds],
            "nets": [each.round_.outcome.net for each in visit.rounds],
        }
        for visit in journey.visits
    ]
    assert stops == then["stops"]
    assert journey.stage is (Stage.WON if then["won"] else Stage.OUT)
    assert (journey.itinerary.title, journey.passed) == (then["title"], then["passed"])
    assert journey.purse == then["purse"]


def test_a_hundred_seeds_open_with_the_same_offers():
    then = json.loads((DATA / "v6-offers.json").read_text("utf-8"))
    offers = {seed: Journey(itinerary_for(int(seed))).offers() for seed in then}
    assert {seed: [each.name for each in offers[seed]] for seed in then} == then


def test_a_tour_is_scored_as_it_was():
    journey, appraisal = played_again(5), Appraisal()
    appraisal.waits = True
    appraisal.look_ahead(journey)
    assert ending_of(journey, appraisal).result._asdict() == TOURS[5]["result"]
