"""Learning to count: the lessons, and the drills with the setting of their flashed cards."""

from collections.abc import Callable

from tui_blackjack.coach.teaching import counting_lessons
from tui_blackjack.counting.index_chart import IndexChart, index_chart_for
from tui_blackjack.engine import Table
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.counting.card_counter import counter_for
from tui_blackjack.play.counting.quiz import EndlessDrill, Quiz
from tui_blackjack.reports.counting.quiz_text import best_run_text, counting_page, quiz_score_text
from tui_blackjack.store.preferences import flash_setting
from tui_blackjack.ui.pages import PAGES, PageContext
from tui_blackjack.ui.screens.common.form_screen import FormRows, FormScreen
from tui_blackjack.ui.screens.common.menu_screen import ChoiceScreen, MenuChoice
from tui_blackjack.ui.screens.common.question_screen import LessonScreen, QuestionScreen
from tui_blackjack.ui.screens.counting.counting_questions import (
    CountingDrillQuestions,
    CountingQuizQuestions,
)
from tui_blackjack.ui.widgets.fields import Chooser

_FLASH_CHOICES: dict[str, dict[int, str]] = {  # in the order of FlashSettings
    "Cards": counting_lessons.GROUPS,
    "Speed": {cards: f"{cards} cards a minute" for cards in counting_lessons.CARDS_A_MINUTE},
    "Decks": {decks: str(decks) for decks in range(1, 9)},
}


class CountingCourseScreen(ChoiceScreen):
    """The list of counting lessons for one system, with their scores."""

    def __init__(self, context: PageContext) -> None:
        self._index_chart = index_chart_for(context.table.rules, context.system)
        self._lessons = counting_lessons.lessons_for(context.system)
        self.player, self.table = context.player, context.table
        self.relisted = self.listed
        about = f"For {context.table.title}. Learn its chart first."
        super().__init__(
            f"Learn to count: {context.system.title}", about, self.listed(), context.table
        )

    async def action_lesson(self, number: int) -> None:
        quiz, table = Quiz(self.player, self._index_chart, self._lessons[number]), self.table
        title, page = quiz.lesson.title, counting_page(quiz.lesson, self._index_chart)
        lesson = LessonScreen(
            title, table, page, lambda: QuestionScreen(CountingQuizQuestions(quiz, table))
        )
        await self.app.push_screen(lesson)

    async def action_drills(self) -> None:
        system = self._index_chart.analysis.system
        await self.run_app_action("open", "counting_drills", self.table, system)

    def listed(self) -> list[MenuChoice]:
        quizzes = (Quiz(self.player, self._index_chart, each) for each in self._lessons)
        lessons = [
            MenuChoice(each.title, quiz_score_text(each), f"lesson({n})")
            for n, each in enumerate(quizzes)
        ]
        drills = PAGES["counting_drills"]
        return [*lessons, MenuChoice(drills.title, drills.about, "drills")]


class CountingDrillsScreen(ChoiceScreen):
    """The list of counting drills, with the best run at each."""

    def __init__(self, context: PageContext) -> None:
        player, table = context.player, context.table
        counter = counter_for(player, table.rules, context.system.name)
        analysis = index_chart_for(table.rules, context.system).analysis
        index_chart = IndexChart(table.rules, analysis, counter.ramp)
        self._setup = counting_lessons.CountingSetup(index_chart, counter.unit, player.source)
        self._drills = counting_lessons.drills_for(context.system)
        self.player, self.table = player, table
        self.relisted = self.listed
        about = f"For {table.title}. What you miss comes back, and Esc ends a drill."
        super().__init__(f"Counting drills: {context.system.title}", about, self.listed(), table)

    async def action_drill(self, name: str) -> None:
        if name == counting_lessons.FLASHED:
            await self.app.push_screen(FlashesScreen(self.player, self.table, self._flash_drill))
        else:
            drill = EndlessDrill(self.player, self._setup, name)
            await self.app.push_screen(QuestionScreen(CountingDrillQuestions(drill, self.table)))

    def _flash_drill(self, flashes: counting_lessons.FlashSettings) -> EndlessDrill:
        return EndlessDrill(
            self.player, self._setup._replace(flashes=flashes), counting_lessons.FLASHED
        )

    def listed(self) -> list[MenuChoice]:
        def best(name: str) -> str:
            drill = EndlessDrill(self.player, self._setup, name)
            return "" if name == counting_lessons.FLASHED else best_run_text(drill)

        return [
            MenuChoice(each.title, f"{each.about} {best(name)}", f"drill('{name}')")
            for name, each in self._drills.items()
        ]


class FlashesScreen(FormScreen):
    """The form that sets up the drill of flashed cards: how many, how fast, and the decks."""

    AUTO_FOCUS = "Button"

    def __init__(
        self,
        player: Player,
        table: Table,
        drill: Callable[[counting_lessons.FlashSettings], EndlessDrill],
    ) -> None:
        super().__init__("Keep the count", table.title)
        self._player, self._table, self._drill = player, table, drill
        self._choosers: list[Chooser[int]] = []
        for (name, labels), usual in zip(
            _FLASH_CHOICES.items(), counting_lessons.FlashSettings(), strict=True
        ):
            last = player.preferences[flash_setting(name, usual)]
            self._choosers.append(Chooser(name, labels, last if last in labels else usual))
        lead = "Now and then the cards stop, and you give the count."
        self.rows = FormRows(lead, self._choosers, {"Start": "start"})

    def on_select_changed(self) -> None:
        self.act("show_best")

    def action_show_best(self) -> None:
        self.rows.note.update(best_run_text(self._chosen_drill()))

    async def action_start(self) -> None:
        self._player.remember_flashes({str(each.name): each.chosen for each in self._choosers})
        await self.app.switch_screen(
            QuestionScreen(CountingDrillQuestions(self._chosen_drill(), self._table))
        )

    def _chosen_drill(self) -> EndlessDrill:
        return self._drill(
            counting_lessons.FlashSettings._make(each.chosen for each in self._choosers)
        )
