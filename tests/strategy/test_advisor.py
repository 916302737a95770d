import pytest

from tests.helpers import advice, best_in, deal
from tui_blackjack.engine.moves import Move
from tui_blackjack.strategy.advisor import advisor_for


def test_two_aces_against_a_six_with_no_chips_left():
    assert list(advice(deal("single-deck", "A 6 A 9", bankroll=10))) == ["hit", "stand"]


def test_the_switch_counts_only_doubles_that_can_be_paid_for():
    def kept(bankroll):
        round_ = deal("switch", "6 6 6 5 5", bankroll=bankroll)
        return sorted(advisor_for(round_.rules).switch_values(round_.position())[Move.KEEP])

    hit, double = 0.25205177, 0.50410354
    assert kept(20) == pytest.approx([hit, hit], abs=1e-6)
    assert kept(30) == pytest.approx([hit, double], abs=1e-6)
    assert kept(40) == pytest.approx([double, double], abs=1e-6)


def test_advice_does_not_depend_on_the_hole_card():
    assert advice(deal("single-deck", "T T 6 A")) == advice(deal("single-deck", "T T 6 5"))
    assert advice(deal("single-deck", "T A 6 K")) == advice(deal("single-deck", "T A 6 5"))


def test_insurance_counts_the_cards_in_both_hands():
    assert advice(deal("single-deck", "9 A 9 5"))["insure"] == pytest.approx((48 / 49 - 1) / 2)
    round_ = deal("switch", "9 9 A 8 8", decks=1)
    assert advice(round_)["insure"] == pytest.approx(48 / 47 - 1)
    assert best_in(round_.rules, round_.position()) == "insure"
