"""The moves, and how they are written."""

from collections.abc import Collection
from enum import StrEnum
from typing import Final, TypeVar, assert_never

from tui_blackjack.engine.errors import unknown_name_error

_Play = TypeVar("_Play", bound=StrEnum)


class Phase(StrEnum):
    """The stage that a round is in."""

    INSURANCE = "insurance"
    SWITCH = "switch"
    PLAY = "play"
    OVER = "over"


IN_PLAY: Final = Phase.PLAY  # for the inner loops, since Python 3.11 is slow to look up a member


class Move(StrEnum):
    """A decision that the player can make in a round."""

    INSURE = "insure"
    DECLINE = "decline"
    SWITCH = "switch"
    KEEP = "keep"
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    RESCUE = "rescue"

    @property
    def phase(self) -> Phase:
        match self:
            case Move.INSURE | Move.DECLINE:
                return Phase.INSURANCE
            case Move.SWITCH | Move.KEEP:
                return Phase.SWITCH
            case Move.HIT | Move.STAND | Move.DOUBLE | Move.SPLIT | Move.SURRENDER | Move.RESCUE:
                return Phase.PLAY
            case _:
                assert_never(self)

    @property
    def letter(self) -> str:
        """The move's one-letter abbreviation, which is also its default key."""
        match self:
            case Move.SPLIT:
                return "p"
            case Move.SWITCH:
                return "w"
            case Move.INSURE:
                return "y"
            case Move.DECLINE:
                return "n"
            case Move.SURRENDER | Move.RESCUE:
                return "r"
            case Move.HIT | Move.STAND | Move.DOUBLE | Move.KEEP:
                return self[0]
            case _:
                assert_never(self)


MOVE_WORDS: dict[str, Move] = {
    word: move for move in reversed(Move) for word in (move, move.letter)
}
MOVES_OF = {phase: tuple(move for move in Move if move.phase is phase) for phase in Phase}


def parse_move(word: str) -> Move:
    if word.lower() not in MOVE_WORDS:
        raise unknown_name_error("move", word, map(str, Move))
    return MOVE_WORDS[word.lower()]


def resolve_move(move: _Play, legal: Collection[Move]) -> _Play | Move:
    """Turn a surrender into a rescue where a rescue is legal.

    The two share a key, and no hand may do both.
    """
    return Move.RESCUE if move is Move.SURRENDER and Move.RESCUE in legal else move
