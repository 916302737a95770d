from functools import cache
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from tests.helpers import answered, learner_at, on_disk, rules_of
from tui_blackjack.coach.judging.prices import price_move
from tui_blackjack.coach.teaching import drills
from tui_blackjack.coach.teaching import exam as exams
from tui_blackjack.coach.teaching.drills import INTERVALS, DrillContext, similarity_key
from tui_blackjack.coach.teaching.exam import Exam, new_exam_questions
from tui_blackjack.coach.teaching.topics import MISTAKES, SWITCHES, cell_topic, topics_for
from tui_blackjack.engine import CHIP, Move, Round, shuffled
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart_rows import ChartRow, cell_of


def worst(advisor, position):
    return list(advisor.move_values(position))[-1]


@pytest.mark.parametrize("topic", topics_for(rules_of("switch")), ids=lambda topic: topic.name)
def test_a_drill_ends_keeps_to_its_topic_and_does_not_repeat_itself(topic):
    learner = learner_at("switch")
    if topic == MISTAKES:
        answered(learner.drill(topics_for(rules_of("switch"))[-1]), worst)
    positions = [each.position for each in answered(learner.drill(topic)).decisions]
    assert 10 < len(positions) <= 20
    assert all(map(topic.covers, positions))
    assert len(
        {each.key if topic == MISTAKES else similarity_key(each) for each in positions}
    ) == len(positions)


def test_a_missed_hand_is_not_asked_again_at_once():
    drill = answered(learner_at("six-deck").drill(topics_for(rules_of("six-deck"))[2]), worst)
    asked = [similarity_key(each.position) for each in drill.decisions]
    assert len(set(asked)) < len(asked) == 20
    assert all(len(set(asked[at : at + 5])) == 5 for at in range(16))


def test_obvious_hands_are_rare():
    learner = learner_at("switch")
    drill = answered(learner.drill(topics_for(learner.table.rules)[1]))
    values = [list(drill.advisor.move_values(each.position).values()) for each in drill.decisions]
    assert sum(best - second > 0.2 for best, second, *_ in values) <= 2


def test_a_drill_of_one_cell():
    cell = ChartRow("hard", 12), 4
    drill = answered(learner_at("single-deck").drill(cell_topic(cell)))
    assert {cell_of(each.position) for each in drill.decisions} == {cell}
    assert len({each.position.key for each in drill.decisions}) > 2


def test_a_missed_position_returns_at_growing_intervals_until_it_is_learnt():
    drill = learner_at("switch").drill(SWITCHES)
    missed = drill.next_position()
    assert drill.answer(missed, worst(drill.advisor, missed)).decision.is_mistake
    assert not learner_at("switch-taj").drill(MISTAKES).missed_positions
    drill = answered(learner_at("switch", on_disk(2)).drill(SWITCHES._replace(length=120)))
    seen_at = [n for n, each in enumerate(drill.decisions, 1) if each.position.key == missed.key]
    assert tuple(b - a for a, b in pairwise([0, *seen_at]))[:4] == INTERVALS
    assert learner_at("switch").drill(MISTAKES).next_position() is None


@pytest.mark.slow
@pytest.mark.parametrize("table", ["switch", "single-deck"])
def test_the_exam_estimates_what_a_habit_costs(monkeypatch, table):
    def never_doubles_or_switches(advisor, position):
        moves = tuple(m for m in position.moves if m not in (Move.DOUBLE, Move.SWITCH))
        return next(move for move in advisor.move_values(position) if move in moves)

    advisor, random, lost = advisor_for(rules_of(table)), Random(1), 0
    for _ in range(5_000):
        round_ = Round(advisor.rules, 10 * CHIP, shuffled(advisor.rules, random))
        while not round_.outcome:
            position = round_.position()
            lost += price_move(
                advisor, position, never_doubles_or_switches(advisor, position), 0
            ).loss
            round_.play(advisor.best_move(position))
    # One exam's estimate is rough, so many are drawn, from one survey to save time.
    survey = exams._survey_decisions(advisor, random)
    monkeypatch.setattr(exams, "_survey_decisions", lambda *_: survey)
    monkeypatch.setattr(drills.topics, "likely_loss", cache(drills.topics.likely_loss))
    estimates = []
    for _ in range(200):
        paper = new_exam_questions(advisor, random)
        assert len(paper) == 30
        exam = Exam(DrillContext(advisor, (), 0, lambda *_: None, random), paper, list)
        exam.decisions = [
            price_move(advisor, each.position, never_doubles_or_switches(advisor, each.position), 0)
            for each in paper
        ]
        estimates.append(exam.total_cost)
    true = lost / 5_000 / advisor.rules.hands
    assert mean(estimates) == pytest.approx(true, rel=0.3)
