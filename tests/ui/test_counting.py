import re
import threading

import pytest

from tests.helpers import on_disk, shipped_study, with_a_trip
from tests.play.test_counting import LOW_ROUND
from tests.ui.driving import playing
from tui_blackjack.counting import analysis_cache as library
from tui_blackjack.counting import derivation
from tui_blackjack.engine import CHIP
from tui_blackjack.play.counting.count_view import count_view
from tui_blackjack.reports.counting.count_text import SHUFFLED, count_question, counter_greeting
from tui_blackjack.solver.calculation import positions
from tui_blackjack.strategy.exact import exact_for
from tui_blackjack.ui.screens.common.waiting_screens import AnalysisProgress
from tui_blackjack.ui.widgets.count_panel import CountPanel


async def test_no_key_waits_for_the_exact_values(monkeypatch):
    go_ahead, solve = threading.Event(), positions.solve_hands
    monkeypatch.setattr(positions, "solve_hands", lambda *a: go_ahead.wait(30) and solve(*a))
    exact_for.cache_clear()
    async with playing("double-deck", f"{LOW_ROUND} T K 6 9", count="hi-lo") as game:
        panel = game.screen.query_one(CountPanel)
        await game.press("space")
        assert (panel.view.now.running, panel.view.exact.rows) == (3, None)
        await game.press("h h s")
        assert (panel.view.now.true, panel.view.wager.bet) == (4, 120 * CHIP)
        await game.press("up up up up up")
        assert game.bet == 120
        await game.press("space")
        assert (panel.view.play.move, bool(panel.view.play.rule)) == ("stand", True)
        go_ahead.set()
        await game.work_done()
        assert panel.view.exact.rows[0].move == "stand"
        assert game.place_of(panel, action="move('stand')")
        await game.press("t")
        assert not panel.display


async def test_the_count_does_not_run_ahead_of_the_cards(monkeypatch):
    async with playing("double-deck", LOW_ROUND, count="hi-lo", speed="normal") as game:
        monkeypatch.setattr("tui_blackjack.ui.widgets.felt_widget.monotonic", lambda: 0.0)
        await game.press("space")
        assert count_view(game.app.tables.session).now.running == 3
        assert game.screen.query_one(CountPanel).view.now.running == 0


async def test_a_hidden_count_is_asked_for_and_the_shuffle_announced(monkeypatch):
    monkeypatch.setattr(CountPanel, "prepare", lambda *_: None)  # no exact value is looked at
    async with playing("double-deck", count="hi-lo") as game:
        session = game.app.tables.session
        assert "used" in await game.read("t")
        while not session.coach.checks.is_due:
            await game.press("n s" if session.rounds.in_round else "space")
        await game.press("backspace")
        assert count_question(session) in game.notice
        await game.press("minus enter")
        assert game.complaint
        assert session.coach.checks.is_due
        running = count_view(session).now.running
        await game.press(f"{' '.join(str(running)).replace('-', 'minus')} enter")
        assert "Right. The running count is" in game.notice
        assert not session.rounds.in_round
        await game.press("t")
        while not session.has_just_shuffled:
            await game.press("n s" if session.rounds.in_round else "space")
        await game.press("up")
        assert SHUFFLED in game.notice
        text = await game.read("escape")
        assert re.search("The count.*Errors of betting.*running count 1 of 1", text, re.S)


@pytest.mark.slow
async def test_from_table_selection_and_carrying_on():
    def footer():
        return [key.action for key in game.screen.query("FooterKey")]

    async with playing(player=on_disk()) as game:
        assert "app.open('count')" not in footer()
        await game.press("m")
        assert len(footer()) <= 6
        await game.press("k up up up up up right down down down 1 space 3 down 5 down down enter")
        await game.press("space")
        session = game.app.tables.session
        assert (session.table.rules.can_switch, session.table.rules.penetration) == (True, 75)
        assert game.screen.query_one(CountPanel).view.system.title == "Hi-Opt II"
        assert game.figures == ["990", "10"]
    async with playing(player=on_disk()) as game:
        assert any(game.app.tables.session.seen)
        assert game.notice.endswith(f"\n{counter_greeting(game.app.tables.session)}")
        assert game.app.tables.session.counter[1::2] == ("1 3", 500)


