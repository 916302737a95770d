"""One long run through the engine, cut into trips that each start at a shuffle."""

from random import Random
from typing import NamedTuple

import numpy as np

from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.engine import Rules
from tui_blackjack.engine.round import play_out
from tui_blackjack.solver.calculation.arrays import Floats
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.simulation import dealt_rounds, with_an_exact_bet


class Run(NamedTuple):
    """A value for each round."""

    units: Floats  # that the ramp bets on each hand
    nets: Floats  # for a bet of one
    is_first: Floats  # of its shoe


def long_run(rules: Rules, index_chart: IndexChart | None, rounds: int) -> Run:
    """A counter has the chart, the indices and the usual ramp. A flat bettor has best play."""
    advisor, played = advisor_for(rules), np.empty((rounds, 3))
    rules, bet = with_an_exact_bet(rules)
    for number, (round_, before, _) in enumerate(dealt_rounds(rules, bet, Random(1), rounds)):
        while index_chart and not round_.outcome:
            position = round_.position()
            round_.play(
                index_chart.index_move(position, round_, before) or taught_move(advisor, position)
            )
        units = (
            index_chart.analysis.system.ramp.units(index_chart.betting_count(before))
            if index_chart
            else 1
        )
        played[number] = units, play_out(round_, advisor.best_move) / bet, not any(before)
    return Run(*played.T)


def cut(run: Run, rounds: int) -> tuple[Floats, Floats]:
    """The units and the nets, with a row for each trip. No two trips share a shoe."""
    starts = [0]
    for first in np.flatnonzero(run.is_first[: len(run.nets) - rounds]):
        if first >= starts[-1] + rounds:
            starts.append(int(first))
    numbers = np.add.outer(starts, np.arange(rounds))
    return run.units[numbers], run.nets[numbers]


def share_run_out(units: Floats, nets: Floats, hands: int, bankroll: float) -> float:
    """A player bets as near to the ramp as the chips allow, but can always double and split."""
    left, is_out = np.full(len(units), float(bankroll)), np.zeros(len(units), bool)
    for wanted, net in zip(units.T, nets.T, strict=True):
        is_out |= left < hands - 1e-9
        left += np.minimum(wanted, left / hands) * net
    return float(is_out.mean())
