"""The course: its lessons, with the player's scores."""

from tui_blackjack.coach.teaching.course import PASS_MARK, Lesson, course_for
from tui_blackjack.coach.teaching.topics import QUESTIONS
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.learner import Learner
from tui_blackjack.reports.learning import saving_text
from tui_blackjack.reports.table_costs import choosing_a_table
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen
from tui_blackjack.ui.screens.common.reading_screens import SummaryScreen
from tui_blackjack.ui.screens.learning.drill_screen import lesson_screen
from tui_blackjack.ui.screens.learning.readiness_screen import ReadinessScreen


class CourseScreen(ChoiceScreen):
    DEFAULT_CSS = """
    CourseScreen Menu { height: 1fr; }
    """

    def __init__(self, here: Here) -> None:
        super().__init__(f"Learn: {here.table.title}", "", [Choice("", "", "")])
        self._learner = Learner(here.player, here.table)
        self.action_refresh()

    def table_in_view(self) -> Table:
        return self._learner.table

    def on_screen_resume(self) -> None:
        self.act("refresh")

    def action_refresh(self) -> None:
        """When a score has changed, the cursor moves to what is next."""
        course, step = course_for(self._learner.advisor), self._learner.next_step()
        choices = [
            Choice(self._label(lesson), saving_text(lesson), f"lesson({number})")
            for number, lesson in enumerate(course)
        ]
        choices += [
            Choice("Am I ready?", "A map of what you know, and the exam.", "readiness"),
            Choice(
                "The guided game", "If you have never played, start here.", "app.open('guided')"
            ),
            Choice("Choosing a table", "What each game costs, and which to walk past.", "tables"),
            Choice(
                "Counting cards",
                "Five more lessons, for when you know the chart.",
                "app.open('learn_counting')",
            ),
        ]
        self.question.update(
            f"Each lesson is a few rules, then {QUESTIONS} questions.\n{step.words}"
        )
        if choices != self.choices:
            topics = [lesson.topic for lesson in course]
            self.offer(choices, topics.index(step.topic) if step.topic in topics else len(course))

    async def action_lesson(self, number: int) -> None:
        lesson = course_for(self._learner.advisor)[number]
        await self.app.push_screen(lesson_screen(self._learner, lesson))

    async def action_tables(self) -> None:
        table = self._learner.table
        await self.app.push_screen(SummaryScreen("Choosing a table", table, choosing_a_table()))

    async def action_readiness(self) -> None:
        await self.app.push_screen(ReadinessScreen(self._learner))

    def _label(self, lesson: Lesson) -> str:
        if (best := self._learner.best_score(lesson.topic)) is None:
            return lesson.topic.title
        passed = "passed" if best >= PASS_MARK else "not yet passed"
        return f"{lesson.topic.title:<14}{passed}: {best} of {QUESTIONS}"
