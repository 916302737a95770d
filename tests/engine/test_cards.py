import pytest

from tui_blackjack.engine import BadInput
from tui_blackjack.engine.cards import format_cards, parse_cards


def test_cards_are_read_as_people_write_them():
    assert format_cards(parse_cards(" 10H,t♠  aS, k q♦️")) == "Th Ts As K Qd"


@pytest.mark.parametrize("text", ["1", "11", "Ax", "AsKd", "♠"])
def test_an_unreadable_card_is_named(text):
    with pytest.raises(BadInput, match=f"cannot read the card '{text}'"):
        parse_cards(text)
