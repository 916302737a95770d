"""A counter's simulation: what it won, beside what was calculated."""

from collections.abc import Iterator
from math import sqrt
from typing import Any

from tui_blackjack.cli.counting_options import prospect_data
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.counting.worth import calculated_worth, counts_met, simulated_worth
from tui_blackjack.engine.figures import percent, signed
from tui_blackjack.engine.money import chips, json_chips, signed_chips
from tui_blackjack.play.plans import CountersTrip, Prospect
from tui_blackjack.reports.prospect_text import (
    beaten_text,
    for_ever_text,
    long_run_lines,
    ramp_text,
    win_text,
)
from tui_blackjack.strategy.simulation import Simulated

_USUAL_BANKROLL = 100  # units
_FEWEST_LISTED = 0.005  # of the rounds
_FEWEST_FOR_AN_ERROR = 1_000  # rounds: fewer may have none of the large bets


class CountedRun:
    def __init__(self, counted: CountersTrip) -> None:
        trip, analysis, self._ramp, _ = counted
        self._trip = trip._replace(bankroll=trip.bankroll or _USUAL_BANKROLL * trip.bet)
        self._rules, self.others = trip.rules, trip.others
        self.index_chart = IndexChart(trip.rules, analysis, self._ramp)

    def data(self, simulated: Simulated) -> dict[str, Any]:
        """The edge and the deviation are of the ramp's bets, and replace those of flat ones."""
        played, calculated = self._prospects(simulated)
        worth = played.worth
        return prospect_data(played, calculated) | {
            "house_edge": -worth.edge,
            "standard_error": worth.deviation / worth.average_bet / sqrt(simulated.rounds),
            "standard_deviation": worth.deviation,
            "calculated_win_an_hour": json_chips(calculated.win_an_hour),
            "edge_by_count": list(self._by_count(simulated)),
        }

    def lines(self, simulated: Simulated) -> Iterator[str]:
        played, calculated = self._prospects(simulated)
        yield from (ramp_text(played), win_text(played))
        yield f"The standard error of that win is {chips(played.error_an_hour)}."
        win = signed_chips(calculated.win_an_hour)
        yield f"Calculated: {win} an hour. {beaten_text(calculated)}"
        is_in_error = abs(played.win_an_hour) < 2 * played.error_an_hour
        if is_unclear := is_in_error or simulated.rounds < _FEWEST_FOR_AN_ERROR:
            yield "These rounds are too few to tell a win from a loss. By the calculation:"
        trusted = calculated if is_unclear else played
        yield from (*long_run_lines(trusted), for_ever_text(trusted))
        yield "\n     Count  Rounds  Your edge   Error  Calculated"
        for at in self._by_count(simulated):
            if at["frequency"] >= _FEWEST_LISTED:
                yield (
                    f"{signed(at['true_count']):>10}{percent(at['frequency'], 1):>8}"
                    f"{at['edge']:>+z11.2%}{at['standard_error']:>8.2%}{at['calculated']:>+z12.2%}"
                )

    def _prospects(self, simulated: Simulated) -> tuple[Prospect, Prospect]:
        rules, analysis = self._rules, self.index_chart.analysis
        worth = simulated_worth(rules, simulated, self._ramp)
        played = Prospect(self._trip, analysis.system, self._ramp, worth, simulated.rounds)
        # Only its mean is wanted, so it need not wait for a spread to be played.
        mean = calculated_worth(rules, analysis, self._ramp, square=1).mean
        return played, played._replace(worth=worth._replace(mean=mean))

    def _by_count(self, simulated: Simulated) -> Iterator[dict[str, Any]]:
        calculated = {
            at.true_count: at.edge for at in counts_met(self._rules, self.index_chart.analysis)
        }
        for true_count, at in simulated.by_true_count(min(calculated), max(calculated)).items():
            if true_count in calculated and (spots := self._ramp.spots(true_count)):
                yield {
                    "true_count": true_count,
                    "frequency": at.rounds / simulated.rounds,
                    "edge": -at.house_edge / spots,
                    "standard_error": at.standard_error / spots,
                    "calculated": calculated[true_count],
                }
