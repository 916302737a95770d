from random import Random

import pytest

from tests.helpers import TABLES, on_disk, play, sit
from tools.players import play_rounds
from tui_blackjack.coach.judging import prices
from tui_blackjack.coach.teaching.counting_lessons import COUNTING_LESSONS, lessons_for
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.counting.system_files import all_systems
from tui_blackjack.engine import CHIP, Move
from tui_blackjack.play.common.player import ChangedElsewhere, PracticeStyle
from tui_blackjack.play.counting.count_view import count_view
from tui_blackjack.play.counting.quiz import Quiz
from tui_blackjack.play.records.review import Review
from tui_blackjack.reports.records.review_text import habit_text, result_parts
from tui_blackjack.solver.calculation import positions
from tui_blackjack.store.progress import MissedPositions
from tui_blackjack.strategy.exact import exact_for

# One round at double-deck, of nine low cards: +9 with 95 unseen is a true count of +4.
LOW_ROUND = "2 5 3 4 4 5 2 3 6"
LOW_MOVES = "hit hit stand"


def counter(cards="", style=None, table="double-deck", player=None):
    return sit(table, cards, style, player, count="hi-lo")


def at_plus_four(cards, style=PracticeStyle.HINTS):
    session = counter(f"{LOW_ROUND} {cards}", style)
    play(session, LOW_MOVES)
    assert count_view(session).now[2:4] == (9, 95)
    return session


def by_the_book(session):
    return count_view(session).play.move


def test_the_hole_card_counts_only_when_it_is_turned():
    session = counter("T 9 8 5 K")
    play(session)
    assert count_view(session).now[2:4] == (-1, 101)
    session.play(Move.STAND)
    assert count_view(session).now[2:4] == (-1, 99)


def test_a_bet_goes_by_the_count_before_its_round():
    session = at_plus_four("T K Q J")
    assert count_view(session).wager.bet == 120 * CHIP
    session.chips.set_bets(120 * CHIP, 0)
    play(session)
    assert (count_view(session).now.true, count_view(session).wager.bet) == (3, 120 * CHIP)
    session.play(Move.STAND)
    assert session.review().account.bet_cost == 0


@pytest.mark.parametrize(("bet", "is_wrong"), [(120, False), (80, False), (40, True)])
def test_a_bet_is_right_by_the_decks_left_to_the_nearest_half(bet, is_wrong):
    session = at_plus_four("T K 8 9  T K Q J")
    session.chips.set_bets(120 * CHIP, 0)
    play(session, "stand")
    now = count_view(session).now
    assert (now.true, now.rough) == (4, 3)
    before = session.review().account.wrong_bets
    session.chips.set_bets(bet * CHIP, 0)
    play(session, "stand")
    assert session.review().account.wrong_bets - before == is_wrong


def test_no_count_survives_the_shuffle():
    session, shuffles = counter(), 0
    for _ in range(45):
        play_rounds(session, 1, by_the_book)
        if session.has_just_shuffled:
            shuffles += 1
            view = count_view(session)
            assert (view.now[2:4], view.wager.bet) == ((0, 104), 10 * CHIP)
    assert shuffles == 3


def test_a_missed_index_is_priced_on_the_cards_left_and_is_no_lesson_for_the_chart():
    session = at_plus_four("T K 6 9 K")
    play(session)
    exact = count_view(session).exact.values()
    verdict = session.play(Move.HIT)
    assert verdict.decision.loss == exact[Move.STAND] - exact[Move.HIT] > 0.005
    assert verdict.reason == "Stand from +1, and else hit: the count is +4."
    assert list(map(habit_text, session.review().habits)) == [
        "Index, hard 16 against 10: you hit, but should stand"
    ]
    lessons = MissedPositions(session.player.database, session.table.rules).to_learn()
    assert (10, 6) not in [lesson.position.hands[0].drawn for lesson in lessons]


@pytest.mark.parametrize("move", [Move.KEEP, Move.SWITCH])
def test_a_switch_that_makes_no_difference_is_right_either_way(move):
    session = counter("A 5 6 Q K", PracticeStyle.HINTS, "switch 75%")
    play(session)
    assert session.play(move).headline == "Either way makes the same two hands."


def test_a_missed_index_that_the_cards_forgave_is_a_miss_that_costs_nothing():
    session = counter(
        "9 6 8 6 6  9 T 7 8", PracticeStyle.HINTS
    )  # +1, but from cards that would bust 16
    play(session, "stand")
    play(session)
    assert count_view(session).play.move is Move.STAND
    verdict = session.play(Move.HIT)
    assert verdict.headline == "A missed index, though these cards forgave it."
    assert (verdict.decision.is_mistake, verdict.decision.cost) == (True, 0)


