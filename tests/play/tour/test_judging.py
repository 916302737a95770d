"""Sharp moves, slips, hints, and the chance of passing."""

import re
from random import Random

import pytest

from tests.play.tour.touring import BOOK, at, stack, then, whole_tour
from tui_blackjack.engine import CHIP, Move, Round, shuffled
from tui_blackjack.engine.round import play_out
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.tour import valuing
from tui_blackjack.play.tour.judging import hint_for, is_sharp, judge_round
from tui_blackjack.play.tour.summary import summarise_tour, tour_result
from tui_blackjack.play.tour.valuing import advisor_at
from tui_blackjack.reports.tour.amounts import chance_text
from tui_blackjack.reports.tour.ending_text import highlight_lines
from tui_blackjack.reports.tour.stop_text import hint_text, potential_win_text
from tui_blackjack.solver.calculation.walk import passing_chances

SEVENTEEN = "9 T 6 8 K 9 5 K"  # and 20, against a 6
RICH = "Hard Way", "Top Shelf"


def dealt(*names, **held):
    return then(at("Harbour Inn", *names, **held), "deal 10, keep")


def test_a_sharp_move_is_best_off_the_chart_and_unaided(monkeypatch):
    stack(monkeypatch, SEVENTEEN)
    state = dealt(*RICH)
    assert [is_sharp(state, move) for move in state.latest.round_.moves] == [True, False, False]
    assert not is_sharp(then(state, "hint"), Move.HIT)
    assert not is_sharp(dealt(), Move.STAND)
    assert not is_sharp(state._replace(config=BOOK._replace(sharp_gain=10)), Move.HIT)
    assert then(state, "sharp hit").held.coins == state.held.coins + 1


def slips(state, **attempt):
    moves = judge_round(state.config, state.attempts[0]._replace(**attempt), 0)
    return [each.decision.move for each in moves if each.decision.is_mistake]


def test_the_charts_move_is_no_slip_and_nor_is_any_in_the_last_round(monkeypatch):
    stack(monkeypatch, SEVENTEEN)
    safe = then(dealt(*RICH), "stand, stand")
    assert any(each.decision.loss > 0.3 for each in judge_round(BOOK, safe.attempts[0], 0))
    assert slips(safe) == []
    rash = then(dealt("Limbo"), "stand, hit")
    assert (slips(rash), slips(rash, most_rounds=1)) == ([Move.HIT], [])


def test_a_hint_is_for_most_chips_and_knows_the_tricks(monkeypatch):
    stack(monkeypatch, SEVENTEEN)
    state = dealt(*RICH, tricks=(Trick.UNDO,))
    said = hint_text(hint_for(state))
    assert said.startswith("For most chips on average: Hit. Draw a 4, and a win pays 16 to 1")
    assert "Take Back would gain" in hint_text(hint_for(then(state, "hit")))


def test_the_ending_names_the_costliest_move(monkeypatch):
    stack(monkeypatch, SEVENTEEN)
    told = dict(highlight_lines(summarise_tour(then(dealt(*RICH), "stand, stand"))))
    assert re.fullmatch(
        r"Standing on .*, at Harbour Inn. \w+ was worth \d+ chips more.", told["Costliest move"]
    )
    assert "Luck" not in told


def test_the_chance_under_a_huge_toll_takes_no_more_work():
    def chance(times):
        attempt = at("Harbour Inn", "Bullseye").attempts[0]
        boost = attempt.rules.boosts[0]._replace(plus=1000, times=times)
        rules, toll = attempt.rules._replace(boosts=(boost,)), 10 * CHIP * boost.times * 900
        stop = attempt.stop._replace(toll=toll)
        return valuing.pass_chances(attempt._replace(rules=rules, stop=stop), True)[0]

    assert 0.5 < chance(900) == pytest.approx(chance(2), abs=0.005)


def test_what_the_hand_would_pay_now(monkeypatch):
    stack(monkeypatch, SEVENTEEN)
    assert potential_win_text(dealt("Eight Ball")) == "If it wins: 60"
    assert potential_win_text(dealt("Eight Ball", "Long Fall")) == "If they bust: 120"


@pytest.mark.slow
def test_the_chance_is_that_of_stops_played_out(monkeypatch):
    monkeypatch.setattr(valuing, "ROUNDS", 4_000)
    valuing.round_result_chances.cache_clear()
    attempt, random, passes = at("Storm Cape", "Bullseye", "Long Way").attempts[0], Random(1), 0
    for _ in range(1_000):
        purse = attempt.opening
        for _ in range(attempt.most_rounds):
            if 20 * CHIP <= purse < attempt.stop.toll:
                round_ = Round(attempt.rules, 10 * CHIP, shuffled(attempt.rules, random), purse)
                purse += play_out(round_, advisor_at(attempt.rules).best_move)
        passes += purse >= attempt.stop.toll
    assert valuing.pass_chances(attempt, True) == [pytest.approx(passes / 1_000, abs=0.05)]


@pytest.mark.parametrize(
    ("stops_early", "with_two_rounds"),
    [(True, [0, 1 / 4, 1 / 2, 1]), (False, [0, 1 / 4, 1 / 4, 3 / 4, 3 / 4, 1])],
)
def test_the_chance_of_raising_three_by_tossing_a_coin(stops_early, with_two_rounds):
    by_purse = [
        passing_chances({1: 0.5, -1: 0.5}, [0, 1], 3, 2, stops_early, [purse] * 3)
        for purse in range(len(with_two_rounds))
    ]
    assert [each[0] for each in by_purse] == with_two_rounds
    assert [each[2] for each in by_purse[:4]] == [0, 0, 0, 1]


def test_a_chance_is_never_said_to_be_certain():
    said = [chance_text(each) for each in (0.01, 0.58, 0.99)]
    assert said == ["under 5%", "about 60%", "over 95%"]


@pytest.mark.slow
def test_an_ending_adds_up():
    state = whole_tour()[-1]
    ending, hands = summarise_tour(state), [h for each in state.rounds for h in each.round_.hands]
    names = {favour.name for attempt in state.attempts for favour in attempt.held.favours}
    from_places = sum(
        f.after - f.before for h in hands for f in h.fired if f.boost.name not in names
    )
    assert ending.earned.total() + from_places == sum(
        h.net - h.stake.total for h in hands if h.fired
    )
    assert ending.biggest[1].net == max(hand.net for hand in hands)
    assert (ending.costliest, ending.best_trick.trick in state.steps) == (None, True)
    result = tour_result(state, ending.moves)
    assert result.sharp == sum(step.startswith("sharp") for step in state.steps)
    assert result.score >= 200 * result.stops + 20 * result.sharp
