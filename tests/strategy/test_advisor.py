from random import Random

import pytest

from tests.helpers import advice, best_in, deal, random_rules
from tui_blackjack.coach.judging.prices import price_move
from tui_blackjack.coach.judging.verdicts import verdict_on
from tui_blackjack.engine import CHIP, Move, Phase, Round, shuffled
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.simulation import simulate


def test_two_aces_against_a_six_with_no_chips_left():
    assert list(advice(deal("single-deck", "A 6 A 9", bankroll=10))) == ["hit", "stand"]


def test_the_switch_counts_only_doubles_that_can_be_paid_for():
    def kept(bankroll):
        round_ = deal("switch", "6 6 6 5 5", bankroll=bankroll)
        (kept,) = (r for r in advisor_for(round_.rules).hint(round_.position()) if r.move == "keep")
        return sorted(value for _, value in kept.hands)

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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_under_random_rules_every_position_is_advised_and_the_edge_is_what_play_gives(seed):
    rules, random = random_rules(seed), Random(seed)
    advisor = advisor_for(rules)
    for _ in range(300):
        pair = random.choice([rank for rank in "A28K" if rank in rules.deck])
        top = parse_cards(f"{pair} {pair} {pair}" if rules.can_switch else f"{pair} 6 {pair}")
        round_ = Round(rules, 10 * CHIP, shuffled(rules, random, top))
        while not round_.outcome:
            position = round_.position()
            assert set(advisor.move_values(position)) == set(round_.moves)
            move = Move.SPLIT if Move.SPLIT in round_.moves else random.choice(round_.moves)
            assert verdict_on(advisor, price_move(advisor, position, move, CHIP)).headline
            if position.phase is Phase.PLAY:
                assert taught_move(advisor, position) in round_.moves
            round_.play(move)
    *_, tally = simulate(rules, "best", 10_000, seed, jobs=1)
    assert abs(tally.house_edge - advisor.solution.house_edge) < 3.5 * tally.standard_error
