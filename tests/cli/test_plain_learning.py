"""`learn --plain` and `drill --plain`, which share their progress with the screens."""

import pytest

from tests.helpers import TABLES, learner_at, on_disk
from tui_blackjack.coach.teaching.first_visit import etiquette_questions
from tui_blackjack.play.learning.path import TaskKind


def test_a_lesson_in_plain_mode_repeats_a_miss_and_is_saved(run):
    learner = learner_at("single-deck")
    number, insurance = next(
        each for each in enumerate(learner.lessons(), 2) if each[1].name == "insurance"
    )
    ran = run("learn single-deck --plain", stdin=f"99\n{number}\nhit\nwhat\nyes\nno\nn\n")
    assert ran.status == 0
    for said in (
        "Type a number from 1 to",
        "You cannot hit here.",
        "is not a move",
        "2 of 3 right",
    ):
        assert said in ran.out
    assert learner.has_passed(insurance)


@pytest.mark.slow
def test_a_trip_in_plain_mode_starts_with_the_money(run):
    lines = run("learn switch-vegas --plain").out.splitlines()
    trip = next(line for line in lines if "casino trip" in line).partition(".")[0]
    answers = [str(each.right) for each in etiquette_questions(TABLES["switch-vegas"].rules)]
    typed = [trip, "15", "400", "4", "2", "9", *answers, "12"]
    ran = run("learn switch-vegas --plain", stdin="\n".join(typed))
    assert "With 400 you run out 41% of the time." in ran.out
    assert (ran.status, on_disk().trip().bet) == (0, 5_00)
    learner = learner_at("switch-vegas")
    assert all(map(learner.has_done, (TaskKind.BUDGET, TaskKind.FIRST_VISIT, TaskKind.CARD)))
    assert "Bet 5 on each hand. Stop after 4 hours, or when your 400 is gone." in ran.out


def test_a_drill_in_plain_mode_keeps_its_answers_when_the_input_ends(run):
    ran = run("drill switch --plain", stdin="1\nk\nswitch\n")
    assert (ran.status, ran.out.count("Switched, they would be")) == (0, 3)
    assert "Drills: 2 questions answered" in run("stats").out
