"""Tours that are set up by hand, and driven by the bots."""

from functools import cache
from random import Random

from tests.helpers import on_disk
from tools.tour_bots.bots import BOTS, states
from tui_blackjack.engine import shuffled
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.shoe import random_source
from tui_blackjack.play.tour.seeds import Loadout, new_seed, read_seed
from tui_blackjack.play.tour.state import HOUSE_STAGES, Stage
from tui_blackjack.play.tour.steps import apply_step, initial_state
from tui_blackjack.play.tour.tour_config import config_for, favours_of, places_of
from tui_blackjack.store.tours import TourStore

SEED = read_seed("B00TEST")
BOOK, FAVOURS, PLACES = config_for(SEED)._replace(first_picks=1), favours_of(2), places_of(2)
CHANCER = BOTS["chart and chance"]


def holding(*names, stage=Stage.ROAD, config=BOOK, **held):
    state = initial_state(config)
    favours = tuple(FAVOURS[name] for name in names)
    return state._replace(stage=stage, held=state.held._replace(favours=favours, **held))


def at(place, *names, **held):
    """About to deal at that place, as the first stop."""
    first, *others = BOOK.stops
    config = BOOK._replace(stops=[first._replace(roads=[PLACES[place]] * 2), *others])
    return apply_step(holding(*names, config=config, **held), f"road {place}")


def stack(monkeypatch, cards):
    """Every round begins with these."""

    def shoe(rules, name):
        return tuple(shuffled(rules, random_source(0), parse_cards(cards)))

    monkeypatch.setattr("tui_blackjack.play.tour.stop_attempt.named_shoe", shoe)


def then(state, steps):
    for step in steps.split(", "):
        state = apply_step(state, step)
    return state


@cache
def whole_tour():
    """After each step. It is the first of its kind that meets the boss and plays tricks."""
    for number in range(20):
        steps = list(states(read_seed(f"B00T{number}"), BOTS["best, random picks"]))
        if steps[-1].aim and {"undo", "look", "trade", "redraw", "swap"} & {*steps[-1].steps}:
            return steps
    raise AssertionError("no such tour")


def drive(tour, until=lambda state: False, bot=CHANCER):
    tour.evaluator.waits, random = True, Random(0)
    while not (tour.state.is_over or until(tour.state)):
        if tour.state.stage in HOUSE_STAGES:
            tour.take_house_steps()
        else:
            tour.take(bot.step(tour.state, random))
    return tour


@cache
def won_tour():
    """After each step of the first third-edition tour that the best bot wins."""
    tours = (list(states(new_seed(Loadout(), Random(n)), BOTS["best"])) for n in range(20))
    return next(steps for steps in tours if steps[-1].has_won)


def saved_with(steps, seed):
    """Save an unfinished tour that counts."""
    tours = TourStore(on_disk().database)
    number = tours.start(seed, counts=True).id
    for step in steps:
        tours.add_step(number, step)
