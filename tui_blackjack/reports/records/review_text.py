"""The sentences of a review: the result, grade, luck and habits."""

from collections import Counter
from collections.abc import Iterator

from tui_blackjack.coach.judging.accounts import Habit
from tui_blackjack.coach.judging.grades import MOST_GIVEN_UP
from tui_blackjack.coach.judging.phrases import format_up_cards, join_with_and
from tui_blackjack.coach.judging.prices import INDEX_PLAY
from tui_blackjack.engine import Cents, chips, percent, pluralise, sentence, signed_chips
from tui_blackjack.engine.amounts import chips_with_unit, cost_text, nearest_cent
from tui_blackjack.play.records.review import BankrollLoss, Review
from tui_blackjack.store.database import Database
from tui_blackjack.store.entries import ResultTotals
from tui_blackjack.store.progress import all_scores, questions_answered

_ROUNDS_TO_JUDGE_LUCK = 30
_MOST_BETS_LISTED = 8
_BARS = "▁▂▃▄▅▆▇█"
_SUBJECTS = {"insurance": "Insurance", "switch": "The switch", INDEX_PLAY: "Index plays"}


def result_parts(account: ResultTotals) -> dict[str, Cents]:
    """Split the net result into named parts that add up to it.

    The side bets' own edge and luck are in their part.
    """
    side_edge = -nearest_cent(account.side_cost)
    edge = account.from_edge - side_edge
    parts = {"The player's edge" if edge > 0 else "The house edge": edge}
    if account.counted:
        parts["The count"] = account.from_count
    errors = "Errors of play" if account.counted else "Your mistakes"
    were_close = account.from_mistakes and not account.mistakes
    parts["Close calls" if were_close else errors] = account.from_mistakes
    if account.counted:
        parts["Errors of betting"] = account.from_betting
    parts["Luck"] = account.luck - (account.side_net - side_edge)
    if account.side_wagered:
        parts["Side bets"] = account.side_net
    return parts


def grade_lines(review: Review) -> list[str]:
    """Say how many decisions were right and, in practice, give the grade and its basis.

    Only practice is graded, since someone playing for fun has not asked for a grade.
    """
    account, grade = review.account, review.grade
    right = account.decisions - account.mistakes
    lines = [f"You got {right:,} of {pluralise(account.decisions, 'decision')} right."]
    if review.purse.practice and grade:
        share = percent(review.given_up, 1)
        for_an_a = percent(MOST_GIVEN_UP["A"], 1)
        scale = "" if grade == "A" else f" An A is {for_an_a} or less."
        lines.append(f"Grade {grade}: mistakes cost {share} of what you bet.{scale}")
    return lines if account.decisions else []


def grade_text(review: Review) -> str:
    return " ".join(grade_lines(review))


def session_result_text(account: ResultTotals) -> str:
    outcome = "broke even"
    if account.net:
        verb = "won" if account.net > 0 else "lost"
        outcome = f"{verb} {chips_with_unit(abs(account.net))}"
    return f"You {outcome} in {pluralise(account.rounds, 'round')}."


def luck_lines(account: ResultTotals) -> list[str]:
    """Answer "is this rigged?" by comparing the result with its usual range."""
    low, high = account.expected - account.normal_luck, account.expected + account.normal_luck
    if account.rounds < _ROUNDS_TO_JUDGE_LUCK:
        answer = f"Under {_ROUNDS_TO_JUDGE_LUCK} rounds, that range is only a rough guess."
    elif low <= account.net <= high:
        answer = "That is ordinary luck: 19 players in 20 land inside the range."
    else:
        side = "above" if account.net > high else "below"
        answer = f"You are {side} the range, as 1 player in 40 is by chance alone."
    return [
        f"Your result is {signed_chips(account.net)}. Play like yours averages "
        f"{_signed_whole_chips(account.expected)}, with a usual range of "
        f"{_signed_whole_chips(low)} to {_signed_whole_chips(high)}.",
        answer,
    ]


def other_players_lines(account: ResultTotals) -> Iterator[str]:
    """Yield a line on other players' bad moves, and one on hesitations, if there were any."""
    if account.strays:
        yield (
            f"Another player made a bad move in {pluralise(account.strays, 'round')}. It helped "
            f"you in {account.strays_helped} of them and hurt you in {account.strays_hurt} "
            f"({signed_chips(account.strays_net)} chips). Over time it makes no difference."
        )
    if account.hesitations:
        slow = pluralise(account.hesitations, "decision")
        yield f"You hesitated over {slow}. The drills will bring those hands back."


def counting_review_lines(review: Review) -> Iterator[str]:
    """Yield a line on count checks, and one on bets off the ramp, if there were any."""
    kinds = Counter(kind for kind, _ in review.count_checks)
    right = Counter(kind for kind, is_right in review.count_checks if is_right)
    if kinds:
        known = (f"the {kind} {right[kind]} of {pluralise(n, 'time')}" for kind, n in kinds.items())
        yield f"You knew {join_with_and(list(known))}."
    if wrong := review.wrong_bets[:_MOST_BETS_LISTED]:
        rounds = (f"{each.number:,} (bet {chips(each.bet)})" for each in wrong)
        off = pluralise(review.account.wrong_bets, "bet")
        yield f"{off} off your ramp. The latest were in rounds {', '.join(rounds)}."


def habit_text(habit: Habit) -> str:
    hand = (habit.subject[0].upper() + habit.subject[1:]).replace("Index play: ", "Index, ")
    where = _SUBJECTS.get(habit.subject) or f"{hand} against {format_up_cards(habit.ups, '-')}"
    return f"{where}: you {' or '.join(habit.moves)}, but should {habit.best}"


def review_lines(review: Review) -> Iterator[str]:
    """Yield a whole review as plain lines of text."""
    account = review.account
    yield f"{session_result_text(account)} {_parts_text(account)}".strip()
    yield from grade_lines(review)
    for each in review.habits[:3]:
        times = pluralise(each.times, "time")
        yield f"{habit_text(each)} ({times}, costing {cost_text(each.cost)} chips)."
    yield from (*counting_review_lines(review), *other_players_lines(account))


def _signed_whole_chips(amount: Cents) -> str:
    return signed_chips(round(amount, -2))


def drill_progress_text(database: Database) -> str:
    """Sum up the drills done so far, or return "" if there are none."""
    answered = questions_answered(database)
    scores = all_scores(database)
    if not answered:
        return ""
    asked = sum(score.asked for score in scores)
    right = f", {percent(sum(s.correct for s in scores) / asked)} right" if asked else ""
    finished = f"{pluralise(len(scores), 'set')} finished{right}"
    return f"Drills: {pluralise(answered, 'question')} answered; {finished}."


def bankroll_loss_lines(recent_loss: BankrollLoss) -> list[str]:
    """Describe a lost bankroll: how long it lasted, a sparkline, and where it went."""
    start, account = recent_loss.bankrolls[0], recent_loss.account
    peak = max(recent_loss.bankrolls)
    return [
        f"Your {chips_with_unit(start)} lasted {pluralise(account.rounds, 'round')}.",
        "".join(_BARS[each * (len(_BARS) - 1) // peak] for each in recent_loss.bankrolls),
        _parts_text(account),
    ]


def _parts_text(account: ResultTotals) -> str:
    """Say in one sentence where the result came from, leaving out parts that are zero."""
    phrases = [
        f"{name.lower()} {'gave' if part > 0 else 'cost'} you {chips(abs(part))}"
        for name, part in result_parts(account).items()
        if part
    ]
    return sentence(join_with_and(phrases)) if phrases else ""
