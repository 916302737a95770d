"""What counting wins, and what it risks. Amounts are in units: the ramp's 1, on one hand."""

from collections.abc import Iterable
from math import exp, log, sqrt
from statistics import NormalDist, correlation
from typing import NamedTuple

from tui_blackjack.counting.analysis import AtCount, CountAnalysis
from tui_blackjack.counting.frequencies import count_bands
from tui_blackjack.counting.ramps import Ramp
from tui_blackjack.engine.rules import Rules
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.simulation import Simulated
from tui_blackjack.strategy.spread import spread_for
from tui_blackjack.strategy.trips import Outlook, Trip, outlook, outlook_by

CONFIDENCE = 0.95
_CARDS_A_HAND = 2.72  # the dealer's too


class Worth(NamedTuple):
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

    def risk_of_ruin(self, bankroll: float) -> float:
        """For a player who never stops, and never changes the unit."""
        return exp(-2 * self.mean * bankroll / self.deviation**2) if self.mean > 0 else 1.0

    def bankroll_for(self, risk: float) -> float | None:
        return -log(risk) * self.deviation**2 / (2 * self.mean) if self.mean > 0 else None


def betting_correlation(rules: Rules, analysis: CountAnalysis) -> float:
    values = [card.value - 1 for card in rules.cards]
    return correlation(
        [analysis.system.tags[v] for v in values], [analysis.effects[v] for v in values]
    )


def calculated_worth(rules: Rules, analysis: CountAnalysis, ramp: Ramp, square: float = 0) -> Worth:
    """A round's mean `square` is taken to be the same at any count; by default, a full shoe's."""
    square = square or sum(chance * net**2 for net, chance in spread_for(rules)[-1].items())
    counts = counts_met(rules, analysis)
    rounds = ((at.true_count, at.frequency, at.edge * rules.hands, square) for at in counts)
    return _ramped(rules, ramp, rounds)


def counters_outlook(
    trip: Trip, analysis: CountAnalysis, ramp: Ramp, mistakes: float = 0.0
) -> Outlook:
    """`mistakes` is what they take from the edge."""
    from tui_blackjack.solver.calculation.model_trips import ModelShoe, ModelTrips, Wager

    rules = trip.rules
    if not rules.penetration:
        return outlook(trip._replace(bet=trip.bet * ramp.units(0)), mistakes)
    tags = [analysis.system.tags[card.value - 1] for card in rules.cards * rules.decks]
    a_round = _cards_a_round(rules, trip.others)
    dealt = len(tags) * rules.penetration / 100 + a_round / 2  # the last round passes the cut
    rounds = max(round(dealt / a_round), 1)
    shoe = ModelShoe(
        tags, [round(dealt * n / rounds) for n in range(rounds + 1)], rules.hands, len(rules.cards)
    )
    wagers = [
        Wager(at.true_count, ramp.units(at.true_count), at.edge * rules.hands)
        for at in analysis.by_count
    ]
    worth = calculated_worth(rules, analysis, ramp)
    mean = worth.mean - mistakes * worth.average_bet
    return outlook_by(ModelTrips(shoe, wagers, spread_for(rules)[-1], mean), trip)


def among_others(rules: Rules, analysis: CountAnalysis, others: int) -> CountAnalysis:
    """A shoe then has fewer rounds, so more of them are at its top, where the count is nothing."""
    if not (others and rules.penetration):
        return analysis
    furthest = max(abs(at.true_count) for at in analysis.by_count)
    alone, among = (
        count_bands(analysis.system, rules, _cards_a_round(rules, number), furthest)
        for number in (0, others)
    )
    weights = [
        at.frequency * among[n].frequency / alone[n].frequency if n in among and n in alone else 0.0
        for at in analysis.by_count
        for n in [at.true_count]
    ]
    pairs = zip(analysis.by_count, weights, strict=True)
    return analysis._replace(by_count=[at._replace(frequency=w / sum(weights)) for at, w in pairs])


def _cards_a_round(rules: Rules, others: int) -> float:
    return _CARDS_A_HAND * (rules.hands * (others + 1) + 1)


def counts_met(rules: Rules, analysis: CountAnalysis) -> list[AtCount]:
    """Where every round has a fresh shoe, every bet is made at a count of nothing."""
    if rules.penetration:
        return analysis.by_count
    return [AtCount(0, 1.0, -advisor_for(rules).solution.house_edge)]


def simulated_worth(rules: Rules, simulated: Simulated, ramp: Ramp) -> Worth:
    bet = simulated.stake / rules.hands
    rounds = (
        (true_count, times / simulated.rounds, net / bet, (net / bet) ** 2)
        for (true_count, net), times in simulated.counted.items()
    )
    return _ramped(rules, ramp, rounds)


def _ramped(rules: Rules, ramp: Ramp, rounds: Iterable[tuple[int, float, float, float]]) -> Worth:
    """Each kind of round is its true count, its chance, and its mean result and mean square."""
    mean = square = units = 0.0
    for true_count, chance, net, net_squared in sorted(rounds):
        bet = ramp.units(true_count)
        mean += chance * bet * net
        square += chance * bet**2 * net_squared
        units += chance * bet
    return Worth(mean, sqrt(max(square - mean**2, 1e-12)), units * rules.hands)