@pytest.mark.slow
async def test_another_table_is_studied_with_a_progress_bar(monkeypatch):
    go_ahead, study = threading.Event(), shipped_study("zen")

    def derive(rules, system, rounds, progress):
        progress(0.5)
        return go_ahead.wait(30) and study

    monkeypatch.setattr(derivation, "derive", derive)
    monkeypatch.setattr(library, "_known", {})
    async with playing("six-deck 50%", count="zen") as game:
        await game.until(lambda: game.screen.query_one("ProgressBar").percentage == 0.5)
        go_ahead.set()
        await game.until_showing("Table")
        assert "Zen" in await game.read("c left")
        assert not game.screen.query(AnalysisProgress)


async def test_a_lesson_in_counting():
    async with playing(player=on_disk()) as game:
        await game.find_page("learn_counting")
        await game.press("enter enter")
        quiz = game.screen.questions.quiz
        assert game.scene.headline == quiz.question.prompt
        await game.press("enter")
        assert game.complaint
        await game.press("7 enter")
        assert quiz.question.why in game.complaint
        await game.press("space")
        assert (quiz.right, quiz.asked, game.complaint) == (0, 1, "")
        await game.press("escape 2 enter" + " space" * 23)
        assert re.findall(r"\d+", game.scene.headline) == ["48", "48"]
        assert "The wrong count" in await game.read("space 9 9 enter")
        await game.press("enter")
        assert "the wrong count" in game.screen.choices[1].detail


async def test_a_counters_mistake_is_shown_with_the_values_that_it_was_judged_by():
    async with playing("double-deck", f"{LOW_ROUND} T K 6 9 2", count="hi-lo") as game:
        await game.press("space h h s space")
        judged = count_view(game.app.tables.session).exact
        await game.press("h s")
        while game.app.tables.session.scorer.account.rounds < 3:
            position = game.app.tables.session.rounds.position
            best = position and count_view(game.app.tables.session).exact.solve()[0].move
            await game.press(best.letter if best else "space")
        await game.press("escape right enter")
        assert game.screen.query_one(CountPanel).view.exact is judged
        await game.work_done()
        assert judged.rows[0].move == "stand"
        assert game.complaint


async def test_only_a_counter_meets_counting_in_the_drills_and_the_planner():
    for count in (None, "hi-lo"):
        async with playing("six-deck", count=count) as game:
            with_a_trip(game.app.player, "six-deck")
            await game.press("space")
            await game.app.run_action("open('plan')")
            await game.until_showing("Planner")
            assert bool(game.screen.query("CountingFields")) == bool(count)
            await game.press("escape")
            await game.app.run_action("open('drill')")
            await game.until_showing("Topics")
            assert ("Counting drills" in [each[0] for each in game.screen.choices]) == bool(count)


@pytest.mark.slow
async def test_the_planner_gives_a_counter_the_best_ramp():
    async with playing("six-deck", count="hi-lo") as game:
        with_a_trip(game.app.player, "six-deck", "10", "5000")
        await game.press("space")
        await game.app.run_action("open('plan')")
        await game.until_showing("Planner")
        await game.until(lambda: "Your bets" in str(game.screen._words.content))
        assert "from +3, 120" in str(game.screen._words.content)
        game.screen.query("CountingFields Field").first().value = "1 x"
        await game.until(lambda: "A ramp is" in str(game.screen._words.content))


@pytest.mark.slow
async def test_flashed_cards_go_by_alone_and_a_drill_ends_with_its_misses():
    async with playing("six-deck", count="ko") as game:
        await game.app.run_action("open('counting_drills')")
        await game.until_showing("CountingDrills")
        await game.press("1 up up left left left down down enter")  # round to the fastest
        drill = game.screen.questions.quiz
        await game.press("space")
        first = drill.question
        await game.until(lambda: drill.question is not first)
        while drill.question.answer is None:
            await game.app.run_action("flash", game.screen)
        why = drill.question.why
        await game.press("9 9 enter")
        assert why in game.complaint
        assert why[:20] in await game.read("escape")


@pytest.mark.slow
@pytest.mark.parametrize(("keys", "best"), [("+ 2", "Stand"), ("minus 2", "Hit")])
async def test_ask_takes_a_count_in_place_of_the_cards_seen(keys, best):
    async with playing("six-deck") as game:
        await game.find_page("ask")
        await game.press(f"1 6 tab 1 0 tab {keys}")
        await game.work_done()
        assert "true count of" in game.text
        assert f"▶ {best}" in game.text
