"""How a flat bettor's trips turn out, in bets: followed exactly, or by formula if long."""

from collections.abc import Collection
from functools import cache
from itertools import islice
from math import erfc, exp, sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING

from tui_blackjack.engine import Rules
from tui_blackjack.strategy.spread import Spread, spread_for

if TYPE_CHECKING:
    from tui_blackjack.solver.calculation.walk import WalkResults

_MOST_ROUNDS_ON_A_FINE_GRID = 600
_OVERSHOOT = 0.5826  # of a step's deviation: how far a walk passes a limit (David Siegmund)
_STEEPEST_TILT = 8.0


class DiffusionModel:
    """A flat bettor's TripDistribution, approximated as a Brownian motion.

    `mean` is the expected result of one round.
    """

    def __init__(self, rules: Rules, mean: float) -> None:
        self._mean = mean
        self._spread = _with_mean(spread_for(rules), mean)
        self._variance = sum(chance * (net - mean) ** 2 for net, chance in self._spread[-1].items())

    def expected(self, rounds: int) -> float:
        return self._mean * rounds

    def deviation(self, rounds: int) -> float:
        return sqrt(self._variance * rounds)

    def quantile(self, rounds: int, share: float) -> float:
        return self._curve(rounds).inv_cdf(share)

    def chance_ahead(self, rounds: int) -> float:
        return 1 - self._curve(rounds).cdf(0)

    def ruin(self, rounds: int, spare: float) -> float:
        curve = self._curve(rounds)
        fall = self._fall(spare)
        back_up = erfc((fall - curve.mean) / curve.stdev / sqrt(2)) / 2
        mirrored = exp(min(-2 * fall * curve.mean / curve.variance, 700))
        return min(curve.cdf(-fall) + mirrored * back_up, 1)

    def stopping(self, moments: Collection[int], spare: float) -> list["WalkResults"]:
        from tui_blackjack.solver.calculation.walk import stopped_drift, summarise_walks

        curves = map(self._curve, moments)
        fall = self._fall(spare)
        return [summarise_walks(*stopped_drift(each.mean, each.stdev, fall)) for each in curves]

    def _fall(self, spare: float) -> float:
        return spare + _OVERSHOOT * self.deviation(1)

    def _curve(self, rounds: int) -> NormalDist:
        return NormalDist(self.expected(rounds), self.deviation(rounds))


class RandomWalkModel(DiffusionModel):
    """A flat bettor's TripDistribution, followed exactly round by round.

    The mean and the deviation are as in DiffusionModel, but nothing is taken to be normal.
    """

    def __init__(self, rules: Rules, mean: float, most_rounds: int) -> None:
        from tui_blackjack.solver.calculation import walk

        super().__init__(rules, mean)
        wins, stake = rules.blackjack_pays
        pays_in_halves = 2 * wins % stake == 0
        self._ticks = 2 if pays_in_halves or most_rounds > _MOST_ROUNDS_ON_A_FINE_GRID else 10
        self._sums = cache(lambda rounds: walk.sums(self._spread[-1], rounds, self._ticks))
        self._ruins = cache(lambda rounds: walk.ruin_chances(self._spread, rounds, self._ticks))

    def quantile(self, rounds: int, share: float) -> float:
        nets, at_most = self._sums(rounds)
        return float(nets[at_most.searchsorted(share)])

    def chance_ahead(self, rounds: int) -> float:
        nets, at_most = self._sums(rounds)
        return 1 - float(at_most[nets.searchsorted(0)])

    def ruin(self, rounds: int, spare: float) -> float:
        chances = self._ruins(rounds - 1)  # no bet follows the last round
        tick = self._in_ticks(spare)
        return chances[tick] if tick < len(chances) else 0.0

    def stopping(self, moments: Collection[int], spare: float) -> list["WalkResults"]:
        from tui_blackjack.solver.calculation.walk import stopped_walks, summarise_walks

        walks = stopped_walks(self._spread, self._ticks, self._in_ticks(spare))
        numbered = enumerate(islice(walks, max(moments)), 1)
        return [summarise_walks(*each) for rounds, each in numbered if rounds in moments]

    def _in_ticks(self, bets: float) -> int:
        return int(bets * self._ticks + 1e-9)


def _with_mean(spread: Spread, mean: float) -> Spread:
    """Tilt a distribution of results so that it has this mean.

    Simulated rounds give the shape, but only the solver knows the exact mean.
    """

    def tilted(results: dict[float, float], by: float) -> dict[float, float]:
        weights = {net: chance * exp(by * net) for net, chance in results.items()}
        whole = sum(weights.values())
        return {net: weight / whole for net, weight in weights.items()}

    low = -_STEEPEST_TILT
    high = _STEEPEST_TILT
    while high - low > 1e-12:
        middle = (low + high) / 2
        reached = sum(net * chance for net, chance in tilted(spread[-1], middle).items())
        if reached < mean:
            low = middle
        else:
            high = middle
    return [tilted(results, low) for results in spread]
