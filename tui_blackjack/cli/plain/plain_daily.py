"""The daily deal in lines of text. With no bet to choose, each round follows the last at once."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from tui_blackjack.cli.console import show
from tui_blackjack.cli.plain.talk import MOVES, converse, say
from tui_blackjack.cli.plain.text import question, view_lines
from tui_blackjack.engine.errors import BadInput, quoted, sentence
from tui_blackjack.play.daily import DAILY_ROUNDS, Daily
from tui_blackjack.play.player import PlayedElsewhere, Player
from tui_blackjack.reports import daily_text
from tui_blackjack.reports.honours_report import milestone_news
from tui_blackjack.reports.rules_text import rules_in_full
from tui_blackjack.store.dailies import Dailies


def play_daily(player: Player, day: date | None) -> None:
    converse(player, lambda lines: _play(Daily(player, day or _day_chosen(player, lines)), lines))


def _day_chosen(player: Player, lines: Iterator[str]) -> date:
    if attempt := Dailies(player.database).left_from_yesterday(date.today()):
        say(daily_text.left_over_text(attempt), "Y finishes it, N plays today's.")
        if next(lines, "") in ("y", "yes"):
            return attempt.day
    return date.today()


def _play(daily: Daily, lines: Iterator[str]) -> None:
    say(f"The daily deal of {daily.day}.")
    if not daily.player.is_saved:
        say("Nothing is saved.")
    if daily.is_over:
        say("You have played it, and your first attempt is the one that counts.")
    else:
        say(*daily_text.introduction(daily), "Type ? for the rules, or Q to leave.")
    if daily.in_round:
        _show_round(daily)
    with suppress(KeyboardInterrupt):
        while not daily.is_over and _take_turn(daily, lines):
            pass
    if not daily.is_over:
        say(f"Saved at round {len(daily.rounds)}." if daily.player.is_saved else "Not saved.")
        return
    say(*daily_text.winnings_lines(daily), *daily_text.costliest_lines(daily, most=5), "To share:")
    show(*daily_text.share_lines(daily))


def _take_turn(daily: Daily, lines: Iterator[str]) -> bool:
    """False if the player leaves."""
    try:
        if not (daily.latest and daily.in_round):
            daily.deal()
            _show_round(daily)
            return True
        say(question(daily.latest.view()))
        if (line := next(lines, "q")) in ("q", "quit"):
            return False
        _obey(daily, line)
    except BadInput as refusal:
        say(sentence(refusal))
        if isinstance(refusal, PlayedElsewhere):
            _show_round(daily)
    return True


def _obey(daily: Daily, line: str) -> None:
    if line in MOVES:
        daily.play(MOVES[line])
        _show_round(daily, numbered=False)
    elif line in ("?", "help"):
        say(*(f"{topic}: {rule}" for topic, rule in rules_in_full(daily.table)))
    elif line in ("t", "hint", "c", "chart"):
        raise BadInput("no hints and no chart in the daily deal")
    elif line:
        raise BadInput(f"{quoted(line)} is not a move")


def _show_round(daily: Daily, numbered: bool = True) -> None:
    if numbered:
        say(f"Round {len(daily.rounds)} of {DAILY_ROUNDS}.")
    if daily.latest:
        say(*view_lines(daily.latest.view()))
    if daily.new_milestones:
        say(milestone_news(daily.new_milestones, "New milestone,"))
