import pytest

from tests.helpers import on_disk, play, sit
from tools.players import play_rounds
from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.engine import CHIP, Move
from tui_blackjack.play.common.player import Style
from tui_blackjack.play.records.honours import Honours


@pytest.mark.parametrize(
    ("table", "cards", "moves", "reached"),
    [
        ("single-deck", "A 9 7 T 2", "hit stand", {"SOFT"}),
        ("single-deck", "A 7 7 T 2", "hit stand", set()),
        ("single-deck", "8 9 8 T T T", "split stand stand", {"NERVE"}),
        ("switch", "A T 9 T 5 5 T", "switch hit stand", {"SACRIFICE"}),
        ("switch", "A K 7 A K T", "switch", {"ALCHEMY", "TWINS"}),
        ("single-deck", "2 T 2 7 2 3 4 8", "hit hit hit hit", {"LONG_WAY"}),
        ("single-deck", "7 9 7 T 7", "hit", {"SEVENS"}),
        ("single-deck", "7 5 7 T 7", "hit", set()),  # a mistake
        ("switch", "K K 7 K K T", "keep stand stand", {"QUADS"}),
        ("switch", "K Q 7 K K T", "keep stand stand", set()),
    ],
)
def test_milestones(table, cards, moves, reached):
    sitting = sit(table, cards)
    play(sitting, moves)
    assert {each.name for each in sitting.new_milestones} == reached
    assert set(sitting.scorer.honours.reached()) == set(sitting.new_milestones)


def test_a_run_outlasts_the_sitting_and_ends_at_a_mistake():
    play_rounds(sit("switch", player=on_disk()), 12)
    sitting = sit(cards="6 6 5 T T", player=on_disk())
    run = sitting.scorer.run
    assert run == sitting.purse.totals.by_table()[1].decisions >= 25
    play(sitting, "stand")
    assert (sitting.scorer.run, sitting.scorer.longest_run, sitting.new_milestones) == (0, run, [])
    assert Milestone.STEADY in Honours(on_disk()).reached()


def test_a_hint_at_any_time_in_the_round_earns_no_skill():
    sitting = sit(cards="A 9 7 T 2")
    play(sitting)
    sitting.guidance.toggle_hints()
    sitting.guidance.toggle_hints()
    sitting.play(Move.HIT)
    sitting.play(Move.STAND)
    assert (sitting.scorer.run, sitting.new_milestones) == (0, [])
    play_rounds(sitting, 3)
    assert sitting.scorer.run > 0


def test_the_highest_bankroll_is_of_real_chips():
    player = on_disk()
    practising = sit(cards="T 7 T T", style=Style.HINTS, player=player)
    practising.chips.set_bets(500 * CHIP, 0)
    play(practising, "stand")
    sitting = sit(cards="T 7 T T  9 K 9 K", player=player)
    play(sitting, "stand")
    play(sitting, "stand")
    assert (Honours(player).highest_bankroll(), sitting.chips.bankroll) == (
        1010 * CHIP,
        1000 * CHIP,
    )


def test_going_broke_tells_of_that_bankroll_alone():
    sitting = sit("six-deck", "T T 8 T  T T 8 T  Q Q Q 7  J J 9 J  K K 9 K  K K 9 K")
    for rounds, peak in ((2, 1000), (4, 1500)):
        sitting.chips.set_bets(500 * CHIP, 0)
        while not sitting.chips.broke:
            assert sitting.chips.downfall is None
            play(sitting, "stand")
        bankrolls, account = sitting.chips.downfall
        assert (account.rounds, max(bankrolls), bankrolls[0]) == (rounds, peak * CHIP, 1000 * CHIP)
        assert account.from_edge + account.from_mistakes + account.luck == -1000 * CHIP
        sitting.chips.take_new_chips()
