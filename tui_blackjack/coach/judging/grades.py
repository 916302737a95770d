"""Letter grades, for practice and for the daily deal."""

from tui_blackjack.engine import CHIP, Micros, micros
from tui_blackjack.store.entries import ResultTotals

MOST_GIVEN_UP = {"A": 0.001, "B": 0.005, "C": 0.015, "D": 0.04}  # per chip wagered
_DAILY_GRADES = {"A+": 0, "A": 2, "B": 6, "C": 15, "D": 30}  # the most chips that slips may cost
FEWEST_GRADED = 20  # decisions, or rounds


def daily_grade(given_up: Micros) -> str:
    """Return the grade for a daily deal whose mistakes cost `given_up`."""
    earned = (grade for grade, most in _DAILY_GRADES.items() if given_up <= micros(most, CHIP))
    return next(earned, "F")


def letter_grade(account: ResultTotals, given_up: float) -> str | None:
    """Return the grade for giving up that share of the chips wagered; None if too few hands."""
    if max(account.decisions, account.rounds) < FEWEST_GRADED:
        return None
    return next((letter for letter, most in MOST_GIVEN_UP.items() if given_up <= most), "F")
