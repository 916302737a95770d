"""The lessons in counting."""

from tui_blackjack.coach.teaching.counting_lessons import lessons_for
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.play.quiz import Quiz
from tui_blackjack.reports.quiz_text import counting_page, standing_text
from tui_blackjack.ui.pages import PAGES, Here
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen
from tui_blackjack.ui.screens.common.question_screen import QuestionScreen
from tui_blackjack.ui.screens.common.reading_screens import LessonScreen
from tui_blackjack.ui.screens.counting.counting_askers import CountingQuiz


class CountingCourseScreen(ChoiceScreen):
    def __init__(self, here: Here) -> None:
        self._index_chart = index_chart_for(here.table.rules, here.system)
        self._lessons = lessons_for(here.system)
        self.player, self.table, self.relisted = here.player, here.table, self.listed
        about = f"For {here.table.title}. Learn its chart first."
        super().__init__(f"Learn to count: {here.system.title}", about, self.listed(), here.table)

    async def action_lesson(self, number: int) -> None:
        quiz, table = Quiz(self.player, self._index_chart, self._lessons[number]), self.table
        title, page = quiz.lesson.title, counting_page(quiz.lesson, self._index_chart)
        await self.app.push_screen(
            LessonScreen(
                title, table, page, lambda: QuestionScreen(CountingQuiz(quiz, title, table))
            )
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
