"""The questions of a lesson, which go on until its rules are known, and of the placement test."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from tui_blackjack.coach.judging.prices import CLEAR_MISTAKE
from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.coach.teaching import topics
from tui_blackjack.coach.teaching.course import (
    BASIC_PARTS,
    Lesson,
    Skill,
    cost_of_usual_play,
    course_for,
    is_played_as_usual,
)
from tui_blackjack.coach.teaching.drills import Drill, DrillContext
from tui_blackjack.engine import Move, Phase, Position
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart_rows import Cell

PLACEMENT = topics.Topic("placement", "Skip what you know")
_PLACEMENT_QUESTIONS = 2  # on each lesson
_PLACEMENT_PASS = 2 / 3  # of all its questions


class LessonDrill(Drill):
    """A lesson's questions. Each skill is asked until it has had enough right answers.

    A hand that is missed comes back until it is right. `on_right` hears of each success.
    """

    def __init__(
        self, context: DrillContext, lesson: Lesson, on_right: Callable[[Skill], None]
    ) -> None:
        super().__init__(context, lesson.topic)
        self._untaught, self._on_right = lesson.untaught, on_right
        self._needed = Counter({skill: skill.needs for skill in lesson.skills})
        self._retries: dict[Skill, Position] = {}
        self.skill = lesson.skills[0]  # the one being asked

    @property
    def left(self) -> int:
        return self._needed.total()

    def next_position(self) -> Position | None:
        waiting = list(+self._needed)
        waiting = [each for each in waiting if each.clear_move] or waiting  # close calls come last
        if not waiting:
            return None
        others = [each for each in waiting if each != self.skill]
        self.skill = self._source.choice(others or waiting)
        position = self._retries.get(self.skill) or self._draw(self.skill)
        moves = tuple(move for move in position.moves if move not in self._untaught)
        return position._replace(moves=moves)

    def answer(self, position: Position, move: Move) -> Verdict:
        verdict = super().answer(position, move)
        if verdict.decision.is_mistake:
            self._retries[self.skill] = position
            return verdict
        was_retry = self._retries.pop(self.skill, None)
        if not (was_retry and self.skill.phase is Phase.SWITCH):  # no other deal is like that one
            self._needed[self.skill] -= 1
            self._on_right(self.skill)
        return verdict

    def _draw(self, skill: Skill) -> Position:
        if skill.clear_move:
            return topics.draw_clear_switch(self.advisor, skill.clear_move, self._source)
        asked = Counter(topics.subject_at(each.position) for each in self.decisions)
        topic = self.topic._replace(cells=skill.cells, phase=skill.phase)
        return topics.draw_position(self.advisor, topic, asked, self._source)


class PlacementTest(Drill):
    """A few questions from each basic lesson, on the plays that ordinary blackjack shares."""

    def __init__(self, context: DrillContext) -> None:
        super().__init__(context, PLACEMENT)
        self._questions = [
            (lesson, position)
            for lesson in course_for(self.advisor)
            for position in _placement_questions(self.advisor, lesson, self._source)
        ]
        self._source.shuffle(self._questions)

    @property
    def left(self) -> int:
        return len(self._questions) - len(self.decisions)

    @property
    def lessons_known(self) -> list[Lesson]:
        """The lessons whose questions were all answered rightly, unless it was by guessing."""
        if self.right < _PLACEMENT_PASS * len(self._questions):
            return []
        answers = list(zip(self._questions, self.decisions, strict=True))
        asked = {lesson.name for (lesson, _), _ in answers}
        missed = {lesson.name for (lesson, _), decision in answers if decision.is_mistake}
        return [lesson for lesson in course_for(self.advisor) if lesson.name in asked - missed]

    def next_position(self) -> Position | None:
        return self._questions[len(self.decisions)][1] if self.left else None


def only_what_differs(advisor: Advisor, lesson: Lesson) -> Lesson:
    """Return the lesson for someone who knows ordinary blackjack. It may have no skills left.

    It asks the rules where the six-deck play would be a clear mistake, or else the costliest one.
    The lesson's page lists the smaller differences too.
    """
    cells = [(cell, skill.rule) for skill in lesson.skills for cell in skill.cells]
    costs = {cell: cost_of_usual_play(advisor, cell) for cell, _ in cells}
    least = min(CLEAR_MISTAKE, max(costs.values(), default=0))
    differing: dict[str, list[Cell]] = {}
    for cell, rule in cells:
        if costs[cell] and costs[cell] >= least:
            differing.setdefault(rule, []).append(cell)
    skills = (Skill(1, tuple(alike), rule=rule) for rule, alike in differing.items())
    return lesson._replace(skills=tuple(skills))


def _placement_questions(advisor: Advisor, lesson: Lesson, source: Random) -> Sequence[Position]:
    if lesson.name == "insurance":
        return [topics.draw_position(advisor, lesson.topic, Counter(), source)]
    if lesson.name not in BASIC_PARTS:
        return []
    cells = [cell for skill in lesson.skills for cell in skill.cells]
    topic = lesson.topic._replace(
        cells=tuple(cell for cell in cells if is_played_as_usual(advisor, cell))
    )
    positions: list[Position] = []
    for _ in topic.cells[:_PLACEMENT_QUESTIONS]:
        asked = Counter(map(topics.subject_at, positions))
        positions.append(topics.draw_position(advisor, topic, asked, source))
    return positions
