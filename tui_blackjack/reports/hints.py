"""A hint, as lines of words and figures."""

from collections.abc import Iterator

from tui_blackjack.coach.reasons import hand_label, reason
from tui_blackjack.engine.cards import value_name
from tui_blackjack.engine.figures import counted, ev, percent
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.position import Position
from tui_blackjack.reports.rounds import hand_text, position_text
from tui_blackjack.strategy.advisor import Advisor, HintRow, advisor_for
from tui_blackjack.strategy.answer import Answer
from tui_blackjack.strategy.chart import hand_name
from tui_blackjack.strategy.question import Question


def hint_lines(rows: list[HintRow], places: int = 4) -> list[str]:
    lines, width = [], max(8, *(len(row.move) + 2 for row in rows))
    for row in rows:
        best = "  best" if row is rows[0] else ""
        lines.append(f"{row.move:<{width}}{ev(row.value, places)}{best}")
        lines += [f"        {ev(value, places)}  {hand_text(hand)}" for hand, value in row.hands]
    return lines


def question_title(question: Question) -> str:
    if question.total:
        return f"{question.total} against {value_name(question.position.up.value)}"
    return position_text(question.position)


def answer_notes(question: Question, answer: Answer, points: str) -> Iterator[str]:
    """All but the moves' values."""
    if not (question.total or question.seen) and len(answer.rows) > 1:
        yield reason(advisor_for(question.rules, points), question.position)
    if question.total:
        by_move: dict[Move, list[str]] = {}
        for hand, move in answer.exceptions.items():
            by_move.setdefault(move, []).append(hand_name(hand))
        others = "; ".join(f"{move} with {'  '.join(hands)}" for move, hands in by_move.items())
        yield f"But {others}." if others else "No hand of two or three cards plays otherwise."
    if answer.insurance is not None:
        yield (
            f"Insurance {ev(answer.insurance, 4)}: {'take' if answer.insurance > 0 else 'decline'} "
            f"it. {percent(answer.tens, 1)} of the unseen cards are tens."
        )
    endings = (f"{end} ({percent(chance)})" for end, chance in answer.dealer.items() if chance)
    yield f"Dealer: {', '.join(endings)}."


def points_text(advisor: Advisor, position: Position) -> Iterator[tuple[str, list[str]]]:
    """For keeping and for switching: the sum, and each hand's share. Never a bare number."""
    hands = advisor.switch_options(position)
    for move, points in advisor.switch_points(position).items():
        each = zip(hands[move], points, strict=True)
        shares = [f"{hand_label(hand)} gets {counted(n, 'pt')}" for hand, n in each]
        yield f"{move.title()}: {counted(sum(points), 'point')}", shares
