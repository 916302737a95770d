"""The text and tables of the strategy course: lessons, scores and readiness."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from random import Random

from rich.console import Group
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.coach.teaching.course import PASS_MARK, Lesson
from tui_blackjack.coach.teaching.drills import EXAM, EXAM_PASS_MARK, Drill, Exam, exam_mark
from tui_blackjack.coach.teaching.topics import deal_in_cell
from tui_blackjack.engine import ACE, TEN, UP_CARDS, Cents, Phase, Position, Rules, chips
from tui_blackjack.engine.bets import USUAL_PACE
from tui_blackjack.engine.cards import card_of_value, parse_cards
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.play.learning.learner import Learner, learning_path, next_task
from tui_blackjack.reports.common.columns import aligned_columns
from tui_blackjack.reports.common.plot import Plot
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.learning.chart_tables import chart_layout, points_list, points_notes
from tui_blackjack.reports.learning.hints import points_text
from tui_blackjack.reports.records.results import grid
from tui_blackjack.store.entries import DrillScore
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart_rows import ChartRow

ABOUT_THE_EXAM = (
    f"The exam is {EXAM.length} decisions against the clock, with no help. The pass mark is "
    f"{EXAM_PASS_MARK} of 100, and a costly mistake counts for more than a close call."
)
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


def lesson_page(advisor: Advisor, lesson: Lesson) -> Group:
    """Build the part of a lesson's page that follows its introduction."""
    if lesson.topic.phase is Phase.SWITCH:
        return Group(_switch_lesson(advisor, lesson))
    rules = _bullets(lesson.rules, "heading")
    if lesson.differences is None:
        return Group(rules)
    if not lesson.differences:
        return Group(rules, Text("\nThis is just as in the ordinary six-deck game.", "faint"))
    differs = Text("\nIf you know the ordinary six-deck game, note what differs:", "accent")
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
    usual = _EXAMPLES.get(topic.name.removeprefix("lesson "))
    cell = usual if usual in topic.cells else topic.cells[len(topic.cells) // 2]
    assert cell
    return deal_in_cell(rules, cell, Random(0))


def _switch_lesson(advisor: Advisor, lesson: Lesson) -> Grid:
    example = example_of(advisor, lesson)
    sums = (f"{whole} ({', '.join(each)}).\n" for whole, each in points_text(advisor, example))
    words = Text.assemble(
        *((f"{number}. {rule}.\n", "heading") for number, rule in enumerate(lesson.rules, 1)),
        f"\nSay that you have {position_text(example)}.\n",
        *sums,
        f"So you {advisor.points_choice(example)}.\n\n",
        ("A soft hand has an ace that counts 11, and a hard one has not. ", "faint"),
        (points_notes(advisor), "faint"),
    )
    return aligned_columns([(points_list(advisor), words)], Column(no_wrap=True), gap=3)


def hourly_cost(score: DrillScore, rules: Rules, bet: Cents) -> Cents:
    """Return what an exam's mistakes would cost in an hour of play at this bet."""
    return round(score.given_up * rules.hands * bet * USUAL_PACE)


def exam_text(score: DrillScore, rules: Rules, bet: Cents) -> str:
    """Say what an exam's mistakes would cost in an hour of play."""
    if score.correct == score.asked:
        return f"At {chips(bet)} a hand these answers would cost you nothing."
    cost = chips(hourly_cost(score, rules, bet), always_cents=True)
    return f"At {chips(bet)} a hand your mistakes would cost about {cost} an hour."


def mark_text(score: DrillScore) -> str:
    """State an exam's mark, and whether it is a pass."""
    mark = exam_mark(score.given_up)
    verdict = "Passed" if mark >= EXAM_PASS_MARK else "Not yet"
    return f"{verdict}: your mark is {mark} of 100, and the pass mark is {EXAM_PASS_MARK}."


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
        return mark_text(score)
    if not drill.topic.is_lesson:
        return "Drill done."
    is_passed = score.correct >= PASS_MARK
    return "Lesson passed." if is_passed else f"{PASS_MARK} right passes the lesson."


def drill_summary(learner: Learner, drill: Drill, score: DrillScore) -> Group:
    lines = [pace_text(score.correct, score.asked, score.seconds)]
    if isinstance(drill, Exam):
        lines.append(Text(exam_text(score, learner.table.rules, learner.usual_bet)))
    lines.append(Text(f"{next_text(learner)}\n", "heading"))
    if not drill.mistakes:
        return Group(*lines)
    missed = Grid(
        "What you missed", "You", "Right", box=None, pad_edge=False, header_style="heading"
    )
    for mistake in sorted(drill.mistakes, key=lambda each: -each.loss):
        missed.add_row(position_text(mistake.position), mistake.move, mistake.best)
    return Group(*lines, missed)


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


def exam_results(scores: Sequence[DrillScore], rules: Rules, bet: Cents, height: int) -> Group:
    """Build the table of past exams, with a plot if there is more than one."""
    if not scores:
        return Group(Text(ABOUT_THE_EXAM))
    costs = {number: hourly_cost(score, rules, bet) for number, score in enumerate(scores, 1)}
    table = grid("Exam", "Mark", "Right", "Time", "Cost an hour")
    for number, score in list(enumerate(scores, 1))[::-1]:
        mark = str(exam_mark(score.given_up))
        right = f"{score.correct}/{score.asked}"
        cost = chips(costs[number], always_cents=True)
        table.add_row(str(number), mark, right, clock_text(score.seconds), cost)
    latest = Text(exam_text(scores[-1], rules, bet), "accent")
    plot = Plot(costs, lambda cents: chips(round(cents), True), height, 0, unit="exam")
    plots = [plot] if len(scores) > 1 else []
    return Group(latest, Text(ABOUT_THE_EXAM, "faint"), *plots, Text(), table)
