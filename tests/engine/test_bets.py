import pytest

from tests.helpers import DECK, deal, rules_of
from tui_blackjack.engine import CHIP, BadInput, Round, chips, parse_chips
from tui_blackjack.engine.amounts import chips_with_unit


@pytest.mark.parametrize(
    ("bet", "cause"),
    [
        ("0", "from 5 to 500"),
        ("-5", "from 5 to 500"),
        ("501", "from 5 to 500"),
        ("7.5", "whole chips"),
        ("7.555", "fraction of a cent"),
        ("1,000", "not 1,000"),
        ("7,5", "must be a number"),
        ("abc", "must be a number"),
        ("nan", "must be a number"),
        ("inf", "the limit is"),
        ("1e999999999", "the limit is"),
        ("60", "not enough chips for two bets of 60: you have 100"),
    ],
)
def test_a_bad_bet_is_refused_with_its_cause(bet, cause):
    with pytest.raises(BadInput, match=cause):
        Round(rules_of("switch"), parse_chips(bet, "a bet"), iter(DECK), 100 * CHIP)


def test_a_fraction_of_a_cent_is_rounded_down():
    assert chips(deal("single-deck", "A 9 K 7", bet=5, blackjack_pays="4:3").outcome.net) == "6.66"


def test_one_chip_is_singular():
    said = [chips_with_unit(amount) for amount in (0, 100, 150, 100_000)]
    assert said == ["0 chips", "1 chip", "1.50 chips", "1,000 chips"]
