"""The course: its lessons, and how ready the player is."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import clamp
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.coach.course import PASS_MARK, Chapter, course_for
from tui_blackjack.coach.exam import EXAM
from tui_blackjack.coach.topics import QUESTIONS
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.learner import Learner
from tui_blackjack.reports.learning import exam_results, knowledge_map, lesson_page, saving_text
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.base import GameScreen
from tui_blackjack.ui.screens.drill import DrillScreen
from tui_blackjack.ui.screens.menu import Choice, ChoiceScreen
from tui_blackjack.ui.screens.tabbed import TabbedScreen
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.line import ACCENT
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.title_bar import TitleBar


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
        ]
        self.question.update(
            f"Each lesson is a few rules, then {QUESTIONS} questions.\n{step.words}"
        )
        if choices != self._choices:
            topics = [chapter.topic for chapter in course]
            self.offer(choices, topics.index(step.topic) if step.topic in topics else len(course))

    async def action_lesson(self, number: int) -> None:
        chapter = course_for(self._learner.advisor)[number]
        await self.app.push_screen(LessonScreen(self._learner, chapter))

    async def action_readiness(self) -> None:
        await self.app.push_screen(ReadinessScreen(self._learner))

    def _label(self, chapter: Chapter) -> str:
        if (best := self._learner.best_score(chapter.topic)) is None:
            return chapter.topic.title
        passed = "passed" if best >= PASS_MARK else "not yet passed"
        return f"{chapter.topic.title:<14}{passed}: {best} of {QUESTIONS}"


class LessonScreen(GameScreen):
    BINDINGS = [in_order("enter", "start", f"Start the {QUESTIONS} questions")]

    def __init__(self, learner: Learner, chapter: Chapter) -> None:
        super().__init__()
        self._learner = learner
        self._chapter = chapter

    def compose(self) -> ComposeResult:
        yield TitleBar(self._chapter.topic.title, self._learner.table.title)
        page = Static(lesson_page(self._learner.advisor, self._chapter), classes="more")
        yield Reading(page, classes="column")
        yield Footer()

    async def action_start(self) -> None:
        await self.app.switch_screen(DrillScreen(self._learner, self._chapter.topic))


class ReadinessScreen(TabbedScreen):
    BINDINGS = [in_order("enter", "next_step", "Do what is next"), in_order("e", "exam", "Exam")]

    def __init__(self, learner: Learner) -> None:
        tabs = {"What you know": self._map, "Exams": self._exams}
        super().__init__(TitleBar("Am I ready?", learner.table.title), tabs)
        self._learner = learner
        self._is_stale = False

    def on_screen_resume(self) -> None:
        if self._is_stale:
            self._is_stale = False
            self.act("refresh")

    async def action_refresh(self) -> None:
        await self.refill()

    async def action_exam(self) -> None:
        await self._open(DrillScreen(self._learner, EXAM))

    async def action_next_step(self) -> None:
        learner = self._learner
        if (topic := learner.next_step().topic) is None:
            await self.app.run_action(("app", "sit", (learner.table,)))
            return
        chapters = [each for each in course_for(learner.advisor) if each.topic == topic]
        await self._open(
            LessonScreen(learner, *chapters) if chapters else DrillScreen(learner, topic)
        )

    async def _open(self, screen: GameScreen) -> None:
        self._is_stale = True
        await self.app.push_screen(screen)

    async def _map(self) -> Widget:
        known = knowledge_map(self._learner.table.rules, self._learner.knowledge())
        return Reading(
            Static(known), Static(Content.styled(self._learner.next_step().words, ACCENT))
        )

    async def _exams(self) -> Widget:
        learner, height = self._learner, clamp(self.app.size.height - 16, 5, 14)
        results = exam_results(learner.scores(EXAM), learner.table.rules, learner.usual_bet, height)
        return Reading(Static(results, classes="more"))
