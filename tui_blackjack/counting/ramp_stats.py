"""What counting wins, and what it risks. Amounts are in units: the ramp's 1, on one hand."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, log, sqrt
from statistics import NormalDist, correlation
from typing import NamedTuple

from tui_blackjack.counting.analysis import CountAnalysis, EdgeAtCount
from tui_blackjack.counting.analysis_cache import rules_to_analyse
from tui_blackjack.counting.frequencies import (
    CountBand,
    cards_a_round,
    count_bands,
    range_of_counts,
)
from tui_blackjack.counting.ramps import Ramp
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import BadInput, Rules, signed
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.simulation import SimulationResult
from tui_blackjack.strategy.spread import has_a_shipped_spread, spread_for, two_spot_square
from tui_blackjack.strategy.trips import Trip, TripOutlook, outlook, outlook_by

CONFIDENCE = 0.95
_FAR_BETTER = 0.1  # of a betting correlation


class RampStats(NamedTuple):
    """Of one round."""

    mean: float
    deviation: float
    average_bet: float  # on all its hands

    @property
    def edge(self) -> float:
        return self.mean / self.average_bet

    @property
    def rounds_to_be_ahead(self) -> float | None:
        """With `CONFIDENCE`. None if the game is not beaten."""
        sure = NormalDist().inv_cdf(CONFIDENCE)
        return (sure * self.deviation / self.mean) ** 2 if self.mean > 0 else None

    @property
    def n0(self) -> float | None:
        """The rounds after which the win equals its deviation."""
        return (self.deviation / self.mean) ** 2 if self.mean > 0 else None

    @property
    def score(self) -> float:
        return 1_000_000 / self.n0 if self.n0 else 0.0

    def kelly_fraction(self, bankroll: float) -> float | None:
        """Of the unit with which that bankroll would grow fastest. None if it would not grow."""
        return self.deviation**2 / (self.mean * bankroll) if self.mean > 0 else None

    def risk_of_ruin(self, bankroll: float) -> float:
        """For a player who never stops, and never changes the unit."""
        return exp(-2 * self.mean * bankroll / self.deviation**2) if self.mean > 0 else 1.0

    def bankroll_for(self, risk: float) -> float | None:
        return -log(risk) * self.deviation**2 / (2 * self.mean) if self.mean > 0 else None


def betting_correlation(rules: Rules, analysis: CountAnalysis) -> float:
    effects = [analysis.effects[card.value - 1] for card in rules.cards]
    return correlation(list(map(analysis.system.for_betting.tag, rules.cards)), effects)


def likelier_tags(rules: Rules, analysis: CountAnalysis) -> tuple[float, ...] | None:
    """With the last one first, if they seem to have been typed from the 2 to the ace."""
    *others, last = analysis.system.tags
    analysis = analysis._replace(system=analysis.system._replace(ace_count=False))
    turned = analysis.system._replace(tags=(last, *others))
    if not turned.squares(rules):
        return None
    fit = betting_correlation(rules, analysis._replace(system=turned))
    return turned.tags if fit > betting_correlation(rules, analysis) + _FAR_BETTER else None


def calculated_stats(
    rules: Rules, analysis: CountAnalysis, ramp: Ramp, square: float = 0
) -> RampStats:
    """A round's mean `square` is taken to be the same at any count; by default, a full shoe's."""
    taken = {ramp.spots(at) for at, _ in ramp.steps}
    squares = {spots: square or mean_square_on(rules, analysis, spots) for spots in taken}
    rounds = (
        (at.true_count, at.frequency, at.edge * rules.hands * spots, squares[spots])
        for at in count_distribution(rules, analysis)
        for spots in [ramp.spots(at.true_count)]
    )
    return _ramped(rules, ramp, rounds)


def results_at(rules: Rules, analysis: CountAnalysis) -> dict[float, float]:
    """A table that ships no spread has that of its survey, and plays no more rounds for one."""
    return spread_for(rules)[-1] if has_a_shipped_spread(rules) else analysis.surveyed


def mean_square_on(rules: Rules, analysis: CountAnalysis, spots: int) -> float:
    if spots > 1:
        return two_spot_square(rules)
    return spots * sum(chance * net**2 for net, chance in results_at(rules, analysis).items())


def counters_outlook(
    trip: Trip, analysis: CountAnalysis, ramp: Ramp, mistakes: float = 0.0
) -> TripOutlook:
    """`mistakes` is what they take from the edge."""
    from tui_blackjack.solver.calculation.model_trips import ModelBet, ModelShoe, ModelTrips

    rules = trip.rules
    system, worth = analysis.system.for_betting, calculated_stats(rules, analysis, ramp)
    if not rules.penetration:
        flat_bet = round(trip.bet * worth.average_bet / rules.hands)
        return outlook(trip._replace(bet=flat_bet), mistakes)
    tags = list(map(system.tag, rules.cards * rules.decks))
    a_round = cards_a_round(rules, 1 + (trip.others or 0))
    dealt = len(tags) * rules.penetration / 100 + a_round / 2  # the last round passes the cut
    rounds = max(round(dealt / a_round), 1)
    depths = [round(dealt * n / rounds) for n in range(rounds + 1)]
    start = None if system.is_balanced else system.first_count(rules)
    shoe = ModelShoe(tags, depths, rules.hands, len(rules.cards), start, system.middle_of(1) - 1)

    def wager(at: EdgeAtCount) -> ModelBet:
        """Two spots are as one larger bet, with the same win and the same spread."""
        spots = ramp.spots(at.true_count) or 1
        larger = sqrt(mean_square_on(rules, analysis, spots) / mean_square_on(rules, analysis, 1))
        edge = at.edge * rules.hands * spots / larger
        return ModelBet(at.true_count, ramp.units(at.true_count) * larger, edge)

    wagers = list(map(wager, analysis.by_count))
    mean = worth.mean - mistakes * worth.average_bet
    return outlook_by(ModelTrips(shoe, wagers, results_at(rules, analysis), mean), trip, steps=1)


def adjust_for_table(
    rules: Rules, analysis: CountAnalysis, ramp: Ramp, others: int
) -> CountAnalysis:
    """With how often each count comes there. A round with more hands takes more of the shoe."""
    if not rules.penetration or not (others or any(bet.spots > 1 for bet in ramp.bets)):
        return analysis
    lowest, highest = range_of_counts(system := analysis.system.for_betting, rules)
    seats = tuple(others + ramp.spots(count) for count in range(lowest, highest + 1))
    alone, there = _bands(rules, system), _bands(rules, system, seats)
    likelier = {n: there[n].frequency / alone[n].frequency for n in there.keys() & alone}
    often = {at: at.frequency * likelier.get(at.true_count, 0.0) for at in analysis.by_count}
    whole = sum(often.values())
    return analysis._replace(by_count=[at._replace(frequency=often[at] / whole) for at in often])


@lru_cache(maxsize=64)
def _bands(
    rules: Rules, system: CountingSystem, seats: tuple[int, ...] = ()
) -> dict[int, CountBand]:
    """`seats` is how many are taken at each count, from the lowest: by default, one."""
    lowest, _ = range_of_counts(system, rules)
    taken = dict(enumerate(seats, lowest))
    return count_bands(
        system, rules_to_analyse(rules), lambda n: cards_a_round(rules, taken.get(n, 1))
    )


def shoe_at_count(rules: Rules, system: CountingSystem, count: int) -> list[float]:
    """The average one of those at which the player has that count."""
    if (system := system.at(rules)).is_balanced:
        lowest, highest = range_of_counts(system, rules)
        exact = system.middle_of(count) if 2 * lowest <= count <= 2 * highest else None
    else:
        bands = _bands(rules, system)
        exact = bands[count].mean if count in bands else None
    if exact is None:
        raise BadInput(f"a {system.count_name} of {signed(count)} all but never comes here")
    return system.shoe_at(rules, exact)


def count_distribution(rules: Rules, analysis: CountAnalysis) -> list[EdgeAtCount]:
    """Where every round has a fresh shoe, every bet is made at a count of nothing."""
    if rules.penetration:
        return analysis.by_count
    count = analysis.system.count_of(rules, NONE_SEEN).true
    return [EdgeAtCount(count, 1.0, -advisor_for(rules).solution.house_edge)]


def simulated_stats(rules: Rules, simulated: SimulationResult, ramp: Ramp) -> RampStats:
    bet = simulated.stake / rules.hands
    rounds = (
        (true_count, times / simulated.rounds, net / bet, (net / bet) ** 2)
        for (true_count, net), times in simulated.counted.items()
    )
    return _ramped(rules, ramp, rounds)


def _ramped(
    rules: Rules, ramp: Ramp, rounds: Iterable[tuple[int, float, float, float]]
) -> RampStats:
    """Each kind of round is its true count, its chance, and its mean result and mean square."""
    mean = square = units = 0.0
    for true_count, chance, net, net_squared in sorted(rounds):
        bet = ramp.units(true_count)
        mean += chance * bet * net
        square += chance * bet**2 * net_squared
        units += chance * bet * ramp.spots(true_count)
    if not units:
        raise BadInput("this ramp sits out every round that the table deals")
    return RampStats(mean, sqrt(max(square - mean**2, 1e-12)), units * rules.hands)
