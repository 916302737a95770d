"""The moves, and the position in which a player chooses one."""

from enum import StrEnum
from typing import NamedTuple

from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.errors import unknown
from tui_blackjack.engine.hands import Hand, hand_of
from tui_blackjack.engine.rules import Rules


class Move(StrEnum):
    INSURE = "insure"
    DECLINE = "decline"
    SWITCH = "switch"
    KEEP = "keep"
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"


class Phase(StrEnum):
    INSURANCE = "insurance"
    SWITCH = "switch"
    PLAY = "play"
    OVER = "over"


# Python 3.11 is slow to look a member up in an enum, so the code that runs for every move of a
# simulation uses these names.
INSURE, DECLINE, SWITCH, KEEP, HIT, STAND, DOUBLE, SPLIT = Move
INSURING, SWITCHING, PLAYING, OVER = Phase

EXTRA_BET_MOVES = (DOUBLE, SPLIT)
MOVES_OF: dict[Phase, tuple[Move, ...]] = {
    INSURING: (INSURE, DECLINE),
    SWITCHING: (SWITCH, KEEP),
    PLAYING: (HIT, STAND, DOUBLE, SPLIT),
    OVER: (),
}


def parse_move(word: str) -> Move:
    try:
        return Move(word.lower())
    except ValueError:
        raise unknown("move", word, map(str, Move)) from None


class Position(NamedTuple):
    """All that one decision depends on, and nothing that the player has not seen."""

    phase: Phase
    hands: tuple[Hand, ...]  # in play, only the hand whose turn it is
    up: Card
    moves: tuple[Move, ...]
    split_hands: int = 1  # how many hands the starting hand has become
    spare_bets: int = 2  # at the switch, how many of the two hands the chips let double or split

    @property
    def key(self) -> str:
        """Equal for positions that differ only in suits, faces and the order of drawing."""
        hands = sorted(hand.values for hand in self.hands)
        return (
            f"{hands} {self.up.value} {' '.join(self.moves)} {self.split_hands} {self.spare_bets}"
        )


def switched(rules: Rules, hands: tuple[Hand, ...]) -> tuple[Hand, ...]:
    """The two hands with their second cards traded."""
    left, right = hands
    return (
        hand_of(left.cards[0], right.cards[1], may_be_blackjack=rules.switched_blackjack),
        hand_of(right.cards[0], left.cards[1], may_be_blackjack=rules.switched_blackjack),
    )


def hand_refusal(rules: Rules, hand: Hand, split_hands: int, move: Move) -> str | None:
    """Why the rules forbid `move` on this hand, chips aside; None if they allow it."""
    if move is DOUBLE:
        if len(hand.cards) != 2:
            return "you can double only on two cards"
        if split_hands > 1 and not rules.double_after_split:
            return "this table allows no double after a split"
    elif move is SPLIT:
        if len(hand.cards) != 2 or hand.cards[0].value != hand.cards[1].value:
            return "you can split only two cards of equal value"
        if rules.split_to == 1:
            return "this table allows no split"
        if split_hands >= rules.split_to:
            return f"this table splits a hand into no more than {rules.split_to}"
    return None


def play_position(rules: Rules, hand: Hand, up: Card) -> Position:
    """An unsplit hand whose player has chips for any move."""
    moves = (STAND,) if hand.total == 21 else MOVES_OF[PLAYING]
    allowed = tuple(move for move in moves if hand_refusal(rules, hand, 1, move) is None)
    return Position(PLAYING, (hand,), up, allowed)
