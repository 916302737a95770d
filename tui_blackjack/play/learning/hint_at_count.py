"""Answers to hint questions that may name a count, such as "16 vs 10 at +2"."""

from typing import NamedTuple

from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import BadInput
from tui_blackjack.strategy.question import HintAnswer, HintQuestion, answer_question


class CountContext(NamedTuple):
    """A counting system, and the true count at which a question is asked."""

    system: CountingSystem
    true_count: int


def answer_at(question: HintQuestion, at: CountContext | None) -> HintAnswer:
    """Answer a hint question, at a count if one is given.

    At a count, the answer is for the average shoe that has that count with these cards dealt.
    """
    if at is None:
        return answer_question(question)
    if question.seen:
        raise BadInput("give either a count or the cards seen, since the cards make the count")
    from tui_blackjack.counting.ramp_stats import shoe_at_count

    return answer_question(question, shoe_at_count(question.rules, *at))
