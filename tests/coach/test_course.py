import re

import pytest

from tests.helpers import (
    TABLES,
    answered,
    best_in,
    learner_at,
    on_disk,
    play,
    random_rules,
    rules_of,
    sit,
)
from tui_blackjack.coach.teaching.course import course_for
from tui_blackjack.coach.teaching.exam import EXAM, passes
from tui_blackjack.coach.teaching.guided import GuidedGame, load_script
from tui_blackjack.coach.teaching.lesson_drills import PLACEMENT
from tui_blackjack.coach.teaching.rules_of_thumb import PARTS, rules_with_rows
from tui_blackjack.coach.teaching.topics import JUST_MISSED, subject_at, topics_for
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import CHIP, UP_CARDS, Move, value_name
from tui_blackjack.play.common.player import ChangedElsewhere, PracticeStyle
from tui_blackjack.play.learning.path import TaskKind, learning_path, next_task
from tui_blackjack.reports.learning.course_text import next_text
from tui_blackjack.store.entries import DrillScore
from tui_blackjack.store.errors import UnwritableError
from tui_blackjack.store.preferences import HAS_BEEN_GUIDED
from tui_blackjack.store.progress import LearningProgress
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import chart_for, taught_move
from tui_blackjack.strategy.chart_rows import ROWS, SECTIONS, ChartRow, positions_in

CODES = {"hit": "H", "stand": "S", "split": "P", "double": "Dh", "double (else stand)": "Ds"}


def read(lines):
    """As a player would: what the sentences say of each cell."""
    names, said = [value_name(up) for up in UP_CARDS], {}
    for line in lines:
        hands, plays = line.split(": ")
        numbers = [1 if n == "A" else int(n) for n in re.findall(r"\d+|A", hands)]
        rows = [ChartRow("pair", n) for n in numbers]
        if "," not in hands:
            section = "soft" if hands.startswith("Soft") else "hard"
            rows = [ChartRow(section, n) for n in range(numbers[0], numbers[-1] + 1)]
        plays = re.sub(" (aces|eights|fives|tens)|, since .*", "", plays)
        plays = plays.replace("never stand", "always hit").replace("never", "always do not")
        named, _, rest = plays.replace("always ", ", otherwise ").partition(", otherwise ")
        by_up = dict.fromkeys(UP_CARDS if rest else (), rest)
        for clause in filter(None, named.split("; ")):
            play, ups = clause.split(" against ")
            for run in ups.split(", "):
                ends = [names.index(end) for end in run.split(" to ")]
                by_up |= dict.fromkeys(UP_CARDS[ends[0] : ends[-1] + 1], play)
        said |= {(row, up): play for row in rows for up, play in by_up.items()}
    return said


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        *(t.rules for t in TABLES.values()),
        find_table("1D LS").rules,
        *map(random_rules, range(4)),
    ],
)
def test_the_rules_of_thumb_give_back_the_chart(rules):
    advisor = advisor_for(rules)
    taught = {c.topic.name.split()[1]: c.rules for c in course_for(advisor)}
    said = {name: read(taught.get(name, [])) for name in PARTS}

    def playing_on(row, up):
        if row.section == "hard" and (row, up) in said["double"]:
            return "D" + CODES[said["hard"][row, up]].lower()
        play = said[row.section][row, up]
        return playing_on(ChartRow("hard", 2 * row.number), up) if "not" in play else CODES[play]

    for row in ROWS if rules.split_to > 1 else [*SECTIONS["hard"], *SECTIONS["soft"]]:
        for up in (up for up in UP_CARDS if positions_in(rules, (row, up))):
            code = playing_on(row, up)
            if (row, up) in said["surrender"]:
                code = "R" + code[-1].lower()
            assert code == chart_for(advisor).code(row, up), (row, up)


@pytest.mark.parametrize("table", ["switch", "six-deck"])
def test_no_lesson_teaches_what_a_later_one_undoes(table):
    said = [rule for lesson in course_for(advisor_for(rules_of(table))) for rule in lesson.rules]
    assert "5 to 11: never stand, since no card can bust you" in said
    assert any(rule.startswith("5,5: never split fives, since") for rule in said)
    assert not [rule for rule in said if "always hit" in rule and not rule.startswith("Soft")]


