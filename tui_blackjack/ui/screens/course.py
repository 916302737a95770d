"""The course: its lessons, with the player's scores."""

from tui_blackjack.coach.course import PASS_MARK, Chapter, course_for
from tui_blackjack.coach.topics import QUESTIONS
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.learner import Learner
from tui_blackjack.reports.learning import saving_text
from tui_blackjack.ui.screens.drill import lesson_screen
from tui_blackjack.ui.screens.menu import Choice, ChoiceScreen
from tui_blackjack.ui.screens.readiness import ReadinessScreen


class CourseScreen(ChoiceScreen):
    def __init__(self, learner: Learner) -> None:
        super().__init__(f"Learn: {learner.table.title}", "", [Choice("", "", "")])
        self._learner = learner
        self.action_refresh()

    def table_in_view(self) -> Table:
        return self._learner.table

    def on_screen_resume(self) -> None:
        self.act("refresh")

    def action_refresh(self) -> None:
        """When a score has changed, the cursor moves to what is next."""
        course, step = course_for(self._learner.advisor), self._learner.next_step()
        choices = [
            Choice(self._label(chapter), saving_text(chapter), f"lesson({number})")
            for number, chapter in enumerate(course)
        ]
        choices += [
            Choice("Am I ready?", "A map of what you know, and the exam.", "readiness"),
            Choice("The guided game", "If you have never played, start here.", "app.guided"),
            Choice(
                "Counting cards",
                "Five more lessons, for when you know the chart.",
                "app.learn_counting",
            ),
        ]
        self.question.update(
            f"Each lesson is a few rules, then {QUESTIONS} questions.\n{step.words}"
        )
        if choices != self._choices:
            topics = [chapter.topic for chapter in course]
            self.offer(choices, topics.index(step.topic) if step.topic in topics else len(course))

    async def action_lesson(self, number: int) -> None:
        chapter = course_for(self._learner.advisor)[number]
        await self.app.push_screen(lesson_screen(self._learner, chapter))

    async def action_readiness(self) -> None:
        await self.app.push_screen(ReadinessScreen(self._learner))

    def _label(self, chapter: Chapter) -> str:
        if (best := self._learner.best_score(chapter.topic)) is None:
            return chapter.topic.title
        passed = "passed" if best >= PASS_MARK else "not yet passed"
        return f"{chapter.topic.title:<14}{passed}: {best} of {QUESTIONS}"
