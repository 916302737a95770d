"""The charts of Free Bet, Spanish 21 and Charlie tables, and the coach that goes by them."""

import pytest

from tests.helpers import answered, learner_at, on_disk, play, sit
from tui_blackjack.coach.teaching.course import course_for
from tui_blackjack.coach.teaching.topics import topics_for
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import CHIP
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.reports.common.rules_text import payout_warning
from tui_blackjack.reports.learning.chart_tables import chart_notes
from tui_blackjack.strategy.advisor import advisor_for


def row(section, name):
    return " ".join(section[name].values())


def test_a_free_hand_has_its_own_chart(run):
    chart = run("chart free-bet --json").json
    assert row(chart["hard"], "17") == "S S S S S S S S S S"
    assert row(chart["free"]["hard"], "17") == "S S S S S H H H S H"


def test_the_spanish_chart_has_the_marks_that_players_learn(run):
    chart = run("chart spanish-21 --json").json
    assert row(chart["hard"], "11") == "D4 D5 D5 D5 D5 D4 D4 D4 D3 D3"
    assert row(chart["hard"], "13") == "H H H H S4* H H H H H"
    assert row(chart["hard"], "14") == """H H S4* S5' S6" H H H H H"""
    rescue = chart_notes(advisor_for(find_table("spanish-21").rules))[0]
    assert rescue == "After a double, rescue 16 or less against 8 to A; 17 against A."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "cards", "moves", "is_mistake"),
    [
        ("spanish-21", "2 4 3 K 9 2", "hit stand", False),
        ("spanish-21", "2 4 3 K 4 5 2", "hit hit stand", True),
        ("spanish-21", "6 4 8 K", "stand", True),
        ("spanish-21", "6 K 5 9 2", "double rescue", False),
        ("spanish-21", "6 K 5 9 2", "double stand", True),
        ("free-bet", "8 8 8 K 9 9", "split stand", False),
        ("free-bet", "8 8 8 K 9 9", "split stand stand", True),
        ("5CC", "2 6 3 K 4 5", "hit hit stand", True),
    ],
)
def test_the_coach_judges_by_the_marks(table, cards, moves, is_mistake):
    session = sit(table, cards, PracticeStyle.VERDICTS)
    assert play(session, moves).decision.is_mistake == is_mistake


@pytest.mark.slow
@pytest.mark.parametrize("table", ["free-bet", "spanish-21", "switch ranks AATJQK"])
def test_a_course_begins_with_what_differs_and_its_chart_answers_every_question(table):
    learner = learner_at(table)
    course = course_for(learner.advisor)
    assert course[0].topic.name == "lesson differences"
    for topic in [*(lesson.topic for lesson in course), *topics_for(learner.table.rules)]:
        drill = answered(learner.drill(topic))
        assert drill.right == len(drill.decisions)


def test_a_short_payout_gets_a_warning():
    warning = "A 15-chip blackjack pays 18, not 22.50; this table costs three times as much."
    assert payout_warning(find_table("six-five").rules) == warning
    assert not payout_warning(find_table("six-deck").rules)
    assert not payout_warning(find_table("switch").rules)


def test_stats_keep_a_side_bet_apart(run):
    session = sit("six-five", "7h 7c 7d Kc 9c", player=on_disk())
    session.chips.set_bets(10 * CHIP, 2 * CHIP)
    play(session, "stand")
    stats = run("stats --json").json
    assert (stats["side_wagered"], stats["side_net"], stats["net"]) == (2, 60, 50)
    assert "Side bets" in run("stats").out


@pytest.mark.parametrize(
    ("question", "best"),
    [
        ("free-bet 89 vs 8 --split", "stand"),
        ("free-bet 89 vs 8 --free", "hit"),
        ("free-bet 89 vs 8 --free --seen 2", "hit"),
        ("spanish-21 652 vs K --doubled", "rescue"),
        ("spanish-21 832 vs 5 --doubled --split", "stand"),
    ],
)
def test_a_free_or_doubled_hand_can_be_asked_about(run, question, best):
    assert run(f"hint {question} --json").json["best"] == best


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("six-deck 89 vs 8 --free", "does not pay"),
        ("free-bet K7 vs 8 --free", "does not pay"),
        ("six-deck 652 vs K --doubled", "no choice"),
        ("spanish-21 65 vs K --doubled", "the card that the double drew"),
        ("spanish-21 13 vs K --doubled", "not a total"),
    ],
)
def test_a_past_that_the_hand_cannot_have_is_refused(run, question, cause):
    assert cause in run(f"hint {question}").refusal
