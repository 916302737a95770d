"""Other players and rehearsals, in words."""

from collections.abc import Iterator

from tui_blackjack.coach.teaching.first_visit import reminder
from tui_blackjack.engine import chips, pluralise
from tui_blackjack.engine.amounts import cost_text
from tui_blackjack.play.table.rehearsal import RehearsalResult
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.records.review_text import grade_text, other_players_lines
from tui_blackjack.store.database import Database
from tui_blackjack.store.rehearsals import Rehearsal, rounds_gone

_VERDICTS = {
    True: "You are ready for this table.",
    False: "You are not ready yet.",
    None: "That was too little play to tell.",
}


def giving_up_question(database: Database, unfinished: Rehearsal) -> str:
    gone, rounds = rounds_gone(database, unfinished), unfinished.rounds
    return (
        f"You have an unfinished rehearsal at {unfinished.table.title}, with {gone:,} of "
        f"{pluralise(rounds, 'round')} played. Give it up, and start this one?"
    )


def verdict_lines(readiness: RehearsalResult) -> Iterator[str]:
    """The verdict is first, and then what it goes by."""
    rehearsal, review, stance = readiness.rehearsal, readiness.review, readiness.stance
    yield _VERDICTS[readiness.is_ready]
    cost = chips(readiness.cost_an_hour, always_cents=True)
    yield f"Your mistakes would cost about {cost} an hour." if review.habits else "No mistakes."
    sat_out = f", and {stance.sat_out:,} sat out" * bool(stance.sat_out)
    looks = f" You looked at your card {pluralise(stance.looks, 'time')}." * bool(stance.looks)
    yield (
        f"You brought {chips(rehearsal.bankroll)}, and leave with {chips(review.purse.bankroll())} "
        f"after {pluralise(review.account.rounds, 'round')}{sat_out}. {grade_text(review)}{looks}"
    )


def mistake_lines(readiness: RehearsalResult) -> Iterator[str]:
    for number, *_, each in readiness.mistakes:
        said = f"{position_text(each.position)}: you chose {each.move}, and {each.best} is best"
        yield f"Round {number:,}, {said} ({cost_text(each.cost)} chips)."


def closing_notes(readiness: RehearsalResult) -> list[str]:
    return [*other_players_lines(readiness.review.account), reminder()]
