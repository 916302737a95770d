"""What favours, twists and decks are worth, by the solver. An edge is the player's."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.tour.favours import NO_TWIST, Favour, Twist
from tui_blackjack.play.tour.holdings import Holdings
from tui_blackjack.play.tour.journey import Journey, Pick
from tui_blackjack.play.tour.visit import Visit
from tui_blackjack.strategy.advisor import Advisor, advisor_for

NOTHING = 1e-6  # of a bet


class Worth(NamedTuple):
    cents: float  # a round, at the next stop's lowest stake
    in_place_of: str = ""  # the favour that is worth least, if all the places are taken


@lru_cache(maxsize=2048)
def edge(rules: Rules) -> float:
    from tui_blackjack.solver.calculation.build import solve_edge

    return -solve_edge(rules)


@lru_cache(maxsize=2)
def advisor_at(rules: Rules) -> Advisor:
    """Unshared and unsaved, since no other tour is likely to meet these rules."""
    from tui_blackjack.solver.calculation.values import solve

    return Advisor(rules, solve(rules))


def ordinary_advisor() -> Advisor:
    return advisor_for(built_in_tables()["switch"].rules)


def a_round(rules: Rules, stake: Cents) -> float:
    """In cents."""
    return edge(rules) * rules.hands * stake


def twists_known(journey: Journey, stop: int) -> list[Twist]:
    """Of that stop and the next. At a fork none is known, nor the boss's before it has chosen."""
    stops = range(stop, min(stop + 2, len(journey.book.stops)))
    has_read = stop >= journey.book.boss_reads_after
    roads = (journey.roads(n) if has_read else journey.book.stops[n].roads for n in stops)
    return [each[0].twist if len(each) == 1 else NO_TWIST for each in roads]


def worth_of(journey: Journey, held: Holdings, stop: int) -> float:
    """In cents a round, on the road from that stop."""
    book, twists = journey.book, twists_known(journey, stop)
    return fmean(a_round(held.rules(book, twist), book.stops[stop].stakes[0]) for twist in twists)


def worths(journey: Journey, held: Holdings, stop: int, favours: Sequence[Favour]) -> list[Worth]:
    """What each would add. If one must go, it is whichever leaves the most."""
    now, kept = worth_of(journey, held, stop), {"": held}
    if held.is_full(journey.book):
        kept = {each.name: held.without(each.name) for each in held.favours}
    return [
        max(
            Worth(worth_of(journey, rest.plus(each), stop) - now, name)
            for name, rest in kept.items()
        )
        for each in favours
    ]


def worths_at(journey: Journey, pick: Pick) -> list[Worth]:
    """The one that was taken is valued in place of the one that was in fact given up."""
    found = worths(journey, pick.held, pick.stop, pick.offered)
    if pick.taken and pick.dropped:
        after = pick.held.without(pick.dropped).plus(pick.taken)
        gain = worth_of(journey, after, pick.stop) - worth_of(journey, pick.held, pick.stop)
        found[pick.offered.index(pick.taken)] = Worth(gain, pick.dropped)
    return found


def added_by(journey: Journey, visit: Visit, favour: Favour) -> float:
    """To the edge at that stop. It is nothing if the twist overrules it."""
    return edge(visit.rules) - edge(
        visit.held.without(favour.name).rules(journey.book, visit.place.twist)
    )


def overruled(journey: Journey) -> set[str]:
    """The favours that add nothing at the latest stop, because of its twist."""
    visit = journey.visits[-1]
    twist, favours = visit.place.twist, visit.held.favours
    asked = [each for each in favours if twist.changes or not twist.spares(each)]
    return {each.name for each in asked if abs(added_by(journey, visit, each)) < NOTHING}
