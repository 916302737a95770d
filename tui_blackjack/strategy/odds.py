"""The plain chances behind one position: for insurance, and for explaining the other moves."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from tui_blackjack.engine import TEN, VALUES, Hand, Move, Position, Rules
from tui_blackjack.engine.hands import blackjack_partner, total_after, total_of
from tui_blackjack.engine.playing import most_split_hands
from tui_blackjack.engine.rules import most_points_used
from tui_blackjack.engine.settlement import INSURANCE_PAYS
from tui_blackjack.engine.shoe import cards_by_value

_BLACKJACK = 0  # in place of a total
# A card's value, how many of it the dealer has drawn, and the next hand or else the final total.
_Draw = tuple[int, int, int, int | None]


class Odds(NamedTuple):
    """The player's and the dealer's chances in a position, given no blackjack at any peek."""

    bust: float  # of the player, on the next card
    higher: float  # the next card raises the total, and does not bust
    dealer_blackjack: float
    dealer_totals: dict[int, float]  # without the blackjacks

    def dealer_between(self, low: int, high: int = 99) -> float:
        """Return the chance that the dealer ends on a total from `low` to `high`."""
        return sum(chance for total, chance in self.dealer_totals.items() if low <= total <= high)


def mean_odds(weighted: Sequence[tuple[Odds, float]]) -> Odds:
    """Return the average odds of several positions, weighted by their chances."""
    totals: dict[int, float] = defaultdict(float)
    for odds, weight in weighted:
        for total, chance in odds.dealer_totals.items():
            totals[total] += weight * chance
    return Odds(
        bust=sum(weight * odds.bust for odds, weight in weighted),
        higher=sum(weight * odds.higher for odds, weight in weighted),
        dealer_blackjack=sum(weight * odds.dealer_blackjack for odds, weight in weighted),
        dealer_totals=totals,
    )


def unseen_cards(rules: Rules, position: Position, seen: Iterable[int] = ()) -> dict[int, int]:
    """Count the cards of each value that the position's EVs assume are in the shoe."""
    out = [*seen, position.up.value, *(value for hand in position.hands for value in hand.values)]
    out += [position.hands[0].drawn[0]] * (position.split_hands - 1)
    return cards_by_value(rules, out)


def ten_chance(rules: Rules, position: Position, seen: Iterable[int] = ()) -> float:
    """Return the share of the unseen cards that count ten."""
    unseen = unseen_cards(rules, position, seen)
    return unseen[TEN] / sum(unseen.values())


def insurance_value(rules: Rules, tens: float) -> float:
    """Return the EV of insurance in bets, given the share of tens.

    It costs half of the bet on every hand.
    """
    return ((INSURANCE_PAYS + 1) * tens - 1) * rules.hands / 2


def could_run_out(rules: Rules, unseen: Sequence[float], hand: Hand, up: int, move: Move) -> bool:
    """Return whether a move, and all that may follow, could need more cards than are left."""
    hands = most_split_hands(rules, hand.drawn[0]) if move is Move.SPLIT else 1
    return sum(map(mul, VALUES, unseen)) + sum(hand.drawn) + up <= most_points_used(hands)


@lru_cache(maxsize=4)  # a hint and the verdict after it ask alike
def odds_of(
    rules: Rules, position: Position, seen: tuple[int, ...] = (), shoe_left: tuple[float, ...] = ()
) -> Odds:
    """Compute a position's odds. `shoe_left`, if given, replaces the unseen cards."""
    shoe = dict(zip(VALUES, shoe_left or unseen_cards(rules, position, seen).values(), strict=True))
    up = position.up.value
    hand = position.hands[0]
    ruled_out = blackjack_partner(up) if rules.peeks_under(up) else None
    possible = {value: left for value, left in shoe.items() if value != ruled_out}
    hole = {value: left / sum(possible.values()) for value, left in possible.items()}
    size = sum(shoe.values())

    bust = higher = 0.0
    for value, left in shoe.items():
        total, _ = total_after(hand.total, hand.soft, value)
        chance = (left - hole.get(value, 0)) / (size - 1)
        if total > 21:
            bust += chance
        elif total > hand.total:
            higher += chance

    totals = _dealer_totals(rules, up, shoe, hole)
    return Odds(bust, higher, totals.pop(_BLACKJACK, 0.0), totals)


def _dealer_totals(
    rules: Rules, up: int, shoe: Mapping[int, float], hole: Mapping[int, float]
) -> dict[int, float]:
    """Return the chance of each final total, given the `hole` card's chances."""
    hands = _dealer_hands(rules, up)
    size = sum(shoe.values())
    reached = [1.0] + [0.0] * (len(hands) - 1)
    totals: dict[int, float] = defaultdict(float)
    for number, (drawn, draws) in enumerate(hands):
        if not reached[number] or drawn >= size:
            continue
        share = reached[number] / (size - drawn)
        for value, held, next_hand, final_total in draws:
            chance = share * (shoe[value] - held) if drawn else hole.get(value, 0.0)
            if final_total is None:
                reached[next_hand] += chance
            else:
                totals[final_total] += chance
    return totals


@lru_cache(maxsize=64)
def _dealer_hands(rules: Rules, up: int) -> list[tuple[int, list[_Draw]]]:
    """List each hand that the dealer hits, shortest first: its cards drawn, and its draws."""
    hands: list[tuple[int, ...]] = [()]
    numbers = {hands[0]: 0}
    listed = []
    for cards in hands:  # it grows as they are found
        draws: list[_Draw] = []
        for value in VALUES:
            total, soft = total_of((up, *cards, value))
            if not rules.dealer_hits(total, soft):
                final_total = _BLACKJACK if total == 21 and not cards else total
                draws.append((value, cards.count(value), 0, final_total))
                continue
            if (more := tuple(sorted((*cards, value)))) not in numbers:
                numbers[more] = len(hands)
                hands.append(more)
            draws.append((value, cards.count(value), numbers[more], None))
        listed.append((len(cards), draws))
    return listed
