"""The screen that asks questions on the felt, and the lesson and summary around them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rich.console import RenderableType
from textual import events, on
from textual.app import App, ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.engine import IllegalMove, Move, Position, Table
from tui_blackjack.engine.moves import resolve_move
from tui_blackjack.ui.felt.scene import Scene
from tui_blackjack.ui.keyboard import move_keys, priority_binding, remappable_binding
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.bars import CHOSEN, Figures
from tui_blackjack.ui.widgets.bet_line import TYPING_KEYS, TypedBet
from tui_blackjack.ui.widgets.key_bar import KeyHint
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText


class PosedQuestion(NamedTuple):
    """A question's scene, and how it is answered: by a move, a choice or a typed number.

    With none of those, it is only looked at.
    """

    scene: Scene
    position: Position | None = None  # a move
    answers: Sequence[str] = ()  # the labels of the choices, each picked by its number
    takes_a_number: bool = False  # which is typed
    seconds: float = 0  # after which it goes on by itself
    options: Mapping[str, object] = {}


class QuestionSource:
    """The base class for one kind of question, which `QuestionScreen` poses and marks."""

    KEYS: tuple[str, ...]  # the screen's actions that it has a use for
    HAS_A_BUTTON = True  # for going on. If not, the felt names the key
    ASKS_AGAIN = False  # so a question that was marked can have another answer
    is_timed = False
    no_chart = ""  # why not, if its key is refused
    greeting = Content()
    panel: Widget | None = None

    def __init__(self, title: str, table: Table) -> None:
        self.title, self.table, self.note = title, table, table.title

    def pose(self, is_marked: bool) -> PosedQuestion:
        """Return the current question. `is_marked` is true while its verdict is shown."""
        raise NotImplementedError

    def mark(self, given: Move | str) -> tuple[Content, bool]:
        """Mark an answer. Return the feedback, and whether the question stays in view."""
        raise NotImplementedError

    async def go_on(self, app: App[Any]) -> None:
        """Advance to the next question, or to another screen."""
        raise NotImplementedError

    def figures(self, is_marked: bool) -> Figures:
        """Return the figures for the title bar."""
        return ()

    async def leave(self, app: App[Any]) -> None:
        await app.action_back()


class QuestionScreen(FeltScreen):
    """The screen that asks a `QuestionSource`'s questions on the felt."""

    BINDINGS = [
        *move_keys(*Move),
        *(priority_binding(str(number), f"answer({number})", "Answer") for number in (1, 2, 3)),
        *TYPING_KEYS,
        remappable_binding("chart", "chart", "Chart"),
    ]

    posed: PosedQuestion

    def __init__(self, questions: QuestionSource) -> None:
        super().__init__(questions.title, questions.note, questions.table)
        self.questions, self.news = questions, questions.greeting
        self.panels = [questions.panel] if questions.panel else []
        self.marked = Content()  # while an answer is looked at
        self._typed = TypedBet()
        self._flash_timer: Timer | None = None

    def is_action_enabled(self, action: str) -> bool:
        is_optional = action in ("move", "answer", "type", "erase", "chart")
        return action in self.questions.KEYS or not is_optional

    def position_in_view(self) -> Position | None:
        return self.posed.position

    def on_mount(self) -> None:
        if self.questions.is_timed:
            self.set_interval(1, self._show_figures)

    @on(events.ScreenResume)
    @on(events.ScreenSuspend)
    def restart_flash_timer(self) -> None:
        """Restart the timer of a question that goes on by itself, or stop it while covered."""
        if self._flash_timer:
            self._flash_timer.stop()
        if self.is_active and (seconds := self.questions.pose(bool(self.marked)).seconds):
            self._flash_timer = self.set_timer(seconds, lambda: self.act("flash"))

    def choices(self) -> list[KeyHint]:
        if self.marked and not self.questions.ASKS_AGAIN:
            return []
        answers = enumerate(self.posed.answers, 1)
        numbers = [self.offer(f"answer({number})", label) for number, label in answers]
        return numbers or self.key_bar.moves_in(self.questions.table.rules, self.posed.position)

    def buttons(self) -> list[KeyHint]:
        go_on = self.offer("go_on", "Answer" if self._wants_a_number else "Next")
        if choices := self.choices():
            return choices
        return [go_on] if self.questions.HAS_A_BUTTON else []

    @property
    def _wants_a_number(self) -> bool:
        return self.posed.takes_a_number and not self.marked

    def redraw(self) -> None:
        questions = self.questions
        self.posed = questions.pose(bool(self.marked))
        scene, keys = self.posed.scene, self.buttons()
        if self.marked and not questions.HAS_A_BUTTON:
            scene = scene._replace(headline=f"Press {self.offer('go_on').key} to continue.")
            keys = keys or [self.offer("go_on", "Next")]
        self.lay(scene, questions.table.rules, **self.posed.options)
        message = self.news or self.marked
        if self._wants_a_number:
            message += Content.assemble("\nYour answer ", (f" {self._typed.text}_ ", CHOSEN))
        self.notice.say(message)
        if "chart" in questions.KEYS and not questions.no_chart:
            keys = [*keys, self.offer("chart")]
        self.key_bar.show(*keys)
        self._show_figures()

    def _show_figures(self) -> None:
        self.title_bar.figures = self.questions.figures(bool(self.marked))

    def prepare_for_key(self) -> None:
        super().prepare_for_key()
        self._typed.next_key()

    @redrawing
    async def action_move(self, word: str) -> None:
        moves = self.posed.position.moves if self.posed.position else ()
        if self.marked and not self.questions.ASKS_AGAIN:
            return
        if (move := resolve_move(Move(word), moves)) not in moves:
            raise IllegalMove(f"you cannot {word} here")
        await self._answer(move)

    @redrawing
    async def action_answer(self, number: int) -> None:
        if number <= len(self.choices()):
            await self._answer(str(number))

    @redrawing
    async def action_type(self, character: str) -> None:
        if self._wants_a_number:
            self._typed.add(character)

    @redrawing
    async def action_erase(self) -> None:
        self._typed.erase()

    @redrawing
    async def action_go_on(self) -> None:
        if self._wants_a_number:
            await self._answer(self._typed.take_text())
        elif self.choices() and not self.marked:
            first = "an answer by its number" if self.posed.answers else "a move first"
            raise IllegalMove(f"choose {first}")
        elif self.marked or self.questions.HAS_A_BUTTON:
            await self._next_question()

    @redrawing
    async def action_flash(self) -> None:
        if self.posed.seconds:  # a key may have been quicker
            await self._next_question()

    @redrawing
    async def action_chart(self) -> None:
        if self.questions.no_chart:
            raise IllegalMove(self.questions.no_chart)
        await self.app.run_action("open('chart')")

    async def action_back(self) -> None:
        await self.questions.leave(self.app)

    async def _answer(self, given: Move | str) -> None:
        feedback, stays = self.questions.mark(given)
        if stays:
            self.marked = feedback
        else:
            self.news = feedback
            await self._next_question()

    async def _next_question(self) -> None:
        self.marked = Content()
        await self.questions.go_on(self.app)
        self.restart_flash_timer()


