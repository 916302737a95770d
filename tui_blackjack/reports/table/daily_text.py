"""The daily deal, in words."""

import calendar
from collections.abc import Iterator, Mapping
from datetime import date

from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.coach.judging.grades import daily_grade
from tui_blackjack.coach.judging.verdicts import LEAST_LOSS
from tui_blackjack.engine import Cents, chips, pluralise
from tui_blackjack.engine.amounts import cost_text
from tui_blackjack.play.table.daily import DAILY_ROUNDS, DailyDeal, DailyRound
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.records.results import grid, signed_amount
from tui_blackjack.store.dailies import DailyAttempt, DailyResult, DailyStore

LEGEND = "● perfect   ◐ a small slip   ○ a mistake"
_MARKS_PER_GROUP = 5


def introduction(daily: DailyDeal) -> tuple[str, ...]:
    """Return the lines that introduce the daily deal."""
    return (
        f"{DAILY_ROUNDS} rounds of Switch, the same for everyone.",
        "No hints, and none of your chips at stake.",
        "You are graded on your decisions, and not on luck.",
        "Your first attempt is the one that counts."
        if daily.is_on_time
        else "A deal adds to your streak only if you play it on its day.",
    )


def left_over_text(attempt: DailyAttempt) -> str:
    """Remind the player of yesterday's unfinished deal."""
    return f"You left yesterday's deal at round {len(attempt.rounds)}. It still counts."


def marks(rounds: list[DailyRound]) -> str:
    """Draw one mark for how well each round was played, revealing neither cards nor winner."""
    each = "".join(map(_mark, rounds)).ljust(DAILY_ROUNDS, "·")
    return " ".join(
        each[at : at + _MARKS_PER_GROUP] for at in range(0, len(each), _MARKS_PER_GROUP)
    )


def perfect_text(daily: DailyDeal) -> str:
    return f"{daily.perfect} of {DAILY_ROUNDS} rounds perfect"


def daily_share_lines(daily: DailyDeal) -> list[str]:
    """Return the result as a few lines to share with friends."""
    streak = DailyStore(daily.player.database).streak(daily.day)
    has_streak = daily.counts and daily.is_on_time
    lines = [
        f"tui-blackjack daily {daily.day}{'' if daily.counts else ' (again)'}",
        marks(daily.finished),
        f"Grade {daily_grade(daily.given_up)}: {perfect_text(daily)}",
    ]
    if has_streak:
        lines.append(f"Streak: {pluralise(streak, 'day')}")
    return lines


def costliest_lines(daily: DailyDeal, most: int) -> Iterator[str]:
    """Yield a line for each of the `most` costliest slips."""
    costly = [(d, n) for n, each in enumerate(daily.finished, 1) for d in each.decisions if d.loss]
    for each, number in sorted(costly, key=lambda pair: -pair[0].cost)[:most]:
        better = f"{each.best}, not {each.move}"
        yield f"Round {number}, {position_text(each.position)}: {better} ({cost_text(each.cost)})."


def winnings_lines(daily: DailyDeal) -> list[str]:
    """Compare the player's net result with that of best play on the same cards."""

    def outcome(net: Cents) -> str:
        if not net:
            return "broke even"
        return f"{'won' if net > 0 else 'lost'} {chips(abs(net))}"

    best = f"Best play {outcome(daily.best_net)} with the same cards."
    slips = f" Your slips cost {cost_text(daily.given_up)}, on average." if daily.given_up else ""
    return [f"You {outcome(daily.tally.net)}.{slips}", best]


def rounds_table(daily: DailyDeal) -> Grid:
    """Build the table of each round's result, best play's result, and the cost of slips."""
    rounds = grid("Round", "You", "Best play", "Slips cost")
    for number, each in enumerate(daily.finished, 1):
        assert each.round_.outcome
        nets = signed_amount(each.round_.outcome.net), signed_amount(each.best_net)
        rounds.add_row(f"{_mark(each)} {number}", *nets, cost_text(each.given_up))
    return rounds


def month_calendar(day: date, finished: Mapping[date, DailyResult], streak: int) -> Group:
    """Draw a calendar of the day's month, marking the deals finished."""

    def cell(number: int) -> Text:
        played = finished.get(day.replace(day=number)) if number else None
        if played is None:
            return Text(f"{number or '':>3} ", "faint")
        return Text(f"{number:>3}{'●' if played.on_time else '·'}", "good")

    weeks = calendar.Calendar().monthdayscalendar(day.year, day.month)
    return Group(
        Text(f" {calendar.month_name[day.month]} {day.year}", "heading"),
        Text("".join(f" {name[:2]} " for name in calendar.day_abbr)),
        *(Text().join(map(cell, week)) for week in weeks),
        Text(" ● on its day  · on another", "faint"),
        Text(f" Streak: {pluralise(streak, 'day')}", "accent"),
    )


def _mark(played: DailyRound) -> str:
    worst = max((decision.loss for decision in played.decisions), default=0)
    if worst >= LEAST_LOSS["Mistake"]:
        return "○"
    return "◐" if worst else "●"
