"""The strategies that a simulation can play. None insures, as a house edge assumes."""

from collections.abc import Callable

from tui_blackjack.engine.moves import (
    DECLINE,
    HIT,
    INSURING,
    KEEP,
    STAND,
    SWITCHING,
    Move,
    Position,
)
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.library import solution_for
from tui_blackjack.strategy.chart import chart_for

# Given a position and its best move, the move to make.
Strategy = Callable[[Position, Move], Move]


def strategy_named(strategy: str, rules: Rules) -> Strategy:
    count = solution_for(rules).counts.get(strategy)

    def choose(position: Position, best: Move) -> Move:
        if position.phase is INSURING:
            return DECLINE
        if position.phase is SWITCHING:
            if strategy in ("never-switch", "mimic-dealer"):
                return KEEP
            return count.choice(rules, position) if count else best
        if strategy == "mimic-dealer":
            hand = position.hands[0]
            return HIT if rules.dealer_hits(hand.total, hand.soft) else STAND
        return chart_for(rules).choice(position) if strategy == "chart" else best

    return choose
