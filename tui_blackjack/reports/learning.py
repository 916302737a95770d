"""Lessons, scores, and how ready a player is."""

from collections.abc import Iterable, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.coach.teaching.course import PASS_MARK, Lesson
from tui_blackjack.coach.teaching.drills import Drill
from tui_blackjack.coach.teaching.exam import EXAM, READY_BELOW
from tui_blackjack.engine.bets import USUAL_PACE
from tui_blackjack.engine.cards import ACE, UP_CARDS, parse_cards
from tui_blackjack.engine.figures import percent
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.money import Cents, chips
from tui_blackjack.engine.moves import MOVES_OF, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.learner import Learner
from tui_blackjack.reports.chart_tables import grid_of, points_list, points_notes
from tui_blackjack.reports.hints import points_text
from tui_blackjack.reports.plot import Plot
from tui_blackjack.reports.results import grid
from tui_blackjack.reports.rounds import position_text
from tui_blackjack.store.entries import Score
from tui_blackjack.strategy.advisor import Advisor

_MARKS = {True: (" ● ", "good"), False: (" ! ", "lost"), None: (" · ", "faint")}


def saving_text(lesson: Lesson) -> str:
    if lesson.saves is None:
        return lesson.summary
    return f"Saves {100 * lesson.saves:.2f} chips in every 100 that you bet."


def lesson_page(advisor: Advisor, lesson: Lesson) -> Group:
    introduction = Text(f"{lesson.introduction}\n")
    if lesson.topic.phase is Phase.SWITCH:
        return Group(introduction, _switch_lesson(advisor, lesson))
    rules = _bullets(lesson.rules, "heading")
    if lesson.differences is None:
        return Group(introduction, rules)
    if not lesson.differences:
        same = Text("\nThis is just as in the ordinary six-deck game.", "faint")
        return Group(introduction, rules, same)
    differs = Text("\nIf you know the ordinary six-deck game, note what differs:", "accent")
    return Group(introduction, rules, differs, _bullets(lesson.differences, "faint"))


def _bullets(lines: Iterable[str], style: str) -> Grid:
    bullets = Grid.grid(padding=(0, 1))
    for line in lines:
        bullets.add_row(" ·", Text(f"{line}.", style))
    return bullets


def _switch_lesson(advisor: Advisor, lesson: Lesson) -> Grid:
    five, ten, six = parse_cards("5 T 6")
    hands = hand_of(five, ten), hand_of(ten, six)
    example = Position(Phase.SWITCH, hands, six, MOVES_OF[Phase.SWITCH])
    sums = (f"{whole} ({', '.join(each)}).\n" for whole, each in points_text(advisor, example))
    words = Text.assemble(
        *((f"{number}. {rule}.\n", "heading") for number, rule in enumerate(lesson.rules, 1)),
        f"\nSay that you have {position_text(example)}.\n",
        *sums,
        f"So you {advisor.points_choice(example)}.\n\n",
        ("A soft hand has an ace that counts 11, and a hard one has not. ", "faint"),
        (points_notes(advisor), "faint"),
    )
    sides = Grid.grid(padding=(0, 3))
    sides.add_column(no_wrap=True)
    sides.add_row(points_list(advisor), words)
    return sides


def hourly_cost(score: Score, rules: Rules, bet: Cents) -> Cents:
    return round(score.given_up * rules.hands * bet * USUAL_PACE)


def exam_text(score: Score, rules: Rules, bet: Cents) -> str:
    if score.correct == score.asked:
        return f"At {chips(bet)} a hand these answers would cost you nothing."
    cost = chips(hourly_cost(score, rules, bet), always_cents=True)
    return f"At {chips(bet)} a hand your mistakes would cost about {cost} an hour."


def clock_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def drill_summary(learner: Learner, drill: Drill, score: Score) -> Group:
    each = f"{score.seconds / score.asked:.1f} seconds each"
    lines = [
        Text(
            f"{score.correct} of {score.asked} right, in {clock_text(score.seconds)}: {each}.",
            "accent",
        )
    ]
    if drill.topic == EXAM:
        lines.append(Text(exam_text(score, learner.table.rules, learner.usual_bet), "heading"))
    elif drill.topic.is_lesson:
        passed = score.correct >= PASS_MARK
        lines.append(Text("Lesson passed." if passed else f"{PASS_MARK} right passes the lesson."))
    lines.append(Text(f"{learner.next_step().words}\n"))
    if not drill.mistakes:
        return Group(*lines)
    missed = Grid(
        "What you missed", "You", "Right", box=None, pad_edge=False, header_style="heading"
    )
    for mistake in sorted(drill.mistakes, key=lambda each: -each.loss):
        missed.add_row(position_text(mistake.position), mistake.move, mistake.best)
    return Group(*lines, missed)


def knowledge_map(rules: Rules, known: Mapping[tuple[str, int], bool]) -> Text:
    def mark(subject: object, up: int) -> Text:
        return Text(*_MARKS[known.get((str(subject), up))])

    legend = Text.assemble(
        _MARKS[True], "known  ", _MARKS[False], " shaky  ", _MARKS[None], "not seen"
    )
    switches = Text.assemble("Switch", *(mark("switch", up) for up in UP_CARDS))
    insurance = Text.assemble("Insure", "   " * (len(UP_CARDS) - 1), mark("insurance", ACE))
    return grid_of(mark, [switches, insurance, legend] if rules.can_switch else [insurance, legend])


def exam_results(scores: Sequence[Score], rules: Rules, bet: Cents, height: int) -> Group:
    what = (
        f"The exam is {EXAM.length} decisions against the clock, with no help. You are ready when "
        f"your mistakes cost under {percent(READY_BELOW, 1)} of your bets."
    )
    if not scores:
        return Group(Text(what))
    costs = {number: hourly_cost(score, rules, bet) for number, score in enumerate(scores, 1)}
    table = grid("Exam", "Right", "Time", "Cost an hour")
    for number, score in list(enumerate(scores, 1))[::-1]:
        cost = chips(costs[number], always_cents=True)
        table.add_row(
            str(number), f"{score.correct}/{score.asked}", clock_text(score.seconds), cost
        )
    parts: list[RenderableType] = [
        Text(exam_text(scores[-1], rules, bet), "accent"),
        Text(what, "faint"),
    ]
    if len(scores) > 1:
        parts.append(Plot(costs, lambda cents: chips(round(cents), True), height, 0, unit="exam"))
    return Group(*parts, Text(), table)
