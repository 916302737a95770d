"""The strategies that a simulation can play. None insures, as a house edge assumes."""

from collections.abc import Callable

from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import chart_for

# Given a position and its best move, the move to make.
Strategy = Callable[[Position, Move], Move]


def strategy_named(strategy: str, advisor: Advisor) -> Strategy:
    def choose(position: Position, best: Move) -> Move:
        if position.phase is Phase.PLAY:
            if strategy == "mimic-dealer":
                hand = position.hands[0]
                return Move.HIT if advisor.rules.dealer_hits(hand.total, hand.soft) else Move.STAND
            return chart_for(advisor).choice(position) if strategy == "chart" else best
        if position.phase is Phase.INSURANCE:
            return Move.DECLINE
        if strategy in advisor.solution.counts:
            return advisor.points_choice(position, strategy)
        return Move.KEEP if strategy in ("never-switch", "mimic-dealer") else best

    return choose
