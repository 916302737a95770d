"""Two cards of one suit that could make a trio of that suit, which some tables pay more for."""

from collections.abc import Iterable
from functools import lru_cache

from tui_blackjack.engine.cards import SUITS, Card, card_valued
from tui_blackjack.engine.hands import Hand, hand_of, trio_card
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value


def suited_share(rules: Rules, hand: Hand, others: Iterable[Card] = ()) -> float:
    """Of the cards left that would make the trio, those in the hand's suit; else 0."""
    if not ((value := trio_card(hand.drawn)) and hand.suit):
        return 0.0
    held = cards_by_value(rules)[value]
    gone = [card.suit for card in (*hand.cards, *others) if card.value == value and card.suit]
    return max(held / len(SUITS) - gone.count(hand.suit), 0) / max(held - len(gone), 1)


@lru_cache(maxsize=32)
def suited_ways(rules: Rules, low: int, high: int) -> list[tuple[str, float, float]]:
    """For these values: each suit, the chance that both cards have it, and their `suited_share`."""
    held = cards_by_value(rules)[low]
    second = max(held / len(SUITS) - 1, 0) / max(held - 1, 1) if low == high else 1 / len(SUITS)
    hands = (hand_of(*(card_valued(v)._replace(suit=suit) for v in (low, high))) for suit in SUITS)
    return [(hand.suit, second / len(SUITS), suited_share(rules, hand)) for hand in hands]
