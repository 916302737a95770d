"""The map of what a player knows, and their exams."""

from textual.geometry import clamp
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.coach.teaching.exam import EXAM
from tui_blackjack.play.learner import Learner
from tui_blackjack.reports.learning import exam_results, knowledge_map
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.widgets.reading import Reading


class KnowledgeScreen(TabbedScreen):
    def __init__(self, here: Here) -> None:
        tabs = {"The chart": self._map, "Exams": self._exams}
        super().__init__("What you know", here.table.title, tabs)
        self._learner = Learner(here.player, here.table)

    async def _map(self) -> Widget:
        return Reading(Static(knowledge_map(self._learner.table.rules, self._learner.knowledge())))

    async def _exams(self) -> Widget:
        learner, height = self._learner, clamp(self.app.size.height - 16, 5, 14)
        results = exam_results(learner.scores(EXAM), learner.table.rules, learner.usual_bet, height)
        return Reading(Static(results, classes="more"))
