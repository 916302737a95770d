"""The answer to a question that a player typed, in words."""

from collections.abc import Iterator

from tui_blackjack.coach.judging.phrases import index_rule
from tui_blackjack.coach.judging.reasons import advice
from tui_blackjack.counting.analysis_cache import ready_analysis
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.engine import ACE, Move, Phase, Position, percent, signed, value_name
from tui_blackjack.engine.amounts import ev
from tui_blackjack.play.learning.asking import AtACount
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.counting.count_text import insurance_text
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import hand_name
from tui_blackjack.strategy.question import Answer, Question


def question_title(question: Question, at: AtACount | None = None) -> str:
    count = (
        f", at a {at.system.title} {at.system.count_name} of {signed(at.true_count)}" if at else ""
    )
    if question.total:
        return f"{question.total} against {value_name(question.position.up.value)}{count}"
    return position_text(question.position) + count


def answer_notes(
    question: Question, answer: Answer, points: str, at: AtACount | None = None
) -> Iterator[str]:
    """All but the moves' values."""
    if not (question.total or question.seen or at) and len(answer.rows) > 1:
        yield advice(advisor_for(question.rules, points), question.position)
    if question.total and not at:
        by_move: dict[Move, list[str]] = {}
        for hand, move in answer.exceptions.items():
            by_move.setdefault(move, []).append(hand_name(hand))
        others = "; ".join(f"{move} with {' or '.join(hands)}" for move, hands in by_move.items())
        yield f"But {others}." if others else "No hand of two or three cards plays otherwise."
    if at and (analysis := ready_analysis(question.rules, at.system)):
        yield from _by_index(IndexChart(question.rules, analysis), question.position, at.true_count)
    if answer.insurance is not None:
        yield (
            f"Insurance {ev(answer.insurance, 4)}: {'take' if answer.insurance > 0 else 'decline'} "
            f"it. {percent(answer.tens, 1)} of the unseen cards are tens."
        )
    endings = (f"{end} ({percent(chance)})" for end, chance in answer.dealer.items() if chance)
    yield f"Dealer: {', '.join(endings)}."


def _by_index(index_chart: IndexChart, position: Position, count: int) -> Iterator[str]:
    """One that the player has not learnt is named too."""
    if position.phase is not Phase.PLAY or len(position.moves) < 2:
        return
    rules, analysis = index_chart.rules, index_chart.analysis
    every = IndexChart(rules, analysis._replace(learnt=len(analysis.indices)))
    if index := index_chart.index_for(position, count):
        yield f"Index: {index_rule(index).lower()}. So {index.move_at(count)}."
    elif index := every.index_for(position, count):
        yield f"Index: {index_rule(index).lower()}. You have not learnt it: use the chart."
    else:
        yield "No index changes this play."
    if position.up.value == ACE:
        yield f"{insurance_text(analysis)}."
