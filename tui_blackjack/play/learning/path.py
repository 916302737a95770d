"""The learning path: its steps in order, how long each takes, and which comes next."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from math import ceil
from typing import NamedTuple

from tui_blackjack.coach.teaching.course import Lesson
from tui_blackjack.coach.teaching.exam import EXAM, passes
from tui_blackjack.coach.teaching.first_visit import etiquette_questions
from tui_blackjack.coach.teaching.lesson_drills import PLACEMENT
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.table.rehearsal import TRIP_REHEARSAL_ROUNDS

# Allowances for a beginner, in seconds.
_TO_READ_A_PAGE = 45
_TO_ANSWER = 7
_TO_ANSWER_IN_WORDS = 12
_TO_PLAY_A_ROUND = 15
_GUIDED_MINUTES = 5


class TaskKind(StrEnum):
    """The kinds of step on the learning path."""

    BUDGET = auto()
    GUIDED = auto()
    LESSON = auto()
    FIRST_VISIT = auto()
    MISSED = auto()
    EXAM = auto()
    REHEARSAL = auto()
    CARD = auto()


class Task(NamedTuple):
    """One step on the learning path, and how far the player has got with it."""

    kind: TaskKind
    doing: str  # to follow "Next:"
    is_done: bool
    minutes: int = 1
    so_far: str = ""
    is_needless: bool = False  # the player has shown that they are past it
    lesson: Lesson | None = None

    @property
    def is_left(self) -> bool:
        return not (self.is_done or self.is_needless)


def learning_path(learner: Learner) -> list[Task]:
    """Return the steps of learning this table, in order. A trip adds some of its own."""
    is_a_trip = learner.player.goal_at(learner.table).is_a_trip
    exams = learner.scores(EXAM)
    answers = learner.exam_answers()
    has_passed = any(map(passes, exams))
    lessons = list(_lesson_tasks(learner, has_passed or bool(answers)))
    has_begun = bool(
        exams
        or answers
        or learner.knows_ordinary_blackjack()
        or any(each.is_done for each in lessons)
    )
    is_guided = learner.player.is_guided
    guided = Task(TaskKind.GUIDED, "how to play", is_guided, _GUIDED_MINUTES, "", has_begun)
    path = [guided, *lessons]
    if is_a_trip:
        path.insert(0, Task(TaskKind.BUDGET, "your budget", learner.has_done(TaskKind.BUDGET)))
        path.append(_first_visit_task(learner, bool(answers)))
    length = learner.exam_length()
    exam = Task(TaskKind.EXAM, "the exam", has_passed, _minutes((length - answers) * _TO_ANSWER))
    if answers:
        so_far = f"{answers} of {length}"
        path.append(exam._replace(doing="go on with your exam", is_done=False, so_far=so_far))
    else:
        path += _test_tasks(learner, exam, bool(exams))
    if is_a_trip:
        verdicts = learner.rehearsal_verdicts()
        minutes = _minutes(TRIP_REHEARSAL_ROUNDS * _TO_PLAY_A_ROUND)
        rehearsal = Task(TaskKind.REHEARSAL, "a rehearsal", any(verdicts), minutes)
        path += _test_tasks(learner, rehearsal, False in verdicts)
        path.append(Task(TaskKind.CARD, "your pocket card", learner.has_done(TaskKind.CARD)))
    return path


def next_task(path: Sequence[Task]) -> Task | None:
    """Return the first task that is neither done nor needless."""
    return next((task for task in path if task.is_left), None)


def minutes_left(path: Sequence[Task]) -> int:
    return sum(task.minutes for task in path if task.is_left)


def offers_placement(learner: Learner, path: Sequence[Task]) -> bool:
    """Return whether the placement test could still shorten the path."""
    return not learner.scores(PLACEMENT) and any(task.lesson and task.is_left for task in path)


def _minutes(seconds: int) -> int:
    return ceil(seconds / 60)


def _lesson_tasks(learner: Learner, are_needless: bool) -> Iterator[Task]:
    for lesson in learner.lessons():
        doing = f"the lesson on {lesson.topic.title.lower()}"
        minutes = _minutes(_TO_READ_A_PAGE + _TO_ANSWER * sum(s.needs for s in lesson.skills))
        is_done = learner.has_passed(lesson)
        yield Task(TaskKind.LESSON, doing, is_done, minutes, "", are_needless, lesson)


def _first_visit_task(learner: Learner, is_needless: bool) -> Task:
    minutes = _minutes(len(etiquette_questions(learner.table.rules)) * _TO_ANSWER_IN_WORDS)
    is_done = learner.has_done(TaskKind.FIRST_VISIT)
    doing = "table etiquette"
    return Task(TaskKind.FIRST_VISIT, doing, is_done, minutes, is_needless=is_needless)


def _test_tasks(learner: Learner, test: Task, was_tried: bool) -> list[Task]:
    """Return the task for an exam or a rehearsal, preceded after a failure by a drill of misses."""
    if test.is_done or not was_tried:
        return [test]
    retry = test._replace(doing=f"{test.doing} again", so_far=f"again, {test.minutes} min")
    if not (misses := learner.misses_to_drill()):
        return [retry]
    doing = "drill the hands that you missed"
    return [Task(TaskKind.MISSED, doing, False, _minutes(misses * _TO_ANSWER)), retry]
