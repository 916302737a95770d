"""The text of a rehearsal: its verdict, mistakes and closing notes."""

from collections.abc import Iterator

from tui_blackjack.coach.judging.grades import FEWEST_GRADED
from tui_blackjack.coach.teaching.first_visit import reminder
from tui_blackjack.engine import chips, pluralise
from tui_blackjack.engine.amounts import cost_text
from tui_blackjack.play.table.rehearsal import RehearsalResult
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.records.review_text import grade_text, other_players_lines
from tui_blackjack.store.database import Database
from tui_blackjack.store.rehearsals import Rehearsal, rounds_elapsed

PASS_MARK_TEXT = "To pass, make at most one real mistake. Close calls count for little."
_FEWEST_PRICED = 3  # mistakes
_VERDICTS = {
    True: "You are ready for this table.",
    False: "You are not ready yet.",
    None: f"That was too little play to tell: it takes {FEWEST_GRADED} decisions.",
}


def giving_up_question(database: Database, unfinished: Rehearsal) -> str:
    """Ask whether to give up an unfinished rehearsal in order to start another."""
    gone = rounds_elapsed(database, unfinished)
    rounds = unfinished.rounds
    return (
        f"You have an unfinished rehearsal at {unfinished.table.title}, with {gone:,} of "
        f"{pluralise(rounds, 'round')} played. Give it up, and start this one?"
    )


def verdict_lines(result: RehearsalResult) -> Iterator[str]:
    """Yield the verdict on a rehearsal, and then the figures behind it."""
    rehearsal, review = result.rehearsal, result.review
    seat = result.stance
    yield _VERDICTS[result.is_ready]
    cost = chips(result.cost_an_hour, always_cents=True)
    mistakes = sum(habit.times for habit in review.habits)
    if mistakes >= _FEWEST_PRICED:
        yield f"Your mistakes would cost about {cost} an hour."
    else:
        yield f"{pluralise(mistakes, 'mistake')}." if mistakes else "No mistakes."
    totals = " You played with the totals shown." if result.saw_totals else ""
    sat_out = f", and {seat.sat_out:,} sat out" if seat.sat_out else ""
    looks = f" You looked at your card {pluralise(seat.looks, 'time')}." if seat.looks else ""
    yield (
        f"You brought {chips(rehearsal.bankroll)}, and leave with {chips(review.purse.bankroll())} "
        f"after {pluralise(review.account.rounds, 'round')}{sat_out}. {grade_text(review)}{looks}"
        f"{totals}"
    )


def mistake_lines(result: RehearsalResult) -> Iterator[str]:
    for number, *_, each in result.mistakes:
        text = f"{position_text(each.position)}: you chose {each.move}, and {each.best} is best"
        yield f"Round {number:,}, {text} ({cost_text(each.cost)} chips)."


def closing_notes(result: RehearsalResult) -> list[str]:
    """Return the pass mark, the notes on other players and hesitations, and a reminder."""
    return [PASS_MARK_TEXT, *other_players_lines(result.review.account), reminder()]
