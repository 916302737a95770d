"""Choosing the two places at a fork, so that they are not both hopeless, nor one a free gift."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from tui_blackjack.play.tour.state import TourState
from tui_blackjack.play.tour.tour_config import Place, TourConfig
from tui_blackjack.play.tour.valuing import disabled_favours, edge

_PLACES_TRIED = 6  # after which a one-sided fork will do
_FREE = 0.95  # of the usual ease, or more
_LEAST_EDGE = 0.01  # to divide by, for favours that win nothing
_EASE_WITHOUT_TRICKS = 0.9  # a guess, for a player who holds any


class Road(NamedTuple):
    """What a place would mean for the favours that are held."""

    ease: float  # how fast the toll is won there, beside a stop with no twist
    prize: int  # in coins
    disables_most: bool

    def outdoes(self, other: "Road") -> bool:
        """Return whether this road costs nothing, is the easier, and also pays more."""
        return self.ease >= max(_FREE, other.ease) and self.prize > other.prize


def choose_fork(state: TourState) -> tuple[Place, Place]:
    """Return the first fair pair of places, in the seed's order. Those not yet met come first."""
    config = state.config
    last_met = {road.name: n for n, each in enumerate(state.attempts) for road in each.stop.roads}
    first = config.stops[0].roads[0]
    names = (name for name, place in config.places.items() if not (place.boss or place == first))
    order = config.shuffled(names, f"fork {len(state.attempts)}")
    order.sort(key=lambda name: last_met.get(name, -1))
    # Pairs from the first few are tried first, since each new place takes the solver some time.
    pairs = sorted(combinations(order, 2), key=lambda pair: order.index(pair[1]))
    road = cache(lambda name: road_at(state, config.places[name]))

    def is_fair(number: int, one: Road, other: Road) -> bool:
        is_one_sided = number < _PLACES_TRIED and (one.outdoes(other) or other.outdoes(one))
        return not (is_one_sided or (one.disables_most and other.disables_most))

    fair = (pair for pair in pairs if is_fair(order.index(pair[1]), *map(road, pair)))
    one, other = next(fair, pairs[0])
    return config.places[one], config.places[other]


def road_at(state: TourState, place: Place) -> Road:
    """Weigh a place as the next stop."""
    config, held, attempt = state.config, state.held, state.attempt_at(place)
    usual, usual_rounds = held.terms(config, config.stop(state.number))
    usual_pace = max(edge(held.rules(config)), _LEAST_EDGE) * usual_rounds / usual.target
    ease = edge(attempt.rules) * attempt.most_rounds / attempt.target / usual_pace
    if place.twist.bars_tricks and held.tricks:
        ease *= _EASE_WITHOUT_TRICKS
    disables_most = 2 * len(disabled_favours(config, attempt)) > len(held.favours)
    return Road(ease, prize_in_coins(config, place), disables_most)


def prize_in_coins(config: TourConfig, place: Place) -> int:
    """Return what a place's prize would cost in the shop. A hint counts as one coin."""
    reward = place.reward
    trick = config.prices["trick"] if "trick" in reward else 0
    return int(reward.get("coins", 0) + reward.get("hints", 0) + trick)
