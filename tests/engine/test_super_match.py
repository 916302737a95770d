from itertools import combinations

import pytest

from tests.helpers import deal
from tui_blackjack.engine.cards import DECK
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.super_match import match_of, super_match_edge


@pytest.mark.parametrize(
    ("cards", "pays"),
    [("K Q 7 J T", -1), ("K K 7 2 3", 1), ("K K 7 K 3", 5), ("K 9 7 9 K", 8), ("9 9 7 9 9", 40)],
)
def test_super_match_goes_by_rank(cards, pays):
    round_ = deal("switch", cards, "keep stand stand", super_match=2)
    assert round_.outcome.super_match_net == 2 * pays * CHIP


def test_super_match_edge():
    assert super_match_edge(6) == pytest.approx(0.02549, abs=5e-6)
    every_deal = [match_of(cards).pays for cards in combinations(DECK, 4)]
    assert super_match_edge(1) == pytest.approx(-sum(every_deal) / len(every_deal))
