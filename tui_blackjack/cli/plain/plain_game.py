"""Reading a player's lines, and obeying them."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from tui_blackjack.cli.plain.talk import MOVES, converse, say
from tui_blackjack.cli.plain.text import (
    card_lines,
    chart_lines,
    first_visit_lines,
    help_lines,
    hint_said,
    prompt,
    rehearsal_verdict,
    table_lines,
)
from tui_blackjack.coach.teaching.first_visit import signal_text
from tui_blackjack.config.settings import usable_settings
from tui_blackjack.engine.bets import nearest_bet
from tui_blackjack.engine.errors import BadInput, quoted, sentence
from tui_blackjack.engine.money import CHIP, Cents, chips, parse_chips
from tui_blackjack.engine.moves import Move
from tui_blackjack.play.count_view import count_view
from tui_blackjack.play.player import PlayedElsewhere, Player
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.reports import count_text, rules_text
from tui_blackjack.reports.hints import hint_lines
from tui_blackjack.reports.review_text import review_lines
from tui_blackjack.reports.rules_text import about, glossary
from tui_blackjack.reports.side_bet_text import side_bet_news
from tui_blackjack.reports.table_change_text import table_change


def play_plain(player: Player, sit_down: Callable[[], Sitting]) -> None:
    converse(player, lambda lines: PlainGame(sit_down()).play(lines))


class PlainGame:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        settings = usable_settings()
        self._remarks, sitting.coach.clock.seconds = (
            settings.remarks == "on",
            settings.seconds_to_decide,
        )

    def play(self, lines: Iterator[str]) -> None:
        sitting = self.sitting
        self._welcome()
        if system := sitting.system_to_analyse:
            from tui_blackjack.cli.counting_options import (
                analysed,  # it loads Rich, for a progress bar
            )

            analysed(sitting.table_to_play.rules, system)
        say(*filter(None, [count_text.sitting_down_text(sitting)]))
        with suppress(KeyboardInterrupt):
            while not sitting.test_is_over:
                self._prompt()
                if (line := next(lines, "q")) in ("q", "quit"):
                    break
                self._try(line)
        sitting.notice_an_ending()
        if sitting.rehearsal and sitting.test_is_over:
            say(*rehearsal_verdict(sitting))
            return
        if sitting.scorer.account.rounds:
            say(*review_lines(sitting.review()))
        kept = (
            " This round is saved." if sitting.rounds.in_round and sitting.player.is_saved else ""
        )
        say(f"You leave with {chips(sitting.chips.bankroll)} chips.{kept}")

    def _welcome(self) -> None:
        sitting, table = self.sitting, self.sitting.chosen_table
        say(f"{table.title}: {rules_text.rules_line(table.rules)}. Type ? for help.")
        say(about(table))
        if sitting.is_first_switch:
            say(*rules_text.switch_introduction(table.rules))
        if sitting.rehearsal:
            rounds = f"{sitting.rounds_rehearsed} of {sitting.rehearsal.rounds} rounds played"
            leaving = "Q keeps it for later" if sitting.player.is_saved else "Q leaves"
            say(f'A rehearsal, with {rounds}. {leaving}, and "end" ends it.')
            say("Add up your own hands, or T shows the totals. C looks at your pocket card.")
        elif sitting.coach.style:
            say(f"Practice ({sitting.coach.style}), on practice chips.")
        if not sitting.player.is_saved:
            say("Nothing is saved.")
        if sitting.rounds.in_round:
            say(f"Resuming your unfinished round at {sitting.table.title}.")
            say(*filter(None, [table_change(sitting)]), *table_lines(sitting))

    def _prompt(self) -> None:
        if self.sitting.coach.hints_on and (count := count_view(self.sitting)):
            say(*count_text.count_lines(count))
            if count.exact:
                say("Exact:", *hint_lines(count.exact.solve(), places=3))
                say(*filter(None, [count_text.inexact_text(count.exact)]))
        elif self.sitting.coach.hints_on and (position := self.sitting.rounds.position):
            say(*hint_said(self.sitting.advisor, position))
        say(prompt(self.sitting))

    def _try(self, line: str) -> None:
        try:
            self._obey(line)
        except PlayedElsewhere as refusal:
            say(sentence(refusal), *table_lines(self.sitting))
        except BadInput as refusal:
            say(sentence(refusal))

    def _obey(self, line: str) -> None:
        sitting = self.sitting
        if line in ("?", "help"):
            say(*help_lines(sitting.table))
        elif line == "words":
            say(*(f"{word}: {meaning}" for word, meaning in glossary().items()))
        elif line in ("t", "hint") and sitting.rehearsal:
            sitting.coach.toggle_hints()
            say(f"Totals are {'off' if sitting.coach.hides_totals else 'on'}.")
            say(*table_lines(sitting))
        elif line in ("t", "hint"):
            sitting.coach.toggle_hints()
            what = "The count is" if sitting.counter else "Hints are"
            say(f"{what} {'on' if sitting.coach.hints_on else 'off'}.")
        elif line in ("c", "chart"):
            sitting.look_at_the_chart()
            say(*(card_lines if sitting.rehearsal else chart_lines)(sitting.advisor))
        elif line == "etiquette":
            say(*first_visit_lines(sitting.table))
        elif line == "end" and sitting.rehearsal:
            sitting.end_rehearsal()
        elif sitting.coach.checks.is_due:
            say(count_text.check_text(sitting.answer_count(line)))
        elif line in ("x", "/"):
            sitting.chips.scale_bet(1 if line == "x" else -1)
        elif line == "o":
            sitting.toggle_spots()
        elif line == "z":
            sitting.sit_out()
            say(*table_lines(sitting))
        elif line == "f":
            sitting.leave_for_a_fresh_shoe()
            say(count_text.FRESH_SHOE)
        elif line == "m":
            sitting.chips.toggle_side_bet()
            say(*side_bet_news(sitting))
        elif line.startswith("m "):
            sitting.chips.set_bets(sitting.chips.bet, parse_chips(line[2:], "a bet"))
            say(*side_bet_news(sitting))
        elif sitting.chips.broke and line in ("y", "yes"):
            sitting.chips.take_new_chips()
        elif line in MOVES:
            self._move(MOVES[line])
        elif line and sitting.rounds.in_round:
            raise BadInput(f"{quoted(line)} is not a move")
        else:
            if line:
                sitting.chips.set_bets(self._bet(line), sitting.chips.side_stake)
            sitting.deal()
            say(*filter(None, [count_text.off_the_ramp(sitting)]), *table_lines(sitting))

    def _bet(self, line: str) -> Cents:
        rules = self.sitting.chosen_table.rules
        limits = {"min": rules.min_bet, "max": rules.max_bet}
        if line not in limits:
            return parse_chips(line, "a bet")
        free = self.sitting.chips.for_hands
        return nearest_bet(rules, limits[line] * CHIP, free)

    def _move(self, move: Move) -> None:
        verdict = self.sitting.play(move)
        if verdict:
            say(*filter(None, [verdict.headline, verdict.reason]))
        if self.sitting.rehearsal and (record := self.sitting.rounds.record):
            say(signal_text(record.rules, Move(record.moves[-1])))
        if not self.sitting.coach.choosing_again:
            say(*table_lines(self.sitting, self._remarks and not verdict))
