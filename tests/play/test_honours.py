import pytest

from tests.helpers import on_disk, play, sit
from tools.players import play_rounds
from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.engine import CHIP, Move
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.records.achievements import Achievements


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
    session = sit(table, cards)
    play(session, moves)
    assert {each.name for each in session.new_milestones} == reached
    assert set(session.scorer.achievements.reached()) == set(session.new_milestones)


def test_a_run_outlasts_the_sitting_and_ends_at_a_mistake():
    play_rounds(sit("switch", player=on_disk()), 12)
    session = sit(cards="6 6 5 T T", player=on_disk())
    run = session.scorer.run
    assert run == session.purse.totals.by_table()[1].decisions >= 25
    play(session, "stand")
    assert (session.scorer.run, session.scorer.longest_run, session.new_milestones) == (0, run, [])
    assert Milestone.STEADY in Achievements(on_disk()).reached()


def test_a_hint_at_any_time_in_the_round_earns_no_skill():
    session = sit(cards="A 9 7 T 2")
    play(session)
    session.coach.toggle_hints()
    session.coach.toggle_hints()
    session.play(Move.HIT)
    session.play(Move.STAND)
    assert (session.scorer.run, session.new_milestones) == (0, [])
    play_rounds(session, 3)
    assert session.scorer.run > 0


def test_the_highest_bankroll_is_of_real_chips():
    player = on_disk()
    practising = sit(cards="T 7 T T", style=PracticeStyle.HINTS, player=player)
    practising.chips.set_bets(500 * CHIP, 0)
    play(practising, "stand")
    session = sit(cards="T 7 T T  9 K 9 K", player=player)
    play(session, "stand")
    play(session, "stand")
    assert (Achievements(player).highest_bankroll(), session.chips.bankroll) == (
        1010 * CHIP,
        1000 * CHIP,
    )


def test_going_broke_tells_of_that_bankroll_alone():
    session = sit("six-deck", "T T 8 T  T T 8 T  Q Q Q 7  J J 9 J  K K 9 K  K K 9 K")
    for rounds, peak in ((2, 1000), (4, 1500)):
        session.chips.set_bets(500 * CHIP, 0)
        while not session.chips.broke:
            assert session.chips.recent_loss is None
            play(session, "stand")
        bankrolls, account = session.chips.recent_loss
        assert (account.rounds, max(bankrolls), bankrolls[0]) == (rounds, peak * CHIP, 1000 * CHIP)
        assert account.from_edge + account.from_mistakes + account.luck == -1000 * CHIP
        session.chips.take_new_chips()
