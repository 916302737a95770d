"""The strategies that a simulation can play. None insures, as a house edge assumes."""

from collections.abc import Callable

from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.strategy.advisor import POINT_LISTS, Advisor, advisor_for
from tui_blackjack.strategy.chart import taught_move

# Given a position and its best move, the move to make.
Strategy = Callable[[Position, Move], Move]


def strategy_named(strategy: str, advisor: Advisor) -> Strategy:
    by_points = {name: advisor_for(advisor.rules, points) for points, name in POINT_LISTS.items()}

    def choose(position: Position, best: Move) -> Move:
        if strategy == "mimic-dealer":
            return dealers_move(advisor.rules, position)
        if position.phase is Phase.PLAY:
            return taught_move(advisor, position) if strategy == "chart" else best
        if position.phase is Phase.INSURANCE:
            return Move.DECLINE
        if strategy in by_points:
            return by_points[strategy].points_choice(position)
        return Move.KEEP if strategy == "never-switch" else best

    return choose


def dealers_move(rules: Rules, position: Position) -> Move:
    if position.phase is not Phase.PLAY:
        return Move.KEEP if position.phase is Phase.SWITCH else Move.DECLINE
    hand = position.hands[0]
    hits = rules.dealer_hits(hand.total, hand.soft) and Move.HIT in position.moves
    return Move.HIT if hits else Move.STAND
