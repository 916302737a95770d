"""A question that may name a count, such as "16 vs 10 at +2"."""

from typing import NamedTuple

from tui_blackjack.counting.systems import System
from tui_blackjack.engine import BadInput
from tui_blackjack.strategy.question import Answer, Question, answer


class AtACount(NamedTuple):
    system: System
    true_count: int


def answer_at(question: Question, at: AtACount | None) -> Answer:
    """At a count, it is for the average shoe that has that count with these cards dealt."""
    if at is None:
        return answer(question)
    if question.seen:
        raise BadInput("give either a count or the cards seen, since the cards make the count")
    from tui_blackjack.counting.worth import shoe_at_count

    return answer(question, shoe_at_count(question.rules, *at))
