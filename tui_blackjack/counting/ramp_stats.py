"""What counting wins, and what it risks. Amounts are in units: the ramp's 1, on one hand."""

from collections.abc import Iterable
from functools import lru_cache, partial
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
from tui_blackjack.strategy.spread import has_a_shipped_spread, spread_for, two_spot_mean_square
from tui_blackjack.strategy.trips import (
    Trip,
    TripDistribution,
    TripOutlook,
    hours_within_risk,
    outlook,
    outlook_from,
    ruin_from,
)

CONFIDENCE = 0.95
_FAR_BETTER = 0.1  # of a betting correlation


class RampStats(NamedTuple):
    """The mean win, standard deviation and average bet of one round played with a ramp."""

    mean: float
    deviation: float
    average_bet: float  # on all its hands

    @property
    def edge(self) -> float:
        return self.mean / self.average_bet

    @property
    def rounds_to_be_ahead(self) -> float | None:
        """The rounds needed to be ahead with `CONFIDENCE`, or None if the game is not beaten."""
        sure = NormalDist().inv_cdf(CONFIDENCE)
        return (sure * self.deviation / self.mean) ** 2 if self.mean > 0 else None

    @property
    def n0(self) -> float | None:
        """The rounds after which the win equals its deviation."""
        return (self.deviation / self.mean) ** 2 if self.mean > 0 else None

    @property
    def score(self) -> float:
        """SCORE: the win in 100 rounds, with a bankroll of 10,000 and Kelly bets."""
        return 1_000_000 / self.n0 if self.n0 else 0.0

    def kelly_fraction(self, bankroll: float) -> float | None:
        """Return the unit as a fraction of the Kelly unit for a bankroll; None with no edge."""
        return self.deviation**2 / (self.mean * bankroll) if self.mean > 0 else None

    def risk_of_ruin(self, bankroll: float) -> float:
        """Return the chance of losing the bankroll, playing for ever with the same unit."""
        return exp(-2 * self.mean * bankroll / self.deviation**2) if self.mean > 0 else 1.0

    def bankroll_for(self, risk: float) -> float | None:
        """Return the bankroll that has this risk of ruin, or None if the game is not beaten."""
        return -log(risk) * self.deviation**2 / (2 * self.mean) if self.mean > 0 else None


def betting_correlation(rules: Rules, analysis: CountAnalysis) -> float:
    """Return the correlation between a system's tags and the effects of removal."""
    effects = [analysis.effects[card.value - 1] for card in rules.cards]
    return correlation(list(map(analysis.system.for_betting.tag, rules.cards)), effects)


def rotated_tags(rules: Rules, analysis: CountAnalysis) -> tuple[float, ...] | None:
    """Return the tags with the last one first, if they seem to be typed from 2 to ace."""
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
    """Calculate a ramp's statistics from the edge and the frequency of each count.

    A round's mean `square` is taken to be the same at any count; by default, a full shoe's.
    """
    taken = {ramp.spots(at) for at, _ in ramp.steps}
    squares = {spots: square or mean_square_on(rules, analysis, spots) for spots in taken}
    rounds = (
        (at.true_count, at.frequency, at.edge * rules.hands * spots, squares[spots])
        for at in count_distribution(rules, analysis)
        for spots in [ramp.spots(at.true_count)]
    )
    return _apply_ramp(rules, ramp, rounds)


def result_distribution(rules: Rules, analysis: CountAnalysis) -> dict[float, float]:
    """Return the chance of each net result of a round, in bets.

    A table with no shipped spread uses the analysis's survey, rather than play more rounds.
    """
    return spread_for(rules)[-1] if has_a_shipped_spread(rules) else analysis.surveyed


def mean_square_on(rules: Rules, analysis: CountAnalysis, spots: int) -> float:
    """Return the mean square of a round's result on so many spots, in bets."""
    if spots > 1:
        return two_spot_mean_square(rules)
    return spots * sum(
        chance * net**2 for net, chance in result_distribution(rules, analysis).items()
    )


def counting_trip_outlook(
    trip: Trip, analysis: CountAnalysis, ramp: Ramp, mistakes: float = 0.0
) -> TripOutlook:
    """Return the outlook for a counter's trip. `mistakes` is what they take from the edge."""
    if not trip.rules.penetration:
        return outlook(_as_flat_trip(trip, analysis, ramp), mistakes)
    return outlook_from(_model_trips(trip, analysis, ramp, mistakes), trip, steps=1)


def counting_hours_within_risk(trip: Trip, analysis: CountAnalysis, ramp: Ramp) -> float | None:
    """Return the longest play with this ramp whose chance of ruin is within the trip's risk."""
    if not trip.rules.penetration:
        return hours_within_risk(_as_flat_trip(trip, analysis, ramp))
    return hours_within_risk(trip, partial(ruin_from, _model_trips(trip, analysis, ramp)))


