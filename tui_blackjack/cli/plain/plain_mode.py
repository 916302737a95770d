"""The input and output loop that every game in plain mode shares."""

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
    """Call `play` with the lines typed, and again after recovering from a saved-game error."""
    typed = limited_lines(standard_input(), _LONGEST_LINE)
    lines = (" ".join(line.lower().split()) for line in typed)
    with closing(player.database):
        while True:
            try:
                play(lines)
                return
            except StoreError as error:
                _recover(player, error, lines)


class PlainMode(Protocol):
    """A game in plain mode. Subclasses supply the steps of the loop in `play`."""

    @property
    def is_over(self) -> bool: ...

    def welcome(self) -> None: ...

    @property
    def needs_input(self) -> bool:
        """Whether input is needed. If not, the loop goes on as if an empty line was typed."""
        return True

    def prompt(self) -> None: ...

    def handle_line(self, line: str) -> None: ...

    def catch_up(self) -> None:
        """Print the state in which another window has left the game."""
        return

    def part(self) -> None:
        """Print the closing lines, when the game ends or the player leaves."""
        return

    def play(self, lines: Iterator[str]) -> None:
        """Prompt for lines and handle them, until the game ends or the player quits."""
        self.welcome()
        with suppress(KeyboardInterrupt):
            while not self.is_over:
                line = ""
                if self.needs_input:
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
    """Print each line that is not empty."""
    for line in filter(None, lines):
        print(line, flush=True)


def say_topics(topics: Iterable[tuple[str, str]]) -> None:
    """Print each topic and its text on one line."""
    say(*(f"{topic}: {words}" for topic, words in topics))


def _recover(player: Player, error: StoreError, lines: Iterator[str]) -> None:
    """Ask how to go on after a saved-game error, and raise it again if the player quits.

    Only a whole word counts, so that moves piped in cannot choose for the player.
    """
    damaged = isinstance(error, DamagedError)
    aside = '"aside" to set it aside and start anew, ' if damaged else ""
    say(sentence(error), f'Type {aside}"unsaved" to play unsaved, or anything else to quit.')
    answer = next(lines, "")
    if answer == "unsaved":
        recovery.play_unsaved(player, error)
    elif answer == "aside" and damaged:
        say(f"The damaged file is now {recovery.replace_damaged_file(player)}")
    else:
        raise error
