"""A sitting or a rehearsal, in lines of text."""

import shlex
from collections.abc import Callable, Iterator, Sequence

from tui_blackjack.cli.plain import text
from tui_blackjack.cli.plain.talk import MOVES, YES, Talk, converse, say, say_topics
from tui_blackjack.cli.plain.text import chart_lines, table_lines
from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.config.settings import usable_settings
from tui_blackjack.engine import CHIP, BadInput, Card, Cents, Move, parse_chips, quoted
from tui_blackjack.engine.amounts import so_many_chips
from tui_blackjack.engine.bets import nearest_bet
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.counting.card_counter import CardCounter
from tui_blackjack.play.counting.count_view import count_view
from tui_blackjack.play.table.rehearsing import Rehearsing, sit_to_rehearse
from tui_blackjack.play.table.sitting import Sitting
from tui_blackjack.reports.common import rules_text
from tui_blackjack.reports.common.rules_text import about, glossary
from tui_blackjack.reports.counting import count_text
from tui_blackjack.reports.learning.chart_tables import how_to_add_points, points_list
from tui_blackjack.reports.learning.hints import hint_lines
from tui_blackjack.reports.records.review_text import review_lines
from tui_blackjack.reports.table.real_table_text import (
    afterthoughts,
    giving_up_question,
    mistake_lines,
    verdict_lines,
)
from tui_blackjack.reports.table.remarks import side_bet_news, table_change
from tui_blackjack.store.rehearsals import Rehearsal, would_give_up


def play_plain(player: Player, sit_down: Callable[[], Sitting]) -> None:
    converse(player, lambda lines: PlainGame(sit_down()).play(lines))


class PlainGame(Talk):
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, settings = sitting, usable_settings()
        self._remarks = settings.remarks == "on"
        sitting.guidance.clock.seconds = settings.seconds_to_decide

    @property
    def is_over(self) -> bool:
        return self.sitting.test_is_over

    def welcome(self) -> None:
        sitting, table = self.sitting, self.sitting.chosen_table
        say(f"{table.title}: {rules_text.rules_line(table.rules)}. Type ? for help.", about(table))
        if sitting.is_first_switch:
            say(*rules_text.switch_introduction(table.rules))
        self._say_what_for()
        say("Nothing is saved." * (not sitting.player.is_saved))
        if sitting.rounds.in_round:
            say(f"Resuming your unfinished round at {sitting.table.title}.")
            say(table_change(sitting), *text.table_lines(sitting))
        if system := sitting.system_to_analyse:
            from tui_blackjack.cli.counting_options import analysed  # it loads Rich, for a bar

            analysed(sitting.table_to_play.rules, system)
        say(count_text.sitting_down_text(sitting))

    def _say_what_for(self) -> None:
        if self.sitting.guidance.style:
            say(f"Practice ({self.sitting.guidance.style}), on practice chips.")

    def catch_up(self) -> None:
        say(*text.table_lines(self.sitting))

    def part(self) -> None:
        sitting = self.sitting
        if sitting.scorer.account.rounds:
            say(*review_lines(sitting.review()))
        kept = " This round is saved." * (sitting.rounds.in_round and sitting.player.is_saved)
        say(f"You leave with {so_many_chips(sitting.chips.bankroll)}.{kept}")

    def prompt(self) -> None:
        if self.sitting.guidance.hints_on and (count := count_view(self.sitting)):
            say(*count_text.count_lines(count))
            if count.exact:
                values = hint_lines(count.exact.solve(), places=3, marks_best=False)
                say("Exact:", *values)
                say(count_text.inexact_text(count.exact))
        elif self.sitting.guidance.hints_on and (position := self.sitting.rounds.position):
            say(*text.hint_said(self.sitting.advisor, position))
        say(text.prompt(self.sitting))

    def obey(self, line: str) -> None:
        sitting = self.sitting
        if line in ("?", "help"):
            say(*text.help_lines(sitting.table))
        elif line == "words":
            say_topics(glossary().items())
        elif line in ("t", "hint"):
            sitting.guidance.toggle_hints()
            what = "The count is" if sitting.counter else "Hints are"
            say(f"{what} {'on' if sitting.guidance.hints_on else 'off'}.")
        elif line in ("c", "chart"):
            sitting.guidance.check_help_allowed()
            say(*text.chart_lines(sitting.advisor))
        elif line == "etiquette":
            say(*text.first_visit_lines(sitting.table))
        elif sitting.guidance.checks.is_due:
            say(count_text.check_text(sitting.answer_count(line)))
        elif line in ("x", "/"):
            sitting.chips.scale_bet(1 if line == "x" else -1)
        elif line == "o":
            sitting.toggle_spots()
        elif line == "z":
            sitting.sit_out()
            say(*text.table_lines(sitting))
        elif line == "f":
            sitting.leave_for_a_fresh_shoe()
            say(count_text.FRESH_SHOE)
        elif line == "m":
            sitting.chips.toggle_side_bet()
            say(*side_bet_news(sitting))
        elif line.startswith("m "):
            sitting.chips.set_bets(sitting.chips.bet, parse_chips(line[2:], "a bet"))
            say(*side_bet_news(sitting))
        elif sitting.chips.broke and line in YES:
            sitting.chips.take_new_chips()
        elif line in MOVES:
            self._move(MOVES[line])
        elif line and sitting.rounds.in_round:
            raise BadInput(f"{quoted(line)} is not a move")
        else:
            if line:
                sitting.chips.set_bets(self._bet(line), sitting.chips.side_stake)
            sitting.deal()
            say(count_text.off_the_ramp(sitting), *text.table_lines(sitting))

    def _bet(self, line: str) -> Cents:
        rules = self.sitting.chosen_table.rules
        limits = {"min": rules.min_bet, "max": rules.max_bet}
        if line not in limits:
            return parse_chips(line, "a bet")
        free = self.sitting.chips.for_hands
        return nearest_bet(rules, limits[line] * CHIP, free)

    def _move(self, move: Move) -> None:
        verdict = self.sitting.play(move)
        say(*self._said_of_a_move(verdict))
        if not self.sitting.guidance.choosing_again:
            say(*text.table_lines(self.sitting, self._remarks and not verdict))

    def _said_of_a_move(self, verdict: Verdict | None) -> list[str]:
        return [verdict.headline, verdict.reason] if verdict else []


