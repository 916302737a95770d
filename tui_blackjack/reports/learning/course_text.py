"""The text and tables of the strategy course: lessons, scores and readiness."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from random import Random

from rich.console import Group
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.coach.judging.verdicts import verdict_on
from tui_blackjack.coach.teaching.course import Lesson
from tui_blackjack.coach.teaching.drills import Drill
from tui_blackjack.coach.teaching.exam import EXAM, Exam, passes
from tui_blackjack.coach.teaching.lesson_drills import PlacementTest
from tui_blackjack.coach.teaching.topics import deal_in_cell
from tui_blackjack.engine import ACE, TEN, UP_CARDS, Phase, Position, Rules, pluralise
from tui_blackjack.engine.cards import card_of_value, parse_cards
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.learning.path import learning_path, next_task
from tui_blackjack.reports.common.columns import aligned_columns
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.learning.chart_tables import chart_layout, points_list, points_notes
from tui_blackjack.reports.learning.hints import points_text
from tui_blackjack.reports.records.results import grid
from tui_blackjack.store.entries import DrillScore
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart_rows import ChartRow

EXAM_PASS_RULE = "To pass, make at most one clear mistake. Close calls count for little."
ABOUT_THE_EXAM = (
    f"The exam is {EXAM.length} decisions with no help, and some more after a slip. "
    f"{EXAM_PASS_RULE}"
)
ABOUT_PLACEMENT = (
    "Already know ordinary blackjack? Answer about ten questions, and the lessons that you "
    "know will ask only what differs here."
)
_POINTS_STEPS = (
    "Add the points of the two hands as they are",
    "Add the points of the two hands as they would be",
    "Switch only if that gives more points",
)
MISSES_EXPLAINED = 3
_EXAMPLES = {
    "hard": (ChartRow("hard", 13), 6),
    "double": (ChartRow("hard", 11), 6),
    "soft": (ChartRow("soft", 17), 9),
    "pair": (ChartRow("pair", 8), 7),
    "surrender": (ChartRow("hard", 16), TEN),
}
_MARKS = {True: (" ● ", "good"), False: (" ! ", "lost"), None: (" · ", "faint")}


def saving_text(lesson: Lesson) -> str:
    """Say how much a lesson saves the player, or give its summary if that is not known."""
    if lesson.saves is None:
        return lesson.summary
    return f"Knowing this saves {100 * lesson.saves:.2f} chips in every 100 that you bet."


def lesson_page(learner: Learner, lesson: Lesson) -> Group:
    """Build the part of a lesson's page that follows its introduction.

    Only a player who passed the placement test is told what differs from the six-deck game.
    """
    rules = _bullets(lesson.rules, "heading")
    if lesson.topic.phase is Phase.SWITCH:
        close = Text("\nFor a close call, give each hand its points:", "accent")
        return Group(rules, close, _switch_lesson(learner.advisor, lesson))
    if lesson.differences is None or not learner.knows_ordinary_blackjack():
        return Group(rules)
    if not lesson.differences:
        return Group(rules, Text("\nThis is just as in the ordinary six-deck game.", "faint"))
    differs = Text("\nThis differs from the ordinary six-deck game:", "accent")
    return Group(rules, differs, _bullets(lesson.differences, "faint"))


def _bullets(lines: Iterable[str], style: str) -> Grid:
    return aligned_columns(((" ·", Text(f"{line}.", style)) for line in lines), gap=1)


def example_of(advisor: Advisor, lesson: Lesson) -> Position:
    """Return a position that shows what the lesson is about."""
    rules, topic = advisor.rules, lesson.topic
    if topic.phase:
        if topic.phase is Phase.SWITCH:
            cards, up = "5h Tc Td 6s", 6
        else:
            cards, up = "Th 6c", ACE
        hands = tuple(hand_of(*two) for two in pairwise(parse_cards(cards)))[::2]
        up_card = card_of_value(up)._replace(suit="d")
        return Position(topic.phase, hands, up_card, MOVES_OF[topic.phase])
    usual = _EXAMPLES.get(lesson.name)
    cell = usual if usual in topic.cells else topic.cells[len(topic.cells) // 2]
    assert cell
    return deal_in_cell(rules, cell, Random(0))


def _switch_lesson(advisor: Advisor, lesson: Lesson) -> Grid:
    example = example_of(advisor, lesson)
    sums = (f"{whole} ({', '.join(each)}).\n" for whole, each in points_text(advisor, example))
    words = Text.assemble(
        *((f"{number}. {rule}.\n", "heading") for number, rule in enumerate(_POINTS_STEPS, 1)),
        f"\nSay that you have {position_text(example)}.\n",
        *sums,
        f"So you {advisor.points_choice(example)}.\n\n",
        ("A soft hand has an ace that counts 11, and a hard one has not. ", "faint"),
        (points_notes(advisor), "faint"),
    )
    return aligned_columns([(points_list(advisor), words)], Column(no_wrap=True), gap=3)


def next_text(learner: Learner) -> str:
    """Name the next task on the learning path."""
    task = next_task(learning_path(learner))
    return f"Next: {task.doing}." if task else "You are ready to play."


def clock_text(seconds: float) -> str:
    """Format seconds as minutes and seconds, such as "1:05"."""
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def pace_text(right: int, asked: int, seconds: float) -> Text:
    """State a drill's score, its time, and the time for each question."""
    each = f"{seconds / asked:.1f} seconds each"
    return Text(f"{right} of {asked} right, in {clock_text(seconds)}: {each}.", "accent")


