"""A counter's questions on the felt: those of a lesson, and those of a drill."""

from typing import Any

from textual.app import App
from textual.content import Content

from tui_blackjack.coach.awake_time import monotonic
from tui_blackjack.coach.teaching.counting_lessons import CountingQuestion
from tui_blackjack.engine import Move, Table
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.play.counting.quiz import EndlessDrill, QuestionSet, Quiz
from tui_blackjack.reports.counting.quiz_text import counting_drill_summary, quiz_summary
from tui_blackjack.reports.learning.course_text import clock_text
from tui_blackjack.ui.felt.fittings import Trays
from tui_blackjack.ui.felt.scene import Scene, Spot, scene_at
from tui_blackjack.ui.screens.common.question_screen import (
    PosedQuestion,
    QuestionSource,
    SummaryScreen,
)
from tui_blackjack.ui.widgets.bars import Figures


class _CountingQuestions(QuestionSource):
    """The base class for counting questions. A right answer goes on; a wrong one stays in view."""

    KEYS = "move", "type", "erase"
    is_timed = True

    def __init__(self, quiz: QuestionSet, table: Table) -> None:
        super().__init__(quiz.title, table)
        self.quiz, self._began = quiz, monotonic()
        quiz.go_on()

    @property
    def seconds(self) -> float:
        return monotonic() - self._began

    @property
    def question(self) -> CountingQuestion:
        return self.quiz.question or CountingQuestion("")

    def pose(self, is_marked: bool) -> PosedQuestion:
        question, rules = self.question, self.table.rules
        trays = None
        spots = tuple(Spot(hand_of(*cards)) for cards in question.hands)
        scene = Scene(spots, hand_of(*question.dealer), has_totals=False)
        if question.position:
            scene = scene_at(rules, question.position)
        if question.discards is not None:
            trays = Trays(rules.shoe_size, question.discards, is_large=True)
        scene = scene._replace(headline=question.prompt)
        is_typed = isinstance(question.answer, int | float)
        return PosedQuestion(
            scene, question.position, (), is_typed, question.seconds, {"trays": trays}
        )

    def mark(self, given: Move | str) -> tuple[Content, bool]:
        if self.quiz.answer(given):
            return Content.styled(f"Right. {self.question.why}", "$success"), False
        return Content.styled(f"No. {self.question.why}", "$error"), True

    async def go_on(self, app: App[Any]) -> None:
        self.quiz.go_on()

    def figures(self, is_marked: bool) -> Figures:
        right = f"{self.quiz.right} of {self.quiz.asked}"
        return ("Right", right), ("Time", clock_text(self.seconds))


class CountingQuizQuestions(_CountingQuestions):
    """The questions of a counting lesson, which end with its score."""

    quiz: Quiz

    def mark(self, given: Move | str) -> tuple[Content, bool]:
        feedback, stays = super().mark(given)
        return (
            feedback,
            stays and not self.quiz.lesson.is_timed,
        )  # the clock stops at its one answer

    async def go_on(self, app: App[Any]) -> None:
        quiz, why = self.quiz, self.question.why
        quiz.go_on()
        if quiz.question is None:
            summary = quiz_summary(quiz, quiz.finish(self.seconds), why)
            await app.switch_screen(SummaryScreen(self.title, self.table, summary))


class CountingDrillQuestions(_CountingQuestions):
    """The questions of a counting drill, which go on until the player leaves."""

    quiz: EndlessDrill

    async def leave(self, app: App[Any]) -> None:
        if self.quiz.asked:
            summary = counting_drill_summary(self.quiz, self.seconds)
            await app.switch_screen(SummaryScreen(self.title, self.table, summary))
        else:
            await super().leave(app)