class SummaryScreen(GameScreen):
    """A page of text that Enter closes. Space does not, as a player may still be pressing it."""

    DEFAULT_CSS = """
    SummaryScreen {
        #example { height: auto; margin-top: 1; }
        #example Static { width: 1fr; }
        HandsPicture { width: 40; height: 6; }
        &.tall #example { layout: vertical; }
        &.tall HandsPicture { width: 100%; height: 12; }
    }
    """
    BINDINGS = [priority_binding("enter", "back", "Continue")]

    def __init__(
        self, title: str, table: Table, page: RenderableType, top: Widget | None = None
    ) -> None:
        super().__init__(title, table.title)
        self._top = [top] if top else []
        self._page = page

    def body(self) -> ComposeResult:
        page = Static(self._page, classes="more", markup=False)
        yield ScrollingText(*self._top, page, classes="column")


class LessonScreen(SummaryScreen):
    """A lesson's page of text, from which Enter starts its questions."""

    BINDINGS = [priority_binding("enter", "start", "Start the questions")]

    def __init__(
        self,
        title: str,
        table: Table,
        page: RenderableType,
        questions: Callable[[], GameScreen],
        top: Widget | None = None,
    ) -> None:
        super().__init__(title, table, page, top)
        self._questions = questions

    async def action_start(self) -> None:
        await self.app.switch_screen(self._questions())
