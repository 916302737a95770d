"""Tours that are set up by hand, and driven by the bots."""

from functools import cache
from random import Random

from tools.tour_bots.bots import BOTS, journeys
from tui_blackjack.engine import shuffled
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.shoe import random_source
from tui_blackjack.play.tour.journey import THE_HOUSES, Stage
from tui_blackjack.play.tour.rulebook import favours_of, places_of, rulebook_for
from tui_blackjack.play.tour.seeds import read_seed
from tui_blackjack.play.tour.steps import after, setting_out

SEED = read_seed("B00TEST")
BOOK, FAVOURS, PLACES = rulebook_for(SEED)._replace(first_picks=1), favours_of(2), places_of(2)
CHANCER = BOTS["chart and chance"]


def holding(*names, stage=Stage.ROAD, book=BOOK, **held):
    journey = setting_out(book)
    favours = tuple(FAVOURS[name] for name in names)
    return journey._replace(stage=stage, held=journey.held._replace(favours=favours, **held))


def at(place, *names, **held):
    """About to deal at that place, as the first stop."""
    first, *others = BOOK.stops
    book = BOOK._replace(stops=[first._replace(roads=[PLACES[place]] * 2), *others])
    return after(holding(*names, book=book, **held), f"road {place}")


def stack(monkeypatch, cards):
    """Every round begins with these."""

    def shoe(rules, name):
        return tuple(shuffled(rules, random_source(0), parse_cards(cards)))

    monkeypatch.setattr("tui_blackjack.play.tour.visit.named_shoe", shoe)


def then(journey, steps):
    for step in steps.split(", "):
        journey = after(journey, step)
    return journey


@cache
def whole_tour():
    """After each step. It is the first of its kind that meets the boss and plays tricks."""
    for number in range(20):
        steps = list(journeys(read_seed(f"B00T{number}"), BOTS["best, random picks"]))
        if steps[-1].aim and {"undo", "look", "trade", "redraw", "swap"} & {*steps[-1].steps}:
            return steps
    raise AssertionError("no such tour")


def drive(tour, until=lambda journey: False, bot=CHANCER):
    tour.appraisal.waits, random = True, Random(0)
    while not (tour.journey.is_over or until(tour.journey)):
        if tour.journey.stage in THE_HOUSES:
            tour.let_the_house_move()
        else:
            tour.take(bot.step(tour.journey, random))
    return tour
