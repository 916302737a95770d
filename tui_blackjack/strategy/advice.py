"""The value of each legal move in a position."""

from collections.abc import Mapping
from functools import lru_cache

from tui_blackjack.engine.cards import TEN, Card, card_valued
from tui_blackjack.engine.hands import Hand, hand_of
from tui_blackjack.engine.moves import (
    DECLINE,
    EXTRA_BET_MOVES,
    INSURE,
    KEEP,
    PLAYING,
    STAND,
    SWITCH,
    SWITCHING,
    Move,
    Position,
    play_position,
    switched,
)
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import INSURANCE_PAYS
from tui_blackjack.engine.shoe import value_counts
from tui_blackjack.solver.ev_table import EvTable, Layer

# Which of the two hands may double or split, by the number of spare bets.
_FUNDED = {0: [(False, False)], 1: [(True, False), (False, True)], 2: [(True, True)]}


def move_values(rules: Rules, table: EvTable, position: Position) -> Mapping[Move, float]:
    """Each legal move's EV in bets, best first. In a dead heat, keep and decline come first."""
    phase, hands, up, moves, split_hands, _ = position
    if phase is PLAYING:
        hand = hands[0]
        if hand.blackjack:
            return {STAND: table.blackjack[up.value - 1]}
        pair = hand.cards[0].value if split_hands > 1 else 0
        return _play_values(table, hand.values, up.value, moves, pair, split_hands)
    if phase is SWITCHING:
        return _ranked({m: sum(each) for m, each in switch_values(rules, table, position).items()})
    won = (INSURANCE_PAYS + 1) * ten_chance(rules, position) - 1
    return _ranked({DECLINE: 0.0, INSURE: won * rules.hands / 2})


def best_move(rules: Rules, table: EvTable, position: Position) -> Move:
    return next(iter(move_values(rules, table, position)))


def hand_value(rules: Rules, table: EvTable, hand: Hand, up: Card, extra_bet: bool = True) -> float:
    """A starting hand's EV with best play, with or without the chips to double or split."""
    if hand.blackjack:
        return table.blackjack[up.value - 1]
    return _starting_value(rules, table, hand.values, up.value, extra_bet)


def switch_options(rules: Rules, position: Position) -> dict[Move, tuple[Hand, ...]]:
    return {KEEP: position.hands, SWITCH: switched(rules, position.hands)}


def switch_values(rules: Rules, table: EvTable, position: Position) -> dict[Move, list[float]]:
    """The two hands' values if kept, and if switched."""
    values = {}
    for move, (left, right) in switch_options(rules, position).items():
        ways = [
            [
                hand_value(rules, table, left, position.up, left_funded),
                hand_value(rules, table, right, position.up, right_funded),
            ]
            for left_funded, right_funded in _FUNDED[position.spare_bets]
        ]
        values[move] = max(ways, key=sum)
    return values


def unseen_cards(rules: Rules, position: Position) -> dict[int, int]:
    """The count of each value that the position's EVs take to be in the shoe."""
    out = [position.up.value, *(card.value for hand in position.hands for card in hand.cards)]
    out += [position.hands[0].cards[0].value] * (position.split_hands - 1)
    return value_counts(rules.decks, out)


def ten_chance(rules: Rules, position: Position) -> float:
    unseen = unseen_cards(rules, position)
    return unseen[TEN] / sum(unseen.values())


def _ranked(values: dict[Move, float]) -> Mapping[Move, float]:
    return dict(sorted(values.items(), key=lambda item: -item[1]))


@lru_cache(maxsize=8192)
def _play_values(
    table: EvTable, hand: tuple[int, ...], up: int, moves: tuple[Move, ...], pair: int, hands: int
) -> Mapping[Move, float]:
    return _ranked({move: table.value(move, hand, up, Layer(pair, hands)) for move in moves})


@lru_cache(maxsize=2048)
def _starting_value(
    rules: Rules, table: EvTable, values: tuple[int, ...], up: int, extra_bet: bool
) -> float:
    hand = hand_of(*map(card_valued, values))
    moves = play_position(rules, hand, card_valued(up)).moves
    return max(table.value(m, values, up) for m in moves if extra_bet or m not in EXTRA_BET_MOVES)
