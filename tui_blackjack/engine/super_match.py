"""Super Match: a side bet on the ranks of the player's first four cards."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from math import comb, factorial, perm, prod
from typing import NamedTuple

from tui_blackjack.engine.cards import RANKS, SUITS, Card


class Match(NamedTuple):
    name: str
    pays: int


# Keyed by how many cards share each rank.
MATCHES: dict[tuple[int, ...], Match] = {
    (1, 1, 1, 1): Match("no match", -1),
    (1, 1, 2): Match("a pair", 1),
    (1, 3): Match("three of a kind", 5),
    (2, 2): Match("two pairs", 8),
    (4,): Match("four of a kind", 40),
}


def match_of(cards: Iterable[Card]) -> Match:
    return MATCHES[tuple(sorted(Counter(card.rank for card in cards).values()))]


@cache
def super_match_edge(decks: int) -> float:
    of_a_rank = decks * len(SUITS)

    def deals(shape: tuple[int, ...]) -> int:
        ranks = perm(len(RANKS), len(shape)) // prod(map(factorial, Counter(shape).values()))
        return ranks * prod(comb(of_a_rank, cards) for cards in shape)

    won = sum(deals(shape) * match.pays for shape, match in MATCHES.items())
    return -won / comb(of_a_rank * len(RANKS), 4)
