"""The chance of passing a stop with best play and no tricks, from many rounds at its rules."""

from collections import Counter
from functools import cache, lru_cache
from itertools import accumulate
from random import Random

from tui_blackjack.engine.money import CHIP, Cents
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.background import give_way
from tui_blackjack.play.tour.valuing import advisor_at
from tui_blackjack.play.tour.visit import Visit
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.simulation import dealt_rounds, play_out

ROUNDS = 4_000
_BET = 2 * CHIP  # so that 3 to 2 is paid in whole chips


@lru_cache(maxsize=16)
def results_at(rules: Rules) -> dict[int, float]:
    """The chance of each result of a round, in half stakes."""
    advisor = Advisor(rules, advisor_at(rules).values)  # so that what it remembers goes with it
    nets = Counter[int]()
    for round_, _ in dealt_rounds(rules, _BET, Random(0), ROUNDS):
        give_way()
        nets[play_out(round_, advisor) // CHIP] += 1
    return {net: times / ROUNDS for net, times in nets.items()}


def chances_at(visit: Visit, pays_early: bool) -> list[float]:
    """Before its first round, and after each that is finished."""
    results, toll, hands = results_at(visit.rules), visit.stop.toll, visit.rules.hands

    @cache
    def chance(purse: Cents, rounds: int) -> float:
        stake = min(visit.stop.stakes[0], purse // (hands * CHIP) * CHIP)
        if (pays_early and purse >= toll) or not rounds or stake <= 0:
            return float(purse >= toll)
        return sum(p * chance(purse + net * stake // 2, rounds - 1) for net, p in results.items())

    nets = [each.net for each in visit.rounds if each.round_.outcome]
    purses = list(accumulate(nets, initial=visit.opening))
    chances = [chance(purse, visit.most_rounds - played) for played, purse in enumerate(purses)]
    chance.cache_clear()  # it refers to itself, so it would wait for a full collection
    return chances
