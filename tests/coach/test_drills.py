from itertools import islice
from random import Random

import pytest

from tests.helpers import best_in, on_disk, rules_of
from tui_blackjack.coach.drills import INTERVALS
from tui_blackjack.coach.topics import MISTAKES, cell_topic, fresh_positions, topics_for
from tui_blackjack.engine.moves import Phase
from tui_blackjack.play.drilling import drill_for
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import Row, cell_of


@pytest.mark.parametrize("topic", topics_for(rules_of("switch"))[:-1], ids=lambda topic: topic.name)
def test_drills_stay_on_their_topic_and_obvious_positions_are_rare(topic):
    rules = rules_of("switch")
    positions = list(islice(fresh_positions(advisor_for(rules), topic, Random(1)), 100))
    kinds = {"switch" if p.phase is Phase.SWITCH else cell_of(p)[0].section for p in positions}
    assert kinds == {topic.name}
    gaps = [a - b for a, b, *_ in (advisor_for(rules).move_values(p).values() for p in positions)]
    assert sum(gap > (0.4 if topic.name == "switch" else 0.2) for gap in gaps) <= 8
    assert len({position.key for position in positions}) > 30


def test_a_drill_of_one_cell():
    cell = Row("hard", 12), 4
    positions = list(
        islice(
            fresh_positions(advisor_for(rules_of("single-deck")), cell_topic(cell), Random(1)), 40
        )
    )
    assert {cell_of(position) for position in positions} == {cell}
    assert len({position.key for position in positions}) == 4


def test_a_missed_position_returns_at_growing_intervals_until_it_is_learnt():
    rules, topic = rules_of("switch"), topics_for(rules_of("switch"))[0]
    drill = drill_for(on_disk(), rules, topic)
    missed = drill.next_position()
    (wrong,) = set(missed.moves) - {best_in(rules, missed)}
    assert drill.answer(missed, wrong).decision.is_mistake
    assert not drill_for(on_disk(), rules_of("switch-taj"), MISTAKES).lessons

    drill, seen_at = drill_for(on_disk(seed=2), rules, topic), [0]
    for number in range(1, 120):
        position = drill.next_position()
        seen_at += [number] * (position.key == missed.key)
        drill.answer(position, best_in(rules, position))
    assert tuple(b - a for a, b in zip(seen_at, seen_at[1:], strict=False)) == INTERVALS  # noqa: RUF007
    assert drill_for(on_disk(), rules, MISTAKES).next_position() is None
