"""One lesson of the course, to be read before its questions."""

from textual.app import ComposeResult
from textual.widgets import Static

from tui_blackjack.coach.course import Chapter
from tui_blackjack.coach.topics import QUESTIONS
from tui_blackjack.play.learner import Learner
from tui_blackjack.reports.learning import lesson_page
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.base import GameScreen
from tui_blackjack.ui.screens.drill import DrillScreen
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.title_bar import TitleBar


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
