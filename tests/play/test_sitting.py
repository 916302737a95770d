import json

import pytest

from tests.helpers import TABLES, on_disk, play, rules_of, sit
from tools.players import play_rounds
from tui_blackjack.coach.teaching.topics import MISTAKES
from tui_blackjack.engine import CHIP, IllegalMove, Move
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.play.common.player import Player, Style
from tui_blackjack.play.common.round_keeper import RoundKeeper
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.store.database import Database
from tui_blackjack.strategy.chart import taught_move


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_following_every_hint_costs_nothing(table):
    sitting = sit(table, style=Style.HINTS)
    sitting.chips.set_bets(200 * CHIP, 0)  # enough to run short for doubles and splits
    play_rounds(sitting, 300)
    account = sitting.review().account
    assert (account.rounds, account.mistake_cost, account.mistakes) == (300, 0, 0)


def test_rounds_are_played_and_kept_without_chips_or_a_coach():
    saved = []
    keeper = RoundKeeper(Database(None), lambda: saved[-1] if saved else None, lambda: None)
    record = RecordedRound("t", rules_of("single-deck"), 1000, tuple(parse_cards("T 7 2 T 8")))
    keeper.deal(lambda: record, lambda record, round_: saved.append(record))
    keeper.play(Move.HIT, lambda record, round_: saved.append(record))
    assert (saved[-1].moves, keeper.position.hands[0].total) == ((Move.HIT,), 20)
    with pytest.raises(ZeroDivisionError):
        keeper.play(Move.STAND, lambda record, round_: 1 / 0)
    assert keeper.in_round


def test_a_second_try_still_counts_the_first_choice(run):
    sitting = sit(cards="6 6 5 T 9 T", style=Style.VERDICTS, player=on_disk())
    verdict = play(sitting, "stand")
    assert verdict.reason.startswith("Double.")
    assert len(sitting.rounds.view.hands[0].hand.cards) == 2

    resumed = sit(style=Style.VERDICTS, player=on_disk())
    assert resumed.guidance.choosing_again
    resumed.play(Move.DOUBLE)
    assert resumed.rounds.view.outcome.net == 20 * CHIP
    assert resumed.review().account.mistake_cost == verdict.decision.cost > 0
    record = run("history --practice --json").json
    (decision,) = run("replay - --json", stdin=json.dumps(record)).json["decisions"]
    assert decision == {"move": "stand", "best": "double", "cost": verdict.decision.cost / 1e6}


def test_a_player_may_insist_on_the_wrong_move():
    sitting = sit(cards="6 6 5 T T", style=Style.VERDICTS)
    play(sitting, "stand stand")
    assert sitting.review().account.mistakes == 1


def test_a_near_tie_is_priced_but_not_scolded():
    sitting = sit(cards="A 6 8 T T", style=Style.VERDICTS)
    verdict = play(sitting, "stand")
    assert verdict.headline.startswith("A close call")
    account = sitting.review().account
    assert (account.rounds, account.mistakes) == (1, 0)
    assert account.mistake_cost == pytest.approx(10e6 * (0.48262593 - 0.4823539), abs=2)


def test_a_test_is_silent_and_ends():
    sitting = sit(cards="6 6 5 T T", style=Style.TEST)
    assert play(sitting, "stand") is None
    with pytest.raises(IllegalMove):
        sitting.guidance.toggle_hints()
    play_rounds(sitting, 18)
    assert not sitting.test_is_over
    play_rounds(sitting, 1)
    assert sitting.test_is_over


def test_a_move_that_follows_the_chart_is_right_and_still_priced():
    sitting = sit("single-deck-peek", "4 T 5 9 7 2", Style.VERDICTS)
    verdict = play(sitting, "hit hit")
    assert (
        verdict.headline == "Right by basic strategy. With these exact cards, standing is better."
    )
    assert not sitting.guidance.choosing_again
    sitting.play(Move.STAND)
    assert sitting.review().account.mistake_cost == verdict.decision.cost > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "points"), [("switch", "simple"), ("switch", "full"), ("1D LS", "simple")]
)
def test_a_player_who_has_learnt_what_is_taught_is_never_faulted(table, points):
    sitting = sit(table, style=Style.VERDICTS, player=Player(Database(None), 1, points))
    play_rounds(sitting, 400, lambda sitting: taught_move(sitting.advisor, sitting.rounds.position))
    review = sitting.review()
    assert (review.account.mistakes, review.habits, review.grade) == (0, [], "A")
    assert review.account.mistake_cost > 0
    assert not Learner(sitting.player, sitting.table).drill(MISTAKES).missed_positions
