"""What the bots measure, over many seeds."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from random import Random
from statistics import median

from tools.tour_bots.bots import BOTS, best_move, played, states, states_from
from tui_blackjack.play.tour import judging, valuing
from tui_blackjack.play.tour.editions import edition_data
from tui_blackjack.play.tour.forks import road_at
from tui_blackjack.play.tour.judging import chart_moves
from tui_blackjack.play.tour.seeds import NEWEST, Loadout, new_seed
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.play.tour.steps import DRIVE_ON, apply_step
from tui_blackjack.play.tour.tour_config import favours_of
from tui_blackjack.play.tour.valuing import offer_values, pass_chances
from tui_blackjack.solver.calculation import batches, rulings
from tui_blackjack.strategy.workers import parallel_map, usable_cores

Counts = Counter[tuple[object, ...]]
_FIRST_MEASURED = 600_000  # the edition was tuned on numbers below this
_STOPS = range(len(edition_data(NEWEST)["stops"]))
_BOSSES = edition_data(NEWEST)["stops"][-1]["places"]
_ROADS = [each["name"] for each in edition_data(NEWEST)["levels"]]


@cache
def _keep_more_shoes() -> None:
    """The bots of one seed meet the same decks. With a gigabyte, they are twice as quick."""
    batches.cached_state_index = lru_cache(48)(batches.cached_state_index.__wrapped__)
    rulings.cached_rulings = lru_cache(64)(rulings.cached_rulings.__wrapped__)
    valuing._MOST_EDGES = 50_000
    valuing.cached_advisor = lru_cache(48)(valuing.cached_advisor.__wrapped__)
    judging.trick_gains = lru_cache(1024)(judging.trick_gains.__wrapped__)


def _seed(number: int, **kit: int) -> int:
    _keep_more_shoes()
    return new_seed(Loadout(**kit), Random(number))


def _of_the_best(seed: int) -> Iterator[tuple[object, ...]]:
    """What the best bot met on its way."""
    for state in states(seed, BOTS["best"]):
        if state.stage is Stage.PICK:
            found = offer_values(state, state.held, state.number, state.offers)
            for favour, worth in zip(state.offers, found, strict=True):
                yield "offer", favour.name, worth == max(found)
        elif state.stage is Stage.ROAD:
            one, other = (road_at(state, place) for place in state.fork)
            yield "hopeless fork", one.disables_most and other.disables_most
            yield "one-sided fork", one.outdoes(other) or other.outdoes(one)
        elif state.stage is Stage.MOVE and len((round_ := state.latest.round_).moves) > 1:
            yield "move", str(move := best_move(state))
            if state.number >= 2:
                yield "off the chart", move not in chart_moves(round_.position())
    late = [each for attempt in state.attempts[2:] for each in attempt.rounds]
    yield from (("boosted", bool(h.fired)) for r in late for h in r.round_.hands if h.net > 0)
    if state.stage is Stage.WON:
        yield "family", _leading_family(state)
        *_, driven = states_from(apply_step(state, DRIVE_ON), BOTS["best"])
        yield "further", driven.furthest - state.furthest
    yield "coins", state.held.coins
    yield from _of_any("best", state)


def _leading_family(state: TourState) -> str:
    """The one whose favours paid most over the tour."""
    paid: Counter[str] = Counter()
    for attempt in state.attempts:
        for favour in attempt.held.favours:
            paid[favour.family] += attempt.paid_by_favours[favour.name]
    return max(paid, key=paid.get)


def _of_any(name: str, state: TourState) -> Iterator[tuple[object, ...]]:
    yield "won", name, state.stage is Stage.WON
    yield "won against", name, state.config.stops[-1].roads[0].name, state.stage is Stage.WON
    yield from [("round", name)] * len(state.rounds)
    yield from [("sharp", name)] * sum(len(each.sharp) for each in state.rounds)
    for attempt in state.attempts:
        yield "passed", name, attempt.number, attempt.is_paid
        yield "close", name, attempt.rounds_left < 2


def _choices(number: int) -> Counts:
    counts: Counts = Counter(_of_the_best(_seed(number)))
    for name, bot in list(BOTS.items())[1:]:
        counts.update(_of_any(name, played(_seed(number), bot)))
    return counts


def _roads(number: int) -> Counts:
    ends = (played(_seed(number, level=level), BOTS["best"]) for level in range(1, len(_ROADS)))
    return Counter(("won", each.config.title, each.stage is Stage.WON) for each in ends)


def _packs(number: int) -> Counts:
    return Counter(_of_the_best(_seed(number, packs=7)))


def _chances(number: int) -> Counts:
    """Before every round: the chance that was shown, and whether the stop was then passed."""
    counts: Counts = Counter()
    for attempt in played(_seed(number), BOTS["best, no tricks"]).attempts:
        for chance in pass_chances(attempt, pays_early=True)[:-1]:
            counts["band", band := min(int(5 * chance), 4), attempt.is_paid] += 1
            counts["said", band] += chance
    return counts


def _share(counts: Counts, *key: object) -> float:
    return counts[*key, True] / max(counts[*key, True] + counts[*key, False], 1)


def _choices_report(counts: Counts, tours: int) -> Iterator[str]:
    yield f"{'':<26}{'wins':>6}{'close':>7}{'rounds':>8}{'sharp':>7}   passes at one try"
    for name in BOTS:
        stops = " ".join(f"{_share(counts, 'passed', name, stop):4.0%}" for stop in _STOPS)
        yield (
            f"{name:<26}{_share(counts, 'won', name):>6.1%}{_share(counts, 'close', name):>7.0%}"
            f"{counts['round', name] / tours:>8.1f}{counts['sharp', name] / tours:>7.1f}   {stops}"
        )
    yield from _best_report(counts, tours)


def _best_report(counts: Counts, tours: int) -> Iterator[str]:
    moves, families, coins, further = (
        Counter({k[1]: n for k, n in counts.most_common() if k[0] == kind})
        for kind in ("move", "family", "coins", "further")
    )
    yield f"The best bot wins {_share(counts, 'won', 'best'):.1%}."
    yield f"From the third stop: {_share(counts, 'boosted'):.0%} of wins are boosted, and " + (
        f"{_share(counts, 'off the chart'):.0%} of best moves are off the chart."
    )
    yield "Best moves: " + ", ".join(f"{m} {n / sum(moves.values()):.0%}" for m, n in moves.items())
    yield "By boss: " + ", ".join(
        f"{b} {_share(counts, 'won against', 'best', b):.0%}" for b in _BOSSES
    )
    yield f"It ends with a median of {median(coins.elements()):g} coins."
    wins = families.total()
    yield "Leading family: " + ", ".join(f"{f} {n / wins:.0%}" for f, n in families.items())
    yield "Stops further, driving on: " + ", ".join(f"{n}: {further[n]}" for n in sorted(further))
    yield f"{sum(n for far, n in further.items() if far >= 3) / wins:.0%} get three stops further."
    for kind in ("hopeless fork", "one-sided fork"):
        yield f"A {kind}: {_share(counts, kind):.1%}"
    offered = [name for name in favours_of(NEWEST) if counts["offer", name, False]]
    shares = sorted(((_share(counts, "offer", name), name) for name in offered), reverse=True)
    yield "Best of its offer: " + ", ".join(f"{name} {share:.0%}" for share, name in shares)


def _roads_report(counts: Counts, tours: int) -> Iterator[str]:
    return (f"{name:<18}{_share(counts, 'won', name):>6.1%}" for name in _ROADS[1:])


def _chances_report(counts: Counts, tours: int) -> Iterator[str]:
    for band in range(5):
        times = counts["band", band, True] + counts["band", band, False]
        said, passed = counts["said", band] / max(times, 1), _share(counts, "band", band)
        yield f"said {said:5.1%} on average, and passed {passed:5.1%}, of {times:,} times"


PARTS: dict[str, tuple[Callable[[int], Counts], Callable[[Counts, int], Iterator[str]]]] = {
    "choices": (_choices, _choices_report),
    "roads": (_roads, _roads_report),
    "packs": (_packs, _best_report),
    "chances": (_chances, _chances_report),
}


def main(part: str = "choices", tours: int = 300, first: int = _FIRST_MEASURED) -> None:
    (play, report), counts = PARTS[part], Counter()
    for done, each in enumerate(parallel_map(play, range(first, first + tours), usable_cores()), 1):
        counts.update(each)
        print(f"\r{done:,} of {tours:,} seeds", end="", file=sys.stderr, flush=True)
    print("", *report(counts, tours), sep="\n")
