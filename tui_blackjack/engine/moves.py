"""The moves, and which of them the rules allow on a hand. Engine and solver both ask here."""

from enum import StrEnum
from functools import cache, lru_cache
from typing import assert_never

from tui_blackjack.engine.cards import ACE, Card
from tui_blackjack.engine.errors import unknown
from tui_blackjack.engine.hands import Hand, hand_of, total_of
from tui_blackjack.engine.rules import DOUBLES, SURRENDERS, Rules


class Phase(StrEnum):
    INSURANCE = "insurance"
    SWITCH = "switch"
    PLAY = "play"
    OVER = "over"


class Move(StrEnum):
    INSURE = "insure"
    DECLINE = "decline"
    SWITCH = "switch"
    KEEP = "keep"
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"

    @property
    def phase(self) -> Phase:
        match self:
            case Move.INSURE | Move.DECLINE:
                return Phase.INSURANCE
            case Move.SWITCH | Move.KEEP:
                return Phase.SWITCH
            case Move.HIT | Move.STAND | Move.DOUBLE | Move.SPLIT | Move.SURRENDER:
                return Phase.PLAY
            case _:
                assert_never(self)

    @property
    def letter(self) -> str:
        match self:
            case Move.SPLIT:
                return "p"
            case Move.SWITCH:
                return "w"
            case Move.INSURE:
                return "y"
            case Move.DECLINE:
                return "n"
            case Move.SURRENDER:
                return "r"
            case Move.HIT | Move.STAND | Move.DOUBLE | Move.KEEP:
                return self[0]
            case _:
                assert_never(self)


MOVE_WORDS: dict[str, Move] = {word: move for move in Move for word in (move, move.letter)}
MOVES_OF = {phase: tuple(move for move in Move if move.phase is phase) for phase in Phase}
EXTRA_BET_MOVES = (Move.DOUBLE, Move.SPLIT)


def parse_move(word: str) -> Move:
    if word.lower() not in MOVE_WORDS:
        raise unknown("move", word, map(str, Move))
    return MOVE_WORDS[word.lower()]


def switched(rules: Rules, hands: tuple[Hand, ...]) -> tuple[Hand, ...]:
    """The two hands with their second cards traded."""
    left, right = hands
    return (
        _two_cards(left.cards[0], right.cards[1], rules.switched_blackjack),
        _two_cards(right.cards[0], left.cards[1], rules.switched_blackjack),
    )


def are_alike(hands: tuple[Hand, ...], others: tuple[Hand, ...]) -> bool:
    """Whether they play the same, whatever their suits, faces and order."""
    mine, theirs = (sorted((h.values, h.blackjack) for h in each) for each in (hands, others))
    return mine == theirs


def table_moves(rules: Rules) -> tuple[Move, ...]:
    """The moves that some hand may be allowed at this table."""
    absent = {Move.SURRENDER: not SURRENDERS[rules.surrender], Move.SPLIT: rules.split_to == 1}
    return tuple(move for move in MOVES_OF[Phase.PLAY] if not absent.get(move))


@cache
def _two_cards(first: Card, second: Card, may_be_blackjack: bool) -> Hand:
    return hand_of(first, second, may_be_blackjack=may_be_blackjack)


@lru_cache(maxsize=8192)
def hand_moves(
    rules: Rules, drawn: tuple[int, ...], up: int, split_hands: int = 1
) -> tuple[Move, ...]:
    """The moves allowed on a hand, chips aside. With only one, the hand stands by itself.

    `drawn` is its values in the order dealt, and it is one of `split_hands` from one starting hand.
    """
    moves = MOVES_OF[Phase.PLAY]
    return tuple(move for move in moves if not hand_refusal(rules, drawn, up, split_hands, move))


def hand_refusal(
    rules: Rules, drawn: tuple[int, ...], up: int, split_hands: int, move: Move
) -> str | None:
    """Why the rules forbid `move` on this hand, chips aside; None if they allow it."""
    if move is Move.STAND:
        return None
    if total_of(drawn)[0] >= 21:
        return "a hand of 21 or more takes no card"
    split_ace = split_hands > 1 and drawn[0] == ACE
    match move:
        case Move.HIT | Move.DOUBLE if split_ace and not rules.hit_split_aces:
            return "split aces get one card each"
        case Move.SPLIT if split_ace and not rules.resplit_aces:
            return "aces are split only once"
        case Move.HIT:
            return None
        case Move.DOUBLE:
            return _double_refusal(rules, drawn, split_hands)
        case Move.SPLIT:
            return _split_refusal(rules, drawn, split_hands)
        case Move.SURRENDER:
            return _surrender_refusal(rules, drawn, up, split_hands)
        case Move.INSURE | Move.DECLINE | Move.SWITCH | Move.KEEP:
            return f"cannot {move} a hand in play"
        case _:
            assert_never(move)


def split_moves(rules: Rules, pair: int, second: int, split_hands: int) -> tuple[Move, ...]:
    """For one half of a split, with its second card. No up card changes these."""
    return hand_moves(rules, (pair, second), ACE, split_hands)


def most_split_hands(rules: Rules, pair: int) -> int:
    """How many hands a pair of this value can become."""
    hands = 1
    while Move.SPLIT in split_moves(rules, pair, pair, hands):
        hands += 1
    return hands


def _double_refusal(rules: Rules, drawn: tuple[int, ...], split_hands: int) -> str | None:
    if len(drawn) != 2:
        return "you can double only on two cards"
    if split_hands > 1 and not rules.double_after_split:
        return "this table allows no double after a split"
    if (totals := DOUBLES[rules.double_on]) and total_of(drawn)[0] not in totals:
        return f"this table allows a double only on a hard {rules.double_on}"
    return None


def _split_refusal(rules: Rules, drawn: tuple[int, ...], split_hands: int) -> str | None:
    if len(drawn) != 2 or drawn[0] != drawn[1]:
        return "you can split only two cards of equal value"
    if rules.split_to == 1:
        return "this table allows no split"
    if split_hands >= rules.split_to:
        return f"this table splits a hand into no more than {rules.split_to}"
    return None


def _surrender_refusal(
    rules: Rules, drawn: tuple[int, ...], up: int, split_hands: int
) -> str | None:
    if not SURRENDERS[rules.surrender]:
        return "this table allows no surrender"
    if len(drawn) != 2 or split_hands > 1:
        return "you can surrender only your first two cards"
    if up not in SURRENDERS[rules.surrender]:
        return "this table allows no surrender against an ace"
    return None