def test_a_player_who_is_not_counting_is_judged_by_the_chart():
    session = sit("double-deck", f"{LOW_ROUND} T K 6 9 K", PracticeStyle.HINTS)
    play(session, LOW_MOVES)
    assert play(session, "hit").headline == "Right: hit."
    assert count_view(session) is None


@pytest.mark.slow
@pytest.mark.parametrize("table", ["double-deck", "switch 75%"])
@pytest.mark.parametrize("way", ["book", "exact"])
def test_neither_the_book_nor_the_very_cards_ever_cost_chips(table, way):
    session, differed = counter(table=table), []

    def choose(session):
        moves = {"book": by_the_book(session), "exact": count_view(session).exact.solve()[0].move}
        differed.append(moves["book"] is not moves["exact"])
        return moves[way]

    for _ in range(60):
        session.chips.set_bets(count_view(session).wager.bet, 0)
        play_rounds(session, 1, choose)
    account = session.review().account
    assert any(differed)
    assert (account.mistake_cost, account.bet_cost) == (0, 0)
    assert way == "exact" or not account.mistakes


@pytest.mark.slow
def test_the_review_adds_up_to_what_the_count_said_to_expect():
    session, random, expected = counter(player=on_disk()), Random(1), 0
    analysis = index_chart_for(session.table.rules, session.counter.system).analysis
    for _ in range(60):
        session.chips.set_bets(random.choice([10, 20]) * CHIP, 0)
        expected += analysis.edge_at(count_view(session).now.true) * session.chips.bet
        play_rounds(
            session, 1, lambda s: random.choice([by_the_book(s)] * 9 + [s.rounds.view.moves[1]])
        )
    account = Review(on_disk().purse()).account
    edge, count, of_play, of_betting, luck = result_parts(account).values()
    assert account[:7] == session.review().account[:7]
    assert edge + count + of_play + of_betting + luck == account.net
    assert edge + count + of_betting == pytest.approx(expected, abs=2)
    assert max(of_play, of_betting) < 0 < count


def test_nothing_is_priced_or_solved_twice_or_inside_a_write_lock(monkeypatch):
    session, calls = counter("2 7 2 T A A A A 2 2 3", player=on_disk()), []
    exact_for.cache_clear()

    def watch(module, name):
        def watched(*args):
            assert not session.player.database.connection().in_transaction
            calls.append(name)
            return function(*args)

        function = getattr(module, name)
        monkeypatch.setattr(module, name, watched)

    watch(prices, "count_advice")
    watch(positions, "solve_hands")
    play(session, "hit hit hit hit hit hit")
    assert calls.count("count_advice") == 6
    solved = calls.count("solve_hands")
    count_view(session).exact.solve()
    session.play(Move.STAND)
    assert (calls.count("count_advice"), calls.count("solve_hands")) == (7, solved + 1)


def test_a_counter_never_bets_on_a_count_that_another_window_has_changed():
    here, there = counter(player=on_disk()), counter(player=on_disk())
    play_rounds(there, 1)
    with pytest.raises(ChangedElsewhere):
        here.deal()
    assert count_view(here) == count_view(there)


def test_in_plain_mode_the_count_is_shown_or_else_asked_for(run):
    command = f"play double-deck --plain --count --seed 1 --cards '{LOW_ROUND}'"
    shown = run(command, stdin="\nh\nh\ns\n").out
    assert "Running count +9. Decks left 1.8. True count +4. Ramp's bet 120." in shown
    assert "Exact:" in shown
    hidden = run(command, stdin="t\n" + "\nn\ns\n99\n" * 12).out.partition("The count is off")[2]
    assert "What is the running count?" in hidden
    assert "You knew the running count 0 of" in hidden
    assert "True count" not in hidden


@pytest.mark.slow
@pytest.mark.parametrize("table", ["switch", "double-deck", "single-deck"])
@pytest.mark.parametrize("lesson", COUNTING_LESSONS, ids=lambda lesson: lesson.name)
def test_each_lesson_can_be_passed_and_failed(table, lesson):
    for system in (each for each in all_systems().values() if lesson in lessons_for(each)):
        knows = system.name != "zen"
        quiz = Quiz(on_disk(), index_chart_for(TABLES[table].rules, system), lesson)
        while quiz.go_on() or quiz.question:
            if isinstance(answer := quiz.question.answer, Move):
                assert answer in quiz.question.position.moves
                quiz.answer(answer if knows else Move.SURRENDER)
            elif answer is not None:
                quiz.answer(f"{answer + (not knows):.1f}")
        assert lesson.passes(score := quiz.finish(30.0)) == knows
        assert (quiz.best(), score.asked) == (score, 1 if lesson.is_timed else 20)
        assert lesson.passes(score._replace(seconds=61)) == (knows and not lesson.is_timed)
