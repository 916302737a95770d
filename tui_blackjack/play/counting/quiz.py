"""One player taking a lesson or a drill in counting."""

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

_BACK_AFTER = 3  # other problems


class QuestionSet:
    title: str

    def __init__(
        self, player: Player, index_chart: IndexChart, name: str, each: Iterator[CountingQuestion]
    ) -> None:
        self.index_chart = index_chart
        self.asked = self.right = 0
        self.question: CountingQuestion | None = None
        self._progress = LearningProgress(player.database, index_chart.rules)
        self._topic = f"count {index_chart.analysis.system.family} {name}"
        self._questions = each

    def best(self, *others: DrillScore) -> DrillScore | None:
        scores = [*self._progress.scores(self._topic), *others]
        return max(scores, key=lambda score: (score.correct, -score.seconds), default=None)

    def go_on(self) -> None:
        self.question = next(self._questions, None)

    def answer(self, given: str | Move) -> bool:
        """Text that is no number is refused, and does not count."""
        assert self.question
        is_right = self.question.is_right(given if isinstance(given, Move) else read_number(given))
        self.asked, self.right = self.asked + 1, self.right + is_right
        return is_right


class Quiz(QuestionSet):
    def __init__(self, player: Player, index_chart: IndexChart, lesson: CountingLesson) -> None:
        questions = lesson.questions(index_chart, player.source)
        super().__init__(player, index_chart, lesson.name, questions)
        self.lesson, self.title = lesson, lesson.title

    def finish(self, seconds: float) -> DrillScore:
        self._progress.add_score(score := DrillScore(self._topic, self.asked, self.right, seconds))
        return score


class EndlessDrill(QuestionSet):
    """Its best is the longest run of right answers, which is saved as soon as it is made."""

    def __init__(self, player: Player, setup: CountingSetup, name: str) -> None:
        drill = drills_for(setup.index_chart.analysis.system)[name]
        topic = f"drill {name} {tuple(setup.flashes)}" if name == FLASHED else f"drill {name}"
        super().__init__(player, setup.index_chart, topic, self._with_misses(drill.problems(setup)))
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
            self.run, self._due[self.asked + _BACK_AFTER] = 0, self._problem
            self.missed += [self._problem[-1]] * (self._problem[-1] not in self.missed)
        return is_right

    def _with_misses(self, problems: Iterator[Problem]) -> Iterator[CountingQuestion]:
        while True:
            self._problem = self._due.pop(self.asked, ()) or next(problems)
            if not self.run:
                self._run_began = monotonic()
            yield from self._problem
