"""Side bets, which are settled on the cards as they are dealt."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.rules import Rules


class SideResult(NamedTuple):
    name: str
    pays: int  # to one; -1 for a loss


class SideBet(NamedTuple):
    title: str
    on: str  # the cards that decide it, in words
    pays: Mapping[str, int]  # by the name of a result
    result_name: Callable[[Sequence[Hand], Card], str]  # from the hands and the up card
    ways: Callable[[Sequence[Card]], Counter[str]]  # in which a shoe can deal each result

    def result(self, hands: Sequence[Hand], up: Card) -> SideResult:
        name = self.result_name(hands, up)
        return SideResult(name, self.pays.get(name, -1))


# By how many cards share each rank.
_MATCHES = {
    (1, 1, 2): "a pair",
    (1, 3): "three of a kind",
    (2, 2): "two pairs",
    (4,): "four of a kind",
}


def _match(hands: Sequence[Hand], up: Card) -> str:
    ranks = Counter(card.rank for hand in hands for card in hand.cards)
    return _MATCHES.get(tuple(sorted(ranks.values())), "no match")


def _ways_to_match(shoe: Sequence[Card]) -> Counter[str]:
    """Rank by rank, since trying every four cards would hold up the first screen."""
    shapes: Counter[tuple[int, ...]] = Counter({(): 1})
    for held in Counter(card.rank for card in shoe).values():
        for shape, ways in list(shapes.items()):
            for taken in range(1, 5 - sum(shape)):
                shapes[tuple(sorted((*shape, taken)))] += ways * comb(held, taken)
    return Counter({_MATCHES.get(s, "no match"): ways for s, ways in shapes.items() if sum(s) == 4})


SUPER_MATCH = SideBet(
    "Super Match",
    "your first four cards",
    {"a pair": 1, "three of a kind": 5, "two pairs": 8, "four of a kind": 40},
    _match,
    _ways_to_match,
)


def side_bet_at(rules: Rules) -> SideBet | None:
    return SUPER_MATCH if rules.hands == 2 else None


@lru_cache(maxsize=16)
def side_bet_edge(rules: Rules) -> float:
    bet = side_bet_at(rules)
    assert bet
    ways = bet.ways(rules.cards * rules.decks)
    return -sum(each * bet.pays.get(name, -1) for name, each in ways.items()) / ways.total()
