import re
import threading

from tests.helpers import TABLES, on_disk
from tests.play.test_counting import LOW_ROUND
from tests.ui.driving import playing
from tui_blackjack.counting import analysis_cache as library
from tui_blackjack.counting import derivation
from tui_blackjack.counting.analysis_cache import analysis_for
from tui_blackjack.counting.systems import find_system
from tui_blackjack.play.count_view import count_view
from tui_blackjack.solver.calculation import positions
from tui_blackjack.strategy.exact import exact_for
from tui_blackjack.ui.widgets.count_panel import CountPanel


async def test_no_key_waits_for_the_exact_values(monkeypatch):
    go_ahead, solve = threading.Event(), positions.solve_hands
    monkeypatch.setattr(positions, "solve_hands", lambda *a: go_ahead.wait(30) and solve(*a))
    exact_for.cache_clear()
    async with playing("double-deck", f"{LOW_ROUND} T K 6 9", count="hi-lo") as game:
        assert re.search(r"Running count +\+3.*solving", await game.press("space"), re.S)
        assert re.search(r"True count +\+4.*Ramp's bet +120", await game.press("h h s"), re.S)
        assert "↓  120  ↑" in await game.press("up up up up up")
        assert "Stand. Index: stand" in await game.press("space")
        go_ahead.set()
        await game.until("▶ Stand best")
        assert "count" not in await game.press("t")


async def test_the_count_does_not_run_ahead_of_the_cards(monkeypatch):
    async with playing("double-deck", LOW_ROUND, count="hi-lo", speed="normal") as game:
        monkeypatch.setattr("tui_blackjack.ui.widgets.felt_widget.monotonic", lambda: 0.0)
        assert re.search("Running count +0", await game.press("space"))


async def test_a_hidden_count_is_asked_for_and_the_shuffle_announced():
    async with playing("double-deck", count="hi-lo") as game:
        sitting = game.app.sitting
        assert "used shoe" in await game.press("t")
        while "What is the running count?" not in game.text:
            await game.press("space n s")
            while sitting.rounds.in_round:
                await game.press("s")
        assert "whole number" in await game.press("1 full_stop 5 enter")
        running = " ".join(str(count_view(sitting).now.running)).replace("-", "minus")
        assert "Right: the running count is" in await game.press(f"{running} enter")
        assert not sitting.rounds.in_round
        await game.press("t")
        while not sitting.has_just_shuffled:
            await game.press("n s" if sitting.rounds.in_round else "space")
        assert "The dealer shuffles" in await game.press("up")
        assert re.search(
            "count 1 of.*The count.*Errors of betting", await game.press("escape"), re.S
        )


async def test_from_table_selection_and_carrying_on():
    async with playing(player=on_disk()) as game:
        assert "count" not in game.text.lower()
        assert "K Count" in await game.press("m")
        text = await game.press("k up up up up right down 1 space 3 down 5 down down enter space")
        assert all(words in text for words in ("Switch (75%)", "Hi-Opt II", "Staked 10"))
    async with playing(player=on_disk()) as game:
        assert "The shoe goes on, at a running count" in " ".join(game.text.split())
        assert game.app.sitting.counter[1:] == (((1, 3),), 500)


async def test_another_table_is_studied_with_a_progress_bar(monkeypatch):
    go_ahead, analysis = (
        threading.Event(),
        analysis_for(TABLES["six-deck"].rules, find_system("zen")),
    )

    def derive(rules, system, rounds, progress):
        progress(0.5)
        return go_ahead.wait(30) and analysis

    monkeypatch.setattr(derivation, "derive", derive)
    monkeypatch.setattr(library, "_known", {})
    async with playing("six-deck 50%", count="zen") as game:
        assert "Working out Zen" in await game.until("━  50%")
        go_ahead.set()
        await game.until("Running count")
        assert "Zen, with 75%" in await game.press("c left")


async def test_a_lesson_in_counting():
    async with playing(player=on_disk()) as game:
        assert "What is this card's tag?" in await game.press("l end enter enter enter")
        assert "Type a number" in await game.press("enter")
        assert "No. Its tag is" in await game.press("7 enter")
        assert "Right 0 of 1" in await game.press("space")
        assert "48 of 48" in await game.press("escape 2 enter" + " space" * 23)
        assert "The wrong count" in await game.press("space 9 9 enter")
        assert "Not yet passed: the wrong count" in await game.press("enter")


async def test_a_counters_mistake_is_shown_with_the_values_that_it_was_judged_by():
    async with playing("double-deck", f"{LOW_ROUND} T K 6 9 2", count="hi-lo") as game:
        await game.press("space h h s space")
        judged = count_view(game.app.sitting).exact
        await game.press("h s escape right enter")
        assert game.app.screen.query_one(CountPanel).view.exact is judged
        assert "hitting costs" in await game.until("▶ Stand best")