def _as_flat_trip(trip: Trip, analysis: CountAnalysis, ramp: Ramp) -> Trip:
    """Return the trip at the ramp's one bet, for a table that shuffles for every round."""
    average_bet = calculated_stats(trip.rules, analysis, ramp).average_bet
    return trip._replace(bet=round(trip.bet * average_bet / trip.rules.hands))


def _model_trips(
    trip: Trip, analysis: CountAnalysis, ramp: Ramp, mistakes: float = 0.0
) -> TripDistribution:
    from tui_blackjack.solver.calculation.model_trips import ModelBet, ModelShoe, ModelTrips

    rules = trip.rules
    system = analysis.system.for_betting
    stats = calculated_stats(rules, analysis, ramp)
    tags = list(map(system.tag, rules.cards * rules.decks))
    a_round = cards_a_round(rules, 1 + (trip.others or 0))
    dealt = len(tags) * rules.penetration / 100 + a_round / 2  # the last round passes the cut
    rounds = max(round(dealt / a_round), 1)
    depths = [round(dealt * n / rounds) for n in range(rounds + 1)]
    start = None if system.is_balanced else system.first_count(rules)
    shoe = ModelShoe(tags, depths, rules.hands, len(rules.cards), start, system.middle_of(1) - 1)

    def wager(at: EdgeAtCount) -> ModelBet:
        """Model the bet at a count. Two spots are one larger bet, with the same win and spread."""
        spots = ramp.spots(at.true_count) or 1
        larger = sqrt(mean_square_on(rules, analysis, spots) / mean_square_on(rules, analysis, 1))
        edge = at.edge * rules.hands * spots / larger
        return ModelBet(at.true_count, ramp.units(at.true_count) * larger, edge)

    wagers = list(map(wager, analysis.by_count))
    mean = stats.mean - mistakes * stats.average_bet
    return ModelTrips(shoe, wagers, result_distribution(rules, analysis), mean)


def adjust_for_table(
    rules: Rules, analysis: CountAnalysis, ramp: Ramp, others: int
) -> CountAnalysis:
    """Return the analysis with each count's frequency adjusted for the seats taken.

    A round with more hands uses more of the shoe.
    """
    if not rules.penetration or not (others or any(bet.spots > 1 for bet in ramp.bets)):
        return analysis
    system = analysis.system.for_betting
    lowest, highest = range_of_counts(system, rules)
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
    """Return the count bands, given the seats taken at each count from the lowest (default: 1)."""
    lowest, _ = range_of_counts(system, rules)
    taken = dict(enumerate(seats, lowest))
    return count_bands(
        system, rules_to_analyse(rules), lambda n: cards_a_round(rules, taken.get(n, 1))
    )


def shoe_at_count(rules: Rules, system: CountingSystem, count: int) -> list[float]:
    """Return the average shoe at which the player has that count."""
    system = system.at(rules)
    if system.is_balanced:
        lowest, highest = range_of_counts(system, rules)
        exact = system.middle_of(count) if 2 * lowest <= count <= 2 * highest else None
    else:
        bands = _bands(rules, system)
        exact = bands[count].mean if count in bands else None
    if exact is None:
        raise BadInput(f"a {system.count_name} of {signed(count)} all but never comes here")
    return system.shoe_at(rules, exact)


def count_distribution(rules: Rules, analysis: CountAnalysis) -> list[EdgeAtCount]:
    """Return the frequency and the edge of each count at which bets are made.

    If every round has a fresh shoe, every bet is made at the starting count.
    """
    if rules.penetration:
        return analysis.by_count
    count = analysis.system.count_of(rules, NONE_SEEN).true
    return [EdgeAtCount(count, 1.0, -advisor_for(rules).solution.house_edge)]


def simulated_stats(rules: Rules, simulated: SimulationResult, ramp: Ramp) -> RampStats:
    """Return a ramp's statistics from the rounds of a simulation."""
    bet = simulated.stake / rules.hands
    rounds = (
        (true_count, times / simulated.rounds, net / bet, (net / bet) ** 2)
        for (true_count, net), times in simulated.counted.items()
    )
    return _apply_ramp(rules, ramp, rounds)


def _apply_ramp(
    rules: Rules, ramp: Ramp, rounds: Iterable[tuple[int, float, float, float]]
) -> RampStats:
    """Apply a ramp's bets to rounds given as (true count, chance, mean result, mean square)."""
    mean = square = units = 0.0
    for true_count, chance, net, net_squared in sorted(rounds):
        bet = ramp.units(true_count)
        mean += chance * bet * net
        square += chance * bet**2 * net_squared
        units += chance * bet * ramp.spots(true_count)
    if not units:
        raise BadInput("this ramp sits out every round that the table deals")
    return RampStats(mean, sqrt(max(square - mean**2, 1e-12)), units * rules.hands)
