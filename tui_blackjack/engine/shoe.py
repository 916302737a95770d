"""The shoe: shuffled, or stacked with cards that someone named."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random, SystemRandom

from tui_blackjack.engine.cards import DECK, SUITS, TEN, VALUES, Card
from tui_blackjack.engine.errors import BadInput


def random_source(seed: int | None = None) -> Random:
    # Seeded by its text, because Random gives an integer and its negative the same stream.
    return SystemRandom() if seed is None else Random(str(seed))


def shuffled(decks: int, source: Random, top: Sequence[Card] = ()) -> Iterator[Card]:
    """A full shoe with `top` first. It is shuffled as it is dealt: a round needs few cards."""
    cards = list(DECK * decks)
    if top:
        for card in stacked(decks, top):
            cards.remove(card)
            yield card
    random = source.random
    for left in range(len(cards), 0, -1):
        place = int(random() * left)
        yield cards[place]
        cards[place] = cards[left - 1]


@lru_cache(maxsize=1)
def named_shoe(decks: int, name: str) -> tuple[Card, ...]:
    """The order that a name stands for: by SHA-256, since `random` may change with Python."""
    from hashlib import sha256

    cards = {f"{name} {deck} {card}": card for deck in range(decks) for card in DECK}
    return tuple(cards[key] for key in sorted(cards, key=lambda key: sha256(key.encode()).digest()))


def stacked(decks: int, cards: Sequence[Card]) -> Iterator[Card]:
    """Deal `cards`, checking each against the shoe and giving a suit to any that has none."""
    dealt: Counter[Card] = Counter()
    named_later = Counter(cards)
    for named in cards:
        named_later[named] -= 1
        card = named
        if not named.suit:
            suited = [Card(named.rank, suit, named.value) for suit in SUITS]
            card = min(suited, key=lambda c: (dealt[c] == decks, dealt[c] + named_later[c]))
        if dealt[card] == decks:
            held = decks if named.suit else decks * len(SUITS)
            shoe = "one deck holds" if decks == 1 else f"{decks} decks hold"
            raise BadInput(f"too many of the card {named}: {shoe} only {held}")
        dealt[card] += 1
        yield card


def value_counts(decks: int, without: Iterable[int] = ()) -> dict[int, int]:
    """How many cards of each value a shoe holds, once some values are taken out."""
    counts = {value: decks * len(SUITS) * (4 if value == TEN else 1) for value in VALUES}
    for value in without:
        counts[value] -= 1
    return counts
