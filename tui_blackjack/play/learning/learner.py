"""A player's study of one table: their drills, exams and lessons."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.coach.judging.prices import Decision, progress_mark, subject_of
from tui_blackjack.coach.teaching.course import PASS_MARK, Lesson, Skill, course_for
from tui_blackjack.coach.teaching.drills import Drill, DrillContext, MissedDrill
from tui_blackjack.coach.teaching.exam import EXAM, Exam, new_exam_questions, passes
from tui_blackjack.coach.teaching.lesson_drills import (
    PLACEMENT,
    LessonDrill,
    PlacementTest,
    only_what_differs,
)
from tui_blackjack.coach.teaching.topics import JUST_MISSED, Topic
from tui_blackjack.engine import Move, Table
from tui_blackjack.play.common.player import Player, checked_transaction
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.play.table.rehearsal import rehearsal_result
from tui_blackjack.store.entries import DrillScore, MissedPosition
from tui_blackjack.store.errors import UnwritableError
from tui_blackjack.store.preferences import Preference, right_answers, task_done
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

    def drill(self, topic: Topic) -> Drill:
        """Start a drill or an exam on a topic. An unfinished exam is resumed."""
        missed, save = self._missed, partial(self._save, topic)
        context = DrillContext(
            self.advisor, missed.to_learn(), missed.clock(), save, self.player.source
        )
        if topic.is_lesson:
            lesson = next(each for each in self.lessons() if each.topic == topic)
            return LessonDrill(context, lesson, partial(self._count_right, lesson))
        if topic == PLACEMENT:
            return PlacementTest(context)
        if topic == JUST_MISSED:
            return MissedDrill(context)
        return self._exam(context) if topic == EXAM else Drill(context, topic)

    def finish(self, drill: Drill) -> DrillScore:
        """Save a finished drill's score and return it. A passed exam earns a milestone."""
        score = drill.score()
        with self.player.database.transaction():
            self._progress.add_score(score)
            if drill.topic.is_lesson:
                self.note_done(drill.topic.name)
            elif isinstance(drill, PlacementTest):
                self._place(drill.lessons_known)
            elif drill.topic == JUST_MISSED:
                self.note_done(self._recovery())
            elif drill.topic == EXAM:
                self._progress.save_exam_paper([])
                Achievements(self.player).award([Milestone.READY] if passes(score) else [])
        return score

    def scores(self, topic: Topic) -> list[DrillScore]:
        return self._progress.scores(topic.name)

    def lessons(self) -> list[Lesson]:
        """Return the course. A lesson that is not yet passed asks only what is left to show."""
        return [self._what_is_left(lesson) for lesson in course_for(self.advisor)]

    def knows_ordinary_blackjack(self) -> bool:
        """Return whether the placement test showed that any lesson was known."""
        return any(self.has_done(f"placed {each.name}") for each in course_for(self.advisor))

    def has_passed(self, lesson: Lesson) -> bool:
        # Up to version 7 of the saved game, a lesson had twenty questions and only a score.
        scores = self.scores(lesson.topic)
        return self.has_done(lesson.topic.name) or any(each.correct >= PASS_MARK for each in scores)

    def rehearsal_verdicts(self) -> list[bool | None]:
        """Return whether each finished rehearsal of this game showed that the player was ready."""
        database, key = self.player.database, self.table.rules.strategy_key
        return [
            rehearsal_result(database, each).is_ready
            for each in finished_rehearsals(database)
            if each.table.rules.strategy_key == key
        ]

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

    def exam_length(self) -> int:
        return len(self._progress.exam_paper()) or EXAM.length

    def misses_to_drill(self) -> int:
        """Return how many missed hands wait to be drilled: none, once that is done after a test."""
        wrong = sum(missed.streak == 0 for missed in self._missed.to_learn())
        return 0 if self.has_done(self._recovery()) else min(wrong, JUST_MISSED.length)

    def has_done(self, task: str) -> bool:
        return bool(self.player.preferences[task_done(task, self.table.rules.strategy_key)])

    def note_done(self, task: str) -> None:
        with suppress(UnwritableError):  # what was done is still of use
            self.player.preferences[task_done(task, self.table.rules.strategy_key)] = True

    def _recovery(self) -> str:
        """Name the drill that follows the latest exam or rehearsal."""
        tests = len(self.scores(EXAM)) + len(finished_rehearsals(self.player.database))
        return f"{JUST_MISSED.name} after {tests}"

    def _place(self, known: Sequence[Lesson]) -> None:
        for lesson in known:
            self.note_done(f"placed {lesson.name}")
            if not only_what_differs(self.advisor, lesson).skills:
                self.note_done(lesson.topic.name)

    def _what_is_left(self, lesson: Lesson) -> Lesson:
        """Return a lesson without what the placement test, or an earlier try, showed was known."""
        if self.has_passed(lesson):
            return lesson
        skills = lesson.skills
        if self.has_done(f"placed {lesson.name}"):
            skills = only_what_differs(self.advisor, lesson).skills
        preferences = self.player.preferences
        left = (s._replace(needs=s.needs - preferences[self._right(lesson, s)]) for s in skills)
        return lesson._replace(skills=tuple(s for s in left if s.needs > 0) or lesson.skills[-1:])

    def _count_right(self, lesson: Lesson, skill: Skill) -> None:
        self.player.preferences[self._right(lesson, skill)] += 1

    def _right(self, lesson: Lesson, skill: Skill) -> Preference[int]:
        return right_answers(f"{lesson.name} {skill.key}", self.table.rules.strategy_key)

    def _exam(self, context: DrillContext) -> Exam:
        def find_conflict() -> str:
            if self.exam_answers() != len(exam.decisions):
                return "this exam moved on in another window: leave it and come back"
            return ""

        def save(decision: Decision, missed: MissedPosition | None) -> None:
            with checked_transaction(self.player.database, find_conflict):
                self._save_exam_answer(exam, decision.move)
                context.save(decision, missed)

        paper = self._progress.exam_paper() or new_exam_questions(self.advisor, context.source)
        exam = Exam(context._replace(save=save), paper, self._progress.recent_answers)
        return exam

    def _save_exam_answer(self, exam: Exam, move: Move) -> None:
        moves = [*(each.move for each in exam.decisions), move]
        answered = [
            question._replace(move=given, seconds=exam.seconds)
            for question, given in zip(exam.paper, moves, strict=False)
        ]
        self._progress.save_exam_paper(answered + exam.paper[len(answered) :])

    def _save(self, topic: Topic, decision: Decision, missed: MissedPosition | None) -> None:
        with self.player.database.transaction():
            self._missed.save_answer(decision.position, missed)
            self._progress.note(*progress_mark(decision))
            if not topic.repeats_misses:
                self._progress.note_unaided(not decision.is_clear_mistake)
