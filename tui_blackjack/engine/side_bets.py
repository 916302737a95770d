"""Side bets, which are settled on the cards as they are dealt."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

from tui_blackjack.engine.cards import RANKS, SUITS, Card
from tui_blackjack.engine.hands import Hand, hand_of
from tui_blackjack.engine.pay_tables import USUAL_PAYS, pay_table
from tui_blackjack.engine.rules import Rules

_ResultName = Callable[[Sequence[Hand], Card], str]  # from the hands and the up card


class SideBetResult(NamedTuple):
    """The outcome of a side bet, and what it pays."""

    name: str
    pays: int  # to one; -1 for a loss


class SideBet(NamedTuple):
    """A side bet: its pay table, and how to find its result and its odds."""

    title: str
    on: str  # the cards that decide it, in words
    pays: Mapping[str, int]  # by the name of a result
    result_name: _ResultName
    ways: Callable[[Sequence[Card]], Counter[str]]  # in which a shoe can deal each result

    def result(self, hands: Sequence[Hand], up: Card) -> SideBetResult:
        name = self.result_name(hands, up)
        return SideBetResult(name, self.pays.get(name, -1))


# By how many cards share each rank.
_MATCHES = {
    (1, 1, 2): "a pair",
    (1, 3): "three of a kind",
    (2, 2): "two pairs",
    (4,): "four of a kind",
}


_STRAIGHTS = [set(f"{RANKS}A"[at : at + 3]) for at in range(len(RANKS) - 1)]
# By whether each card of the up card's rank is of its suit too.
_DEALER_MATCHES: dict[tuple[bool, ...], str] = {
    (): "no match",
    (False,): "a match",
    (False, False): "two matches",
    (True,): "a suited match",
    (False, True): "two with one suited",
    (True, True): "two suited",
}


def _super_match_result(hands: Sequence[Hand], up: Card) -> str:
    ranks = Counter(card.rank for hand in hands for card in hand.cards)
    return _MATCHES.get(tuple(sorted(ranks.values())), "no match")


def _ways_to_match(shoe: Sequence[Card]) -> Counter[str]:
    """Count the ways to deal each Super Match result.

    It goes rank by rank, since trying every four cards would delay the first screen.
    """
    shapes: Counter[tuple[int, ...]] = Counter({(): 1})
    for held in Counter(card.rank for card in shoe).values():
        for shape, ways in list(shapes.items()):
            for taken in range(1, 5 - sum(shape)):
                shapes[tuple(sorted((*shape, taken)))] += ways * comb(held, taken)
    return Counter({_MATCHES.get(s, "no match"): ways for s, ways in shapes.items() if sum(s) == 4})


def _poker_hand(hands: Sequence[Hand], up: Card) -> str:
    cards = (*hands[0].cards, up)
    ranks = {card.rank for card in cards}
    is_suited = len({card.suit for card in cards}) == 1
    if len(ranks) == 1:
        return "suited three of a kind" if is_suited else "three of a kind"
    if ranks in _STRAIGHTS:
        return "straight flush" if is_suited else "straight"
    return "flush" if is_suited else "nothing"


def _kind_of_pair(hands: Sequence[Hand], up: Card) -> str:
    first, second = hands[0].cards
    if first.rank != second.rank:
        return "no pair"
    if first == second:
        return "perfect pair"
    is_coloured = (first.suit in "hd") == (second.suit in "hd")
    return "coloured pair" if is_coloured else "mixed pair"


def _dealer_match_result(hands: Sequence[Hand], up: Card) -> str:
    in_suit = sorted(card.suit == up.suit for card in hands[0].cards if card.rank == up.rank)
    return _DEALER_MATCHES[tuple(in_suit)]


def _three_card_bet(title: str, on: str, pays: Mapping[str, int], name: _ResultName) -> SideBet:
    """Build a side bet that is decided by the first two cards and the up card."""

    def ways(shoe: Sequence[Card]) -> Counter[str]:
        """Count the ways to deal each result. Suits are symmetric, so one up suit is enough."""
        held = Counter(shoe)
        found = Counter[str]()
        for first, second in combinations_with_replacement(held, 2):
            hands = [hand_of(first, second)]
            if first == second:
                pairs = held[first] * (held[first] - 1)
            else:
                pairs = 2 * held[first] * held[second]
            for up in (card for card in held if card.suit == SUITS[0]):
                found[name(hands, up)] += pairs * (held[up] - (first, second).count(up))
        return found

    return SideBet(title, on, pays, name, ways)


def _side_bet(name: str, odds: tuple[int, ...] = ()) -> SideBet:
    pays = dict(reversed(pay_table(name, odds).items()))
    if name == "super-match":
        return SideBet(
            "Super Match", "your first four cards", pays, _super_match_result, _ways_to_match
        )
    if name == "21+3":
        return _three_card_bet("21+3", "your first two cards and the dealer's", pays, _poker_hand)
    if name == "perfect-pairs":
        return _three_card_bet("Perfect Pairs", "your first two cards", pays, _kind_of_pair)
    for_both_cards = {
        result: sum(pays[_DEALER_MATCHES[(is_suited,)]] for is_suited in matches)
        for matches, result in _DEALER_MATCHES.items()
        if matches
    }
    on = "your first two cards having the rank of the dealer's"
    return _three_card_bet("Match the Dealer", on, for_both_cards, _dealer_match_result)


SIDE_BETS = {name: _side_bet(name) for name in USUAL_PAYS}


def side_bet_at(rules: Rules) -> SideBet | None:
    """Return the table's side bet, with its own odds, or None if it has none."""
    name = rules.offered_side_bet
    return _side_bet(name, rules.side_pays) if rules.side_pays else SIDE_BETS.get(name)


@lru_cache(maxsize=16)
def side_bet_edge(rules: Rules) -> float:
    """Return the house edge of the table's side bet, from a full shoe."""
    bet = side_bet_at(rules)
    assert bet
    ways = bet.ways(rules.cards * rules.decks)
    return -sum(each * bet.pays.get(name, -1) for name, each in ways.items()) / ways.total()
