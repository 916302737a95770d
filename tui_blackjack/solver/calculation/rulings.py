"""What the engine says of every hand with every past: its moves, and what it is paid.

The solver knows no rule of its own. Hands with the same facts are alike, so it asks once for each.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from tui_blackjack.engine import playing
from tui_blackjack.engine.cards import SUITS
from tui_blackjack.engine.hands import AS_DEALT, Facts, Past, facts_of
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import GIVING_UP, bets_won, bets_won_against, result_of
from tui_blackjack.solver.calculation.arrays import Flags, Floats, Ints
from tui_blackjack.solver.calculation.dealer import ENDINGS
from tui_blackjack.solver.ev_table import Layer, hand_rows

_Thing = TypeVar("_Thing")
_Asked = dict[Past, dict[int, tuple[Facts, list[Move]]]]
_MOST_CARDS = 21
_BUST = facts_of((10, 10, 10))


class Rulings(NamedTuple):
    """Arrays are [past, hand]. A return is what is won beside going bust, in bets."""

    pasts: dict[Past, int]  # each that a hand can have, with its number
    legal: dict[Move, Flags]
    doubles_to: Ints  # the past of the doubled hand
    bust: Floats  # [past]: what going bust wins
    given_up: dict[Move, Floats]  # the return of each move that settles the hand at once
    shapes: (
        Floats  # [shape, ending]: standing returns one of these, times its scale. The first is 1
    )
    shape: Ints
    scale: Floats
    suited: dict[tuple[Past, str], Floats]  # [suit, ending]: what a trio of one suit wins more


@lru_cache(maxsize=2)
def rulings_for(rules: Rules) -> Rulings:
    kinds, kind_of = _kinds()
    asked = _hands_to_ask(rules)
    pasts = {past: number for number, past in enumerate(asked)}
    size = len(pasts), len(kinds)
    legal = {move: np.zeros(size, bool) for move in playing.table_moves(rules)}
    given_up = {move: np.zeros(size) for move in legal if move in GIVING_UP}
    doubles_to, standing = np.zeros(size, int), np.zeros((*size, len(ENDINGS)))
    bust = np.array([bets_won_against(rules, _BUST._replace(past=p), ENDINGS[0]) for p in pasts])
    for past, hands in enumerate(asked.values()):
        for kind, (hand, moves) in hands.items():
            results = [result_of(rules, hand, ending) for ending in ENDINGS]
            won = {result: bets_won(rules, hand, result) for result in set(results)}
            standing[past, kind] = [won[result] for result in results]
            for move in moves:
                legal[move][past, kind] = True
                if move is Move.DOUBLE:
                    doubles_to[past, kind] = pasts[playing.after_double(rules, hand)]
                elif move in GIVING_UP:
                    given_up[move][past, kind] = bets_won(rules, hand, GIVING_UP[move]) - bust[past]
    standing -= bust[:, None, None]
    scale = np.maximum(np.abs(standing).max(axis=2), 1)
    scaled = map(tuple, (standing / scale[:, :, None]).reshape(-1, len(ENDINGS)).tolist())
    shapes, shape = _numbered([(1.0,) * len(ENDINGS), *scaled])
    return Rulings(
        pasts=pasts,
        legal={move: each[:, kind_of] for move, each in legal.items()},
        doubles_to=doubles_to[:, kind_of],
        bust=bust,
        given_up={move: each[:, kind_of] for move, each in given_up.items()},
        shapes=np.array(shapes),
        shape=shape[1:].reshape(size)[:, kind_of],
        scale=scale[:, kind_of],
        suited=dict(_suited(rules, asked)),
    )


def _suited(rules: Rules, asked: _Asked) -> Iterator[tuple[tuple[Past, str], Floats]]:
    for hand in (hand for hands in asked.values() for hand, _ in hands.values() if hand.trio):
        mixed, *suited = (
            [bets_won_against(rules, hand._replace(suit=suit), ending) for ending in ENDINGS]
            for suit in ("", *SUITS)
        )
        if (more := np.subtract(suited, mixed)).any():
            yield (hand.past, hand.trio), more


def _hands_to_ask(rules: Rules) -> _Asked:
    """Each past that moves can lead to, and each kind of hand with it, with its moves."""
    kinds, _ = _kinds()
    longest = dict.fromkeys(
        [AS_DEALT, *[playing.after_switch(rules)] * rules.can_switch], _MOST_CARDS
    )
    asked: _Asked = {}
    waiting = list(longest)

    def reach(past: Past, cards: int) -> None:
        for each in (past, Layer(past).base.past):
            if cards > longest.get(each, 0):
                longest[each] = cards
                waiting.append(each)

    while waiting:
        hands = asked.setdefault(past := waiting.pop(0), {})
        for number, kind in enumerate(kinds):
            if number in hands or not 2 <= kind.cards <= longest[past]:
                continue
            hand = kind._replace(past=past)
            hands[number] = hand, (moves := playing.moves_on(rules, hand))
            if Move.HIT in moves and longest[past] < _MOST_CARDS:
                reach(past, _MOST_CARDS)
            if Move.DOUBLE in moves:
                reach(playing.after_double(rules, hand), hand.cards + 1)
            for half in playing.after_split(rules, hand) if Move.SPLIT in moves else ():
                reach(half, 2)
    return asked


@cache
def _kinds() -> tuple[list[Facts], Ints]:
    """The different facts that cards can make, and [hand]: the number of its own."""
    return _numbered(map(facts_of.__wrapped__, hand_rows(0)))  # so many would only empty its cache


def _numbered(things: Iterable[_Thing]) -> tuple[list[_Thing], Ints]:
    numbers: dict[_Thing, int] = {}
    places = np.array([numbers.setdefault(thing, len(numbers)) for thing in things])
    return list(numbers), places
