"""When each trick can be played, and what it does. Shared by the round and the solver."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, assert_never

from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.errors import unknown_name_error
from tui_blackjack.engine.hands import Hand, hand_of
from tui_blackjack.engine.moves import MOVE_WORDS, Move
from tui_blackjack.engine.playing import after_switch
from tui_blackjack.engine.rules import Rules


class Trick(StrEnum):
    """A single-use action in the Tour that changes or reveals cards."""

    UNDO = "undo"  # take back the card just drawn, and any double that drew it
    LOOK = "look"  # see the next card
    TRADE = "trade"  # the hand's last card, for the dealer's
    REDRAW = "redraw"  # a new second card
    SWAP = "swap"  # the last cards of the two hands
    LEAVE = "leave"  # the card that was looked at. It is part of that trick, and is never held


HELD_TRICKS = tuple(trick for trick in Trick if trick is not Trick.LEAVE)
MOST_HELD = 10
WITH_A_CARD_IN_SIGHT = Move.HIT, Move.STAND, Move.DOUBLE  # to stand is to leave it
Play = Move | Trick


class VisibleCards(NamedTuple):
    """The cards that a trick can move. A card that leaves them is burnt."""

    hands: tuple[Hand, ...]
    turn: int  # the hands before it are finished
    up: Card
    undrawn: Hand | None = None  # that hand as it was, if it has just drawn a card
    in_sight: Card | None = None  # the next card

    @property
    def hand(self) -> Hand:
        return self.hands[self.turn]

    def with_hand(self, hand: Hand) -> "VisibleCards":
        """Replace the active hand, and clear `undrawn` and `in_sight`."""
        hands = (*self.hands[: self.turn], hand, *self.hands[self.turn + 1 :])
        return VisibleCards(hands, self.turn, self.up)


def trick_refusal(
    rules: Rules, cards: VisibleCards, trick: Trick, has_a_choice: bool
) -> str | None:
    """Return why a trick cannot be played on these cards, or None if it can."""
    hand = cards.hand
    if cards.in_sight and trick is not Trick.LEAVE:
        return "first take the card that you saw, or leave it"
    match trick:
        case Trick.LEAVE:
            return None if cards.in_sight else "there is no card to leave"
        case Trick.UNDO:
            return None if cards.undrawn else "only a card that you just drew can be taken back"
        case Trick.LOOK:
            can_draw = has_a_choice and not hand.past.doubled
            is_barred = hand.past.split_aces and not rules.hit_split_aces
            return None if can_draw and not is_barred else "this hand takes no more cards"
        case Trick.REDRAW:
            return None if len(hand.cards) == 2 else "only a hand of two cards can redraw"
        case Trick.TRADE:
            if hand.drawn[-1] == cards.up.value:
                return "your last card is worth the same as the dealer's"
            return _bust_refusal(_traded(cards).hand)
        case Trick.SWAP:
            return _swap_refusal(rules, cards)
        case _:
            assert_never(trick)


def after_trick(
    rules: Rules, cards: VisibleCards, trick: Trick, draw: Callable[[], Card]
) -> VisibleCards:
    """Return the cards as a trick leaves them."""
    match trick:
        case Trick.UNDO:
            assert cards.undrawn
            return cards.with_hand(cards.undrawn)
        case Trick.LOOK:
            return cards.with_hand(cards.hand)._replace(in_sight=draw())
        case Trick.LEAVE:
            return cards.with_hand(cards.hand)
        case Trick.REDRAW:
            return cards.with_hand(_with_last_card(cards.hand, draw()))
        case Trick.TRADE:
            return _traded(cards)
        case Trick.SWAP:
            return _swapped(rules, cards)
        case _:
            assert_never(trick)


def parse_play(word: str) -> Play:
    """Parse the name of a move or a trick."""
    plays: dict[str, Play] = {**MOVE_WORDS, **{trick: trick for trick in Trick}}
    if word.lower() not in plays:
        raise unknown_name_error("move", word, map(str, Move))
    return plays[word.lower()]


def _with_last_card(hand: Hand, card: Card) -> Hand:
    return hand_of(*hand.cards[:-1], card, past=hand.past)


def _traded(cards: VisibleCards) -> VisibleCards:
    return cards.with_hand(_with_last_card(cards.hand, cards.up))._replace(up=cards.hand.cards[-1])


def _swapped(rules: Rules, cards: VisibleCards) -> VisibleCards:
    """Swap the hands' last cards. Both count as switched, and play restarts from the left."""
    switched = after_switch(rules)

    def with_the_last_of(hand: Hand, other: Hand) -> Hand:
        past = hand.past._replace(switched=switched.switched, natural=switched.natural)
        return hand_of(*hand.cards[:-1], other.cards[-1], past=past)

    return VisibleCards(tuple(map(with_the_last_of, cards.hands, cards.hands[::-1])), 0, cards.up)


def _swap_refusal(rules: Rules, cards: VisibleCards) -> str | None:
    if not rules.can_switch:
        return "this table allows no switch"
    if len(cards.hands) != 2:
        return "you cannot switch again after a split"
    if all(len(hand.cards) == 2 for hand in cards.hands):
        return "you can switch again once you have drawn a card"
    if len({hand.drawn[-1] for hand in cards.hands}) == 1:
        return "the two last cards are worth the same"
    return _bust_refusal(_swapped(rules, cards).hands[cards.turn])


def _bust_refusal(hand: Hand) -> str | None:
    return f"that would leave you bust, with {hand.total}" if hand.total > 21 else None
