import json

import pytest

from tests.helpers import TABLES, on_disk, play, rules_of, sit
from tools.players import play_rounds
from tui_blackjack.coach.teaching.topics import MISTAKES
from tui_blackjack.engine import CHIP, IllegalMove, Move
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.play.common.player import Player, PracticeStyle
from tui_blackjack.play.common.round_controller import RoundController
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.store.database import Database
from tui_blackjack.strategy.chart import taught_move


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_following_every_hint_costs_nothing(table):
    session = sit(table, style=PracticeStyle.HINTS)
    session.chips.set_bets(200 * CHIP, 0)  # enough to run short for doubles and splits
    play_rounds(session, 300)
    account = session.review().account
    assert (account.rounds, account.mistake_cost, account.mistakes) == (300, 0, 0)


def test_rounds_are_played_and_kept_without_chips_or_a_coach():
    saved = []
    controller = RoundController(Database(None), lambda: saved[-1] if saved else None, lambda: None)
    record = RecordedRound("t", rules_of("single-deck"), 1000, tuple(parse_cards("T 7 2 T 8")))
    controller.deal(lambda: record, lambda record, round_: saved.append(record))
    controller.play(Move.HIT, lambda record, round_: saved.append(record))
    assert (saved[-1].moves, controller.position.hands[0].total) == ((Move.HIT,), 20)
    with pytest.raises(ZeroDivisionError):
        controller.play(Move.STAND, lambda record, round_: 1 / 0)
    assert controller.in_round


def test_a_second_try_still_counts_the_first_choice(run):
    session = sit(cards="6 6 5 T 9 T", style=PracticeStyle.VERDICTS, player=on_disk())
    verdict = play(session, "stand")
    assert verdict.reason.startswith("Double.")
    assert len(session.rounds.view.hands[0].hand.cards) == 2

    resumed = sit(style=PracticeStyle.VERDICTS, player=on_disk())
    assert resumed.coach.awaits_retry
    resumed.play(Move.DOUBLE)
    assert resumed.rounds.view.outcome.net == 20 * CHIP
    assert resumed.review().account.mistake_cost == verdict.decision.cost > 0
    record = run("history --practice --json").json
    (decision,) = run("replay - --json", stdin=json.dumps(record)).json["decisions"]
    assert decision == {"move": "stand", "best": "double", "cost": verdict.decision.cost / 1e6}


def test_a_player_may_insist_on_the_wrong_move():
    session = sit(cards="6 6 5 T T", style=PracticeStyle.VERDICTS)
    play(session, "stand stand")
    assert session.review().account.mistakes == 1


def test_a_near_tie_is_priced_but_not_scolded():
    session = sit(cards="A 6 8 T T", style=PracticeStyle.VERDICTS)
    verdict = play(session, "stand")
    assert verdict.headline.startswith("A close call")
    account = session.review().account
    assert (account.rounds, account.mistakes) == (1, 0)
    assert account.mistake_cost == pytest.approx(10e6 * (0.48262593 - 0.4823539), abs=2)


def test_a_test_is_silent_and_ends():
    session = sit(cards="6 6 5 T T", style=PracticeStyle.TEST)
    assert play(session, "stand") is None
    with pytest.raises(IllegalMove):
        session.coach.toggle_hints()
    play_rounds(session, 18)
    assert not session.is_finished
    play_rounds(session, 1)
    assert session.is_finished


def test_a_move_that_follows_the_chart_is_right_and_still_priced():
    session = sit("single-deck-peek", "4 T 5 9 7 2", PracticeStyle.VERDICTS)
    verdict = play(session, "hit hit")
    assert (
        verdict.headline == "Right by basic strategy. With these exact cards, standing is better."
    )
    assert not session.coach.awaits_retry
    session.play(Move.STAND)
    assert session.review().account.mistake_cost == verdict.decision.cost > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "points"), [("switch", "simple"), ("switch", "full"), ("1D LS", "simple")]
)
def test_a_player_who_has_learnt_what_is_taught_is_never_faulted(table, points):
    session = sit(table, style=PracticeStyle.VERDICTS, player=Player(Database(None), 1, points))
    play_rounds(session, 400, lambda session: taught_move(session.advisor, session.rounds.position))
    review = session.review()
    assert (review.account.mistakes, review.habits, review.grade) == (0, [], "A")
    assert review.account.mistake_cost > 0
    assert not Learner(session.player, session.table).drill(MISTAKES).missed_positions
