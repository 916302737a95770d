"""A table session or a rehearsal, in lines of text."""

import shlex
from collections.abc import Callable, Iterator, Sequence

from tui_blackjack.cli.plain import text
from tui_blackjack.cli.plain.plain_mode import (
    MOVES,
    YES,
    PlainMode,
    run_plain_mode,
    say,
    say_topics,
)
from tui_blackjack.cli.plain.text import chart_lines, table_lines
from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.config.settings import usable_settings
from tui_blackjack.engine import CHIP, BadInput, Card, Cents, Move, parse_chips, quoted
from tui_blackjack.engine.amounts import chips_with_unit
from tui_blackjack.engine.bets import nearest_bet
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.counting.card_counter import CardCounter
from tui_blackjack.play.counting.count_view import count_view
from tui_blackjack.play.table.rehearsal import RehearsalSession, open_rehearsal_session
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.reports.common import rules_text
from tui_blackjack.reports.common.rules_text import glossary, table_summary
from tui_blackjack.reports.counting import count_text
from tui_blackjack.reports.learning.chart_tables import how_to_add_points, points_list
from tui_blackjack.reports.learning.hints import hint_lines
from tui_blackjack.reports.records.review_text import review_lines
from tui_blackjack.reports.table.real_table_text import (
    closing_notes,
    giving_up_question,
    mistake_lines,
    verdict_lines,
)
from tui_blackjack.reports.table.remarks import side_bet_lines, table_change_text
from tui_blackjack.store.rehearsals import Rehearsal, rehearsal_to_give_up


def play_plain(player: Player, sit_down: Callable[[], TableSession]) -> None:
    """Play in plain mode the table session that `sit_down` creates."""
    run_plain_mode(player, lambda lines: PlainGame(sit_down()).play(lines))


class PlainGame(PlainMode):
    """A table session in plain mode."""

    def __init__(self, session: TableSession) -> None:
        self.session = session
        settings = usable_settings()
        self._remarks = settings.remarks == "on"
        session.coach.clock.seconds = settings.seconds_to_decide

    @property
    def is_over(self) -> bool:
        return self.session.is_finished

    def welcome(self) -> None:
        session, table = self.session, self.session.chosen_table
        say(
            f"{table.title}: {rules_text.rules_line(table.rules)}. Type ? for help.",
            table_summary(table),
        )
        if session.is_first_switch:
            say(*rules_text.switch_introduction(table.rules))
        self._announce_mode()
        if not session.player.is_saved:
            say("Nothing is saved.")
        if session.rounds.in_round:
            say(f"Resuming your unfinished round at {session.table.title}.")
            say(table_change_text(session), *text.table_lines(session))
        if system := session.system_to_analyse:
            from tui_blackjack.cli.counting_options import (
                analyse_with_progress,  # it loads Rich, for a bar
            )

            analyse_with_progress(session.table_to_play.rules, system)
        say(count_text.counter_greeting(session))

    def _announce_mode(self) -> None:
        if self.session.coach.style:
            say(f"Practice ({self.session.coach.style}), on practice chips.")

    def catch_up(self) -> None:
        say(*text.table_lines(self.session))

    def part(self) -> None:
        session = self.session
        if session.scorer.account.rounds:
            say(*review_lines(session.review()))
        kept = (
            " This round is saved." if session.rounds.in_round and session.player.is_saved else ""
        )
        say(f"You leave with {chips_with_unit(session.chips.bankroll)}.{kept}")

    def prompt(self) -> None:
        if self.session.coach.hints_on and (count := count_view(self.session)):
            say(*count_text.count_lines(count))
            if count.exact:
                values = hint_lines(count.exact.solve(), places=3, marks_best=False)
                say("Exact:", *values)
                say(count_text.inexact_text(count.exact))
        elif self.session.coach.hints_on and (position := self.session.rounds.position):
            say(*text.hint_text_lines(self.session.advisor, position))
        say(text.prompt(self.session))

    def handle_line(self, line: str) -> None:
        session = self.session
        if line in ("?", "help"):
            say(*text.help_lines(session.table))
        elif line == "words":
            say_topics(glossary().items())
        elif line in ("t", "hint"):
            session.coach.toggle_hints()
            what = "The count is" if session.counter else "Hints are"
            say(f"{what} {'on' if session.coach.hints_on else 'off'}.")
        elif line in ("c", "chart"):
            session.coach.check_help_allowed()
            say(*text.chart_lines(session.advisor))
        elif line == "etiquette":
            say(*text.first_visit_lines(session.table))
        elif session.coach.checks.is_due:
            say(count_text.check_text(session.answer_count(line)))
        elif line in ("x", "/"):
            session.chips.scale_bet(1 if line == "x" else -1)
        elif line == "o":
            session.toggle_spots()
        elif line == "z":
            session.sit_out()
            say(*text.table_lines(session))
        elif line == "f":
            session.leave_for_a_fresh_shoe()
            say(count_text.FRESH_SHOE)
        elif line == "m":
            session.chips.toggle_side_bet()
            say(*side_bet_lines(session))
        elif line.startswith("m "):
            session.chips.set_bets(session.chips.bet, parse_chips(line[2:], "a bet"))
            say(*side_bet_lines(session))
        elif session.chips.broke and line in YES:
            session.chips.take_new_chips()
        elif line in MOVES:
            self._play_move(MOVES[line])
        elif line and session.rounds.in_round:
            raise BadInput(f"{quoted(line)} is not a move")
        else:
            if line:
                session.chips.set_bets(self._bet(line), session.chips.side_stake)
            session.deal()
            say(count_text.wrong_bet_text(session), *text.table_lines(session))

    def _bet(self, line: str) -> Cents:
        rules = self.session.chosen_table.rules
        limits = {"min": rules.min_bet, "max": rules.max_bet}
        if line not in limits:
            return parse_chips(line, "a bet")
        free = self.session.chips.available_for_hands
        return nearest_bet(rules, limits[line] * CHIP, free)

    def _play_move(self, move: Move) -> None:
        verdict = self.session.play(move)
        say(*self._move_feedback(verdict))
        if not self.session.coach.awaits_retry:
            say(*text.table_lines(self.session, self._remarks and not verdict))

    def _move_feedback(self, verdict: Verdict | None) -> list[str]:
        return [verdict.headline, verdict.reason] if verdict else []


