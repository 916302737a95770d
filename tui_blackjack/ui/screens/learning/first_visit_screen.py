"""The lesson "Your first time at a table": short questions, on the felt."""

from collections.abc import Iterator
from textwrap import wrap

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from tui_blackjack.coach.teaching.first_visit import FIRST_VISIT, reminder, table_questions
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.hands import NO_CARDS, Stake, hand_of
from tui_blackjack.engine.money import CHIP
from tui_blackjack.play.learner import Learner
from tui_blackjack.play.learning_path import Kind
from tui_blackjack.reports.learning import next_text
from tui_blackjack.ui.felt.scene import Scene, Spot
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen
from tui_blackjack.ui.screens.common.keyed_screen import redrawing
from tui_blackjack.ui.screens.common.reading_screens import SummaryScreen
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.pictures import Headline
from tui_blackjack.ui.widgets.side_panel import PanelLine, SidePanel, wrapped

_BET = Stake(30 * CHIP)


class _Question(SidePanel):
    asked, answers = "", list[str]()

    def parts(self, width: int) -> Iterator[list[PanelLine]]:
        yield wrapped(self.asked, width, "page.heading")
        for number, answer in enumerate(self.answers, 1):
            yield [
                (
                    [(" " * 2 if at else f"{number} ", "page.accent"), (line, "page.plain")],
                    f"answer({number})",
                )
                for at, line in enumerate(wrap(answer, width - 2))
            ]


class FirstVisitScreen(FeltScreen):
    BINDINGS = [in_order(str(number), f"answer({number})", "Answer") for number in (1, 2, 3)]

    def __init__(self, here: Here) -> None:
        super().__init__()
        self.title_bar.heading = FIRST_VISIT
        self._learner, self._table = Learner(here.player, here.table), here.table
        self._questions, self._panel = table_questions(here.table.rules), _Question()
        self._given: list[int] = []
        self._at = 0

    @property
    def _is_answered(self) -> bool:
        return len(self._given) > self._at

    def panels(self) -> list[Widget]:
        return [self._panel]

    def choices(self) -> list[Offer]:
        answers = 0 if self._is_answered else len(self._questions[self._at].answers)
        return [self.offer(f"answer({number + 1})") for number in range(answers)]

    def buttons(self) -> list[Offer]:
        return self.choices() or [self.offer("go_on", "Next")]

    def redraw(self) -> None:
        question = self._questions[self._at]
        spots = (Spot(NO_CARDS, _BET),) * (question.hands or 1)
        scene = Scene(spots, headline=question.topic, welcome=tuple(question.shown))
        if cards := parse_cards(question.cards):
            hands = (hand_of(*two) for two in zip(cards[::2], cards[1::2], strict=False))
            spots = tuple(Spot(hand, _BET) for hand in hands)
            scene = scene._replace(spots=spots, dealer=hand_of(cards[-1]))
        self.lay(scene, self._table.rules)
        self.felt.dressing = self.felt.dressing._replace(cloth=())  # it is about any table
        self.felt.repaint()
        self._panel.asked, self._panel.answers = question.asked, question.answers
        self._panel.repaint()
        self.title_bar.figures = (("Question", f"{self._at + 1}/{len(self._questions)}"),)
        said = Content()
        if self._is_answered:
            is_right = self._given[-1] == question.right
            verdict = (
                ("Right. ", "$success") if is_right else (f"It is {question.right}. ", "$error")
            )
            said = Content.assemble(verdict, question.why)
        self.notice.say(self.news or said)
        self.show_keys(*self.buttons())

    @redrawing
    async def action_answer(self, number: int) -> None:
        if number <= len(self.choices()):
            self._given.append(number)

    @redrawing
    async def action_go_on(self) -> None:
        if not self._is_answered:
            raise IllegalMove("choose an answer by its number")
        if self._at + 1 < len(self._questions):
            self._at += 1
            return
        right = sum(n == each.right for n, each in zip(self._given, self._questions, strict=True))
        top = Headline(f"{right}/{len(self._given)}", "Dealers are used to beginners: just ask.")
        self._learner.note_done(Kind.FIRST_VISIT)
        words = Text(f"{next_text(self._learner)}\n\n{reminder()}")
        await self.app.switch_screen(SummaryScreen(FIRST_VISIT, self._table, words, top))
