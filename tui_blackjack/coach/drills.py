"""A drill: fresh positions, with the missed ones coming back at growing intervals."""

from collections.abc import Callable, Iterable
from random import Random

from tui_blackjack.coach.prices import price
from tui_blackjack.coach.topics import MISTAKES, Topic, fresh_positions
from tui_blackjack.coach.verdicts import Verdict, verdict_on
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.position import Position
from tui_blackjack.store.records import Lesson
from tui_blackjack.strategy.advisor import Advisor

# The questions until a missed position returns, after each right answer to it. Then it is learnt.
INTERVALS = (3, 8, 20, 50)
DRILL_BET = 10 * CHIP

# Saves an answer: the position, and its lesson from now on (None if there is none to learn).
Save = Callable[[Position, Lesson | None], None]


class Drill:
    def __init__(
        self,
        advisor: Advisor,
        topic: Topic,
        lessons: Iterable[Lesson],
        clock: int,
        save: Save,
        source: Random,
    ) -> None:
        self.advisor = advisor
        self.topic = topic
        self.lessons = {each.position.key: each for each in lessons if topic.covers(each.position)}
        self.asked = 0
        self.right = 0
        self._clock = clock
        self._save = save
        self._source = source
        self._fresh = fresh_positions(advisor, topic, source)
        self._last_key = ""

    def next_position(self) -> Position | None:
        """None when "my mistakes" has nothing left to learn."""
        waiting = [each for key, each in self.lessons.items() if key != self._last_key]
        due = [each for each in waiting if each.due <= self._clock]
        # Half the questions at most are repeats, so that a backlog cannot crowd out new ones.
        if due and (self.topic == MISTAKES or self._last_key not in self.lessons):
            return self._source.choices(due, [each.weight for each in due])[0].position
        if self.topic != MISTAKES:
            return next(self._fresh)
        soonest = min(waiting or self.lessons.values(), key=lambda each: each.due, default=None)
        return soonest.position if soonest else None

    def answer(self, position: Position, move: Move) -> Verdict:
        decision = price(self.advisor, position, move, DRILL_BET)
        lesson = self.lessons.get(position.key)
        if decision.is_mistake:
            lesson = self._scheduled(position, decision.loss + (lesson.weight if lesson else 0), 0)
        elif lesson and (lesson.due <= self._clock or self.topic == MISTAKES):
            lesson = self._scheduled(position, lesson.weight, lesson.streak + 1)
        self._save(position, lesson)
        self.lessons.pop(position.key, None)
        if lesson:
            self.lessons[position.key] = lesson
        self._clock += 1
        self._last_key = position.key
        self.asked += 1
        self.right += not decision.is_mistake
        return verdict_on(self.advisor, decision)

    def _scheduled(self, position: Position, weight: float, streak: int) -> Lesson | None:
        if streak == len(INTERVALS):
            return None
        return Lesson(position, weight, streak, self._clock + INTERVALS[streak])
