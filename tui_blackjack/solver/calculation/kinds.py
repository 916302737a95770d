"""Which hands are alike to the rules, so that the engine is asked once for them all."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from tui_blackjack.engine.cards import card_valued
from tui_blackjack.engine.hands import Facts, facts_of, hand_of
from tui_blackjack.solver.calculation.arrays import Ints, all_hands
from tui_blackjack.solver.ev_table import NotSolved, every_hand

_Thing = TypeVar("_Thing")
_SAMPLES = (1, 10), (8, 8), (9, 2), (10, 4, 1), (5, 5, 2, 3)
_SUITINGS = "hhhh", "dddd", "ssss", "cccc", "hdhd", "scsc", "hsdc"


class Kinds(NamedTuple):
    facts: list[Facts]
    firsts: Ints  # [kind]: a hand of it
    of: Ints  # [hand]: the number of its kind


@lru_cache(maxsize=64)
def kinds_holding(named: frozenset[int] = frozenset()) -> Kinds:
    """Of the values that a hand holds, only the `named` ones set it apart."""
    key = _plain_kinds()
    for value in named:
        key = 2 * key + (all_hands().counts[:, value - 1] > 0)
    _, firsts, of = np.unique(key, return_index=True, return_inverse=True)
    facts = (facts_of.__wrapped__(every_hand()[row]) for row in firsts)
    alike = [each._replace(holds=tuple(sorted(named.intersection(each.holds)))) for each in facts]
    return Kinds(alike, firsts, of)


def numbered(things: Iterable[_Thing]) -> tuple[list[_Thing], Ints]:
    numbers: dict[_Thing, int] = {}
    places = np.array([numbers.setdefault(thing, len(numbers)) for thing in things])
    return list(numbers), places


def check_that_values_are_enough() -> None:
    """Else the round would pay by something that the solver cannot see."""
    for values, suits in product(_SAMPLES, _SUITINGS):
        cards = (card_valued(v)._replace(suit=s) for v, s in zip(values, suits, strict=False))
        told, real = facts_of(tuple(sorted(values))), hand_of(*cards).facts
        if unknown := [
            name for name, a, b in zip(Facts._fields, told, real, strict=True) if a != b
        ]:
            raise NotSolved(f"the solver knows no suits or order, so it cannot follow {unknown}")


@cache
def _plain_kinds() -> Ints:
    check_that_values_are_enough()
    at = Facts._fields.index("holds")
    every = map(facts_of.__wrapped__, every_hand())  # so many would only empty its cache
    return numbered(facts[:at] + facts[at + 1 :] for facts in every)[1]
