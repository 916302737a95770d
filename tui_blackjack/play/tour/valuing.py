"""The solver's values for favours, twists and decks. Edges here are the player's edges."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil
from random import Random
from statistics import fmean
from threading import Lock
from typing import NamedTuple

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.engine import CHIP, Cents, Round, Rules, shuffled
from tui_blackjack.engine.bets import least_stake, nearest_bet
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.round import play_out
from tui_blackjack.play.common.background import run_urgent_jobs
from tui_blackjack.play.tour.favours import NO_TWIST, Favour, Twist
from tui_blackjack.play.tour.inventory import Inventory
from tui_blackjack.play.tour.state import Pick, TourState
from tui_blackjack.play.tour.stop_attempt import StopAttempt
from tui_blackjack.play.tour.tour_config import TourConfig
from tui_blackjack.strategy.advisor import Advisor, advisor_for, solved_advisor

NEGLIGIBLE_EDGE = 1e-6  # of a bet
_MOST_EDGES = 512
_edges: dict[Rules, float] = {}  # those already solved
ROUNDS = 4_000
_BET = 2 * CHIP  # so that 3 to 2 is paid in whole chips
_HALF_A_CHIP = CHIP // 2


class OfferValue(NamedTuple):
    """What an offered favour would add, and which held favour it would replace."""

    cents: float  # a round, at the next stop's lowest stake
    in_place_of: str = ""  # the favour that is worth least, if all the places are taken


class RoadOutlook(NamedTuple):
    """The chance of passing at a place, and the held favours that do nothing there."""

    chance: float
    disabled: list[str]


def edge(rules: Rules) -> float:
    """Return the player's edge under these rules."""
    return edges([rules])[0]


def edges(tables: Sequence[Rules]) -> list[float]:
    """Return the player's edge under each set of rules.

    Rules that differ only in their boosts are solved together, in far less time.
    """
    from tui_blackjack.solver.calculation.build import solve_edges

    found = {rules: _edges[rules] for rules in tables if rules in _edges}
    alike: dict[Rules, list[Rules]] = defaultdict(list)
    for rules in dict.fromkeys(tables):
        if rules not in found:
            alike[rules.unboosted].append(rules)
    for each in alike.values():
        run_urgent_jobs()
        found |= {rules: -house for rules, house in zip(each, solve_edges(each), strict=True)}
    if len(_edges) > _MOST_EDGES:
        _edges.clear()
    _edges.update(found)
    return [found[rules] for rules in tables]


def advisor_at(rules: Rules) -> Advisor:
    """Return the advisor for a stop's rules, solving them if need be."""
    with _solve_lock(rules):  # wait for a background solve of these rules, and start no second one
        return cached_advisor(rules)


@lru_cache(maxsize=4)
def _solve_lock(rules: Rules) -> Lock:
    return Lock()


# Unshared and unsaved, since no other tour is likely to meet these rules.
cached_advisor = lru_cache(maxsize=2)(solved_advisor)


def ordinary_advisor() -> Advisor:
    """Return the advisor for the built-in Switch table."""
    return advisor_for(built_in_tables()["switch"].rules)


def expected_win(rules: Rules, stake: Cents) -> float:
    """Return the expected win of one round, in cents."""
    return edge(rules) * rules.hands * stake


def twists_known(state: TourState, stop: int) -> list[Twist]:
    """Return the twists of this stop and the next, as far as the player can know them.

    None is known at a fork, nor the boss's before it has chosen.
    """
    stops = [stop, stop + 1] if stop < state.config.last_stop else [stop]
    boss_has_chosen = stop >= state.config.boss_reads_after
    roads = (state.roads(n) if boss_has_chosen else state.config.stop(n).roads for n in stops)
    return [each[0].twist if len(each) == 1 else NO_TWIST for each in roads]


def inventory_value(state: TourState, held: Inventory, stop: int) -> float:
    """Return an inventory's expected win in cents a round, averaged over this stop and the next.

    A favour that gives more rounds or a lower toll counts as winning that much faster.
    """
    return inventory_values(state, [held], stop)[0]


def inventory_values(state: TourState, inventories: Sequence[Inventory], stop: int) -> list[float]:
    """Return `inventory_value` for several inventories, solving them together."""
    config = state.config
    twists = twists_known(state, stop)
    tables = [[held.rules(config, twist) for twist in twists] for held in inventories]
    edges([rules for each in tables for rules in each])  # fills the cache in one batch
    usual = config.stop(stop)

    def value(held: Inventory, its_tables: Sequence[Rules]) -> float:
        eased, rounds = held.terms(config, usual)
        ease = rounds / config.rounds * (usual.target / eased.target)
        return ease * fmean(expected_win(rules, usual.stakes[0]) for rules in its_tables)

    return list(map(value, inventories, tables))