def test_lessons_go_by_what_they_save_and_say_what_differs():
    course = course_for(advisor_for(rules_of("switch")))
    assert [lesson.topic.title for lesson in course[:3]] == [
        "Hard totals",
        "The switch",
        "Doubling",
    ]
    assert "14 to 16: stand against 2 to 6, otherwise hit" in course[0].rules
    assert "11 against 10, A: hit here, not double" in course[2].differences
    assert not any(lesson.differences for lesson in course_for(advisor_for(rules_of("six-deck"))))


@pytest.mark.slow
@pytest.mark.parametrize("table", ["switch-vegas", "european ES"])
def test_a_learner_is_led_through_the_course_to_ready(run, table):
    learner, taken = learner_at(table), []
    assert not learner.knowledge()
    learner.player.preferences[HAS_BEEN_GUIDED] = True
    while task := next_task(learning_path(learner)):
        drill = answered(learner.drill(task.lesson.topic if task.lesson else EXAM))
        taken.append(learner.finish(drill))
    assert [score.asked - score.correct for score in taken] == [0] * 7
    assert "You are ready" in next_text(learner)
    assert set(learner.knowledge().values()) == {True}
    asked = sum(score.asked for score in taken)
    assert asked < 110
    assert f"Drills: {asked} questions answered; 7 sets finished, 100% right." in run("stats").out


@pytest.mark.parametrize("table", ["switch-vegas", "single-deck"])
def test_a_lesson_asks_every_rule_and_offers_only_what_was_taught(table):
    learner = learner_at(table)
    hard = course_for(learner.advisor)[0]
    drill = answered(learner.drill(hard.topic))
    assert {each.position.moves for each in drill.decisions} == {(Move.HIT, Move.STAND)}
    rows = {subject_at(each.position)[0] for each in drill.decisions}
    for _, covered in rules_with_rows(chart_for(learner.advisor), PARTS["hard"]):
        assert rows & set(covered)


def test_a_lesson_goes_on_with_the_hand_that_was_missed_and_insurance_is_two_questions():
    learner = learner_at("single-deck")
    lessons = {lesson.name: lesson for lesson in learner.lessons()}
    drill = learner.drill(lessons["hard"].topic)
    length, missed = drill.left, drill.next_position()
    drill.answer(missed, min(missed.moves, key=learner.advisor.move_values(missed).get))
    later = answered(drill).decisions[1:]
    assert len(later) == length
    assert missed in [each.position for each in later]
    assert len(answered(learner.drill(lessons["insurance"].topic)).decisions) == 2


def test_a_lesson_that_is_left_goes_on_where_it_was():
    learner = learner_at("single-deck")
    topic = learner.lessons()[0].topic
    drill = learner.drill(topic)
    while drill.left > 1:
        position = drill.next_position()
        drill.answer(position, taught_move(learner.advisor, position))
    drill.next_position()
    assert learner.lessons()[0].skills == (drill.skill._replace(needs=1),)
    learner.finish(answered(learner.drill(topic)))
    assert learner.lessons()[0] == course_for(learner.advisor)[0]


def test_the_placement_test_leaves_only_what_differs():
    learner = learner_at("six-deck")
    learner.finish(answered(learner.drill(PLACEMENT)))
    assert next_task(learning_path(learner)).kind is TaskKind.EXAM
    learner = learner_at("single-deck")
    learner.finish(answered(learner.drill(PLACEMENT)))
    doubling = next(lesson for lesson in learner.lessons() if lesson.name == "double")
    ours, usual = chart_for(learner.advisor), chart_for(advisor_for(rules_of("six-deck")))
    for each in answered(learner.drill(doubling.topic)).decisions:
        assert ours.code(*subject_at(each.position)) != usual.code(*subject_at(each.position))


def test_a_guesser_is_not_placed_by_a_few_lucky_answers():
    def knows_only_insurance(advisor, position):
        *_, worst = (move for move in advisor.move_values(position) if move in position.moves)
        return Move.DECLINE if Move.DECLINE in position.moves else worst

    learner = learner_at("single-deck")
    learner.finish(answered(learner.drill(PLACEMENT), knows_only_insurance))
    assert learner.lessons() == course_for(learner.advisor)
    assert next_task(learning_path(learner)).kind is TaskKind.GUIDED


