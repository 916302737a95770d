"""Saying lines and reading the player's, whatever is being played."""

from collections.abc import Callable, Iterator
from contextlib import closing

from tui_blackjack.cli.lines import limited_lines, standard_input
from tui_blackjack.engine.errors import sentence
from tui_blackjack.engine.moves import MOVE_WORDS, Move
from tui_blackjack.play.player import Player
from tui_blackjack.store.backups import set_aside
from tui_blackjack.store.faults import Damaged, StoreFault

_LONGEST_LINE = 200
MOVES = MOVE_WORDS | {
    "stay": Move.STAND,
    "stick": Move.STAND,
    "double down": Move.DOUBLE,
    "yes": Move.INSURE,
    "even money": Move.INSURE,
    "no": Move.DECLINE,
}


def converse(player: Player, play: Callable[[Iterator[str]], None]) -> None:
    """`play` starts again after a fault of the saved game."""
    lines = (
        " ".join(line.lower().split()) for line in limited_lines(standard_input(), _LONGEST_LINE)
    )
    with closing(player.database):
        while True:
            try:
                play(lines)
                return
            except StoreFault as fault:
                _recover(player, fault, lines)


def say(*lines: str) -> None:
    for line in lines:
        print(line, flush=True)


def _recover(player: Player, fault: StoreFault, lines: Iterator[str]) -> None:
    """Only a whole word counts, so that moves piped in cannot choose for the player."""
    damaged = isinstance(fault, Damaged)
    aside = '"aside" to set it aside and start anew, ' if damaged else ""
    say(sentence(fault), f'Type {aside}"unsaved" to play unsaved, or anything else to quit.')
    answer = next(lines, "")
    if answer == "unsaved":
        player.database.go_on_unsaved(keep=not damaged)
    elif answer == "aside" and damaged:
        say(f"The damaged file is now {set_aside(player.database)}")
    else:
        raise fault
