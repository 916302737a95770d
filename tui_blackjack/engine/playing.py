"""Which moves the rules allow, and their effects. Shared by the round and the solver."""

from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never

from tui_blackjack.engine.cards import ACE, TEN, Card
from tui_blackjack.engine.hands import (
    FREE_BET,
    ONE_BET,
    Hand,
    HandFacts,
    HandHistory,
    Stake,
    facts_of,
    hand_of,
)
from tui_blackjack.engine.moves import MOVES_OF, Move, Phase
from tui_blackjack.engine.rules import DOUBLES, SURRENDERS, Rules
from tui_blackjack.engine.settlement import is_charlie

_SWITCHED_NATURAL = HandHistory(switched=True)
_SWITCHED_PLAIN = HandHistory(switched=True, natural=False)


def hand_refusal(rules: Rules, hand: HandFacts, move: Move) -> str | None:
    """Return why the rules forbid `move` on this hand, or None if they allow it."""
    if move is Move.STAND:
        return None
    if hand.total >= 21:
        return "a hand of 21 or more takes no card"
    if is_charlie(rules, hand):
        return "a Charlie stands by itself"
    if hand.past.doubled and move is not Move.RESCUE:
        return "a doubled hand takes just one card"
    match move:
        case Move.HIT | Move.DOUBLE if hand.past.split_aces and not rules.hit_split_aces:
            return "split aces get one card each"
        case Move.HIT:
            return None
        case Move.DOUBLE:
            return _double_refusal(rules, hand)
        case Move.SPLIT if hand.past.split_aces and not rules.resplit_aces:
            return "aces are split only once"
        case Move.SPLIT:
            return None if hand.pair else "you can split only two cards of equal value"
        case Move.SURRENDER:
            is_first = hand.cards == 2 and not hand.past.split
            return None if is_first else "you can surrender only your first two cards"
        case Move.RESCUE:
            is_paid = hand.past.doubled and not hand.past.doubled_free
            return None if is_paid else "you can rescue only a hand that you paid to double"
        case Move.INSURE | Move.DECLINE | Move.SWITCH | Move.KEEP:
            return f"cannot {move} a hand in play"
        case _:
            assert_never(move)


def _double_refusal(rules: Rules, hand: HandFacts) -> str | None:
    if hand.cards != 2 and not rules.double_any_cards:
        return "you can double only on two cards"
    if hand.past.split and not rules.double_after_split:
        return "this table allows no double after a split"
    if (totals := DOUBLES[rules.double_on]) and hand.total not in totals:
        return f"this table allows a double only on a hard {rules.double_on}"
    return None


def table_refusal(rules: Rules, move: Move, up: int, split_hands: int = 1) -> str | None:
    """Return why `move` is forbidden whatever the hand's cards, or None if it is not.

    It depends on the table, the up card, and how many hands a split has already made.
    """
    if move not in table_moves(rules):
        return f"this table allows no {move}"
    if move is Move.SPLIT and split_hands >= rules.split_to:
        return f"this table splits a hand into no more than {rules.split_to}"
    if move is Move.SURRENDER and up not in SURRENDERS[rules.surrender]:
        return "this table allows no surrender against an ace"
    return None


@lru_cache(maxsize=64)
def table_moves(rules: Rules) -> tuple[Move, ...]:
    """Return the moves that this table allows on at least one hand."""
    absent = {Move.SURRENDER: not SURRENDERS[rules.surrender], Move.SPLIT: rules.split_to == 1}
    absent[Move.RESCUE] = not rules.rescue
    return tuple(move for move in MOVES_OF[Phase.PLAY] if not absent.get(move))


def hand_moves(rules: Rules, hand: HandFacts, up: int, split_hands: int = 1) -> tuple[Move, ...]:
    """Return a hand's legal moves, ignoring the bankroll.

    A hand with only one stands automatically.
    """
    moves = moves_on(rules, hand)
    barred = barred_moves(rules, up, split_hands)
    return tuple([move for move in moves if move not in barred]) if barred else moves


