"""The questions of a lesson, which go on until its rules are known, and of the placement test."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.coach.teaching import topics
from tui_blackjack.coach.teaching.course import (
    BASIC_PARTS,
    Lesson,
    Skill,
    course_for,
    is_played_as_usual,
)
from tui_blackjack.coach.teaching.drills import Drill, Save
from tui_blackjack.engine import Move, Phase, Position
from tui_blackjack.store.entries import MissedPosition
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart_rows import Cell

PLACEMENT = topics.Topic("placement", "Skip what you know")
_PLACEMENT_QUESTIONS = 2  # on each lesson


class LessonDrill(Drill):
    """A lesson's questions. Each skill is asked until it has had enough right answers.

    A hand that is missed comes back until it is right.
    """

    def __init__(
        self,
        advisor: Advisor,
        lesson: Lesson,
        missed_positions: Iterable[MissedPosition],
        clock: int,
        save: Save,
        source: Random,
    ) -> None:
        super().__init__(advisor, lesson.topic, missed_positions, clock, save, source)
        self._untaught = lesson.untaught
        self._needed = Counter({skill: skill.needs for skill in lesson.skills})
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
        position = self._draw(self.skill)
        moves = tuple(move for move in position.moves if move not in self._untaught)
        return position._replace(moves=moves)

    def answer(self, position: Position, move: Move) -> Verdict:
        verdict = super().answer(position, move)
        if verdict.decision.is_mistake:
            self._needed[self._retry_of(position)] = 1
        else:
            self._needed[self.skill] -= 1
        return verdict

    def _retry_of(self, position: Position) -> Skill:
        """Return the skill of playing the hand that was just missed."""
        subject = topics.subject_at(position)
        if isinstance(subject, Phase):
            return self.skill._replace(needs=0)
        return Skill(0, (subject,), rule=self.skill.rule)

    def _draw(self, skill: Skill) -> Position:
        if skill.clear_move:
            return topics.draw_clear_switch(self.advisor, skill.clear_move, self._source)
        asked = Counter(topics.subject_at(each.position) for each in self.decisions)
        topic = self.topic._replace(cells=skill.cells, phase=skill.phase)
        return topics.draw_position(self.advisor, topic, asked, self._source)


class PlacementTest(Drill):
    """A few questions from each basic lesson, on the plays that ordinary blackjack shares."""

    def __init__(
        self,
        advisor: Advisor,
        missed_positions: Iterable[MissedPosition],
        clock: int,
        save: Save,
        source: Random,
    ) -> None:
        self._questions = [
            (lesson, position)
            for lesson in course_for(advisor)
            for position in _placement_questions(advisor, lesson, source)
        ]
        source.shuffle(self._questions)
        super().__init__(advisor, PLACEMENT, missed_positions, clock, save, source)

    @property
    def left(self) -> int:
        return len(self._questions) - len(self.decisions)

    @property
    def lessons_known(self) -> list[Lesson]:
        """The lessons whose questions were all answered rightly."""
        answers = list(zip(self._questions, self.decisions, strict=True))
        asked = {lesson.name for (lesson, _), _ in answers}
        missed = {lesson.name for (lesson, _), decision in answers if decision.is_mistake}
        return [lesson for lesson in course_for(self.advisor) if lesson.name in asked - missed]

    def next_position(self) -> Position | None:
        return self._questions[len(self.decisions)][1] if self.left else None


def only_what_differs(advisor: Advisor, lesson: Lesson) -> Lesson:
    """Return the lesson for someone who knows ordinary blackjack. It may have no skills left."""
    differing: dict[str, list[Cell]] = {}
    for skill in lesson.skills:
        for cell in skill.cells:
            if not is_played_as_usual(advisor, cell):
                differing.setdefault(skill.rule, []).append(cell)
    skills = (Skill(1, tuple(cells), rule=rule) for rule, cells in differing.items())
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
