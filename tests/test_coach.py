import json
from collections import Counter
from itertools import islice
from random import Random

import pytest

from tests.helpers import TABLES, deal, on_disk, play, rules_of, sit
from tools.players import best, play_rounds
from tui_blackjack.coach.drills import INTERVALS
from tui_blackjack.coach.prices import price, subject_of
from tui_blackjack.coach.reasons import reason
from tui_blackjack.coach.topics import MISTAKES, cell_topic, fresh_positions, topics_for
from tui_blackjack.coach.verdicts import verdict_on
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.play.drilling import drill_for
from tui_blackjack.play.player import Style
from tui_blackjack.solver.library import solution_for
from tui_blackjack.strategy.advice import best_move, move_values
from tui_blackjack.strategy.chart import Row, cell_of


def best_in(rules, position):
    return best_move(rules, solution_for(rules).values, position)


@pytest.mark.parametrize("table", TABLES)
def test_following_every_hint_costs_nothing(table):
    sitting = sit(table, style=Style.HINTS)
    sitting.set_bets(200 * CHIP, 0)  # large enough to run short of chips for doubles and splits
    play_rounds(sitting, 300)
    account = sitting.review().account
    assert (account.rounds, account.mistake_cost, account.mistakes) == (300, 0, 0)


def test_three_bad_habits_top_the_review_and_come_up_in_the_drills():
    planted = {"hard 16": Move.STAND, "hard 11": Move.HIT, "insurance": Move.INSURE}
    random = Random(3)

    def habitual(sitting):
        hint = sitting.hint()
        if random.random() < 0.03 and hint[0].value - hint[1].value < 0.1:
            return hint[1].move
        return planted.get(subject_of(sitting.position), hint[0].move)

    sitting = sit("single-deck-peek")
    play_rounds(sitting, 1200, habitual)
    review = sitting.review()
    assert len(review.habits) > 3
    assert {habit.subject: habit.usual_move for habit in review.habits[:3]} == planted

    rules = sitting.table.rules
    drill, asked = drill_for(sitting.player, rules, MISTAKES), Counter()
    for _ in range(30):
        position = drill.next_position()
        asked[subject_of(position)] += 1
        drill.answer(position, best_in(rules, position))
    assert {subject for subject, _ in asked.most_common(3)} == set(planted)


def test_the_review_adds_up_exactly(run):
    random = Random(1)
    sitting = sit("switch", player=on_disk())
    sitting.set_bets(7 * CHIP, CHIP)
    play_rounds(sitting, 60, lambda sitting: random.choice(sitting.view.moves))
    account = sitting.review().account
    answers = run("replay - --json", stdin=run("history --json").out).json_lines
    costs = sum(each["cost"] for answer in answers for each in answer["decisions"])
    assert account.from_mistakes == -round(costs * CHIP)
    assert account.from_edge == pytest.approx(-60 * CHIP * (14 * 0.000212 + 0.02549), abs=1)
    assert (
        account.from_edge + account.from_mistakes + account.luck == sitting.bankroll - 1000 * CHIP
    )


def test_the_normal_range_matches_the_known_spread():
    sitting = sit("single-deck")
    play_rounds(sitting, 900)
    assert sitting.review().account.normal_luck == pytest.approx(2 * 1.14 * 30 * 10 * CHIP, rel=0.1)


def test_a_sittings_review_has_only_its_own_rounds():
    earlier = sit(cards="6 6 5 T T")
    play(earlier, "stand")
    later = sit(cards="T 7 8 K", player=earlier.player)
    play(later, "stand")
    review = later.review()
    assert (review.account.rounds, review.habits, review.costliest) == (1, [], [])


def test_a_second_try_still_counts_the_first_choice(run):
    sitting = sit(cards="6 6 5 T 9 T", style=Style.VERDICTS, player=on_disk())
    verdict = play(sitting, "stand")
    assert "double is best" in verdict.headline
    assert len(sitting.view.hands[0].cards) == 2

    resumed = sit(style=Style.VERDICTS, player=on_disk())
    assert resumed.choosing_again
    resumed.play(Move.DOUBLE)
    assert resumed.view.outcome.net == 20 * CHIP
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
    assert verdict.headline.startswith("Near tie")
    account = sitting.review().account
    assert (account.rounds, account.mistakes) == (1, 0)
    assert account.mistake_cost == pytest.approx(10e6 * (0.48262593 - 0.4823539), abs=2)


def test_a_test_is_silent_and_ends():
    sitting = sit(cards="6 6 5 T T", style=Style.TEST)
    assert play(sitting, "stand") is None
    with pytest.raises(IllegalMove):
        sitting.toggle_hints()
    play_rounds(sitting, 18)
    assert not sitting.test_is_over
    play_rounds(sitting, 1)
    assert sitting.test_is_over


@pytest.mark.parametrize(
    ("table", "cards", "move", "words"),
    [
        ("single-deck", "6 T 5 9", "double", "a dealer blackjack (8%) takes both bets"),
        ("single-deck", "9 A 9 5", "insure", "16 of the 49 unseen cards are tens, or 32.7%"),
        (
            "single-deck-peek",
            "T 7 6 9",
            "stand",
            "Hit -0.38: 59% of cards bust. Stand -0.48: dealer busts 26%.",
        ),
        ("single-deck-peek", "A 9 7 9", "stand", "22% of cards help. Stand -0.18: wins"),
        ("single-deck", "K T Q 9", "split", "two hands from 10 at"),
        ("switch", "5 T 6 T 6", "keep", "Switch: 11 + 14 = 25 points, EV +1.09."),
    ],
)
def test_reasons_come_from_the_position(table, cards, move, words):
    assert words in reason(rules_of(table), deal(table, cards).position(), Move(move))


@pytest.mark.parametrize("table", ["switch", "switch-taj", "single-deck", "switch-vegas"])
def test_every_verdict_fits_a_line_and_blames_only_rules_in_force(table):
    rules = rules_of(table)

    def check(sitting):
        position = sitting.position
        for move in position.moves:
            _, headline, why = verdict_on(rules, price(rules, position, move, 500 * CHIP))
            assert max(len(headline), len(why)) <= 78, (headline, why)
            assert "22 pushes" not in why or rules.dealer_22_pushes
            assert "No peek" not in why or not rules.peeks_under(position.up.value)
        return best(sitting)

    play_rounds(sit(table), 150, check)


@pytest.mark.parametrize("topic", topics_for(rules_of("switch"))[:-1], ids=lambda topic: topic.name)
def test_drills_stay_on_their_topic_and_obvious_positions_are_rare(topic):
    rules = rules_of("switch")
    positions = list(islice(fresh_positions(rules, topic, Random(1)), 100))
    kinds = {"switch" if p.phase is Phase.SWITCH else cell_of(p)[0].section for p in positions}
    assert kinds == {topic.name}
    gaps = [
        a - b
        for a, b, *_ in (
            move_values(rules, solution_for(rules).values, p).values() for p in positions
        )
    ]
    assert sum(gap > (0.4 if topic.name == "switch" else 0.2) for gap in gaps) <= 8
    assert len({position.key for position in positions}) > 30


def test_a_drill_of_one_cell():
    cell = Row("hard", 12), 4
    positions = list(
        islice(fresh_positions(rules_of("single-deck"), cell_topic(cell), Random(1)), 40)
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
