"""The strategies that a simulation can play. None insures, as a house edge assumes."""

from collections.abc import Callable

from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.strategy.advisor import POINT_LISTS, Advisor, advisor_for
from tui_blackjack.strategy.chart import taught_move

# Given a position and its best move, the move to make.
Strategy = Callable[[Position, Move], Move]


def strategy_named(strategy: str, advisor: Advisor) -> Strategy:
    by_points = {name: advisor_for(advisor.rules, points) for points, name in POINT_LISTS.items()}

    def choose(position: Position, best: Move) -> Move:
        if position.phase is Phase.PLAY:
            if strategy == "mimic-dealer":
                hand = position.hands[0]
                return Move.HIT if advisor.rules.dealer_hits(hand.total, hand.soft) else Move.STAND
            return taught_move(advisor, position) if strategy == "chart" else best
        if position.phase is Phase.INSURANCE:
            return Move.DECLINE
        if strategy in by_points:
            return by_points[strategy].points_choice(position)
        return Move.KEEP if strategy in ("never-switch", "mimic-dealer") else best

    return choose
