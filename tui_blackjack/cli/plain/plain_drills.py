"""Drills, lessons, the exam and the etiquette questions, in lines of text."""

from collections.abc import Iterator, Sequence

from tui_blackjack.cli.plain.plain_mode import MOVES, PlainMode, run_plain_mode, say
from tui_blackjack.coach.teaching.exam import Exam
from tui_blackjack.coach.teaching.first_visit import (
    reminder,
)
from tui_blackjack.coach.teaching.topics import Topic, topics_for
from tui_blackjack.engine import BadInput, IllegalMove, Phase, Position, Rules, Table, quoted
from tui_blackjack.engine.cards import format_cards, parse_cards
from tui_blackjack.engine.moves import resolve_move
from tui_blackjack.engine.playing import switched
from tui_blackjack.engine.view import free_moves
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.learning.etiquette import EtiquetteQuiz
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.reports.common import rounds
from tui_blackjack.reports.learning import course_text


def read_number(line: str, most: int) -> int:
    """Parse the number of a choice, from 1 to `most`."""
    if line not in map(str, range(1, most + 1)):
        raise BadInput(f"type a number from 1 to {most}, or Q to leave")
    return int(line)


def numbered(choices: Sequence[str]) -> list[str]:
    return [f"{number}. {choice}" for number, choice in enumerate(choices, 1)]


def drill_plain(player: Player, table: Table | None) -> None:
    """Offer drills in plain mode: by default, for the player's usual table."""

    def play(lines: Iterator[str]) -> None:
        _PlainTopics(Learner(player, table or player.usual_table()), lines).play(lines)

    run_plain_mode(player, play)


class _PlainTopics(PlainMode):
    def __init__(self, learner: Learner, lines: Iterator[str]) -> None:
        self._learner, self._lines = learner, lines
        self._topics = topics_for(learner.table.rules)

    @property
    def is_over(self) -> bool:
        return False

    def welcome(self) -> None:
        say(f"Drills: {self._learner.table.title}.")

    def prompt(self) -> None:
        titles = [topic.title for topic in self._topics]
        say(*numbered(titles), "Type a number, or Q to quit. An empty line takes the last.")

    def handle_line(self, line: str) -> None:
        number = read_number(line, len(self._topics)) if line else len(self._topics)
        PlainDrill(self._learner, self._topics[number - 1]).play(self._lines)


class PlainDrill(PlainMode):
    """A drill, a lesson's questions or the exam in plain mode."""

    def __init__(self, learner: Learner, topic: Topic) -> None:
        self._learner, self._drill = learner, learner.drill(topic)
        self._position = self._drill.next_position()

    @property
    def is_over(self) -> bool:
        return self._position is None

    def welcome(self) -> None:
        say(f"{self._drill.topic.title}. Answer with a move's letter or word. Q leaves.")

    def prompt(self) -> None:
        assert self._position
        rules, is_exam = self._learner.table.rules, isinstance(self._drill, Exam)
        say(f"{self._drill.left} left.", *_question_lines(rules, self._position, not is_exam))

    def handle_line(self, line: str) -> None:
        position = self._position
        assert position
        if not line:
            raise BadInput("choose a move first")
        if line not in MOVES:
            raise BadInput(f"{quoted(line)} is not a move")
        if (move := resolve_move(MOVES[line], position.moves)) not in position.moves:
            raise IllegalMove(f"you cannot {move} here")
        verdict = self._drill.answer(position, move)
        if not isinstance(self._drill, Exam):
            say(verdict.headline, verdict.reason)
        self._position = self._drill.next_position()

    def catch_up(self) -> None:
        self._drill = self._learner.drill(self._drill.topic)
        self._position = self._drill.next_position()

    def part(self) -> None:
        learner, drill = self._learner, self._drill
        if self._position:
            return
        if not drill.decisions:
            say("No mistakes left to learn at this table.")
            return
        score = learner.finish(drill)
        pace = course_text.pace_text(score.correct, score.asked, score.seconds)
        say(course_text.drill_verdict(drill, score), pace.plain)
        if isinstance(drill, Exam):
            say(*(f"{miss}." for miss in course_text.explained_misses(drill)))


def _question_lines(rules: Rules, position: Position, shows_switched: bool) -> Iterator[str]:
    hands = " and ".join(map(rounds.hand_text, position.hands))
    yield f"Dealer: {format_cards([position.up])}. You: {hands}."
    traded = switched(rules, position.hands) if position.phase is Phase.SWITCH else ()
    if traded and shows_switched:
        yield f"Switched, they would be {' and '.join(map(rounds.hand_text, traded))}."
    free = free_moves(rules, position)
    moves = rounds.in_display_order(position.moves)
    keys = ", ".join(f"{move.letter.upper()} {rounds.move_name(move, free)}" for move in moves)
    yield f"{rounds.drill_question(position, traded if shows_switched else ())} {keys}."


class PlainEtiquette(PlainMode):
    """The lesson "Table etiquette" in plain mode."""

    def __init__(self, learner: Learner) -> None:
        self._quiz = EtiquetteQuiz(learner)

    @property
    def is_over(self) -> bool:
        return self._quiz.is_over

    def welcome(self) -> None:
        say(f"{len(self._quiz.questions)} questions. Answer each by its number. Q leaves.")

    def prompt(self) -> None:
        question = self._quiz.questions[self._quiz.answered]
        say(f"{question.topic}.", *question.shown)
        if cards := parse_cards(question.cards):
            say(f"Dealer: {format_cards(cards[-1:])}. You: {format_cards(cards[:-1])}.")
        say(question.asked, *numbered(question.answers))

    def handle_line(self, line: str) -> None:
        question = self._quiz.questions[self._quiz.answered]
        is_right = self._quiz.answer(read_number(line, len(question.answers)))
        say(f"{'Right.' if is_right else question.correction} {question.why}")

    def part(self) -> None:
        quiz = self._quiz
        if quiz.is_over:
            say(
                f"{quiz.right} of {quiz.answered} right, and {quiz.pass_mark} is a pass.",
                reminder(),
            )
