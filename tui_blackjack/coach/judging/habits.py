"""Gathering a player's mistakes into habits."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tui_blackjack.engine.cards import UP_CARDS
from tui_blackjack.engine.money import Micros
from tui_blackjack.engine.moves import Move
from tui_blackjack.store.entries import MistakeSum


class Habit(NamedTuple):
    subject: str
    ups: list[int]
    usual_move: Move
    best: Move
    times: int
    cost: Micros


def habits_in(sums: Iterable[MistakeSum]) -> list[Habit]:
    """One for each subject and move that was missed on it, the costliest first."""
    groups: dict[tuple[str, Move], list[MistakeSum]] = defaultdict(list)
    for each in sums:
        groups[each.subject, each.best].append(each)
    habits = []
    for (subject, best), group in groups.items():
        moves: Counter[Move] = Counter()
        for each in group:
            moves[each.move] += each.times
        ups = [up for up in UP_CARDS if any(each.up == up for each in group)]
        cost = sum(each.cost for each in group)
        habits.append(Habit(subject, ups, moves.most_common(1)[0][0], best, moves.total(), cost))
    return sorted(habits, key=lambda habit: -habit.cost)