def offer_values(
    state: TourState, held: Inventory, stop: int, favours: Sequence[Favour]
) -> list[OfferValue]:
    """Return what each favour would add. If one must go, it is whichever leaves the most."""
    places = [each.name for each in held.favours] if held.is_full(state.config) else [""]
    tried = [held.taking(state.config, each, name) for each in favours for name in places]
    found = iter(inventory_values(state, [held, *tried], stop))
    now = next(found)
    return [max(OfferValue(next(found) - now, name) for name in places) for _ in favours]


def pick_values(state: TourState, pick: Pick) -> list[OfferValue]:
    """Return the value of each offer at a past pick.

    The one that was taken is valued in place of the favour that was in fact given up.
    """
    found = offer_values(state, pick.held, pick.stop, pick.offered)
    if pick.taken and pick.dropped:
        after = pick.held.replacing(pick.dropped, pick.taken)
        value_after = inventory_value(state, after, pick.stop)
        gain = value_after - inventory_value(state, pick.held, pick.stop)
        found[pick.offered.index(pick.taken)] = OfferValue(gain, pick.dropped)
    return found


def edge_added_by(state: TourState, attempt: StopAttempt, favour: Favour) -> float:
    """Return what a favour adds to the edge at a stop, which is 0 if the twist overrules it."""
    without = attempt.held.without(favour.name).rules(state.config, attempt.place.twist)
    return edge(attempt.rules) - edge(without)


def disabled_favours(config: TourConfig, attempt: StopAttempt) -> set[str]:
    """Return the names of the favours that give nothing at a stop, because of its twist.

    Such a favour's price may still apply.
    """
    twist, held = attempt.place.twist, attempt.held

    def gives_nothing(favour: Favour) -> bool:
        only_its_price = favour._replace(boost=None, gives={}, per="", repeats=False)
        rules = held.replacing(favour.name, only_its_price).rules(config, twist)
        return abs(edge(attempt.rules) - edge(rules)) < NEGLIGIBLE_EDGE

    return {
        each.name
        for each in held.in_force(config)
        if not twist.spares(each)
        or (twist.changes and (each.boost or each.gives) and gives_nothing(each))
    }


@lru_cache(maxsize=16)
def round_result_chances(rules: Rules) -> dict[int, float]:
    """Estimate by simulation the chance of each result of a round, in half stakes."""
    # An advisor of its own, so that what it remembers stays small and goes with it.
    advisor = Advisor(rules, advisor_at(rules).values, keeps=512)
    # Without suits there are far fewer hands for the engine to remember.
    plain = {c: c if advisor.values.heeds_suits else card_of_value(c.value) for c in rules.cards}
    nets: Counter[int] = Counter()
    source = Random(0)
    for _ in range(ROUNDS):
        run_urgent_jobs()
        round_ = Round(rules, _BET, map(plain.__getitem__, shuffled(rules, source)), quiet=True)
        nets[play_out(round_, advisor.best_move) // CHIP] += 1
    return {net: times / ROUNDS for net, times in nets.items()}


def pass_chances(attempt: StopAttempt, pays_early: bool) -> list[float]:
    """Return the chance of passing a stop before its first round, and after each finished one."""
    from tui_blackjack.solver.calculation.walk import passing_chances

    rules = attempt.rules
    stake = attempt.stop.stakes[0]
    toll = ceil(attempt.stop.toll / _HALF_A_CHIP)
    stakes = [
        nearest_bet(rules, stake, purse) // CHIP if purse >= least_stake(rules) else 0
        for purse in range(0, rules.hands * stake + 1, _HALF_A_CHIP)
    ]
    nets = [each.net for each in attempt.rounds if each.round_.outcome]
    purses = [purse // _HALF_A_CHIP for purse in accumulate(nets, initial=attempt.opening)]
    results = round_result_chances(rules)
    return passing_chances(results, stakes, toll, attempt.most_rounds, pays_early, purses)


def road_outlooks(state: TourState) -> list[RoadOutlook]:
    """Return the outlook for each place of the current fork."""
    return [
        RoadOutlook(
            pass_chances(attempt, state.config.pays_early)[0],
            sorted(disabled_favours(state.config, attempt)),
        )
        for attempt in map(state.attempt_at, state.roads(state.number))
    ]
