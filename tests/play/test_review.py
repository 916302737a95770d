from collections import Counter
from random import Random

import pytest

from tests.helpers import answered, on_disk, play, sit
from tools.players import play_rounds
from tui_blackjack.coach.judging.prices import subject_of
from tui_blackjack.coach.teaching.topics import MISTAKES
from tui_blackjack.engine import CHIP, Move
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.learning.learner import Learner


@pytest.mark.slow
def test_three_bad_habits_top_the_review_and_come_up_in_the_drills():
    planted = {"hard 16": Move.STAND, "hard 11": Move.HIT, "insurance": Move.INSURE}
    random = Random(3)

    def habitual(session):
        hint = session.advisor.hint(session.rounds.position)
        if random.random() < 0.03 and hint[0].value - hint[1].value < 0.1:
            return hint[1].move
        return planted.get(subject_of(session.rounds.position), hint[0].move)

    session = sit("single-deck-peek")
    play_rounds(session, 1200, habitual)
    review = session.review()
    assert len(review.habits) > 3
    assert {habit.subject: habit.moves[0] for habit in review.habits[:3]} == planted

    drill = answered(Learner(session.player, session.table).drill(MISTAKES))
    asked = Counter(subject_of(each.position) for each in drill.decisions)
    assert asked.keys() >= planted.keys()
    assert sum(asked[subject] for subject in planted) > asked.total() / 2


@pytest.mark.slow
def test_the_review_adds_up_exactly(run):
    random = Random(1)
    session = sit("switch", player=on_disk())
    session.chips.set_bets(7 * CHIP, CHIP)
    play_rounds(session, 60, lambda session: random.choice(session.rounds.view.moves))
    account = session.review().account
    answers = run("replay - --json", stdin=run("history --json").out).json_lines
    costs = sum(each["cost"] for answer in answers for each in answer["decisions"])
    assert account.from_mistakes == -round(costs * CHIP)
    assert account.from_edge == pytest.approx(-60 * CHIP * (14 * 0.000212 + 0.02549), abs=1)
    assert (
        account.from_edge + account.from_mistakes + account.luck
        == session.chips.bankroll - 1000 * CHIP
    )


@pytest.mark.slow
def test_the_normal_range_matches_the_known_spread():
    session = sit("single-deck")
    play_rounds(session, 900)
    assert session.review().account.normal_luck == pytest.approx(2 * 1.14 * 30 * 10 * CHIP, rel=0.1)


def test_a_sittings_review_has_only_its_own_rounds():
    earlier = sit(cards="6 6 5 T T")
    play(earlier, "stand")
    later = sit(cards="T 7 8 K", player=earlier.player)
    play(later, "stand")
    review = later.review()
    assert (review.account.rounds, review.habits, review.costliest) == (1, [], [])


def test_a_sittings_review_outlives_a_reset_in_another_window(run):
    play_rounds(sit(player=on_disk()), 5)
    session = sit(cards="6 6 5 T T  T 7 8 K", player=on_disk())
    play(session, "stand")
    run("reset --yes")
    play(session, "stand")
    review = session.review()
    assert (review.account.rounds, review.habits[0].subject) == (2, "hard 11")
    assert session.chips.bankroll == 1010 * CHIP


def test_no_grade_comes_from_too_few_decisions():
    session = sit(cards="T 7 6 K", style=PracticeStyle.HINTS)
    play(session, "stand")
    assert session.review().grade is None
    play_rounds(session, 20)
    assert session.review().grade in "BC"
