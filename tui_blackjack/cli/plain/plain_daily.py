"""The daily deal in lines of text. With no bet to choose, each round follows the last at once."""

from collections.abc import Iterator
from datetime import date

from tui_blackjack.cli.console import show
from tui_blackjack.cli.plain.plain_mode import (
    MOVES,
    YES,
    PlainMode,
    run_plain_mode,
    say,
    say_topics,
)
from tui_blackjack.cli.plain.text import move_prompt, view_lines
from tui_blackjack.engine import BadInput, quoted
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.table.daily import DAILY_ROUNDS, DailyDeal
from tui_blackjack.reports.common.rules_text import rules_in_full
from tui_blackjack.reports.records.achievements_report import milestones_text
from tui_blackjack.reports.table import daily_text
from tui_blackjack.store.dailies import DailyStore


def play_daily(player: Player, day: date | None) -> None:
    run_plain_mode(
        player, lambda lines: PlainDaily(player, day or _choose_day(player, lines)).play(lines)
    )


def _choose_day(player: Player, lines: Iterator[str]) -> date:
    """Return today, or yesterday if the player chooses to finish yesterday's deal."""
    if attempt := DailyStore(player.database).unfinished_from_yesterday(date.today()):
        say(daily_text.left_over_text(attempt), "Y finishes it, N plays today's.")
        if next(lines, "") in YES:
            return attempt.day
    return date.today()


class PlainDaily(PlainMode):
    """The daily deal in plain mode."""

    def __init__(self, player: Player, day: date) -> None:
        self.daily = DailyDeal(player, day)

    @property
    def is_over(self) -> bool:
        return self.daily.is_over

    @property
    def needs_input(self) -> bool:
        return self.daily.in_round

    def welcome(self) -> None:
        daily = self.daily
        say(f"The daily deal of {daily.day}.")
        if not daily.player.is_saved:
            say("Nothing is saved.")
        if daily.is_over:
            say("You have played it, and your first attempt is the one that counts.")
        else:
            say(*daily_text.introduction(daily), "Type ? for the rules, or Q to leave.")
        if daily.in_round:
            self.catch_up()

    def prompt(self) -> None:
        assert self.daily.latest
        say(move_prompt(self.daily.latest.view()))

    def handle_line(self, line: str) -> None:
        if not self.daily.in_round:
            self.daily.deal()
            self.catch_up()
        elif line in MOVES:
            self.daily.play(MOVES[line])
            self._show_round()
        elif line in ("?", "help"):
            say_topics(rules_in_full(self.daily.table))
        elif line in ("t", "hint", "c", "chart"):
            raise BadInput("no hints and no chart in the daily deal")
        elif line:
            raise BadInput(f"{quoted(line)} is not a move")

    def catch_up(self) -> None:
        say(f"Round {len(self.daily.rounds)} of {DAILY_ROUNDS}.")
        self._show_round()

    def part(self) -> None:
        daily = self.daily
        if not daily.is_over:
            say(f"Saved at round {len(daily.rounds)}." if daily.player.is_saved else "Not saved.")
            return
        say(*daily_text.winnings_lines(daily), *daily_text.costliest_lines(daily, most=5))
        say("To share:")
        show(*daily_text.daily_share_lines(daily))

    def _show_round(self) -> None:
        if self.daily.latest:
            say(*view_lines(self.daily.latest.view()))
        say(milestones_text(self.daily.new_milestones, "New milestone,"))
