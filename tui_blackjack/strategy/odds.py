"""The plain chances behind one position, for explaining it. No EV depends on these."""

from collections import defaultdict
from typing import NamedTuple

from tui_blackjack.engine.cards import ACE, TEN
from tui_blackjack.engine.hands import count, total_of
from tui_blackjack.engine.moves import Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.strategy.advice import unseen_cards


class Odds(NamedTuple):
    """All given that any peek found no blackjack."""

    bust: float  # of the player, on the next card
    dealer_blackjack: float
    dealer_totals: dict[int, float]  # without the blackjacks

    def dealer_between(self, low: int, high: int = 99) -> float:
        return sum(chance for total, chance in self.dealer_totals.items() if low <= total <= high)


def odds_of(rules: Rules, position: Position) -> Odds:
    shoe, up, hand = unseen_cards(rules, position), position.up.value, position.hands[0]
    completes_blackjack = TEN if up == ACE else ACE
    ruled_out = completes_blackjack if rules.peeks_under(up) else None
    possible = {value: left for value, left in shoe.items() if value != ruled_out}
    hole = {value: left / sum(possible.values()) for value, left in possible.items()}
    size = sum(shoe.values())

    busting = [value for value in shoe if count(hand.total, hand.soft, value)[0] > 21]
    bust = sum(shoe[value] - hole.get(value, 0) for value in busting) / (size - 1)

    # The hole card is drawn from what the peek left possible; the rest, from the whole shoe.
    totals: dict[int, float] = defaultdict(float)
    drawing: dict[tuple[int, ...], float] = {(value,): chance for value, chance in hole.items()}
    blackjack = drawing.pop((completes_blackjack,), 0.0) if up in (ACE, TEN) else 0.0
    while drawing:
        drawn: dict[tuple[int, ...], float] = defaultdict(float)
        for cards, chance in drawing.items():
            total, soft = total_of((up, *cards))
            if not rules.dealer_hits(total, soft):
                totals[total] += chance
                continue
            for value, held in shoe.items():
                if left := held - cards.count(value):
                    drawn[tuple(sorted((*cards, value)))] += chance * left / (size - len(cards))
        drawing = drawn
    return Odds(bust, blackjack, totals)