@lru_cache(maxsize=1024)
def moves_on(rules: Rules, hand: HandFacts) -> tuple[Move, ...]:
    """Return a hand's legal moves, ignoring the up card and the limit on splits."""
    return tuple([move for move in table_moves(rules) if not hand_refusal(rules, hand, move)])


@lru_cache(maxsize=256)
def barred_moves(rules: Rules, up: int, split_hands: int = 1) -> list[Move]:
    """Return the table's moves that the up card or the limit on splits rules out."""
    return [move for move in table_moves(rules) if table_refusal(rules, move, up, split_hands)]


def extra_bet(rules: Rules, hand: HandFacts, move: Move) -> Stake:
    """Return the stake that a move adds, in initial bets."""
    if move is Move.DOUBLE:
        is_free = rules.free_doubles and hand.cards == 2 and hand.total in (9, 10, 11)
    elif move is Move.SPLIT:
        is_free = rules.free_splits and hand.pair != TEN
    else:
        return Stake(0)
    return FREE_BET if is_free else ONE_BET


def moves_without_extra_bet(
    rules: Rules, hand: HandFacts, moves: Iterable[Move]
) -> tuple[Move, ...]:
    """Filter `moves` to those that cost the player no more chips."""
    return tuple(move for move in moves if not extra_bet(rules, hand, move).own)


def after_double(rules: Rules, hand: HandFacts) -> HandHistory:
    """Return the hand's history once it is doubled."""
    bet = extra_bet(rules, hand, Move.DOUBLE)
    return hand.past._replace(
        doubled=True, doubled_free=not bet.own, stake=hand.past.stake.plus(bet)
    )


def after_split(rules: Rules, hand: HandFacts) -> tuple[HandHistory, HandHistory]:
    """Return the histories of the two halves of a split.

    The left half keeps the hand's stake, and the right one has the new bet.
    """
    new_bet = extra_bet(rules, hand, Move.SPLIT)
    return half_of_a_split(hand.pair, hand.past.stake), half_of_a_split(hand.pair, new_bet)


def half_of_a_split(pair: int, stake: Stake = ONE_BET) -> HandHistory:
    """Return the history of a hand made by splitting a pair of that value."""
    return HandHistory(split=True, split_aces=pair == ACE, natural=False, stake=stake)


def after_switch(rules: Rules) -> HandHistory:
    """Return the history of a hand made by a switch."""
    return _SWITCHED_NATURAL if rules.switched_blackjack else _SWITCHED_PLAIN


@lru_cache(maxsize=256)
def most_split_hands(rules: Rules, pair: int) -> int:
    """Return how many hands a pair of this value can be split into, against any up card."""
    hands = 1
    hand = facts_of((pair, pair))
    while Move.SPLIT in hand_moves(rules, hand, ACE, hands):
        hands += 1
        hand = hand._replace(past=after_split(rules, hand)[0])
    return hands


def switched(rules: Rules, hands: tuple[Hand, ...]) -> tuple[Hand, ...]:
    """Return the two hands with their second cards traded."""
    left, right = hands
    past = after_switch(rules)
    return _two_card_hand(left.cards[0], right.cards[1], past), _two_card_hand(
        right.cards[0], left.cards[1], past
    )


@lru_cache(maxsize=4096)
def _two_card_hand(first: Card, second: Card, past: HandHistory) -> Hand:
    return hand_of(first, second, past=past)


def is_empty_switch(rules: Rules, hands: tuple[Hand, ...]) -> bool:
    """Return whether switching these hands could make no difference at all."""
    # A bonus may go by suits, and a boost by whether the hands were switched.
    could_matter = rules.bonus_21 or any(boost.switched is not None for boost in rules.boosts)
    return not could_matter and are_alike(hands, switched(rules, hands))


def are_alike(hands: tuple[Hand, ...], others: tuple[Hand, ...]) -> bool:
    """Return whether two sets of hands play the same, ignoring suits, faces and order."""
    mine, theirs = (sorted((h.values, h.blackjack) for h in each) for each in (hands, others))
    return mine == theirs
