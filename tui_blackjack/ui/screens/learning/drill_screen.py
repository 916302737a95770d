"""Drills: one position, one key, the verdict, the next."""

from typing import Any

from textual.app import App
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from tui_blackjack.coach.judging.prices import price_move
from tui_blackjack.coach.judging.verdicts import verdict_on
from tui_blackjack.coach.teaching.course import Lesson
from tui_blackjack.coach.teaching.drills import DRILL_BET
from tui_blackjack.coach.teaching.exam import EXAM
from tui_blackjack.coach.teaching.lesson_drills import PLACEMENT, LessonDrill
from tui_blackjack.coach.teaching.topics import Topic
from tui_blackjack.engine import Move, Phase, Position, Table
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.reports.common.rounds import (
    drill_question,
    position_text,
    total_text,
)
from tui_blackjack.reports.learning import course_text
from tui_blackjack.reports.learning.chart_tables import points_list
from tui_blackjack.reports.learning.hints import points_added_up
from tui_blackjack.store.entries import PastMistake
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.ui.felt.scene import Scene, scene_at
from tui_blackjack.ui.screens.common.felt_screen import verdict_text
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.question_screen import (
    LessonScreen,
    PosedQuestion,
    QuestionScreen,
    QuestionSource,
    SummaryScreen,
)
from tui_blackjack.ui.widgets.bars import ACCENT, Figures
from tui_blackjack.ui.widgets.hint_panel import HintPanel
from tui_blackjack.ui.widgets.pictures import HandsPicture, Headline


class _MoveQuestions(QuestionSource):
    """The base class for questions that ask for a move, and show its values once it is marked."""

    KEYS = "move", "chart"
    HAS_A_BUTTON = False

    def __init__(
        self, title: str, table: Table, advisor: Advisor, position: Position | None
    ) -> None:
        super().__init__(title, table)
        self.advisor, self.position, self.bet = advisor, position, DRILL_BET
        self.panel = self.hints = HintPanel()

    def pose(self, is_marked: bool) -> PosedQuestion:
        self.show_help(self.position if is_marked else None)
        if not self.position:
            return PosedQuestion(Scene((), headline="No mistakes left to learn at this table."))
        return PosedQuestion(scene_at(self.advisor.rules, self.position), self.position)

    def show_help(self, marked: Position | None) -> None:
        if marked:
            self.hints.advise(self.advisor, marked, self.bet, only_values=True)
        else:
            self.hints.say("If you miss, the value of each move appears here.")


class DrillQuestions(_MoveQuestions):
    """The questions of a strategy drill, a lesson or the exam.

    A right answer goes straight on. A wrong one stays in view, except in the exam.
    """

    def __init__(self, learner: Learner, topic: Topic, first: Position | None) -> None:
        self._learner = learner
        self.drill = drill = learner.drill(topic)
        super().__init__(topic.title, learner.table, drill.advisor, first or drill.next_position())
        self.is_exam = self.is_timed = topic == EXAM
        if self.is_exam:
            self.panel, self.no_chart = None, "no chart in the exam"
            self.greeting = Content.styled(course_text.EXAM_PASS_RULE, ACCENT)
        elif topic == PLACEMENT:
            self.no_chart = "no chart in this test"
        if drill.decisions:
            self.greeting = Content.styled("Your exam goes on where you left it.", ACCENT)

    def pose(self, is_marked: bool) -> PosedQuestion:
        """Return the question. The exam leaves the player to picture the switched hands."""
        posed = super().pose(is_marked)
        if self.is_exam and self.position and self.position.phase is Phase.SWITCH:
            headline = drill_question(self.position, ())
            return posed._replace(scene=posed.scene._replace(if_switched=(), headline=headline))
        return posed

    def show_help(self, marked: Position | None) -> None:
        """Fill the hint panel. For a lesson's close switches it has the points, not the values."""
        skill = self.drill.skill if isinstance(self.drill, LessonDrill) else None
        if not skill or skill.phase is not Phase.SWITCH or skill.clear_move:
            super().show_help(marked)
        elif marked:
            self.hints.say(points_added_up(self.advisor, marked))
        else:
            width = 7 if self.advisor.points == "simple" else 4
            self.hints.say(points_list(self.advisor, width).plain)

    def mark(self, given: Move | str) -> tuple[Content, bool]:
        assert self.position
        verdict = self.drill.answer(self.position, Move(given))
        if self.is_exam:
            return Content(), False
        if verdict.decision.is_mistake:
            return verdict_text(verdict), True
        said = f"{position_text(self.position)}. {verdict.headline}"
        return Content.styled(said, "$success"), False

    async def go_on(self, app: App[Any]) -> None:
        self.position = self.drill.next_position()
        if not self.position:
            await app.switch_screen(self.summary())

    def summary(self) -> SummaryScreen:
        """Finish the drill, and return the screen with its score."""
        score = self._learner.finish(self.drill)
        top = Headline(
            f"{score.correct}/{score.asked}", course_text.drill_verdict(self.drill, score)
        )
        return SummaryScreen(
            self.title, self.table, course_text.drill_summary(self._learner, self.drill, score), top
        )

    def figures(self, is_marked: bool) -> Figures:
        drill = self.drill
        time, right = ("Time", course_text.clock_text(drill.seconds)), ("Right", str(drill.right))
        return ("Left", str(drill.left)), time if self.is_exam else right


class RetryQuestion(_MoveQuestions):
    """A costly decision, played again for no chips."""

    ASKS_AGAIN = True

    def __init__(self, past: PastMistake, advisor: Advisor) -> None:
        super().__init__("Play it again", past.table, advisor, past.mistake.position)
        self.bet = past.bet

    def mark(self, given: Move | str) -> tuple[Content, bool]:
        assert self.position
        decision = price_move(self.advisor, self.position, Move(given), self.bet)
        return verdict_text(verdict_on(self.advisor, decision)), True

    async def go_on(self, app: App[Any]) -> None:
        await self.leave(app)


def drill_screen(learner: Learner, topic: Topic, first: Position | None = None) -> GameScreen:
    """Return the screen for a drill, or the summary of an exam with no questions left.

    An exam may have had every answer saved, but not its score.
    """
    questions = DrillQuestions(learner, topic, first)
    if questions.is_exam and not questions.position:
        return questions.summary()
    return QuestionScreen(questions)


def lesson_screen(learner: Learner, lesson: Lesson) -> LessonScreen:
    """Return a lesson's page, with an example hand, which leads to its drill."""
    page, topic = course_text.lesson_page(learner, lesson), lesson.topic
    if topic.phase is Phase.SWITCH:
        learner.player.mark_points_seen()
    example = course_text.example_of(learner.advisor, lesson)
    move = taught_move(learner.advisor, example)
    yours = [(hand.cards, total_text(hand)) for hand in example.hands]
    if len(yours) == 1:
        yours = [(cards, f"{total}: {move}") for cards, total in yours]
    hands = HandsPicture(*yours, ([example.up], "dealer"))
    top = Horizontal(Static(lesson.introduction, markup=False), hands, id="example")
    return LessonScreen(topic.title, learner.table, page, lambda: drill_screen(learner, topic), top)
