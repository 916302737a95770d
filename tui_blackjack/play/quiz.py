"""One player taking one lesson in counting."""

import re

from tui_blackjack.coach.teaching.counting_lessons import CountingLesson, CountingQuestion
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.engine.errors import BadInput, quoted
from tui_blackjack.engine.moves import Move
from tui_blackjack.play.player import Player
from tui_blackjack.store.entries import Score
from tui_blackjack.store.progress import Progress


class Quiz:
    def __init__(self, player: Player, index_chart: IndexChart, lesson: CountingLesson) -> None:
        self.index_chart = index_chart
        self.lesson = lesson
        self.asked = self.right = 0
        self._progress = Progress(player.database, index_chart.rules)
        self._topic = f"count {index_chart.analysis.system.name} {lesson.name}"
        self._questions = lesson.questions(index_chart, player.source)
        self.question: CountingQuestion | None = None

    def scores(self) -> list[Score]:
        return self._progress.scores(self._topic)

    def go_on(self) -> None:
        self.question = next(self._questions, None)

    def answer(self, given: str | Move) -> bool:
        """Text that is no number is refused, and does not count."""
        assert self.question
        is_right = self.question.is_right(given if isinstance(given, Move) else _number(given))
        self.asked, self.right = self.asked + 1, self.right + is_right
        return is_right

    def finish(self, seconds: float) -> Score:
        self._progress.add_score(score := Score(self._topic, self.asked, self.right, seconds))
        return score


def _number(text: str) -> float:
    if not re.fullmatch(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)", text):
        raise BadInput(f"type a number, such as 2 or -1{f', not {quoted(text)}' if text else ''}")
    return float(text.replace(",", "."))
