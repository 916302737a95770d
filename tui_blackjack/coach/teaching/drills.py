"""A drill: fresh positions, with the missed ones coming back at growing intervals."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random

from tui_blackjack.coach.awake_time import monotonic
from tui_blackjack.coach.judging.prices import Decision, price
from tui_blackjack.coach.judging.verdicts import Verdict, verdict_on
from tui_blackjack.coach.teaching.topics import MISTAKES, Topic, fresh_position, subject_at
from tui_blackjack.engine.amounts import CHIP
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.store.entries import MissedPosition
from tui_blackjack.strategy.advisor import Advisor

# The questions until a missed position returns, after each right answer to it. Then it is learnt.
INTERVALS = (5, 8, 20, 50)
_FRESH_TRIES = 10
DRILL_BET = 10 * CHIP

# Saves an answer: the decision, and its position's lesson from now on (None if there is none).
Save = Callable[[Decision, MissedPosition | None], None]


class Drill:
    def __init__(
        self,
        advisor: Advisor,
        topic: Topic,
        missed_positions: Iterable[MissedPosition],
        clock: int,
        save: Save,
        source: Random,
    ) -> None:
        self.advisor = advisor
        self.topic = topic
        self.missed_positions = {
            each.position.key: each for each in missed_positions if topic.covers(each.position)
        }
        self.decisions: list[Decision] = []
        self.began = monotonic()
        self._clock = clock
        self._save = save
        self._source = source
        self._was_repeat = False

    @property
    def mistakes(self) -> list[Decision]:
        return [decision for decision in self.decisions if decision.is_mistake]

    @property
    def right(self) -> int:
        return len(self.decisions) - len(self.mistakes)

    @property
    def seconds(self) -> float:
        return monotonic() - self.began

    def next_position(self) -> Position | None:
        """None at the end."""
        if len(self.decisions) >= self.topic.length:
            return None
        lately = {sameness(each.position) for each in self.decisions[1 - INTERVALS[0] :]}
        waiting = [
            each for each in self.missed_positions.values() if sameness(each.position) not in lately
        ]
        if self.topic == MISTAKES:
            known = {each.position.key for each in self.decisions if not each.is_mistake}
            return self._weightiest([each for each in waiting if each.position.key not in known])
        # Half the questions at most are repeats, so that a backlog cannot crowd out new ones.
        due = [each for each in waiting if each.due <= self._clock and not self._was_repeat]
        self._was_repeat = bool(due)
        return self._weightiest(due) or self._fresh()

    def answer(self, position: Position, move: Move) -> Verdict:
        decision = price(self.advisor, position, move, DRILL_BET)
        missed = self.missed_positions.get(position.key)
        if decision.is_mistake:
            missed = self._scheduled(position, decision.loss + (missed.weight if missed else 0), 0)
        elif missed and (missed.due <= self._clock or self.topic == MISTAKES):
            missed = self._scheduled(position, missed.weight, missed.streak + 1)
        self._save(decision, missed)
        self.missed_positions.pop(position.key, None)
        if missed:
            self.missed_positions[position.key] = missed
        self._clock += 1
        self.decisions.append(decision)
        return verdict_on(self.advisor, decision)

    def _weightiest(self, missed_positions: list[MissedPosition]) -> Position | None:
        weights = [each.weight for each in missed_positions]
        return (
            self._source.choices(missed_positions, weights)[0].position
            if missed_positions
            else None
        )

    def _fresh(self) -> Position:
        asked = Counter(subject_at(each.position) for each in self.decisions)
        keys = {each.position.key for each in self.decisions}
        for _ in range(_FRESH_TRIES):
            position = fresh_position(self.advisor, self.topic, asked, self._source)
            if position.key not in keys:
                break
        return position

    def _scheduled(self, position: Position, weight: float, streak: int) -> MissedPosition | None:
        if streak == len(INTERVALS):
            return None
        return MissedPosition(position, weight, streak, self._clock + INTERVALS[streak])


def sameness(position: Position) -> object:
    """To a player, all the hands in one cell of the chart are one question."""
    return position.key if position.phase is Phase.SWITCH else subject_at(position)
