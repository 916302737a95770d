"""Scripted players, for filling a history and for choosing keys."""

from collections.abc import Callable

from tui_blackjack.engine import Move
from tui_blackjack.play.table.session import TableSession


def best(session: TableSession) -> Move:
    return session.advisor.best_move(session.rounds.position)


def play_rounds(
    session: TableSession, rounds: int, choose: Callable[[TableSession], Move] = best
) -> None:
    for _ in range(rounds):
        if session.chips.broke:
            session.chips.take_new_chips()
        session.deal()
        while session.rounds.in_round:
            session.play(choose(session))
