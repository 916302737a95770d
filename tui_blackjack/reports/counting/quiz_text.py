"""The pages and score summaries of the counting lessons and drills."""

from rich.console import Group, RenderableType
from rich.text import Text

from tui_blackjack.coach.teaching.counting_lessons import SECONDS_FOR_A_DECK, CountingLesson
from tui_blackjack.coach.teaching.course import PASS_MARK
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.engine import VALUES, signed, value_name
from tui_blackjack.play.counting.quiz import EndlessDrill, Quiz
from tui_blackjack.reports.counting.analysis_report import index_table
from tui_blackjack.reports.counting.count_text import index_notes, insurance_text
from tui_blackjack.reports.learning.course_text import clock_text, pace_text
from tui_blackjack.store.entries import DrillScore


def counting_page(lesson: CountingLesson, index_chart: IndexChart) -> Group:
    """Build a counting lesson's page: its introduction, with any tags or indices."""
    analysis = index_chart.analysis
    note = "" if lesson.shows_tags else index_notes(index_chart.rules, analysis.system)
    words = lesson.introduction.replace("true count", analysis.system.count_name)
    words = words.replace("round down", f"round {analysis.system.rounding}")
    parts: list[RenderableType] = [Text(f"{words} {note}\n")]
    if lesson.shows_tags:
        tagged = list(zip(map(value_name, VALUES), analysis.system.tags, strict=True))
        for tag in sorted(set(analysis.system.tags), reverse=True):
            cards = "  ".join(name for name, each in tagged if each == tag)
            parts.append(Text.assemble((f"{signed(tag):>4}", "accent"), f"   {cards}"))
        if analysis.system.red_seven:
            parts.append(Text(f"\nA red 7 has {signed(analysis.system.red_seven)} more."))
    if lesson.shows_indices:
        parts += [Text(f"{insurance_text(analysis)}.", "heading"), index_table(index_chart)]
    return Group(*parts)


def quiz_score_text(quiz: Quiz) -> str:
    """Say whether a lesson has been passed, with the best score."""
    best = quiz.best()
    lesson = quiz.lesson
    if not best:
        return "Not yet taken."
    return f"{'Passed' if lesson.passes(best) else 'Not yet passed'}: {_score_text(lesson, best)}."


def quiz_summary(quiz: Quiz, score: DrillScore, last_answer: str) -> Group:
    """Build the summary shown at the end of a counting lesson."""
    if quiz.lesson.is_timed:
        needed = f"The right count within {SECONDS_FOR_A_DECK} seconds"
    else:
        needed = f"{PASS_MARK} right"
    verdict = f"{needed} passes the lesson."
    return Group(
        Text(f"{_score_text(quiz.lesson, score).capitalize()}.", "accent"),
        Text(last_answer if quiz.lesson.is_timed else ""),
        Text("Lesson passed." if quiz.lesson.passes(score) else verdict),
    )


def best_run_text(drill: EndlessDrill) -> str:
    """State a drill's best streak, or return "" if there is none."""
    best = drill.best()
    return f"Your best: {best.correct} in a row, in {clock_text(best.seconds)}." if best else ""


def counting_drill_summary(drill: EndlessDrill, seconds: float) -> Group:
    missed = [Text(f"- {question.why}") for question in drill.missed]
    return Group(
        pace_text(drill.right, drill.asked, seconds),
        Text(f"{best_run_text(drill)}\n"),
        Text("What you missed" if missed else "You missed none.", "heading"),
        *missed,
    )


def _score_text(lesson: CountingLesson, score: DrillScore) -> str:
    right = f"{score.correct} of {score.asked} right"
    if lesson.is_timed:
        right = "the right count" if score.correct else "the wrong count"
    return f"{right}, in {clock_text(score.seconds)}"