def test_a_lesson_that_was_passed_by_its_score_stays_passed():
    learner = learner_at("single-deck")
    passed, failed, *_ = learner.lessons()
    progress = LearningProgress(learner.player.database, learner.table.rules)
    progress.add_score(DrillScore(passed.topic.name, 20, 16, 60.0))
    progress.add_score(DrillScore(failed.topic.name, 20, 15, 60.0))
    assert (learner.has_passed(passed), learner.has_passed(failed)) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("drills", "slips", "asked", "is_ready"),
    [(0, 1, 60, True), (1, 1, 40, True), (2, 1, 30, True), (2, 2, 30, False)],
)
def test_a_slip_needs_sixty_unaided_answers_and_two_fail(drills, slips, asked, is_ready):
    learner = learner_at("single-deck")
    answered(learner.drill(learner.lessons()[0].topic))  # which is no unaided answer
    for _ in range(drills):
        answered(learner.drill(topics_for(learner.table.rules)[0]))
    exam = learner.drill(EXAM)
    while position := exam.next_position():
        *_, (worst, least) = (values := exam.advisor.move_values(position)).items()
        errs = len(exam.mistakes) < slips and max(values.values()) - least > 0.2
        exam.answer(position, worst if errs else taught_move(exam.advisor, position))
        exam = learner.drill(EXAM)  # as if it were left after every answer
    score = learner.finish(exam)
    assert (score.asked, passes(score)) == (asked, is_ready)
    if not is_ready:
        assert learner.misses_to_drill() == 2
        learner.finish(answered(learner.drill(JUST_MISSED)))
        assert learner.misses_to_drill() == 0


def test_play_marks_the_map_but_not_with_hints_on():
    player = on_disk()
    play(sit(cards="T 7 8 K", style=PracticeStyle.HINTS, player=player), "stand")
    play(sit(cards="T 7 9 K", player=player), "stand")
    play(sit(cards="T 7 6 K", player=player), "stand")
    assert learner_at("single-deck").knowledge() == {("hard 19", 7): True, ("hard 16", 7): False}
    progress = LearningProgress(player.database, rules_of("single-deck"))
    assert progress.recent_answers() == [True, False]


def test_the_guided_game_makes_only_best_moves_and_ends_as_it_says():
    game, nets = GuidedGame(load_script("blackjack", "switch")), {}
    while not game.is_over:
        if game.cue.move:
            assert game.cue.move is best_in(game.round.rules, game.round.position())
        elif game.round.outcome:
            nets[game.number] = game.round.outcome.net // CHIP
        game.go_on()
    assert list(nets.values()) == [10, -10, 10, 0, 20, 20, 15, 30, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("six-deck", 'Decline "even money" too: it is the same bet'),
        ("6D 6:5", "take it: it wins 1.00 bets, against 0.83"),
        ("6D 6:5 ENHC", "take it: it wins 1.00 bets, against 0.83"),
        ("6D 2:1", "decline it: it wins 1.00 bets, against 1.39"),
        ("switch", "take it: it wins 1.00 bets, against 0.69"),
    ],
)
def test_what_is_said_of_even_money_comes_from_the_table(table, said):
    course = course_for(advisor_for(find_table(table).rules))
    (lesson,) = (each for each in course if each.topic.title == "Insurance")
    (claim,) = (line for line in lesson.rules + lesson.differences if "even money" in line)
    assert said in claim


@pytest.mark.slow
def test_an_exam_goes_on_after_a_kill_or_a_failed_save():
    exam = learner_at("switch").drill(EXAM)
    for _ in range(5):
        exam.answer(position := exam.next_position(), position.moves[-1])
    learner = learner_at("switch")
    assert next_text(learner) == "Next: go on with your exam."
    resumed = learner.drill(EXAM)
    assert (resumed.decisions, resumed.given_up) == (exam.decisions, exam.given_up)

    learner.player.database.run("PRAGMA query_only = ON")
    with pytest.raises(UnwritableError):
        resumed.answer(position := resumed.next_position(), position.moves[0])
    learner.player.database.run("PRAGMA query_only = OFF")
    assert learner.drill(EXAM).next_position() == position

    answered(resumed)
    with pytest.raises(ChangedElsewhere):
        exam.answer(position, position.moves[0])
    assert learner.finish(learner.drill(EXAM))[:3] == (
        "exam",
        len(resumed.decisions),
        resumed.right,
    )
    assert not learner.drill(EXAM).decisions
