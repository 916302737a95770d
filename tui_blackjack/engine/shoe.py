"""The shoe: shuffled, or stacked with cards that someone named."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from random import Random, SystemRandom
from typing import NamedTuple

from tui_blackjack.engine.cards import RED_SEVENS, SUITS, VALUES, Card
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.rules import Rules

Seen = tuple[int, ...]  # how many cards of each value, ace first
NONE_SEEN: Seen = (0,) * len(VALUES)


class SeenWithRedSevens(tuple[int, ...]):
    """Counts of seen cards, with the number of red sevens that one counting system needs."""

    red_sevens = 0


def red_sevens_in(seen: Seen) -> int:
    return getattr(seen, "red_sevens", 0)


def with_red_sevens(counts: Iterable[int], red_sevens: int) -> Seen:
    seen = SeenWithRedSevens(counts)
    seen.red_sevens = red_sevens
    return seen


class Shoe(NamedTuple):
    """A shoe that is dealt over several rounds: the cards to come, and the discards."""

    to_come: tuple[Card, ...]
    discards: tuple[Card, ...] = ()
    seen: Seen = NONE_SEEN  # the discards, counted

    def order(self, source: Random) -> Iterator[Card]:
        """Return the cards in dealing order, ending with the discards, shuffled, if it runs out."""
        return chain(self.to_come, _shuffle_lazily(self.discards, source))

    def after(self, dealt: Sequence[Card], penetration: int) -> "Shoe | None":
        """Return the shoe once `dealt` is discarded, or None if it is time to shuffle."""
        to_come, discards, seen = self
        if 100 * (len(discards) + len(dealt)) >= penetration * (len(to_come) + len(discards)):
            return None
        return Shoe(to_come[len(dealt) :], discards + tuple(dealt), with_cards(seen, dealt))


def with_cards(seen: Seen, cards: Iterable[Card]) -> Seen:
    """Return the counts of seen cards with `cards` added."""
    counts = list(seen)
    red_sevens = red_sevens_in(seen)
    for card in cards:
        value = card.value
        counts[value - 1] += 1
        if value == 7 and card in RED_SEVENS:
            red_sevens += 1
    return with_red_sevens(counts, red_sevens)


def seen_so_far(rules: Rules, before: Seen, face_up: Sequence[Card], face_down: int = 0) -> Seen:
    """Count the cards seen, partway through a round.

    Once the shoe has run out, only this round's cards are out of it.
    """
    has_run_out = sum(before) + len(face_up) + face_down >= rules.shoe_size
    return with_cards(NONE_SEEN if has_run_out else before, face_up)


def unseen(rules: Rules, seen: Seen) -> tuple[int, ...]:
    """Count the cards of each value that are not yet seen, ace first."""
    return tuple(held - out for held, out in zip(full_shoe(rules), seen, strict=True))


def random_source(seed: int | None = None) -> Random:
    # Seeded by its text, because Random gives an integer and its negative the same stream.
    return SystemRandom() if seed is None else Random(str(seed))


def shuffled(rules: Rules, source: Random, top: Sequence[Card] = ()) -> Iterator[Card]:
    """Deal a full shuffled shoe, with `top` first.

    It is shuffled as it is dealt, since a round needs few cards.
    """
    cards = rules.cards * rules.decks
    return (
        _deal_top_first(stacked(rules, top), list(cards), source)
        if top
        else _shuffle_lazily(cards, source)
    )


def _deal_top_first(top: Iterable[Card], cards: list[Card], source: Random) -> Iterator[Card]:
    for card in top:
        cards.remove(card)
        yield card
    yield from _shuffle_lazily(cards, source)


def _shuffle_lazily(given: Iterable[Card], source: Random) -> Iterator[Card]:
    cards = list(given)  # not copied until the first card is wanted
    random = source.random
    for left in range(len(cards), 0, -1):
        place = int(random() * left)
        yield cards[place]
        cards[place] = cards[left - 1]


@lru_cache(maxsize=1)
def named_shoe(rules: Rules, name: str) -> tuple[Card, ...]:
    """Return the shoe order that a name stands for.

    It is sorted by SHA-256, since `random` may change between versions of Python.
    """
    from hashlib import sha256

    copies = Counter(rules.cards).items()  # a deck may hold a card twice
    cards = {
        f"{name} {deck} {card}{'+' * copy}": card
        for deck in range(rules.decks)
        for card, held in copies
        for copy in range(held)
    }
    return tuple(cards[key] for key in sorted(cards, key=lambda key: sha256(key.encode()).digest()))


def stacked(rules: Rules, cards: Sequence[Card]) -> Iterator[Card]:
    """Deal `cards`, checking each against the shoe and giving a suit to any that has none."""
    dealt: Counter[Card] = Counter()
    held = _card_counts(rules)
    named_later = Counter(cards)
    for named in cards:
        named_later[named] -= 1
        card = named
        if not named.suit:
            suited = [Card(named.rank, suit, named.value) for suit in SUITS]
            card = min(suited, key=lambda c: (dealt[c] == held[c], dealt[c] + named_later[c]))
        if not held[card]:
            raise BadInput(f"this table's deck has no {named.rank}: its ranks are {rules.deck}")
        if dealt[card] == held[card]:
            most = held[card] * (1 if named.suit else len(SUITS))
            shoe = "one deck holds" if rules.decks == 1 else f"{rules.decks} decks hold"
            raise BadInput(f"too many of the card {named}: {shoe} only {most}")
        dealt[card] += 1
        yield card


def dealt_after(rules: Rules, seen: Seen, cards: Iterable[Card]) -> Iterator[Card]:
    """Deal `cards`, checking each against what earlier rounds have left, until that runs out."""
    left = list(unseen(rules, seen))
    for card in cards:
        if any(left):
            if not left[card.value - 1]:
                raise BadInput(f'too many of the card {card}: "seen" leaves no more in the shoe')
            left[card.value - 1] -= 1
        yield card


def cards_by_value(rules: Rules, without: Iterable[int] = ()) -> dict[int, int]:
    """Count the cards of each value in a shoe, once the values `without` are taken out."""
    counts = dict(zip(VALUES, full_shoe(rules), strict=True))
    for value in without:
        counts[value] -= 1
    return counts


@lru_cache(maxsize=64)
def _card_counts(rules: Rules) -> Counter[Card]:
    return Counter(rules.cards * rules.decks)


@lru_cache(maxsize=64)
def full_shoe(rules: Rules) -> Seen:
    """Count the cards of each value in a full shoe, ace first."""
    return with_cards(NONE_SEEN, rules.cards * rules.decks)
