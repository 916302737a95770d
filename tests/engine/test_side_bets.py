from itertools import combinations

import pytest

from tests.helpers import deal, rules_of
from tui_blackjack.engine.cards import DECK
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.side_bets import SUPER_MATCH, side_bet_edge


@pytest.mark.parametrize(
    ("cards", "pays"),
    [("K Q 7 J T", -1), ("K K 7 2 3", 1), ("K K 7 K 3", 5), ("K 9 7 9 K", 8), ("9 9 7 9 9", 40)],
)
def test_super_match_goes_by_rank(cards, pays):
    round_ = deal("switch", cards, "keep stand stand", side_stake=2)
    assert round_.outcome.side_net == 2 * pays * CHIP


def test_super_match_edge():
    assert side_bet_edge(rules_of("switch")) == pytest.approx(0.02549, abs=5e-6)
    every_deal = [
        SUPER_MATCH.result([hand_of(*four)], DECK[0]).pays for four in combinations(DECK, 4)
    ]
    one_deck = rules_of("switch", decks=1)
    assert side_bet_edge(one_deck) == pytest.approx(-sum(every_deal) / len(every_deal))
