"""What the engine says of every hand with every past: its moves, and what it is paid.

The solver knows no rule of its own. Hands with the same facts are alike, so it asks once for each.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from tui_blackjack.engine import HandHistory, Move, Rules, playing
from tui_blackjack.engine.allowed import FULL_DECK
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.hands import AS_DEALT, HandFacts, facts_of, hand_of
from tui_blackjack.engine.settlement import (
    GIVING_UP,
    HandResult,
    bets_won,
    bets_won_against,
    result_of,
)
from tui_blackjack.solver.calculation.arrays import Flags, Floats, Ints, all_hands
from tui_blackjack.solver.calculation.dealer import ENDINGS
from tui_blackjack.solver.ev_table import Layer, NotSolved, every_hand

_Item = TypeVar("_Item")
_SAMPLES = (1, 10), (8, 8), (9, 2), (10, 4, 1), (5, 5, 2, 3)
_SUITINGS = "hhhh", "dddd", "ssss", "cccc", "hdhd", "scsc", "hsdc"
_Asked = dict[HandHistory, dict[int, tuple[HandFacts, tuple[Move, ...]]]]
# A hand's history, and for each dealer ending the result of standing and its payout.
_Standing = tuple[HandHistory, tuple[HandResult, ...], tuple[float, ...]]
_MOST_CARDS = 21
_BUST = facts_of((10, 10, 10))
_NEVER_DEALT: _Standing = AS_DEALT, (HandResult.BUST,) * len(ENDINGS), (-1.0,) * len(ENDINGS)


class HandKinds(NamedTuple):
    """All hands, grouped into kinds that the rules treat alike."""

    facts: list[HandFacts]
    firsts: Ints  # [kind]: a hand of it
    of: Ints  # [hand]: the number of its kind


@lru_cache(maxsize=8)
def hand_kinds(named: frozenset[int] = frozenset()) -> HandKinds:
    """Group all hands into kinds, also by which of the `named` values they hold."""
    key = _plain_kinds()
    for value in named:
        key = 2 * key + (all_hands().counts[:, value - 1] > 0)
    _, firsts, of = np.unique(key, return_index=True, return_inverse=True)
    facts = (facts_of.__wrapped__(every_hand()[row]) for row in firsts)
    alike = [each._replace(holds=tuple(sorted(named.intersection(each.holds)))) for each in facts]
    return HandKinds(alike, firsts, of)


def numbered(things: Iterable[_Item]) -> tuple[list[_Item], Ints]:
    """Return the distinct items in order of appearance, and each item's index among them."""
    numbers: dict[_Item, int] = {}
    places = np.array([numbers.setdefault(thing, len(numbers)) for thing in things])
    return list(numbers), places


def check_facts_ignore_suits() -> None:
    """Raise NotSolved if a hand's facts depend on suits or order, other than in a trio.

    A round would then pay by something that the solver cannot see.
    """
    for values, suits in product(_SAMPLES, _SUITINGS):
        cards = (card_of_value(v)._replace(suit=s) for v, s in zip(values, suits, strict=False))
        told = facts_of(tuple(sorted(values)))
        real = hand_of(*cards).facts
        if unknown := [
            name for name, a, b in zip(HandFacts._fields, told, real, strict=True) if a != b
        ]:
            raise NotSolved(f"the solver knows no suits or order, so it cannot follow {unknown}")


@cache
def _plain_kinds() -> Ints:
    check_facts_ignore_suits()
    at = HandFacts._fields.index("holds")
    every = map(facts_of.__wrapped__, every_hand())  # so many would only empty its cache
    return numbered(facts[:at] + facts[at + 1 :] for facts in every)[1]


class WinKind(NamedTuple):
    """One way to win: a hand's history and its result."""

    past: HandHistory
    result: HandResult


class Rulings(NamedTuple):
    """The legal moves and payouts of every hand, without boosts, as arrays [past, hand].

    A "return" is what is won, relative to going bust.
    """

    pasts: dict[HandHistory, int]  # each that a hand can have, with its number
    legal: dict[Move, Flags]
    doubles_to: Ints  # the past of the doubled hand
    bust: Floats  # [past]: what going bust wins
    given_up: dict[Move, Floats]  # the return of each move that settles the hand at once
    shapes: Floats  # [shape, ending]. The first is all ones
    shape: Ints  # standing returns this one, times the scale
    scale: Floats
    wins: tuple[WinKind, ...]
    win: Ints  # [way, past, hand]: the number of each way in which it can win
    win_shape: Ints  # [way, past, hand]: ones at the endings that win so
    pays: list[float]
    pay_number: Ints  # [win, hand]: which of those it is paid. No two wins share a number


def bare(rules: Rules) -> Rules:
    """Return the rules with no boosts and one full deck, as a cache key.

    The solver is given the boosts and the cards separately.
    """
    return rules._replace(boosts=(), deck=FULL_DECK, decks=1)


