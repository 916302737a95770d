"""One player learning one table: their drills, course and exams, joined to what is saved."""

from contextlib import suppress

from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.coach.judging.prices import Decision, mark_of, subject_of
from tui_blackjack.coach.teaching.drills import Drill
from tui_blackjack.coach.teaching.exam import EXAM, READY_BELOW, Exam, new_paper
from tui_blackjack.coach.teaching.topics import Topic
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.honours import Honours
from tui_blackjack.play.player import Player, unless_moved_on
from tui_blackjack.store.entries import MissedPosition, Score
from tui_blackjack.store.faults import Unwritable
from tui_blackjack.store.missed_positions import MissedPositions
from tui_blackjack.store.preferences import done
from tui_blackjack.store.progress import Progress
from tui_blackjack.strategy.advisor import Advisor, advisor_for


class Learner:
    def __init__(self, player: Player, table: Table) -> None:
        self.player = player
        self.table = table
        self._missed = MissedPositions(player.database, table.rules)
        self._progress = Progress(player.database, table.rules)

    @property
    def advisor(self) -> Advisor:
        return advisor_for(self.table.rules, self.player.points)

    @property
    def usual_bet(self) -> Cents:
        return self.player.goal_at(self.table).bet or self.player.usual_bet(self.table.rules)

    def drill(self, topic: Topic) -> Drill:
        """An unfinished exam goes on."""
        saved = self._missed.to_learn(), self._missed.clock()
        if topic != EXAM:
            return Drill(self.advisor, topic, *saved, self._save, self.player.source)

        def news() -> str:
            is_ahead = self.exam_answers() != len(exam.decisions)
            return "this exam moved on in another window: leave it and come back" * is_ahead

        def save(decision: Decision, missed: MissedPosition | None) -> None:
            with unless_moved_on(self.player.database, news):
                self._save_exam_answer(exam, decision.move)
                self._save(decision, missed)

        paper = self._progress.exam_paper() or new_paper(self.advisor, self.player.source)
        exam = Exam(self.advisor, paper, *saved, save, self.player.source)
        return exam

    def finish(self, drill: Drill) -> Score:
        given_up = drill.given_up if isinstance(drill, Exam) else 0.0
        score = Score(drill.topic.name, len(drill.decisions), drill.right, drill.seconds, given_up)
        with self.player.database.transaction():
            self._progress.add_score(score)
            if drill.topic == EXAM:
                self._progress.save_exam_paper([])
                Honours(self.player).award([Milestone.READY] if given_up <= READY_BELOW else [])
        return score

    def scores(self, topic: Topic) -> list[Score]:
        return self._progress.scores(topic.name)

    def best_score(self, topic: Topic) -> int | None:
        return max((score.correct for score in self.scores(topic)), default=None)

    def knowledge(self) -> dict[tuple[str, int], bool]:
        """Known or shaky, by subject and up card. What is absent has not been seen."""
        missed = (missed.position for missed in self._missed.to_learn())
        return {
            (subject_of(each), each.up.value): False for each in missed
        } | self._progress.known()

    def exam_answers(self) -> int:
        """So far, in an unfinished one."""
        return sum(bool(question.move) for question in self._progress.exam_paper())

    def has_misses_to_drill(self) -> bool:
        return any(missed.streak == 0 for missed in self._missed.to_learn())

    def has_done(self, task: str) -> bool:
        return bool(self.player.preferences[done(task, self.table.rules.strategy_key)])

    def note_done(self, task: str) -> None:
        with suppress(Unwritable):  # what was done is still of use
            self.player.preferences[done(task, self.table.rules.strategy_key)] = True

    def _save_exam_answer(self, exam: Exam, move: Move) -> None:
        paper, number = self._progress.exam_paper() or exam.paper.copy(), len(exam.decisions)
        paper[number] = paper[number]._replace(move=move, seconds=exam.seconds)
        self._progress.save_exam_paper(paper)

    def _save(self, decision: Decision, missed: MissedPosition | None) -> None:
        with self.player.database.transaction():
            self._missed.save_answer(decision.position, missed)
            self._progress.note(*mark_of(decision))
