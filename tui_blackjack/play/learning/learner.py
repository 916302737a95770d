"""A player's study of one table: their drills, exams and learning path."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.coach.judging.prices import Decision, progress_mark, subject_of
from tui_blackjack.coach.teaching.course import PASS_MARK, Lesson, course_for
from tui_blackjack.coach.teaching.drills import EXAM, READY_BELOW, Drill, Exam, new_exam_questions
from tui_blackjack.coach.teaching.topics import QUESTIONS, Topic
from tui_blackjack.engine import Cents, Move, Table
from tui_blackjack.play.common.player import Player, checked_transaction
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.play.table.rehearsal import rehearsal_result
from tui_blackjack.store.entries import DrillScore, MissedPosition
from tui_blackjack.store.errors import UnwritableError
from tui_blackjack.store.preferences import HAS_BEEN_GUIDED, bet_at, task_done
from tui_blackjack.store.progress import LearningProgress, MissedPositions
from tui_blackjack.store.rehearsals import finished_rehearsals
from tui_blackjack.strategy.advisor import Advisor, advisor_for


class Learner:
    """One player's drills, exams and saved progress for one table."""

    def __init__(self, player: Player, table: Table) -> None:
        self.player = player
        self.table = table
        self._missed = MissedPositions(player.database, table.rules)
        self._progress = LearningProgress(player.database, table.rules)

    @property
    def advisor(self) -> Advisor:
        return advisor_for(self.table.rules, self.player.points)

    @property
    def usual_bet(self) -> Cents:
        """The bet of the player's goal at this table, or else their last bet there."""
        last_bet = self.player.usual_bet(self.table.rules, bet_at(self.table.name))
        return self.player.goal_at(self.table).bet or last_bet

    def drill(self, topic: Topic) -> Drill:
        """Start a drill or an exam on a topic. An unfinished exam is resumed."""
        saved = self._missed.to_learn(), self._missed.clock()
        if topic != EXAM:
            return Drill(self.advisor, topic, *saved, self._save, self.player.source)

        def find_conflict() -> str:
            if self.exam_answers() != len(exam.decisions):
                return "this exam moved on in another window: leave it and come back"
            return ""

        def save(decision: Decision, missed: MissedPosition | None) -> None:
            with checked_transaction(self.player.database, find_conflict):
                self._save_exam_answer(exam, decision.move)
                self._save(decision, missed)

        paper = self._progress.exam_paper() or new_exam_questions(self.advisor, self.player.source)
        exam = Exam(self.advisor, paper, *saved, save, self.player.source)
        return exam

    def finish(self, drill: Drill) -> DrillScore:
        """Save a finished drill's score and return it. A passed exam earns a milestone."""
        given_up = drill.given_up if isinstance(drill, Exam) else 0.0
        score = DrillScore(
            drill.topic.name, len(drill.decisions), drill.right, drill.seconds, given_up
        )
        with self.player.database.transaction():
            self._progress.add_score(score)
            if drill.topic == EXAM:
                self._progress.save_exam_paper([])
                Achievements(self.player).award(
                    [Milestone.READY] if given_up <= READY_BELOW else []
                )
        return score

    def scores(self, topic: Topic) -> list[DrillScore]:
        return self._progress.scores(topic.name)

    def best_score(self, topic: Topic) -> int | None:
        return max((score.correct for score in self.scores(topic)), default=None)

    def knowledge(self) -> dict[tuple[str, int], bool]:
        """Return whether each subject and up card is known (True) or shaky (False).

        Those that are absent have not been seen.
        """
        missed = (missed.position for missed in self._missed.to_learn())
        shaky = {(subject_of(each), each.up.value): False for each in missed}
        return shaky | self._progress.known()

    def exam_answers(self) -> int:
        """Return how many questions of the unfinished exam have been answered."""
        return sum(bool(question.move) for question in self._progress.exam_paper())

    def has_misses_to_drill(self) -> bool:
        return any(missed.streak == 0 for missed in self._missed.to_learn())

    def has_done(self, task: str) -> bool:
        return bool(self.player.preferences[task_done(task, self.table.rules.strategy_key)])

    def note_done(self, task: str) -> None:
        with suppress(UnwritableError):  # what was done is still of use
            self.player.preferences[task_done(task, self.table.rules.strategy_key)] = True

    def _save_exam_answer(self, exam: Exam, move: Move) -> None:
        paper = self._progress.exam_paper() or exam.paper.copy()
        number = len(exam.decisions)
        paper[number] = paper[number]._replace(move=move, seconds=exam.seconds)
        self._progress.save_exam_paper(paper)

    def _save(self, decision: Decision, missed: MissedPosition | None) -> None:
        with self.player.database.transaction():
            self._missed.save_answer(decision.position, missed)
            self._progress.note(*progress_mark(decision))


