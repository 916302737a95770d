from collections import Counter
from random import Random, SystemRandom

import pytest

from tests.helpers import DECK, rules_of
from tui_blackjack.engine import BadInput, shuffled
from tui_blackjack.engine.cards import format_cards, parse_cards
from tui_blackjack.engine.shoe import random_source, stacked


def test_a_shuffle_deals_the_whole_shoe_once_and_evenly():
    top = parse_cards("As K")
    assert Counter(shuffled(rules_of("six-deck", decks=2), Random(1), top)) == Counter(DECK * 2)
    random = Random(2)
    places = Counter(
        list(shuffled(rules_of("six-deck", decks=1), random)).index(DECK[0]) for _ in range(5200)
    )
    assert sum((places[place] - 100) ** 2 / 100 for place in range(52)) < 88  # chi-square, 0.1%


def test_only_a_seed_makes_a_shuffle_repeat():
    assert isinstance(random_source(), SystemRandom)
    shoes = [
        list(shuffled(rules_of("six-deck", decks=1), random_source(seed))) for seed in (0, 0, 3, -3)
    ]
    assert shoes[0] == shoes[1] != shoes[2] != shoes[3]


def test_a_card_without_a_suit_leaves_named_ones_alone():
    assert (
        format_cards(stacked(rules_of("six-deck", decks=1), parse_cards("A A As Ah")))
        == "Ad Ac As Ah"
    )
    with pytest.raises(BadInput, match="one deck holds only 4"):
        list(stacked(rules_of("six-deck", decks=1), parse_cards("A A A A A")))
