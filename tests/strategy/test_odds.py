import pytest

from tests.helpers import ask, rules_of
from tui_blackjack.engine import VALUES
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.strategy.odds import odds_of
from tui_blackjack.strategy.question import read_question


@pytest.mark.parametrize("name", ["switch", "single-deck-peek"])
@pytest.mark.parametrize("up", VALUES)
def test_the_odds_in_reasons_agree_with_the_solver(name, up):
    rules = rules_of(name)
    position = read_question(rules, ["T 8"], card_of_value(up).rank).position
    odds = odds_of(rules, position)
    won = odds.dealer_between(17, 17) + odds.dealer_between(22 + rules.dealer_22_pushes)
    lost = odds.dealer_between(19, 21) + odds.dealer_blackjack
    assert won - lost == pytest.approx(ask(rules, "T 8", position.up.rank)["stand"], abs=1e-6)


def test_the_chance_to_bust_allows_for_the_peek():
    rules = rules_of("single-deck")
    position = read_question(rules, ["9 3"], "A").position
    assert odds_of(rules, position).bust == pytest.approx(16 / 48)
