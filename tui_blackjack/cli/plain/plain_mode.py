"""Saying lines and reading the player's, whatever is being played."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from typing import Protocol

from tui_blackjack.cli.lines import limited_lines, standard_input
from tui_blackjack.engine import BadInput, Move, sentence
from tui_blackjack.engine.moves import MOVE_WORDS
from tui_blackjack.play.common import recovery
from tui_blackjack.play.common.player import ChangedElsewhere, Player
from tui_blackjack.store.errors import DamagedError, StoreError

_LONGEST_LINE = 200
YES = "y", "yes"
MOVES = MOVE_WORDS | {
    "stay": Move.STAND,
    "stick": Move.STAND,
    "double down": Move.DOUBLE,
    "yes": Move.INSURE,
    "even money": Move.INSURE,
    "no": Move.DECLINE,
}


def run_plain_mode(player: Player, play: Callable[[Iterator[str]], None]) -> None:
    """`play` starts again after a fault of the saved game."""
    typed = limited_lines(standard_input(), _LONGEST_LINE)
    lines = (" ".join(line.lower().split()) for line in typed)
    with closing(player.database):
        while True:
            try:
                play(lines)
                return
            except StoreError as fault:
                _recover(player, fault, lines)


class PlainMode(Protocol):
    """What a mode supplies to the one loop, which is `play`."""

    @property
    def is_over(self) -> bool: ...

    def welcome(self) -> None: ...

    @property
    def has_a_question(self) -> bool:
        """If not, it goes on as if with an empty line."""
        return True

    def prompt(self) -> None: ...

    def handle_line(self, line: str) -> None: ...

    def catch_up(self) -> None:
        """Says where another window has left the game."""

    def part(self) -> None: ...

    def play(self, lines: Iterator[str]) -> None:
        self.welcome()
        with suppress(KeyboardInterrupt):
            while not self.is_over:
                line = ""
                if self.has_a_question:
                    self.prompt()
                    if (line := next(lines, "q")) in ("q", "quit"):
                        break
                try:
                    self.handle_line(line)
                except BadInput as refusal:
                    say(sentence(refusal))
                    if isinstance(refusal, ChangedElsewhere):
                        self.catch_up()
        self.part()


def say(*lines: str) -> None:
    for line in filter(None, lines):
        print(line, flush=True)


def say_topics(topics: Iterable[tuple[str, str]]) -> None:
    say(*(f"{topic}: {words}" for topic, words in topics))


def _recover(player: Player, fault: StoreError, lines: Iterator[str]) -> None:
    """Only a whole word counts, so that moves piped in cannot choose for the player."""
    damaged = isinstance(fault, DamagedError)
    aside = '"aside" to set it aside and start anew, ' if damaged else ""
    say(sentence(fault), f'Type {aside}"unsaved" to play unsaved, or anything else to quit.')
    answer = next(lines, "")
    if answer == "unsaved":
        recovery.play_unsaved(player, fault)
    elif answer == "aside" and damaged:
        say(f"The damaged file is now {recovery.replace_damaged_file(player)}")
    else:
        raise fault
