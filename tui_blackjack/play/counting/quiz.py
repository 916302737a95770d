"""Counting lessons and drills in progress: their questions, answers and scores."""

from collections.abc import Iterator

from tui_blackjack.coach.awake_time import monotonic
from tui_blackjack.coach.teaching.counting_lessons import (
    FLASHED,
    CountingLesson,
    CountingQuestion,
    CountingSetup,
    Problem,
    drills_for,
)
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.engine import Move
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.counting.count_checks import read_number
from tui_blackjack.store.entries import DrillScore
from tui_blackjack.store.progress import LearningProgress

_RETRY_AFTER = 3  # other problems


class QuestionSet:
    """A series of counting questions, with the score so far."""

    title: str

    def __init__(
        self,
        player: Player,
        index_chart: IndexChart,
        name: str,
        questions: Iterator[CountingQuestion],
    ) -> None:
        self.index_chart = index_chart
        self.asked = self.right = 0
        self.question: CountingQuestion | None = None
        self._progress = LearningProgress(player.database, index_chart.rules)
        self._topic = f"count {index_chart.analysis.system.family} {name}"
        self._questions = questions

    def best(self, *others: DrillScore) -> DrillScore | None:
        """Return the best of the saved scores and `others`: the most right, then the fastest."""
        scores = [*self._progress.scores(self._topic), *others]
        return max(scores, key=lambda score: (score.correct, -score.seconds), default=None)

    def go_on(self) -> None:
        """Move to the next question, or to None after the last."""
        self.question = next(self._questions, None)

    def answer(self, given: str | Move) -> bool:
        """Mark an answer, and return whether it was right.

        Text that is not a number raises BadInput, and does not count.
        """
        assert self.question
        is_right = self.question.is_right(given if isinstance(given, Move) else read_number(given))
        self.asked += 1
        if is_right:
            self.right += 1
        return is_right


class Quiz(QuestionSet):
    """The questions of one counting lesson."""

    def __init__(self, player: Player, index_chart: IndexChart, lesson: CountingLesson) -> None:
        questions = lesson.questions(index_chart, player.source)
        super().__init__(player, index_chart, lesson.name, questions)
        self.lesson, self.title = lesson, lesson.title

    def finish(self, seconds: float) -> DrillScore:
        """Save the score, and return it."""
        score = DrillScore(self._topic, self.asked, self.right, seconds)
        self._progress.add_score(score)
        return score


class EndlessDrill(QuestionSet):
    """A counting drill with no last question, in which missed problems come back.

    Its best score is the longest streak of right answers, which is saved as soon as it is made.
    """

    def __init__(self, player: Player, setup: CountingSetup, name: str) -> None:
        drill = drills_for(setup.index_chart.analysis.system)[name]
        topic = f"drill {name} {tuple(setup.flashes)}" if name == FLASHED else f"drill {name}"
        super().__init__(
            player, setup.index_chart, topic, self._questions_with_retries(drill.problems(setup))
        )
        self.title = drill.title
        self.missed: list[CountingQuestion] = []
        self.run = 0
        self._run_began = 0.0
        self._problem: Problem = ()
        self._due: dict[int, Problem] = {}  # by the number of answers after which each comes back

    def answer(self, given: str | Move) -> bool:
        if is_right := super().answer(given):
            self.run += 1
            score = DrillScore(self._topic, self.run, self.run, monotonic() - self._run_began)
            if self.best(score) is score:
                self._progress.add_score(score)
        else:
            self.run = 0
            self._due[self.asked + _RETRY_AFTER] = self._problem
            if self._problem[-1] not in self.missed:
                self.missed.append(self._problem[-1])
        return is_right

    def _questions_with_retries(self, problems: Iterator[Problem]) -> Iterator[CountingQuestion]:
        while True:
            self._problem = self._due.pop(self.asked, ()) or next(problems)
            if not self.run:
                self._run_began = monotonic()
            yield from self._problem
