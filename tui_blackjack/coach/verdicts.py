"""Grading a decision by its size."""

from enum import StrEnum
from typing import NamedTuple

from tui_blackjack.coach.prices import NEAR_TIE, Decision
from tui_blackjack.coach.reasons import reason
from tui_blackjack.engine.money import cost_text
from tui_blackjack.engine.moves import Phase
from tui_blackjack.store.records import Account
from tui_blackjack.strategy.advisor import Advisor


class Grade(StrEnum):
    BEST = "best"
    NEAR_TIE = "near tie"
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


_LEAST_LOSS = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.04, Grade.SLIP: NEAR_TIE}  # in bets
_MOST_GIVEN_UP = {"A": 0.001, "B": 0.005, "C": 0.015, "D": 0.04}  # per chip wagered


def grade_of(decision: Decision) -> Grade:
    if not decision.loss:
        return Grade.BEST
    grades = (grade for grade, least in _LEAST_LOSS.items() if decision.loss >= least)
    return next(grades, Grade.NEAR_TIE)


def letter_grade(account: Account) -> str:
    return next(
        (letter for letter, most in _MOST_GIVEN_UP.items() if account.given_up <= most), "F"
    )


class Verdict(NamedTuple):
    decision: Decision
    headline: str
    reason: str


def verdict_on(advisor: Advisor, decision: Decision) -> Verdict:
    position, move, best = decision.position, decision.move, decision.best
    grade = grade_of(decision)
    if grade is Grade.BEST:
        headline = f"Right: {move} is best."
    elif grade is Grade.NEAR_TIE:
        headline = f"Near tie: {move} is fine; {best} is a shade better."
    else:
        cost = cost_text(decision.cost)
        headline = f"{grade.title()}: {move} costs {cost} chips; {best} is best."
    if position.phase is Phase.SWITCH and decision.is_mistake:
        headline += "" if advisor.points_choice(position) is best else " The points miss this one."
    return Verdict(decision, headline, reason(advisor, position, move))
