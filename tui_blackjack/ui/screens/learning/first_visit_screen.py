"""The lesson "Table etiquette": short questions, on the felt."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from rich.text import Text
from textual.app import App
from textual.content import Content

from tui_blackjack.coach.teaching.first_visit import (
    FIRST_VISIT,
    reminder,
)
from tui_blackjack.engine import CHIP, Move
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.hands import NO_CARDS, Stake, hand_of
from tui_blackjack.play.learning.etiquette import EtiquetteQuiz
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.reports.learning.course_text import next_text
from tui_blackjack.ui.felt.scene import Scene, Spot
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.question_screen import (
    PosedQuestion,
    QuestionScreen,
    QuestionSource,
    SummaryScreen,
)
from tui_blackjack.ui.widgets.bars import Figures
from tui_blackjack.ui.widgets.pictures import Headline
from tui_blackjack.ui.widgets.side_panel import PanelLine, SidePanel, wrapped


class _QuestionPanel(SidePanel):
    asked, answers = "", list[str]()

    def parts(self, width: int) -> Iterator[list[PanelLine]]:
        yield wrapped(self.asked, width, "page.heading")
        for number, answer in enumerate(self.answers, 1):
            lines = enumerate(wrap(answer, width - 2))
            keyed = ((("  " if at else f"{number} ", "page.accent"), line) for at, line in lines)
            yield [([key, (line, "page.plain")], f"answer({number})") for key, line in keyed]


class EtiquetteQuestions(QuestionSource):
    """Multiple-choice questions on how to behave at a casino table."""

    KEYS = ("answer",)

    def __init__(self, context: PageContext) -> None:
        super().__init__(FIRST_VISIT, context.table)
        self.note, self._learner = "", Learner(context.player, context.table)
        self.panel = self._panel = _QuestionPanel()
        self._quiz = EtiquetteQuiz(self._learner)
        self._index = 0  # of the question in view, which stays after it is answered

    def pose(self, is_marked: bool) -> PosedQuestion:
        question = self._quiz.questions[self._index]
        bet = Stake(question.bet * CHIP)
        spots = (Spot(NO_CARDS, bet),) * (question.hands or 1)
        scene = Scene(spots, headline=question.topic, welcome=tuple(question.shown))
        if cards := parse_cards(question.cards):
            hands = (hand_of(*two) for two in zip(cards[::2], cards[1::2], strict=False))
            spots = tuple(Spot(hand, bet) for hand in hands)
            scene = scene._replace(spots=spots, dealer=hand_of(cards[-1]))
        self._panel.asked, self._panel.answers = question.asked, question.answers
        self._panel.repaint()
        bare = {"cloth": ()}  # it is about any table
        return PosedQuestion(scene, answers=question.buttons, options=bare)

    def mark(self, given: Move | str) -> tuple[Content, bool]:
        question = self._quiz.questions[self._index]
        is_right = self._quiz.answer(int(given))
        verdict = ("Right.", "$success") if is_right else (question.correction, "$error")
        return Content.assemble(verdict, " ", question.why), True

    async def go_on(self, app: App[Any]) -> None:
        quiz = self._quiz
        if not quiz.is_over:
            self._index = quiz.answered
            return
        if quiz.is_passed:
            verdict = "Passed. Dealers are used to beginners: just ask."
        else:
            verdict = f"Not yet: {quiz.pass_mark} right passes the lesson."
        top = Headline(f"{quiz.right}/{quiz.answered}", verdict)
        await app.switch_screen(SummaryScreen(FIRST_VISIT, self.table, self._summary(), top))

    def _summary(self) -> Text:
        summary = Text(f"{next_text(self._learner)}\n\n")
        if self._quiz.missed:
            summary.append("What you missed\n", "heading")
        for question in self._quiz.missed:
            summary.append(f"{question.topic}: ", "accent")
            summary.append(f"{question.answers[question.right - 1]}. {question.why}\n\n")
        return summary.append(reminder())

    def figures(self, is_marked: bool) -> Figures:
        return (("Question", f"{self._index + 1}/{len(self._quiz.questions)}"),)


def first_visit_screen(context: PageContext) -> QuestionScreen:
    return QuestionScreen(EtiquetteQuestions(context))
