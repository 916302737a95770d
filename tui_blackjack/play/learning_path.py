"""The one path through Learn, and how far along it a player is."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from tui_blackjack.coach.teaching.course import PASS_MARK, Lesson, course_for
from tui_blackjack.coach.teaching.exam import EXAM, READY_BELOW
from tui_blackjack.coach.teaching.topics import QUESTIONS
from tui_blackjack.play.learner import Learner
from tui_blackjack.play.rehearsing import readiness_after
from tui_blackjack.store.preferences import HAS_BEEN_GUIDED
from tui_blackjack.store.rehearsals import finished_rehearsals


class Kind(StrEnum):
    GUIDED = auto()
    LESSON = auto()
    FIRST_VISIT = auto()
    MISSED = auto()
    EXAM = auto()
    REHEARSAL = auto()
    CARD = auto()
    BUDGET = auto()


class Task(NamedTuple):
    kind: Kind
    doing: str  # to follow "Next:"
    is_done: bool
    so_far: str = ""
    is_needless: bool = False  # the player has shown that they are past it
    lesson: Lesson | None = None


def path_of(learner: Learner) -> list[Task]:
    is_a_trip = learner.player.goal_at(learner.table).is_a_trip
    exams, answers = learner.scores(EXAM), learner.exam_answers()
    has_passed = any(each.given_up <= READY_BELOW for each in exams)
    lessons = list(_lessons(learner, has_passed or bool(answers)))
    has_begun = bool(exams or answers or any(each.so_far for each in lessons))
    is_guided = bool(learner.player.preferences[HAS_BEEN_GUIDED])
    path = [Task(Kind.GUIDED, "the guided game", is_guided, is_needless=has_begun), *lessons]
    if is_a_trip:
        doing, is_done = "your first time at a table", learner.has_done(Kind.FIRST_VISIT)
        path.append(Task(Kind.FIRST_VISIT, doing, is_done, is_needless=bool(answers)))
    if answers:
        path.append(Task(Kind.EXAM, "go on with your exam", False, f"{answers} of {EXAM.length}"))
    else:
        path += _test(learner, Kind.EXAM, "the exam", bool(exams), has_passed)
    if is_a_trip:
        verdicts = list(_rehearsed(learner))
        path += _test(learner, Kind.REHEARSAL, "a rehearsal", False in verdicts, any(verdicts))
        path += [
            Task(Kind.CARD, "your pocket card", learner.has_done(Kind.CARD)),
            Task(Kind.BUDGET, "your budget", learner.has_done(Kind.BUDGET)),
        ]
    return path


def next_task(path: Sequence[Task]) -> Task | None:
    return next((task for task in path if not (task.is_done or task.is_needless)), None)


def _lessons(learner: Learner, are_needless: bool) -> Iterator[Task]:
    for lesson in course_for(learner.advisor):
        best, doing = learner.best_score(lesson.topic), lesson.topic.title.lower()
        so_far, is_done = f"{best} of {QUESTIONS}" * (best is not None), (best or 0) >= PASS_MARK
        yield Task(Kind.LESSON, f"the lesson on {doing}", is_done, so_far, are_needless, lesson)


def _test(learner: Learner, kind: Kind, name: str, was_tried: bool, is_passed: bool) -> list[Task]:
    """After a failure, what was missed is drilled before another try."""
    failed = was_tried and not is_passed
    drill = [Task(Kind.MISSED, "drill the hands that you missed", False)]
    test = Task(kind, name + " again" * failed, is_passed, "not yet" * failed)
    return [*drill * (failed and learner.has_misses_to_drill()), test]


def _rehearsed(learner: Learner) -> Iterator[bool | None]:
    """Whether each showed that the player was ready."""
    database, key = learner.player.database, learner.table.rules.strategy_key
    for each in finished_rehearsals(database):
        if each.table.rules.strategy_key == key:
            yield readiness_after(database, each).is_ready
