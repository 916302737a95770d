"""Am I ready? The map of what a player knows, and their exams."""

from textual.content import Content
from textual.geometry import clamp
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.coach.teaching.course import course_for
from tui_blackjack.coach.teaching.exam import EXAM
from tui_blackjack.play.learner import Learner
from tui_blackjack.reports.learning import exam_results, knowledge_map
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.screens.learning.drill_screen import DrillScreen, lesson_screen
from tui_blackjack.ui.widgets.line import ACCENT
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.title_bar import TitleBar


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
        lessons = [each for each in course_for(learner.advisor) if each.topic == topic]
        await self._open(
            lesson_screen(learner, *lessons) if lessons else DrillScreen(learner, topic)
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
