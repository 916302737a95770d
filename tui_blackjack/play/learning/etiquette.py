"""A try at the lesson "Table etiquette"."""

from math import ceil

from tui_blackjack.coach.teaching.first_visit import EtiquetteQuestion, etiquette_questions
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.learning.path import TaskKind

_PASS_SHARE = 3 / 4


class EtiquetteQuiz:
    """The etiquette questions in order, with their score. A pass is saved at the last answer."""

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self.questions = etiquette_questions(learner.table.rules)
        self.pass_mark = ceil(len(self.questions) * _PASS_SHARE)
        self.answered = 0
        self.missed: list[EtiquetteQuestion] = []

    @property
    def is_over(self) -> bool:
        return self.answered == len(self.questions)

    @property
    def right(self) -> int:
        return self.answered - len(self.missed)

    @property
    def is_passed(self) -> bool:
        return self.is_over and self.right >= self.pass_mark

    def answer(self, number: int) -> bool:
        """Answer the next question by a choice's number, and return whether that is right."""
        question = self.questions[self.answered]
        self.answered += 1
        if number != question.right:
            self.missed.append(question)
        if self.is_passed:
            self._learner.note_done(TaskKind.FIRST_VISIT)
        return number == question.right