def rehearse_plain(
    player: Player,
    wanted: Rehearsal,
    spots: int | None,
    counter: CardCounter | None,
    top: Sequence[Card],
) -> None:
    def play(lines: Iterator[str]) -> None:
        nonlocal wanted, spots, counter  # after a fault, it goes on with the one that was chosen
        if unfinished := would_give_up(player.database, wanted):
            keys = "Y gives it up, N keeps it, C continues it."
            say(f"{giving_up_question(player.database, unfinished)} {keys}")
            if (answer := next(lines, "")) in ("c", "continue"):
                wanted, spots, counter = unfinished, None, None
            elif answer not in YES:
                say("Your unfinished rehearsal is kept.")
                return
        rehearsal = player.begin_rehearsal(wanted)
        PlainRehearsal(sit_to_rehearse(player, rehearsal, spots, counter, top)).play(lines)

    converse(player, play)


class PlainRehearsal(PlainGame):
    sitting: Rehearsing

    def _say_what_for(self) -> None:
        rounds = f"{self.sitting.rounds_rehearsed} of {self.sitting.rehearsal.rounds} rounds played"
        leaving = "Q keeps it for later" if self.sitting.player.is_saved else "Q leaves"
        say(f'A rehearsal, with {rounds}. {leaving}, and "end" ends it.')
        say("Add up your own hands, or T shows the totals. C looks at your pocket card.")

    def obey(self, line: str) -> None:
        sitting, advisor = self.sitting, self.sitting.advisor
        if line in ("t", "hint"):
            sitting.guidance.toggle_hints()
            say(f"Totals are {'off' if sitting.guidance.hides_totals else 'on'}.")
            say(*table_lines(sitting))
        elif line in ("c", "chart"):
            sitting.look_at_the_card()
            say(*chart_lines(advisor))
            if advisor.rules.can_switch:
                say(how_to_add_points(advisor), points_list(advisor).plain)
        elif line == "end":
            sitting.finish()
        else:
            super().obey(line)

    def _said_of_a_move(self, verdict: Verdict | None) -> list[str]:
        return [self.sitting.signal]

    def part(self) -> None:
        self.sitting.notice_an_ending()
        if not self.is_over:
            super().part()
            return
        readiness, name = self.sitting.finish(), shlex.quote(self.sitting.table.name)
        say(*verdict_lines(readiness), *mistake_lines(readiness), *afterthoughts(readiness))
        say(f"For a pocket card: tui-blackjack chart {name} --html")
