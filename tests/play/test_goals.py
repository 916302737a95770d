"""A player's trip, the path that Learn makes of it, and its rehearsal."""

import json

import pytest

from tests.helpers import TABLES, answered, on_disk, play, sit, with_a_trip
from tui_blackjack.coach.teaching.exam import EXAM
from tui_blackjack.coach.teaching.first_visit import etiquette_questions
from tui_blackjack.coach.teaching.topics import JUST_MISSED
from tui_blackjack.config.built_in import listed_table
from tui_blackjack.config.tables import find_table, split_placard, with_placard
from tui_blackjack.engine import BadInput, Move
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.learning.path import TaskKind, learning_path, next_task
from tui_blackjack.play.lobby.plans import read_goal
from tui_blackjack.play.table.rehearsal import open_rehearsal_session, rehearsal_of
from tui_blackjack.reports.records.review_text import review_lines
from tui_blackjack.reports.table.remarks import remark
from tui_blackjack.store.errors import DamagedError
from tui_blackjack.store.goals import Goal
from tui_blackjack.store.preferences import HAS_BEEN_GUIDED, LEARNING_FOR
from tui_blackjack.store.rehearsals import begin_rehearsal
from tui_blackjack.strategy.chart import taught_move

VEGAS = TABLES["switch-vegas"]
DRILLS = {TaskKind.EXAM: EXAM, TaskKind.MISSED: JUST_MISSED}


def rehearsed(player, choose):
    rehearsal = begin_rehearsal(player.database, rehearsal_of(player.trip()))
    session = open_rehearsal_session(player, rehearsal)
    while session.rounds.in_round or session.scorer.account.decisions < 20:
        position = session.rounds.position
        session.play(choose(session.advisor, position)) if position else session.deal()
    return session.finish()


def worst(advisor, position):
    return list(advisor.move_values(position))[-1]


@pytest.mark.slow
def test_a_trips_path_has_one_next_step_from_the_budget_to_the_card():
    player = with_a_trip(bankroll="4000")
    learner, taken = Learner(player, VEGAS), []
    failures = {TaskKind.EXAM: [worst], TaskKind.REHEARSAL: [worst]}
    while task := next_task(learning_path(learner)):
        choose = failures[task.kind].pop() if failures.get(task.kind) else taught_move
        if task.kind is TaskKind.GUIDED:
            player.preferences[HAS_BEEN_GUIDED] = True
        elif task.kind is TaskKind.REHEARSAL:
            rehearsed(player, choose)
        elif topic := task.lesson.topic if task.lesson else DRILLS.get(task.kind):
            drill = learner.drill(topic)
            while position := drill.next_position():
                drill.answer(position, choose(drill.advisor, position))
            learner.finish(drill)
        else:
            learner.note_done(task.kind)
        taken += [task.kind] * (taken[-1:] != [task.kind])
    order = "budget guided lesson first_visit exam missed exam rehearsal missed rehearsal card"
    assert taken == order.split()
    assert all(task.is_done for task in learning_path(Learner(on_disk(), VEGAS)))


@pytest.mark.slow
def test_a_passed_exam_leaves_no_lesson_to_take_and_stays_passed():
    learner = Learner(on_disk(), VEGAS)
    learner.finish(answered(learner.drill(EXAM)))
    exam = learner.drill(EXAM)
    while position := exam.next_position():
        exam.answer(position, worst(exam.advisor, position))
    learner.finish(exam)
    assert next_task(learning_path(learner)) is None


def test_another_table_can_be_learnt_without_changing_the_trip():
    player = with_a_trip()
    player.select_goal(TABLES["six-deck"])
    assert on_disk().goals() == [Goal(VEGAS, 15_00, 400_00, 12)]
    assert not player.goal_at(TABLES["six-deck"]).is_a_trip


def test_two_games_are_kept_in_hand_beginning_with_an_earlier_releases():
    (player := on_disk()).preferences[LEARNING_FOR] = "european"
    for name, kept in (("switch", "european"), ("european", "switch"), ("free-bet", "european")):
        player.select_goal(TABLES[name])
        assert [goal.table.name for goal in on_disk().goals()] == [name, kept]


def test_a_trip_outlives_its_tables_file(home):
    home.mkdir(exist_ok=True)
    (file := home / "six-deck.toml").write_text('base = "european"')
    player = with_a_trip(table="six-deck")
    file.unlink()
    assert player.trip().table.rules == TABLES["european"].rules


def test_a_damaged_trip_is_reported():
    with_a_trip().database.run("UPDATE goals SET hours = -1")
    with pytest.raises(DamagedError):
        on_disk().trip()


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        (("15", "20", "4"), "two bets of 15"),
        (("15", "", "4"), "the bankroll"),
        (("2.50", "400", "4"), "the lowest bet"),
        (("15", "400", "soon"), "the hours"),
    ],
)
def test_a_trip_that_cannot_be_is_refused_with_its_cause(figures, cause):
    with pytest.raises(BadInput, match=cause):
        read_goal(VEGAS, *figures)