def drill_verdict(drill: Drill, score: DrillScore) -> str:
    if drill.topic == EXAM:
        if passes(score):
            return "Ready: you passed the exam."
        return "Not yet: these misses would add up at a table."
    if isinstance(drill, PlacementTest):
        known = ", ".join(lesson.topic.title.lower() for lesson in drill.lessons_known)
        return f"You know the usual plays for: {known}." if known else "Take the lessons in full."
    return "Lesson passed." if drill.topic.is_lesson else "Drill done."


def drill_summary(learner: Learner, drill: Drill, score: DrillScore) -> Group:
    lines = [pace_text(score.correct, score.asked, score.seconds)]
    if isinstance(drill, Exam) and not passes(score):
        clear = pluralise(score.clear_mistakes, "clear mistake")
        lines.append(Text(f"You made {clear}, and one is allowed. Close calls count for little."))
    lines.append(Text(f"{next_text(learner)}\n", "heading"))
    if not drill.mistakes:
        return Group(*lines)
    if isinstance(drill, Exam):
        heading = Text("The misses that matter most", "heading")
        return Group(*lines, heading, _bullets(explained_misses(drill), ""))
    missed = Grid(
        "What you missed", "You", "Right", box=None, pad_edge=False, header_style="heading"
    )
    for mistake in sorted(drill.mistakes, key=lambda each: -each.loss):
        missed.add_row(position_text(mistake.position), mistake.move, mistake.best)
    return Group(*lines, missed)


def explained_misses(exam: Exam) -> list[str]:
    """Return the exam's costliest misses, each with the right move and its reason."""
    return [
        f"{position_text(miss.position)} (you chose {miss.move}): "
        + verdict_on(exam.advisor, miss).reason.removesuffix(".")
        for miss, _ in exam.costs[:MISSES_EXPLAINED]
    ]


def knowledge_map(rules: Rules, known: Mapping[tuple[str, int], bool]) -> Text:
    """Draw the chart with each cell marked as known, shaky or not seen."""

    def mark(subject: object, up: int) -> Text:
        return Text(*_MARKS[known.get((str(subject), up))])

    legend = Text.assemble(
        _MARKS[True], "known  ", _MARKS[False], " shaky  ", _MARKS[None], "not seen"
    )
    switches = Text.assemble("Switch", *(mark("switch", up) for up in UP_CARDS))
    insurance = Text.assemble("Insure", "   " * (len(UP_CARDS) - 1), mark("insurance", ACE))
    return chart_layout(
        mark, [switches, insurance, legend] if rules.can_switch else [insurance, legend]
    )


def exam_results(scores: Sequence[DrillScore]) -> Group:
    """Build the table of past exams, the latest first."""
    if not scores:
        return Group(Text(ABOUT_THE_EXAM))
    table = grid("Exam", "Right", "Time", "Result")
    for number, score in reversed(list(enumerate(scores, 1))):
        result = "ready" if passes(score) else "not yet"
        right = f"{score.correct}/{score.asked}"
        table.add_row(str(number), right, clock_text(score.seconds), result)
    return Group(Text(ABOUT_THE_EXAM, "faint"), Text(), table)
