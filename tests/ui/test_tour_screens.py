import threading
from contextvars import Context

import pytest

from tests.helpers import a_short_tour, on_disk, steps_through
from tests.ui.driving import playing
from tools.tour_bots import chart_move
from tui_blackjack.config.keys import DEFAULT_KEYS
from tui_blackjack.play.background import in_background
from tui_blackjack.play.tour.journey import Stage
from tui_blackjack.play.tour.tour import open_tour
from tui_blackjack.store.tours import TourResult, Tours


def at_tour(seed, **settings):
    return playing(opening=lambda app: app.action_tour(seed), player=on_disk(), **settings)


async def play_the_stop(game):
    tour = game.app.tour
    while game.showing == "Stop":
        is_move = tour.journey.stage is Stage.MOVE
        await game.press(
            DEFAULT_KEYS[chart_move(tour.journey.latest.round_)] if is_move else "space"
        )


async def test_no_key_waits_for_the_solver_and_its_answers_are_filled_in(monkeypatch):
    a_short_tour(monkeypatch)
    go_ahead = threading.Event()
    in_background(lambda: go_ahead.wait(30))
    async with at_tour(5) as game:
        await game.press("space space")
        assert "1, 2 or 3" in game.complaint
        assert "Sure Thing" in await game.read("2")
        assert "%" not in game.text
        await game.press("space up space t")
        assert (game.figures, game.hint) == (["1 of 2", "180"], {})
        await play_the_stop(game)
        await game.press("right enter")
        go_ahead.set()
        await game.until(lambda: "With the twist" in game.notice)
        assert (await game.read()).count("%") == 5
        await game.press("space space t")
        await game.until(lambda: game.hint)
        await play_the_stop(game)
        await game.until(lambda: game.app.tour.ending)
        assert "tour --seed 5" in await game.read()
        await game.press("enter")
        assert (game.showing, game.app.tour.journey.steps) == ("Map", ())
    assert on_disk().purse().rounds() == 0


async def test_in_ascii_the_rules_are_one_key_away_and_the_chart_is_not(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with at_tour(5, characters="ascii") as game:
        for keys in ("", "space", "2", "space", "space"):
            assert (await game.read(keys)).isascii()
            assert "?" not in game.text.replace("? Rules", "").replace("them?", "")
        assert "Your 21 wins, whatever" in await game.read("question_mark")
        assert "you cannot split" in (await game.read("right")).lower()
        await game.press("escape c")
        assert (game.showing, "hints" in game.complaint) == ("Stop", True)


async def test_another_seed_asks_before_it_gives_a_tour_up():
    open_tour(on_disk(), 5).appraisal.close()
    for keys, seed in (("enter", 5), ("down enter", 6)):
        async with at_tour(6) as game:
            assert game.showing == "Confirm"
            await game.press(keys)
        assert f'"seed": {seed},' in Tours(on_disk().database).unfinished().itinerary


async def test_what_is_unlocked_is_offered_before_a_new_tour():
    open_tour(on_disk(), 5).appraisal.close()
    Tours(on_disk().database).finish(1, TourResult(0, 3, 0, 50, 40, 500))
    async with playing(player=on_disk()) as game:
        await game.press("u")
        await game.choose("perks", 1)
        await game.press("enter")
        assert game.app.tour.journey.hints_left == 6


@pytest.mark.parametrize("is_over", [False, True])
async def test_the_solver_may_report_to_a_screen_that_has_gone(monkeypatch, is_over):
    a_short_tour(monkeypatch)
    async with at_tour(5) as game:
        if is_over:
            steps_through(game.app.tour)
            game.app.call_later(game.app.run_action, "show_tour")
            await game.until_showing("Ending")
        await game.press("escape")
        Context().run(game.app.tour.appraisal.on_progress)  # a thread has no app in its context
        await game.settle()
        assert game.showing == "Home"


@pytest.mark.parametrize("cover", ["", "question_mark"])
async def test_a_tour_can_be_opened_again_from_inside_it(cover):
    async with at_tour(5) as game:
        await game.press(f"space 2 space {cover}")
        before = game.app.tour
        game.app.call_later(game.app.run_action, "tour")
        await game.until(lambda: game.app.tour is not before)
        await game.until_showing("Stop")
        assert game.screen.tour is game.app.tour
        assert game.app.tour.journey.steps == before.journey.steps
