"""Scripted players, for filling a history and for choosing keys."""

from collections.abc import Callable

from tui_blackjack.engine import Move
from tui_blackjack.play.table.sitting import Sitting


def best(sitting: Sitting) -> Move:
    return sitting.advisor.best_move(sitting.rounds.position)


def play_rounds(sitting: Sitting, rounds: int, choose: Callable[[Sitting], Move] = best) -> None:
    for _ in range(rounds):
        if sitting.chips.broke:
            sitting.chips.take_new_chips()
        sitting.deal()
        while sitting.rounds.in_round:
            sitting.play(choose(sitting))