def rulings_for(rules: Rules) -> Rulings:
    """Return a table's rulings, shared with tables that differ only in boosts or cards."""
    return cached_rulings(bare(rules))


@lru_cache(maxsize=2)
def cached_rulings(rules: Rules) -> Rulings:
    """Ask the engine for the rulings of rules that are already `bare`."""
    kinds = hand_kinds()
    asked = _hands_to_ask(rules)
    pasts = {past: number for number, past in enumerate(asked)}
    size = len(pasts), len(kinds.facts)
    legal = {move: np.zeros(size, bool) for move in playing.table_moves(rules)}
    given_up = {move: np.zeros(size) for move in legal if move in GIVING_UP}
    doubles_to, stands = np.zeros((2, *size), np.int16)
    standings = {_NEVER_DEALT: 0}
    bust = np.array([bets_won_against(rules, _BUST._replace(past=p), ENDINGS[0]) for p in pasts])
    for past, hands in enumerate(asked.values()):
        for kind, (hand, moves) in hands.items():
            results = tuple([result_of(rules, hand, ending) for ending in ENDINGS])
            won = {result: bets_won(rules, hand, result) for result in set(results)}
            standing = hand.past, results, tuple([won[result] for result in results])
            stands[past, kind] = standings.setdefault(standing, len(standings))
            for move in moves:
                legal[move][past, kind] = True
                if move is Move.DOUBLE:
                    doubles_to[past, kind] = pasts[playing.after_double(rules, hand)]
                elif move in GIVING_UP:
                    given_up[move][past, kind] = bets_won(rules, hand, GIVING_UP[move]) - bust[past]
    return Rulings(
        pasts,
        {move: each[:, kinds.of] for move, each in legal.items()},
        doubles_to[:, kinds.of],
        bust,
        {move: each[:, kinds.of] for move, each in given_up.items()},
        *_standing_arrays(list(standings), stands[:, kinds.of], pasts, bust),
    )


def _standing_arrays(
    standings: list[_Standing], stands: Ints, pasts: dict[HandHistory, int], bust: Floats
) -> tuple[Floats, Ints, Floats, tuple[WinKind, ...], Ints, Ints, list[float], Ints]:
    """Build the fields of `Rulings` from `shapes` on. `stands` indexes `standings` by hand."""
    returns = np.array([np.subtract(won, bust[pasts[past]]) for past, _, won in standings])
    scale = np.maximum(np.abs(returns).max(axis=1), 1)
    scaled = map(tuple, (returns / scale[:, None]).tolist())
    paid = [
        {WinKind(past, result): pay for result, pay in zip(results, won, strict=True) if pay > 0}
        for past, results, won in standings
    ]
    wins = tuple(dict.fromkeys(win for each in paid for win in each))
    ways = [[[*each][way : way + 1] for each in paid] for way in range(max(map(len, paid)))]
    winning = (
        tuple(float([WinKind(past, result)] == win) for result in results)
        for way in ways
        for (past, results, _), win in zip(standings, way, strict=True)
    )
    shapes, shape = numbered([(1.0,) * len(ENDINGS), *scaled, *winning])
    shape = shape[1:].reshape(-1, len(standings))
    win = np.array([[wins.index(each[0]) if each else 0 for each in way] for way in ways])
    pays, pay_number = numbered((win, each.get(win, 0.0)) for win in wins for each in paid)
    rows = stands[[pasts[each.past] for each in wins]]
    return (
        np.array(shapes),
        shape[0].astype(np.int16)[stands],
        scale[stands],
        wins,
        win.astype(np.int16)[:, stands],
        shape[1:].astype(np.int16)[:, stands],
        [pay for _, pay in pays],
        np.take_along_axis(pay_number.astype(np.int16).reshape(len(wins), -1), rows, axis=1),
    )


def _hands_to_ask(rules: Rules) -> _Asked:
    """Find each reachable history, and each kind of hand with it, with its legal moves."""
    kinds = hand_kinds().facts
    longest = {AS_DEALT: _MOST_CARDS}
    if rules.can_switch:
        longest[playing.after_switch(rules)] = _MOST_CARDS
    asked: _Asked = {}
    waiting = list(longest)

    def reach(past: HandHistory, cards: int) -> None:
        for each in (past, Layer(past).base.past):
            if cards > longest.get(each, 0):
                longest[each] = cards
                waiting.append(each)

    while waiting:
        past = waiting.pop(0)
        hands = asked.setdefault(past, {})
        for number, kind in enumerate(kinds):
            if number in hands or not 2 <= kind.cards <= longest[past]:
                continue
            hand = kind._replace(past=past)
            moves = playing.moves_on(rules, hand)
            hands[number] = hand, moves
            if Move.HIT in moves and longest[past] < _MOST_CARDS:
                reach(past, _MOST_CARDS)
            if Move.DOUBLE in moves:
                reach(playing.after_double(rules, hand), hand.cards + 1)
            if Move.SPLIT in moves:
                for half in playing.after_split(rules, hand):
                    reach(half, 2)
    return asked
