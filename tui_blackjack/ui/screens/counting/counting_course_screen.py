"""The lessons in counting."""

from tui_blackjack.coach.teaching.counting_lessons import lessons_for
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.quiz import Quiz
from tui_blackjack.reports.quiz_text import counting_page, quiz_summary, standing_text
from tui_blackjack.ui.pages import PAGES, Here
from tui_blackjack.ui.screens.common.menu_screen import Choice
from tui_blackjack.ui.screens.common.reading_screens import LessonScreen, SummaryScreen
from tui_blackjack.ui.screens.counting.questions_screen import QuestionsScreen
from tui_blackjack.ui.screens.counting.standings_screen import StandingsScreen


class CountingCourseScreen(StandingsScreen):
    def __init__(self, here: Here) -> None:
        self._index_chart = index_chart_for(here.table.rules, here.system)
        self._lessons = lessons_for(here.system)
        super().__init__(here, "Learn to count", "Learn its chart first.")

    async def action_lesson(self, number: int) -> None:
        quiz, table = Quiz(self.player, self._index_chart, self._lessons[number]), self.table
        page = counting_page(quiz.lesson, self._index_chart)
        await self.app.push_screen(
            LessonScreen(quiz.lesson.title, table, page, lambda: QuizScreen(quiz, table))
        )

    async def action_drills(self) -> None:
        system = self._index_chart.analysis.system
        await self.app.run_action(("app", "open", ("counting_drills", self.table, system)))

    def listed(self) -> list[Choice]:
        lessons = [
            Choice(
                each.title,
                standing_text(Quiz(self.player, self._index_chart, each)),
                f"lesson({n})",
            )
            for n, each in enumerate(self._lessons)
        ]
        drills = PAGES["counting_drills"]
        return [*lessons, Choice(drills.title, drills.about, "drills")]


class QuizScreen(QuestionsScreen):
    quiz: Quiz

    def __init__(self, quiz: Quiz, table: Table) -> None:
        super().__init__(quiz, quiz.lesson.title, table)

    async def move_on(self) -> None:
        quiz, why = self.quiz, self._question.why
        await super().move_on()
        if quiz.question is None:
            summary = quiz_summary(quiz, quiz.finish(self.seconds), why)
            await self.app.switch_screen(SummaryScreen(quiz.lesson.title, self._table, summary))

    async def _answer(self, given: str | Move) -> None:
        await super()._answer(given)
        if self._missed and self.quiz.lesson.is_timed:  # the clock stops at its one answer
            await self.move_on()
