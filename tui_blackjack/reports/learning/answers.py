"""The answer to a question that a player typed, in words."""

from collections.abc import Iterator

from tui_blackjack.coach.judging.phrases import index_rule
from tui_blackjack.coach.judging.reasons import explain_move, hint_reason, play_reason
from tui_blackjack.coach.judging.switch_reasons import switch_reason
from tui_blackjack.counting.analysis_cache import cached_analysis
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.engine import ACE, Move, Phase, Position, percent, signed, value_name
from tui_blackjack.engine.amounts import ev
from tui_blackjack.play.learning.hint_at_count import CountContext
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.counting.count_text import insurance_text
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import hand_name
from tui_blackjack.strategy.question import HintAnswer, HintQuestion


def question_title(question: HintQuestion, at: CountContext | None = None) -> str:
    """Restate a hint question as a heading, with its count if it has one."""
    count = ""
    if at:
        count = f", at a {at.system.title} {at.system.count_name} of {signed(at.true_count)}"
    if question.total:
        return f"{question.total} against {value_name(question.position.up.value)}{count}"
    return position_text(question.position) + count


def answer_reason(
    question: HintQuestion, answer: HintAnswer, at: CountContext | None = None
) -> str:
    """Say why the best move is best, in the hint panel's words."""
    rules, position = question.rules, question.position
    if len(answer.rows) == 1:
        return "There is no other move."
    if _is_as_dealt(question, at):
        return hint_reason(advisor_for(rules), position)
    if position.phase is Phase.SWITCH:
        return switch_reason(advisor_for(rules), position, answer.rows)
    return play_reason(rules, position, {row.move: row.value for row in answer.rows}, answer.odds)


def _is_as_dealt(question: HintQuestion, at: CountContext | None) -> bool:
    """Return whether the question is about one position from a full shoe, as at a table."""
    return not (question.total or question.seen or at)


def answer_notes(
    question: HintQuestion, answer: HintAnswer, at: CountContext | None = None
) -> Iterator[str]:
    """Yield the lines of an answer, other than the moves' values."""
    best = answer.rows[0].move
    if _is_as_dealt(question, at) and len(answer.rows) > 1:
        yield explain_move(advisor_for(question.rules), question.position)
    else:
        yield f"{best.title()}. {answer_reason(question, answer, at)}"
    if question.total and not at:
        by_move: dict[Move, list[str]] = {}
        for hand, move in answer.exceptions.items():
            by_move.setdefault(move, []).append(hand_name(hand))
        others = "; ".join(f"{move} with {' or '.join(hands)}" for move, hands in by_move.items())
        yield (
            f"Exceptions: {others}." if others else "No hand of two or three cards plays otherwise."
        )
    if at and (analysis := cached_analysis(question.rules, at.system)):
        index_chart = IndexChart(question.rules, analysis)
        yield from _index_lines(index_chart, question.position, at.true_count, best)
    if answer.insurance is not None:
        yield (
            f"Insurance {ev(answer.insurance, 4)}: {'take' if answer.insurance > 0 else 'decline'} "
            f"it. {percent(answer.tens, 1)} of the unseen cards are tens."
        )
    endings = (f"{end} ({percent(chance)})" for end, chance in answer.dealer.items() if chance)
    yield f"Dealer: {', '.join(endings)}."


def _index_lines(
    index_chart: IndexChart, position: Position, count: int, best: Move
) -> Iterator[str]:
    """Yield the index for this play, even one not yet learnt, and any for insurance."""
    if position.phase is not Phase.PLAY or len(position.moves) < 2:
        return
    rules, analysis = index_chart.rules, index_chart.analysis
    full_chart = IndexChart(rules, analysis._replace(learnt=len(analysis.indices)))
    if index := index_chart.index_for(position, count):
        is_off = index.move_at(count) is not best and best in (index.move, index.instead_of)
        why = " It is rounded, and is for all such hands, so it misses this case." if is_off else ""
        yield f"Index: {index_rule(index).lower()}.{why}"
    elif index := full_chart.index_for(position, count):
        yield f"Index: {index_rule(index).lower()}. It is not among those that you have learnt."
    else:
        yield "No index changes this play."
    if position.up.value == ACE:
        yield f"{insurance_text(analysis)}."
