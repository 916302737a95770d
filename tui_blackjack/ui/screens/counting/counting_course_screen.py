"""The lessons in counting, and their questions."""

from time import monotonic

from textual.content import Content

from tui_blackjack.coach.teaching.counting_lessons import COUNTING_LESSONS, CountingQuestion
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.quiz import Quiz
from tui_blackjack.reports.learning import clock_text
from tui_blackjack.reports.quiz_text import counting_page, quiz_summary, standing_text
from tui_blackjack.ui.felt.scene import Scene, Spot, scene_at
from tui_blackjack.ui.felt.trays import Trays
from tui_blackjack.ui.keyboard import move_keys
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, legal_in
from tui_blackjack.ui.screens.common.keyed_screen import redrawing
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen
from tui_blackjack.ui.screens.common.reading_screens import LessonScreen, SummaryScreen
from tui_blackjack.ui.widgets.bet_line import TYPING_KEYS, TypedBet
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.line import CHOSEN


class CountingCourseScreen(ChoiceScreen):
    def __init__(self, here: Here) -> None:
        self._player, self._table = here.player, here.table
        self._index_chart = index_chart_for(here.table.rules, here.system)
        title = f"Learn to count: {here.system.title}"
        super().__init__(title, f"For {here.table.title}. Learn its chart first.", self._listed())

    def table_in_view(self) -> Table:
        return self._table

    def on_screen_resume(self) -> None:
        self.act("refresh")

    def action_refresh(self) -> None:
        self.offer(self._listed(), self.menu.highlighted or 0)

    async def action_lesson(self, number: int) -> None:
        quiz, table = Quiz(self._player, self._index_chart, COUNTING_LESSONS[number]), self._table
        page = counting_page(quiz.lesson, self._index_chart)
        await self.app.push_screen(
            LessonScreen(quiz.lesson.title, table, page, lambda: QuizScreen(quiz, table))
        )

    def _listed(self) -> list[Choice]:
        return [
            Choice(
                each.title,
                standing_text(Quiz(self._player, self._index_chart, each)),
                f"lesson({n})",
            )
            for n, each in enumerate(COUNTING_LESSONS)
        ]


class QuizScreen(FeltScreen):
    """A right answer goes straight on. A wrong one stays, to be looked at."""

    BINDINGS = [*move_keys(*Move), *TYPING_KEYS]

    def __init__(self, quiz: Quiz, table: Table) -> None:
        super().__init__()
        self.title_bar.heading, self.title_bar.note = quiz.lesson.title, table.title
        self.hints.display = False
        self.quiz, self._table = quiz, table
        self._typed = TypedBet()
        self._missed = False
        self._began = monotonic()
        quiz.go_on()

    def on_mount(self) -> None:
        if self.quiz.lesson.is_timed:
            self.set_interval(1, self._show_figures)

    @property
    def _question(self) -> CountingQuestion:
        return self.quiz.question or CountingQuestion("")

    @property
    def _wants_a_number(self) -> bool:
        return isinstance(self._question.answer, int | float) and not self._missed

    def choices(self) -> list[Offer]:
        return [] if self._missed else self.move_offers(self._table.rules, self._question.position)

    def buttons(self) -> list[Offer]:
        return self.choices() or [self.offer("go_on", "Answer" if self._wants_a_number else "Next")]

    def redraw(self) -> None:
        question, rules, trays = self._question, self._table.rules, None
        scene = Scene((Spot(hand_of(*question.cards)),), has_totals=False)
        if question.position:
            scene = scene_at(rules, question.position)
        if question.discards is not None:
            trays = Trays(rules.shoe_size, question.discards, is_large=True)
        self.lay(scene._replace(headline=question.prompt), rules, trays)
        answer = Content.assemble("Your answer ", (f" {self._typed.text}_ ", CHOSEN))
        said = self.news or Content.styled(f"No. {question.why}" if self._missed else "", "$error")
        self.notice.say(Content.assemble(said, "\n", answer if self._wants_a_number else ""))
        self.show_keys(*self.buttons())
        self._show_figures()

    def wake(self) -> None:
        super().wake()
        self._typed.next_key()

    @redrawing
    async def action_type(self, character: str) -> None:
        if self._wants_a_number:
            self._typed.add(character)

    @redrawing
    async def action_erase(self) -> None:
        self._typed.erase()

    @redrawing
    async def action_move(self, word: str) -> None:
        _, move = legal_in(None if self._missed else self._question.position, word)
        await self._answer(move)

    @redrawing
    async def action_go_on(self) -> None:
        if self._wants_a_number:
            await self._answer(self._typed.take_text())
        elif self.choices():
            raise IllegalMove("choose a move first")
        else:
            await self._next()

    async def _answer(self, given: str | Move) -> None:
        self._missed = not self.quiz.answer(given)
        if not self._missed:
            self.news = Content.styled(f"Right. {self._question.why}", "$success")
        if not self._missed or self.quiz.lesson.is_timed:
            await self._next()

    async def _next(self) -> None:
        quiz, why, self._missed = self.quiz, self._question.why, False
        quiz.go_on()
        if quiz.question is None:
            summary = quiz_summary(quiz, quiz.finish(monotonic() - self._began), why)
            await self.app.switch_screen(SummaryScreen(quiz.lesson.title, self._table, summary))

    def _show_figures(self) -> None:
        quiz = self.quiz
        self.title_bar.figures = (
            ("Time", clock_text(monotonic() - self._began))
            if quiz.lesson.is_timed
            else ("Right", f"{quiz.right} of {quiz.asked}"),
        )
