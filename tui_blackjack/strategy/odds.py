"""The plain chances behind one position: for insurance, and for explaining the other moves."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from tui_blackjack.engine.cards import TEN, VALUES
from tui_blackjack.engine.hands import Hand, blackjack_partner, total_after, total_of
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.playing import most_split_hands
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import INSURANCE_PAYS
from tui_blackjack.engine.shoe import cards_by_value

_BLACKJACK = 0  # in place of a total


class Odds(NamedTuple):
    """All given that any peek found no blackjack."""

    bust: float  # of the player, on the next card
    higher: float  # the next card raises the total, and does not bust
    dealer_blackjack: float
    dealer_totals: dict[int, float]  # without the blackjacks

    def dealer_between(self, low: int, high: int = 99) -> float:
        return sum(chance for total, chance in self.dealer_totals.items() if low <= total <= high)


def unseen_cards(rules: Rules, position: Position, seen: Iterable[int] = ()) -> dict[int, int]:
    """The count of each value that the position's EVs take to be in the shoe."""
    out = [*seen, position.up.value, *(value for hand in position.hands for value in hand.drawn)]
    out += [position.hands[0].drawn[0]] * (position.split_hands - 1)
    return cards_by_value(rules, out)


def ten_chance(rules: Rules, position: Position, seen: Iterable[int] = ()) -> float:
    unseen = unseen_cards(rules, position, seen)
    return unseen[TEN] / sum(unseen.values())


def insurance_value(rules: Rules, tens: float) -> float:
    """In bets. It costs half of every hand's."""
    return ((INSURANCE_PAYS + 1) * tens - 1) * rules.hands / 2


def could_run_out(rules: Rules, unseen: Sequence[int], hand: Hand, up: int, move: Move) -> bool:
    """Whether the move, and all that may follow it, could need more cards than are left."""
    hands = most_split_hands(rules, hand.drawn[0]) if move is Move.SPLIT else 1
    return sum(map(mul, VALUES, unseen)) + sum(hand.drawn) + up <= most_points_used(hands)


def most_points_used(hands: int) -> int:
    """With aces as one, while a card is still wanted: busts of 30, a 20, and the dealer's 20."""
    return 30 * (hands - 1) + 20 + 20


def odds_of(rules: Rules, position: Position, seen: Iterable[int] = ()) -> Odds:
    shoe, up, hand = unseen_cards(rules, position, seen), position.up.value, position.hands[0]
    ruled_out = blackjack_partner(up) if rules.peeks_under(up) else None
    possible = {value: left for value, left in shoe.items() if value != ruled_out}
    hole = {value: left / sum(possible.values()) for value, left in possible.items()}
    size = sum(shoe.values())

    bust = higher = 0.0
    for value, left in shoe.items():
        total, _ = total_after(hand.total, hand.soft, value)
        chance = (left - hole.get(value, 0)) / (size - 1)
        bust += chance * (total > 21)
        higher += chance * (hand.total < total <= 21)

    totals: dict[int, float] = defaultdict(float)
    draws = _dealer_draws(rules, up)
    chances = [1.0] + [0.0] * len(draws)
    for before, value, held, drawn, after, final_total in draws:
        if not chances[before]:  # a small shoe may not even hold so many cards
            continue
        # The hole card is drawn from what the peek left possible; the rest, from the whole shoe.
        draw = max(shoe[value] - held, 0) / (size - drawn) if before else hole.get(value, 0)
        if final_total is None:
            chances[after] += chances[before] * draw
        else:
            totals[final_total] += chances[before] * draw
    return Odds(bust, higher, totals.pop(_BLACKJACK, 0.0), totals)


class _Draw(NamedTuple):
    before: int  # the number of a set of drawn cards; 0 is the up card alone
    value: int
    held: int  # cards of that value in the set
    drawn: int  # cards in the set
    after: int
    final_total: int | None  # if the dealer then stands


@lru_cache(maxsize=len(VALUES))
def _dealer_draws(rules: Rules, up: int) -> list[_Draw]:
    """Every step of the dealer's play, each after those that lead to it. No shoe changes these."""
    sets: list[tuple[int, ...]] = [()]
    numbers = {sets[0]: 0}
    draws = []
    for before, cards in enumerate(sets):
        so_far = total_of((up, *cards))
        for value in VALUES:
            total, soft = total_after(*so_far, value)
            after, final_total = 0, None
            if rules.dealer_hits(total, soft):
                more = tuple(sorted((*cards, value)))
                if (after := numbers.setdefault(more, len(sets))) == len(sets):
                    sets.append(more)
            else:
                final_total = _BLACKJACK if total == 21 and not cards else total
            draws.append(_Draw(before, value, cards.count(value), len(cards), after, final_total))
    return draws