@pytest.mark.parametrize(
    ("table", "placard", "same"),
    [
        ("switch-vegas", "Blackjack Switch, 8 decks", "switch-vegas 8D"),
        ("six-deck", "BLACKJACK PAYS 6 TO 5. Dealer must hit soft 17.", "6D 6:5"),
        ("six-deck", "Spanish 21 S17", "spanish-21 S17"),
        ("european", "surrender, $10-$1000, 80%", "european ES 10-1000 80%"),
        ("six-five", " ", "six-five"),
    ],
)
def test_a_placard_adds_to_the_place_and_can_be_written_out_again(table, placard, same):
    found = with_placard(TABLES[table], placard)
    assert found.rules == find_table(same).rules == with_placard(*split_placard(found)).rules


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("six-deck LS min 10 max 2000 83%", "Six Deck, with surrender"),
        ("8D H17 6:5", "Blackjack, with 8 decks and 6:5 pay"),
        ("switch-vegas 8D", "Switch, Las Vegas, with 8 decks"),
        ("6D S17 DAS LS RSA", "Six Deck, with a stand on soft 17 and 2 more changes"),
        ("six-deck 15-500", "Six Deck, 15-500"),
    ],
)
def test_a_title_is_in_words_when_it_is_written_and_in_the_history(written, title):
    table = find_table(written)
    assert table.title == listed_table(table.name, table.rules).title == title


@pytest.mark.parametrize("command", ["hint {} 16 vs 10", "plan {} --bet 10 --hours 1"])
def test_the_rules_are_repeated_only_for_shorthand_or_a_file(run, home, command):
    home.mkdir(exist_ok=True)
    (home / "mine.toml").write_text('base = "six-deck"')
    said = [run(command.format(each)).out for each in ("six-deck", "'6D H17'", "mine")]
    assert ["Rules: " in each for each in said] == [False, True, True]


def test_a_plain_rehearsal_hides_totals_counts_looks_and_is_in_the_history(run):
    command = "play 'switch-vegas 15-500' --bankroll 400 --players 0 --plain"
    hidden, _, shown = run(
        f"{command} --cards '5h Tc 6d Ts 6c 9h 7s'", stdin="\nc\nc\nt\nk\ns\ns\nend"
    ).out.partition("Totals are on.")
    assert "Hand 1: 5h Ts, bet 15." in hidden and "Switched, they" not in hidden
    assert "hard 16: " in hidden and "Switch only for more" in hidden
    assert "5h Ts (15)" in shown and "Switched, they" in shown
    assert "You looked at your card 2 times." in shown
    assert "Round 1, 5,10 and 10,6 against 6: you chose keep, and switch is best" in shown

    played = rehearsed(with_a_trip(bankroll="4000"), taught_move).review.account
    lines = run("history --rehearsal --json").out
    replayed = run("replay - --json", stdin=lines).out.splitlines()
    assert len(replayed) == played.rounds
    assert sum(json.loads(each)["net"] for each in replayed) == played.net / 100
    assert run("history").out == "No rounds yet.\n"


def test_a_first_visit_to_switch_is_about_switch():
    switch, other = (
        str(etiquette_questions(TABLES[each].rules)) for each in ("switch", "six-deck")
    )
    assert "3 to 2" in other and "3 to 2" not in switch
    for words in ("Super Match", "must be equal", 'Say "switch"'):
        assert words in switch and words not in other


def test_a_close_call_is_no_mistake_in_the_review_and_a_tiny_slip_gets_no_remark():
    play(session := sit("single-deck", "T 4 2 9 K"), "stand")
    first, second = review_lines(session.review())
    assert "close calls cost you 0." in first and "mistakes" not in first
    assert second == "You got 1 of 1 decision right."

    (decision,) = session.coach.decisions
    slips = (decision._replace(as_taught=False, loss=0.01, cost=n) for n in (60_000, 100_000))
    assert [bool(remark([each])) for each in slips] == [False, True]


def test_a_rehearsal_stops_showing_a_known_signal_and_records_shown_totals():
    player = with_a_trip(bankroll="4000", table="six-deck")
    rehearsal = begin_rehearsal(player.database, rehearsal_of(player.trip()))
    session, signals = open_rehearsal_session(player, rehearsal), []
    session.coach.toggle_hints()
    while not session.is_finished:
        if not (position := session.rounds.position):
            session.deal()
        elif Move.STAND in position.moves:
            session.play(Move.STAND)
            signals.append(session.signal)
        else:
            session.play(Move.DECLINE)
    assert [bool(signal) for signal in signals[:5]] == [True, True, True, False, False]
    result = session.finish()
    assert (result.saw_totals, result.review.account.rounds) == (True, 25)
