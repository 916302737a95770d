"""Reading a player's lines, and obeying them."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from tui_blackjack.cli.lines import limited_lines, standard_input
from tui_blackjack.cli.plain.text import chart_lines, help_lines, prompt, table_lines
from tui_blackjack.coach.reasons import reason
from tui_blackjack.engine.bets import nearest_bet
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.errors import BadInput, quoted, sentence
from tui_blackjack.engine.money import CHIP, Cents, chips, parse_chips
from tui_blackjack.engine.moves import MOVE_WORDS, Move
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.player import Player, Style
from tui_blackjack.play.sitting import PlayedElsewhere, Sitting
from tui_blackjack.reports import rules as rules_text
from tui_blackjack.reports.hints import hint_lines
from tui_blackjack.reports.review import review_lines
from tui_blackjack.reports.rules import GLOSSARY, about
from tui_blackjack.store.backups import set_aside
from tui_blackjack.store.faults import Damaged, StoreFault

_LONGEST_LINE = 200
_MOVES = MOVE_WORDS | {
    "stay": Move.STAND,
    "stick": Move.STAND,
    "double down": Move.DOUBLE,
    "yes": Move.INSURE,
    "even money": Move.INSURE,
    "no": Move.DECLINE,
}


def play_plain(player: Player, table: Table, style: Style | None, top: Sequence[Card]) -> None:
    lines = (
        " ".join(line.lower().split()) for line in limited_lines(standard_input(), _LONGEST_LINE)
    )
    with closing(player.database):
        while True:
            try:
                PlainGame(Sitting(player, table, style, top)).play(lines)
                return
            except StoreFault as fault:
                _recover(player, fault, lines)


def _say(*lines: str) -> None:
    for line in lines:
        print(line, flush=True)


def _recover(player: Player, fault: StoreFault, lines: Iterator[str]) -> None:
    """Only a whole word counts, so that moves piped in cannot choose for the player."""
    damaged = isinstance(fault, Damaged)
    aside = '"aside" to set it aside and start anew, ' if damaged else ""
    _say(sentence(fault), f'Type {aside}"unsaved" to play unsaved, or anything else to quit.')
    answer = next(lines, "")
    if answer == "unsaved":
        player.database.go_on_unsaved(keep=not damaged)
    elif answer == "aside" and damaged:
        _say(f"The damaged file is now {set_aside(player.database)}")
    else:
        raise fault


class PlainGame:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    def play(self, lines: Iterator[str]) -> None:
        sitting = self.sitting
        self._welcome()
        self._prompt()
        with suppress(KeyboardInterrupt):
            for line in lines:
                if line in ("q", "quit"):
                    break
                self._try(line)
                if sitting.test_is_over:
                    break
                self._prompt()
        if sitting.rounds_played:
            _say(*review_lines(sitting.review()))
        kept = " This round is saved." if sitting.in_round and sitting.player.is_saved else ""
        _say(f"You leave with {chips(sitting.bankroll)} chips.{kept}")

    def _welcome(self) -> None:
        sitting, table = self.sitting, self.sitting.chosen_table
        _say(f"{table.title}: {rules_text.rules_line(table.rules)}. Type ? for help.")
        _say(about(table))
        if sitting.is_first_switch:
            _say(*rules_text.switch_introduction(table.rules))
        if sitting.style:
            _say(f"Practice ({sitting.style}), on practice chips.")
        if not sitting.player.is_saved:
            _say("Nothing is saved.")
        if sitting.in_round:
            _say(f"Resuming your unfinished round at {sitting.table.title}.", *table_lines(sitting))

    def _prompt(self) -> None:
        if self.sitting.hints_on and (position := self.sitting.position):
            _say("Hint:", *hint_lines(self.sitting.hint(), places=3))
            _say(reason(self.sitting.advisor, position))
        _say(prompt(self.sitting))

    def _try(self, line: str) -> None:
        try:
            self._obey(line)
        except PlayedElsewhere as refusal:
            _say(sentence(refusal), *table_lines(self.sitting))
        except BadInput as refusal:
            _say(sentence(refusal))

    def _obey(self, line: str) -> None:
        sitting = self.sitting
        if line in ("?", "help"):
            _say(*help_lines(sitting.table))
        elif line == "words":
            _say(*(f"{word}: {meaning}" for word, meaning in GLOSSARY.items()))
        elif line in ("t", "hint"):
            sitting.toggle_hints()
            _say(f"Hints are {'on' if sitting.hints_on else 'off'}.")
        elif line in ("c", "chart"):
            sitting.check_help_allowed()
            _say(*chart_lines(sitting.advisor))
        elif line == "m":
            sitting.toggle_super_match()
        elif line.startswith("m "):
            sitting.set_bets(sitting.bet, parse_chips(line[2:], "a bet"))
        elif sitting.broke and line in ("y", "yes"):
            sitting.take_new_chips()
        elif line in _MOVES:
            self._move(_MOVES[line])
        elif line and sitting.in_round:
            raise BadInput(f"{quoted(line)} is not a move")
        else:
            if line:
                sitting.set_bets(self._bet(line), sitting.super_match)
            sitting.deal()
            _say(*table_lines(sitting))

    def _bet(self, line: str) -> Cents:
        rules = self.sitting.chosen_table.rules
        limits = {"min": rules.min_bet, "max": rules.max_bet}
        if line not in limits:
            return parse_chips(line, "a bet")
        free = self.sitting.bankroll - self.sitting.super_match
        return nearest_bet(rules, limits[line] * CHIP, free)

    def _move(self, move: Move) -> None:
        verdict = self.sitting.play(move)
        if verdict:
            _say(*filter(None, [verdict.headline, verdict.reason]))
        if not self.sitting.choosing_again:
            _say(*table_lines(self.sitting))
