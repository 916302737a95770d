"""Bots that play whole first tours through the engine: python -m tools.tour_bots [TOURS]

Solving three offers in full at every stop would take hours. So a good pick goes by the solver's
edges for each favour and each two together, and the full solver checks the claims made from them.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial, reduce
from itertools import combinations
from random import Random
from typing import NamedTuple

from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.money import Cents, chips
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position, play_position
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.play.tour.favours import Favour, changed
from tui_blackjack.play.tour.itinerary import itinerary_for
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.solver.calculation.build import solve_edge
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.exact import Exact
from tui_blackjack.strategy.strategies import dealers_move
from tui_blackjack.strategy.workers import shared_out, usable_cores

_PLAIN = itinerary_for(0).rules
_edge = cache(lambda rules: -solve_edge(rules))


class Bot(NamedTuple):
    name: str
    move: Callable[[Round], Move]
    pick: Callable[[Journey], Favour]


def best_move(round_: Round) -> Move:
    return _best(round_.rules, round_.position(), round_.seen(NONE_SEEN))


@lru_cache(maxsize=1024)  # a seed is played once for each way of staking
def _best(rules: Rules, position: Position, seen: tuple[int, ...]) -> Move:
    return Exact(rules, position, seen).solve()[0].move


def chart_move(round_: Round) -> Move:
    """As at the ordinary Switch table, whatever the rules have become."""
    position = round_.position()
    if position.phase is Phase.PLAY:
        plain = play_position(_PLAIN, hand_of(*position.hands[0].cards), position.up)
        position = plain._replace(moves=tuple(m for m in plain.moves if m in position.moves))
    return taught_move(advisor_for(_PLAIN), position)


def dealer_like_move(round_: Round) -> Move:
    return dealers_move(round_.rules, round_.position())


def random_pick(journey: Journey) -> Favour:
    return Random(f"{journey.itinerary.seed} {len(journey.visits)}").choice(journey.offers())


def good_pick(journey: Journey) -> Favour:
    """It looks at the map: the stops to come count by their stakes, each with its twist."""

    def worth(favour: Favour) -> float:
        rules, ahead = favour.applied_to(journey.favoured_rules), journey.itinerary.stops
        return sum(
            stop.stakes[0] * _rough_edge(changed(rules, stop.changes))
            for stop in ahead[len(journey.visits) :]
        )

    return max(journey.offers(), key=worth)


@lru_cache(maxsize=1024)
def _rough_edge(rules: Rules) -> float:
    """From each changed rule alone, and what each two of them add together."""
    changes = [each for each in rules.unlike(_PLAIN).items() if each[0] != "deck"]
    for rank in _PLAIN.deck.split():
        if (copies := rules.deck.count(rank)) != 1:
            changes.append(("twice" if copies else "without", rank))
    together = (_gain(a, b) - _gain(a) - _gain(b) for a, b in combinations(changes, 2))
    return sum(map(_gain, changes)) + sum(together)


@cache
def _gain(*changes: tuple[str, object]) -> float:
    return _edge(reduce(changed, ({key: value} for key, value in changes), _PLAIN)) - _edge(_PLAIN)


def _when_behind(journey: Journey) -> Cents:
    """High while the purse would not pay this toll and the next."""
    due = sum(stop.toll for stop in journey.itinerary.stops[journey.passed :][:2])
    return journey.stakes[-1 if journey.purse < due else 0]


STAKES: dict[str, Callable[[Journey], Cents]] = {
    "low": lambda journey: journey.stakes[0],
    "high when behind": _when_behind,
    "high": lambda journey: journey.stakes[-1],
}
BOTS = [
    Bot("best play, good picks", best_move, good_pick),
    Bot("the Switch chart, random picks", chart_move, random_pick),
    Bot("as the dealer plays, random picks", dealer_like_move, random_pick),
]


def played(seed: int, bot: Bot, stake: Callable[[Journey], Cents]) -> Journey:
    journey = Journey(itinerary_for(seed))
    while not journey.is_over:
        if journey.stage is Stage.PICK:
            step = f"pick {bot.pick(journey).name}"
        elif journey.stage is Stage.DEAL:
            step = f"deal {chips(stake(journey))}"
        else:
            step = "pay" if journey.stage is Stage.TOLL else bot.move(journey.latest.round_)
        journey = journey.after(step)
    return journey


class _Offer(NamedTuple):
    before: Rules
    offered: list[Favour]

    def best(self, edge_of: Callable[[Rules], float] = _rough_edge) -> str:
        """As the game shows it after a pick: with the favours held, and no twist."""
        return max(self.offered, key=lambda each: edge_of(each.applied_to(self.before))).name


def _play_seed(bots: Sequence[Bot], seed: int) -> tuple[dict[tuple[str, str], int], list[_Offer]]:
    """The stops that each bot passed with each way of staking, and the offers that they met."""
    passed, offers = {}, []
    for bot in bots:
        journeys = {name: played(seed, bot, stake) for name, stake in STAKES.items()}
        passed |= {(bot.name, name): journey.passed for name, journey in journeys.items()}
        longest = max(journeys.values(), key=lambda journey: len(journey.visits))
        offers += [_Offer(each.before, each.offered) for each in longest.visits]
    return passed, offers


def _report_favours(offers: list[_Offer]) -> None:
    met: dict[str, dict[bool, list[_Offer]]] = defaultdict(lambda: defaultdict(list))
    for offer in offers:
        best = offer.best()
        for favour in offer.offered:
            met[favour.name][favour.name == best].append(offer)
    print(f"\n{'favour':<18}{'offered':>8}{'best':>7}   solved in full: once best, once not")
    for name, was in sorted(met.items(), key=lambda each: -len(each[1][True])):
        times = len(was[True]) + len(was[False])
        checks = [
            any((offer.best(_edge) == name) is is_best for offer in was[is_best][:5])
            for is_best in (True, False)
        ]
        print(f"{name:<18}{times:>8,}{len(was[True]) / times:>7.1%}   {all(checks)}", flush=True)
    sample = Random(0).sample(offers, min(100, len(offers)))
    agreed = sum(offer.best() == offer.best(_edge) for offer in sample)
    print(f"The rough edges named the best favour in {agreed} of {len(sample)} offers.")


def main(tours: int) -> None:
    ends: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    offers, stops = [], len(itinerary_for(0).stops)
    for passed, met in shared_out(partial(_play_seed, BOTS), range(tours), usable_cores()):
        offers += met
        for key, number in passed.items():
            ends[key][number] += 1
    print(f"{f'{tours:,} tours':<35}{'stake':<18}{'passes stop 2':>14}{'wins':>7}")
    for (bot, stake), numbers in ends.items():
        early = (numbers[0] + numbers[1]) / tours
        print(f"{bot:<35}{stake:<18}{1 - early:>14.1%}{numbers[stops] / tours:>7.1%}", flush=True)
    _report_favours(offers)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
