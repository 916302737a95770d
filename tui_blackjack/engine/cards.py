"""Cards, and how they are written."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tui_blackjack.engine.errors import BadInput, quoted

ACE = 1
TEN = 10
VALUES = range(ACE, TEN + 1)
UP_CARDS = (*range(2, TEN + 1), ACE)  # as charts order them
RANKS = "A23456789TJQK"
SUITS = "shdc"
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))


class Card(NamedTuple):
    """A playing card, with its blackjack value."""

    rank: str
    suit: str  # empty when a player named only the rank
    value: int  # an ace is 1 here; a hand decides when it counts 11

    def __str__(self) -> str:
        return self.rank + self.suit


def card_of(rank: str, suit: str = "") -> Card:
    return Card(rank, suit, min(RANKS.index(rank) + 1, TEN))


@lru_cache(maxsize=TEN)
def card_of_value(value: int) -> Card:
    """Return a card of that value, with no suit."""
    return card_of(RANKS[value - 1])


@lru_cache(maxsize=32)
def deck_of(ranks: str) -> tuple[Card, ...]:
    """Return one deck: each of the ranks in every suit."""
    return tuple(card_of(rank, suit) for rank in ranks.replace(" ", "") for suit in SUITS)


RED_SEVENS = {card_of("7", "h"), card_of("7", "d")}
_SPELLINGS = {
    (rank_text + suit_text).lower(): card_of(rank, suit)
    for rank in RANKS
    for rank_text in {rank, rank.replace("T", "10")}
    for suit in ("", *SUITS)
    for suit_text in {suit, SUIT_SYMBOLS.get(suit, "")}
}
_EMOJI_SELECTOR = "\ufe0f"  # phones and chat programs put one after a suit


def parse_cards(text: str) -> list[Card]:
    return [_parse_card(word) for word in text.replace(",", " ").split()]


@lru_cache(maxsize=256)  # a saved shoe is read again at every move
def _parse_card(word: str) -> Card:
    card = _SPELLINGS.get(word.lower().removesuffix(_EMOJI_SELECTOR))
    if card is None:
        raise BadInput(
            f"cannot read the card {quoted(word)}: write a rank (A, 2 to 10, T, J, Q, K) "
            "and, if you like, a suit (s, h, d, c)"
        )
    return card


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def value_name(value: int) -> str:
    """Format a card value: "A" for an ace, and otherwise its number."""
    return "A" if value == ACE else str(value)