class TaskKind(StrEnum):
    """The kinds of step on the learning path."""

    GUIDED = auto()
    LESSON = auto()
    FIRST_VISIT = auto()
    MISSED = auto()
    EXAM = auto()
    REHEARSAL = auto()
    CARD = auto()
    BUDGET = auto()


class Task(NamedTuple):
    """One step on the learning path, and how far the player has got with it."""

    kind: TaskKind
    doing: str  # to follow "Next:"
    is_done: bool
    so_far: str = ""
    is_needless: bool = False  # the player has shown that they are past it
    lesson: Lesson | None = None


def learning_path(learner: Learner) -> list[Task]:
    """Return the steps of learning this table, in order. A trip adds some of its own."""
    is_a_trip = learner.player.goal_at(learner.table).is_a_trip
    exams = learner.scores(EXAM)
    answers = learner.exam_answers()
    has_passed = any(each.given_up <= READY_BELOW for each in exams)
    lessons = list(_lesson_tasks(learner, has_passed or bool(answers)))
    has_begun = bool(exams or answers or any(each.so_far for each in lessons))
    is_guided = bool(learner.player.preferences[HAS_BEEN_GUIDED])
    path = [Task(TaskKind.GUIDED, "the guided game", is_guided, is_needless=has_begun), *lessons]
    if is_a_trip:
        path.insert(0, Task(TaskKind.BUDGET, "your budget", learner.has_done(TaskKind.BUDGET)))
        doing = "your first time at a table"
        is_done = learner.has_done(TaskKind.FIRST_VISIT)
        path.append(Task(TaskKind.FIRST_VISIT, doing, is_done, is_needless=bool(answers)))
    if answers:
        path.append(
            Task(TaskKind.EXAM, "go on with your exam", False, f"{answers} of {EXAM.length}")
        )
    else:
        path += _test_tasks(learner, TaskKind.EXAM, "the exam", bool(exams), has_passed)
    if is_a_trip:
        verdicts = list(_rehearsal_verdicts(learner))
        path += _test_tasks(
            learner, TaskKind.REHEARSAL, "a rehearsal", False in verdicts, any(verdicts)
        )
        path.append(Task(TaskKind.CARD, "your pocket card", learner.has_done(TaskKind.CARD)))
    return path


def next_task(path: Sequence[Task]) -> Task | None:
    """Return the first task that is neither done nor needless."""
    return next((task for task in path if not (task.is_done or task.is_needless)), None)


def _lesson_tasks(learner: Learner, are_needless: bool) -> Iterator[Task]:
    for lesson in course_for(learner.advisor):
        best = learner.best_score(lesson.topic)
        doing = f"the lesson on {lesson.topic.title.lower()}"
        so_far = "" if best is None else f"{best} of {QUESTIONS}"
        is_done = (best or 0) >= PASS_MARK
        yield Task(TaskKind.LESSON, doing, is_done, so_far, are_needless, lesson)


def _test_tasks(
    learner: Learner, kind: TaskKind, name: str, was_tried: bool, is_passed: bool
) -> list[Task]:
    """Return the task for an exam or a rehearsal, preceded after a failure by a drill of misses."""
    if is_passed or not was_tried:
        return [Task(kind, name, is_passed)]
    retry = Task(kind, f"{name} again", False, "not yet")
    if learner.has_misses_to_drill():
        return [Task(TaskKind.MISSED, "drill the hands that you missed", False), retry]
    return [retry]


def _rehearsal_verdicts(learner: Learner) -> Iterator[bool | None]:
    """Yield whether each finished rehearsal of this game showed that the player was ready."""
    database, key = learner.player.database, learner.table.rules.strategy_key
    for each in finished_rehearsals(database):
        if each.table.rules.strategy_key == key:
            yield rehearsal_result(database, each).is_ready
