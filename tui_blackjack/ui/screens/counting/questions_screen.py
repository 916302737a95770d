"""A counter's questions on the felt."""

from textual.content import Content

from tui_blackjack.coach.awake_time import monotonic
from tui_blackjack.coach.teaching.counting_questions import CountingQuestion
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.quiz import Questions
from tui_blackjack.reports.learning import clock_text
from tui_blackjack.ui.felt.scene import Scene, Spot, scene_at
from tui_blackjack.ui.felt.trays import Trays
from tui_blackjack.ui.keyboard import move_keys
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, legal_in
from tui_blackjack.ui.screens.common.keyed_screen import redrawing
from tui_blackjack.ui.widgets.bet_line import TYPING_KEYS, TypedBet
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.line import CHOSEN


class QuestionsScreen(FeltScreen):
    """A right answer goes straight on. A wrong one stays, to be looked at."""

    BINDINGS = [*move_keys(*Move), *TYPING_KEYS]

    def __init__(self, quiz: Questions, title: str, table: Table) -> None:
        super().__init__()
        self.title_bar.heading, self.title_bar.note = title, table.title
        self.hints.display = False
        self.quiz, self._table = quiz, table
        self._typed = TypedBet()
        self._missed = False
        self._began = monotonic()
        quiz.go_on()

    def on_mount(self) -> None:
        self.set_interval(1, self.show_figures)

    @property
    def seconds(self) -> float:
        return monotonic() - self._began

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
        spots = tuple(Spot(hand_of(*cards)) for cards in question.hands)
        scene = Scene(spots, hand_of(*question.dealer), has_totals=False)
        if question.position:
            scene = scene_at(rules, question.position)
        if question.discards is not None:
            trays = Trays(rules.shoe_size, question.discards, is_large=True)
        self.lay(scene._replace(headline=question.prompt), rules, trays)
        answer = Content.assemble("Your answer ", (f" {self._typed.text}_ ", CHOSEN))
        said = self.news or Content.styled(f"No. {question.why}" if self._missed else "", "$error")
        self.notice.say(Content.assemble(said, "\n", answer if self._wants_a_number else ""))
        self.show_keys(*self.buttons())
        self.show_figures()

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
            await self.move_on()

    async def _answer(self, given: str | Move) -> None:
        self._missed = not self.quiz.answer(given)
        if not self._missed:
            self.news = Content.styled(f"Right. {self._question.why}", "$success")
            await self.move_on()

    async def move_on(self) -> None:
        self._missed = False
        self.quiz.go_on()

    def show_figures(self) -> None:
        self.title_bar.figures = (
            ("Right", f"{self.quiz.right} of {self.quiz.asked}"),
            ("Time", clock_text(self.seconds)),
        )