def rehearse_plain(
    player: Player,
    wanted: Rehearsal,
    spots: int | None,
    counter: CardCounter | None,
    top: Sequence[Card],
) -> None:
    """Play a rehearsal in plain mode, asking first if that would give up an unfinished one."""

    def play(lines: Iterator[str]) -> None:
        nonlocal wanted, spots, counter  # after an error, it goes on with the one that was chosen
        if not (chosen := choose_rehearsal(player, wanted, lines)):
            return
        if chosen is not wanted:
            wanted, spots, counter = chosen, None, None
        rehearsal = player.begin_rehearsal(wanted)
        PlainRehearsal(open_rehearsal_session(player, rehearsal, spots, counter, top)).play(lines)

    run_plain_mode(player, play)


def choose_rehearsal(player: Player, wanted: Rehearsal, lines: Iterator[str]) -> Rehearsal | None:
    """Return the rehearsal to play, if any, after asking what to do with an unfinished one."""
    if not (unfinished := rehearsal_to_give_up(player.database, wanted)):
        return wanted
    keys = "Y gives it up, N keeps it, C continues it."
    say(f"{giving_up_question(player.database, unfinished)} {keys}")
    if (answer := next(lines, "")) in ("c", "continue"):
        return unfinished
    if answer in YES:
        return wanted
    say("Your unfinished rehearsal is kept.")
    return None


class PlainRehearsal(PlainGame):
    """A rehearsal in plain mode, with hand signals in place of verdicts, and no hints."""

    session: RehearsalSession

    def _announce_mode(self) -> None:
        rounds = f"{self.session.rounds_rehearsed} of {self.session.rehearsal.rounds} rounds played"
        leaving = "Q keeps it for later" if self.session.player.is_saved else "Q leaves"
        say(f'A rehearsal, with {rounds}. {leaving}, and "end" ends it.')
        say("Add up your own hands, or T shows the totals. C looks at your pocket card.")

    def handle_line(self, line: str) -> None:
        session, advisor = self.session, self.session.advisor
        if line in ("t", "hint"):
            session.coach.toggle_hints()
            say(f"Totals are {'off' if session.coach.hides_totals else 'on'}.")
            say(*table_lines(session))
        elif line in ("c", "chart"):
            session.count_card_look()
            say(*chart_lines(advisor))
            if advisor.rules.can_switch:
                say(how_to_add_points(advisor), points_list(advisor).plain)
        elif line == "end":
            session.finish()
        else:
            super().handle_line(line)

    def _move_feedback(self, verdict: Verdict | None) -> list[str]:
        return [self.session.signal]

    def part(self) -> None:
        self.session.catch_up_if_ended()
        if not self.is_over:
            super().part()
            return
        readiness = self.session.finish()
        name = shlex.quote(self.session.table.name)
        say(*verdict_lines(readiness), *mistake_lines(readiness), *closing_notes(readiness))
        say(f"For a pocket card: tui-blackjack chart {name} --html")
