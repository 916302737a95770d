"""Drills: one position, one key, the verdict, the next."""

from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from tui_blackjack.coach.judging.prices import price
from tui_blackjack.coach.judging.verdicts import Verdict, verdict_on
from tui_blackjack.coach.teaching.course import Lesson
from tui_blackjack.coach.teaching.drills import DRILL_BET
from tui_blackjack.coach.teaching.exam import EXAM, exam_mark
from tui_blackjack.coach.teaching.topics import MISTAKES, Topic
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.learner import Learner
from tui_blackjack.reports.chart_tables import points_list
from tui_blackjack.reports.hints import points_added_up
from tui_blackjack.reports.learning import (
    clock_text,
    drill_summary,
    drill_verdict,
    example_of,
    lesson_page,
)
from tui_blackjack.reports.rounds import position_text, total_text
from tui_blackjack.store.entries import PastMistake
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.ui.felt.scene import Scene, scene_at
from tui_blackjack.ui.keyboard import move_keys, remappable
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, legal_in, verdict_text
from tui_blackjack.ui.screens.common.keyed_screen import redrawing
from tui_blackjack.ui.screens.common.reading_screens import LessonScreen, SummaryScreen
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.line import ACCENT
from tui_blackjack.ui.widgets.pictures import Hands, Headline


class PositionScreen(FeltScreen):
    """Asks for a move, and shows the values once there is a verdict to explain."""

    BINDINGS = [*move_keys(*Move), remappable("chart", "chart", "Chart")]
    is_exam = False

    def __init__(
        self, title: str, table: Table, advisor: Advisor, position: Position | None
    ) -> None:
        super().__init__()
        self.title_bar.heading, self.title_bar.note = title, table.title
        self.table = table
        self.advisor = advisor
        self.position = position
        self.bet = DRILL_BET
        self.verdict: Verdict | None = None

    def table_in_view(self) -> Table:
        return self.table

    def position_in_view(self) -> Position | None:
        return self.position

    def redraw(self) -> None:
        rules = self.advisor.rules
        scene = Scene((), headline="No mistakes left to learn at this table.")
        if self.position:
            scene = scene_at(rules, self.position)
        if self.verdict:
            scene = scene._replace(headline=f"Press {self.offer('go_on').key} to go on.")
        self.lay(scene, rules)
        self.show_help()
        self.notice.say(self.news or (verdict_text(self.verdict) if self.verdict else Content()))
        go_on = [self.offer("go_on", "Next")] if self.verdict else []
        self.show_keys(*(self.choices() or go_on), *([] if self.is_exam else [self.offer("chart")]))

    def show_help(self) -> None:
        if self.verdict and self.position:
            self.hints.advise(self.advisor, self.position, self.bet, only_values=True)
        else:
            self.hints.say("If you miss, the value of each move appears here.")

    def choices(self) -> list[Offer]:
        return self.move_offers(self.table.rules, self.position)

    @redrawing
    async def action_chart(self) -> None:
        if self.is_exam:
            raise IllegalMove("no chart in the exam")
        await self.app.run_action("open('chart')")

    def legal(self, word: str) -> tuple[Position, Move]:
        return legal_in(self.position, word)


class DrillScreen(PositionScreen):
    """A right answer goes straight on. A wrong one stays, to be looked at; but not in an exam."""

    def __init__(self, learner: Learner, topic: Topic, first: Position | None = None) -> None:
        self.drill = drill = learner.drill(topic)
        super().__init__(topic.title, learner.table, drill.advisor, first or drill.next_position())
        self._learner = learner
        self.is_exam = topic == EXAM
        if drill.decisions:
            self.news = Content.styled("Your exam goes on where you left it.", ACCENT)

    def on_mount(self) -> None:
        if self.is_exam:
            self.hints.display = False
            self.set_interval(1, self._show_figures)
            if not self.position:  # every answer was saved, but not the score
                self.act("go_on")

    def redraw(self) -> None:
        super().redraw()
        self._show_figures()

    def show_help(self) -> None:
        """The lesson on the switch is taken with its list in view, and explained by that."""
        if not (self.drill.topic.is_lesson and self.drill.topic.phase is Phase.SWITCH):
            super().show_help()
        elif self.verdict and self.position:
            self.hints.say(points_added_up(self.advisor, self.position))
        else:
            width = 7 if self.advisor.points == "simple" else 4
            self.hints.say(points_list(self.advisor, width).plain)

    def choices(self) -> list[Offer]:
        return [] if self.verdict else super().choices()

    @redrawing
    async def action_move(self, word: str) -> None:
        if self.verdict:
            return
        position, move = self.legal(word)
        verdict = self.drill.answer(position, move)
        if verdict.decision.is_mistake and not self.is_exam:
            self.verdict = verdict
            return
        if not self.is_exam:
            self.news = Content.styled(f"{position_text(position)}. {verdict.headline}", "$success")
        await self._next()

    @redrawing
    async def action_go_on(self) -> None:
        if self.verdict or (self.is_exam and not self.position):
            await self._next()
        elif self.position:
            raise IllegalMove("choose a move first")

    async def _next(self) -> None:
        self.verdict, self.position = None, self.drill.next_position()
        if self.position is None:
            score = self._learner.finish(self.drill)
            summary = drill_summary(self._learner, self.drill, score)
            large = (
                str(exam_mark(score.given_up)) if self.is_exam else f"{score.correct}/{score.asked}"
            )
            top = Headline(large, drill_verdict(self.drill, score))
            await self.app.switch_screen(
                SummaryScreen(self.drill.topic.title, self.table, summary, top)
            )

    def _show_figures(self) -> None:
        drill = self.drill
        number = str(len(drill.decisions) + (0 if self.verdict or not self.position else 1))
        of = "" if drill.topic == MISTAKES else f"/{drill.topic.length}"
        clock = ("Time", clock_text(drill.seconds))
        so_far = clock if self.is_exam else ("Right", str(drill.right))
        self.title_bar.figures = (("Question", number + of), so_far)


class RetryScreen(PositionScreen):
    """A costly decision, played again for no chips."""

    def __init__(self, past: PastMistake, advisor: Advisor) -> None:
        super().__init__("Play it again", past.table, advisor, past.mistake.position)
        self.bet = past.bet

    @redrawing
    async def action_move(self, word: str) -> None:
        self.verdict = verdict_on(self.advisor, price(self.advisor, *self.legal(word), self.bet))

    @redrawing
    async def action_go_on(self) -> None:
        if not self.verdict:
            raise IllegalMove("choose a move first")
        await self.action_back()


def lesson_screen(learner: Learner, lesson: Lesson) -> LessonScreen:
    page, topic = lesson_page(learner.advisor, lesson), lesson.topic
    example = example_of(learner.advisor, lesson)
    move = taught_move(learner.advisor, example)
    yours = [(hand.cards, total_text(hand)) for hand in example.hands]
    if len(yours) == 1:
        yours = [(cards, f"{total}: {move}") for cards, total in yours]
    hands = Hands(*yours, ([example.up], "dealer"))
    top = Horizontal(Static(lesson.introduction, markup=False), hands, id="example")
    return LessonScreen(topic.title, learner.table, page, lambda: DrillScreen(learner, topic), top)
