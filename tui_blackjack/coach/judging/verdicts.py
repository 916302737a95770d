"""Grading a decision by its size."""

from typing import NamedTuple

from tui_blackjack.coach.judging.phrases import gerund, index_rule, move_text
from tui_blackjack.coach.judging.prices import NEAR_TIE, Decision, follows_strategy
from tui_blackjack.coach.judging.reasons import SMALL_LOSS, explain_move
from tui_blackjack.engine import Phase, signed
from tui_blackjack.engine.amounts import cost_text
from tui_blackjack.strategy.advisor import Advisor

LEAST_LOSS = {"Blunder": 0.2, "Mistake": SMALL_LOSS, "Slip": NEAR_TIE}  # in bets


class Verdict(NamedTuple):
    """The coach's feedback on one decision."""

    decision: Decision
    headline: str
    reason: str = ""  # only a mistake needs one


def verdict_on(advisor: Advisor, decision: Decision) -> Verdict:
    """Grade a decision, with the reason if it was a mistake."""
    position, move, best = decision.position, decision.move, decision.best
    if decision.missed_index and decision.loss < NEAR_TIE:
        headline = "A missed index, though these cards forgave it."
        return Verdict(decision, headline, _index_reason(decision))
    if decision.is_empty:
        return Verdict(decision, "Either way makes the same two hands.")
    if not decision.loss:
        return Verdict(decision, _right_move_headline(advisor, decision))
    if decision.as_taught:
        fine = "Fine." if position.phase is Phase.SWITCH else "Right by basic strategy."
        how_much = "a little better" if decision.loss < SMALL_LOSS else "better"
        return Verdict(decision, f"{fine} With these exact cards, {gerund(best)} is {how_much}.")
    if not decision.is_mistake:
        headline = f"A close call: {gerund(move)} is fine, and {gerund(best)} only a little better."
        return Verdict(decision, headline)
    size = next(size for size, least in LEAST_LOSS.items() if decision.loss >= least)
    cost = f"costs {cost_text(decision.cost)} chips on average"
    headline = f"{size}: {move_text(position, move)} {cost}."
    return Verdict(
        decision, headline, _index_reason(decision) or explain_move(advisor, position, move)
    )


def _right_move_headline(advisor: Advisor, decision: Decision) -> str:
    counted, move = decision.counted, decision.move
    if counted and not follows_strategy(advisor, decision.position, counted, move):
        return f"Not by the book, but {gerund(move)} is better with the very cards left."
    if counted and move is not counted.move and move is counted.rough_move:
        return "Right, with the decks left judged to the nearest half."
    if decision.is_index_play:
        return f"Right by the count. {_index_reason(decision)}"
    return f"Right: {move}."


def _index_reason(decision: Decision) -> str:
    counted = decision.counted
    if not (counted and counted.rule):
        return ""
    return f"{index_rule(counted.rule)}: the count is {signed(counted.true_count)}."
