"""Every screen and every kind of question, each reached on purpose and known when it is."""

import pkgutil
import threading
from datetime import date, timedelta
from importlib import import_module
from itertools import pairwise

import pytest
from textual.screen import Screen

from tests.helpers import on_disk, shipped_study, with_a_history, with_a_trip
from tests.play.tour.touring import SEED
from tests.ui.driving import playing
from tui_blackjack.counting import analysis_cache, derivation
from tui_blackjack.play.table.daily import DailyDeal
from tui_blackjack.play.tour.state import HOUSE_STAGES
from tui_blackjack.reports.common.ascii import to_ascii
from tui_blackjack.solver.calculation import build
from tui_blackjack.store.dailies import DailyAttempt, DailyStore
from tui_blackjack.store.database import saved_file
from tui_blackjack.ui import screens
from tui_blackjack.ui.pages import PAGES, action_for
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.question_screen import QuestionSource

# For each page: what it shows, and then keys that lead on from there, each with what they show.
FROM_A_PAGE = {
    "more": ["More", "m", "TableSelection"],
    "guided": ["GuidedChoice", "1", "Guided", "space", "Guided"],
    "learning_for": ["Purpose", "2", "Trip"],
    "learn": [
        "Course",
        "1",
        "Lesson",
        "enter",
        "DrillQuestions",
        "escape 2 enter h s",
        "DrillQuestions",
    ],
    "knowledge": ["Knowledge"],
    "practise": ["Practice", "1", "Table", "space", "Table"],
    "drill": ["Topics", "6", "Cell", "enter", "DrillQuestions"],
    "chart": ["Chart"],
    "ask": ["Ask", "t space 6 tab tab 9", "Ask"],
    "rules": ["Rules"],
    "build": ["Builder", "down enter", "Builder"],
    "count": ["Counter", "enter", "Table", "space", "Table"],
    "learn_counting": ["CountingCourse", "1", "Lesson", "enter", "CountingQuizQuestions"],
    "counting_drills": [
        *("CountingDrills", "1", "Flashes", "escape 2", "CountingDrillQuestions"),
        *("1 enter escape", "Summary"),
    ],
    "first_visit": ["EtiquetteQuestions", "1", "EtiquetteQuestions"],
    "company": ["OtherPlayers", "tab enter", "Table", "space", "Table"],
    "rehearsal": ["Table", "c", "PocketCard", "escape escape", "Leaving", "2", "Verdict"],
    "plan": ["Planner"],
    "set_out": ["NewTour"],
    "collection": ["Collection"],
    "history": ["History", "enter", "PastRound"],
    "stats": ["Review", "n", "Confirm", "escape right right enter", "RetryQuestion"],
    "records": ["Review"],
    "settings": ["Settings", "shift+tab enter", "KeyPrompt"],
}
# Likewise for the app's other actions.
FROM_AN_ACTION = {
    "lobby.home": ["Home", "ctrl+p", "CommandPalette"],
    "lobby.today": ["Today", "1", "Daily", "space", "Daily"],
    f"tours.open({SEED})": [
        *("Map", "1 space 1 space", "Map", "1", "Stop", "space", "Stop"),
        *("question_mark", "TourHelp", "g 2", "Ending"),
    ],
}
WAYS = {action_for(name): way for name, way in FROM_A_PAGE.items()} | FROM_AN_ACTION
SET_UP_APART = {"UnfinishedDaily", "DailyResult", "StoreError", "Solving", "Analysis", "SavedCard"}
ONLY_BASES = {"Game", "Browse", "Choice", "Felt", "Form", "Tabbed", "Question", "QuestionSource"}


def test_none_is_left_out():
    found = pkgutil.walk_packages(screens.__path__, f"{screens.__name__}.")
    ours = {
        name.removesuffix("Screen")
        for module in (import_module(each.name) for each in found)
        for name, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Screen | QuestionSource) and name[0] != "_"
        if kind.__module__ == module.__name__
    }
    reached = {shown for way in WAYS.values() for shown in way[::2]}
    assert FROM_A_PAGE.keys() == PAGES.keys()
    assert ours - ONLY_BASES == (reached | SET_UP_APART) - {"CommandPalette"}


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """Every character needs a stand-in."""
    characters = set()
    watched = lambda text: characters.update(text) or to_ascii(text)  # noqa: E731
    monkeypatch.setattr("tui_blackjack.ui.themes.to_ascii", watched)
    monkeypatch.setenv("NO_COLOR", "1")
    yield characters
    assert {char for char in characters if to_ascii(char).startswith("?")} <= {"?"}


def in_ascii(*args, **kwargs):
    return playing(*args, characters="ascii", size=(100, 36), **kwargs)


def styles_in(game):
    return [segment.style for strip in game.strips for segment in strip if segment.style]


async def look_at(game, shown):
    """At each of its tabs."""
    await game.until_showing(shown)
    for turn in ["right"] * len(game.screen.query("TabPane")) or [""]:
        assert game.text.isascii() and game.text.strip()
        assert all(each.color.is_default and each.bgcolor.is_default for each in styles_in(game))
        await game.press(turn)
    if isinstance(game.screen, GameScreen):
        await look_at_smaller_sizes(game)


async def look_at_smaller_sizes(game):
    size = game.app.size
    for width, height in ((79, 24), (10, 24), (3, 3), (1, 1), (80, 1)):
        await game.resize(width, height)
        assert "Terminaltoosmall".startswith("".join(game.text.split())[:16]), game.text
        assert game.text.strip()
    await game.resize(80, 24)
    keys = [key.region for key in game.screen.query("FooterKey")]
    assert all(left.right < right.x for left, right in pairwise(keys)), game.text
    await game.resize(*size)


async def houses_turn_is_over(game):
    await game.until(
        lambda: not game.app.tours.tour or game.app.tours.tour.state.stage not in HOUSE_STAGES
    )


@pytest.mark.slow
@pytest.mark.parametrize("action", WAYS)
async def test_in_ascii_and_without_colour(action):
    player, (first, *onwards) = with_a_history(), WAYS[action]
    with_a_trip(player, "switch")
    async with in_ascii(player=player, opening=lambda app: app.run_action(action)) as game:
        await game.work_done()
        await look_at(game, first)
        for keys, shown in zip(onwards[::2], onwards[1::2], strict=True):
            for key in keys.split():
                await houses_turn_is_over(game)
                await game.press(key)
            await game.work_done()
            await look_at(game, shown)


async def test_the_cursor_and_the_cards_need_no_colour(drawn):
    async with in_ascii() as game:
        assert any(style.underline for style in styles_in(game))
        await game.press("1 space")
        assert any(style.reverse for style in styles_in(game))
    assert "♠" in drawn


@pytest.mark.slow
async def test_a_deal_that_is_left_over_and_one_that_is_finished():
    player, yesterday = on_disk(), date.today() - timedelta(1)
    DailyStore(player.database).save(DailyAttempt(yesterday, yesterday, ((),)))
    daily = DailyDeal(player, date.today())
    while not daily.is_over:
        daily.play(daily.latest.moves[-1]) if daily.in_round else daily.deal()
    async with in_ascii(player=player, opening=lambda app: app.dailies.action_open()) as game:
        await look_at(game, "UnfinishedDaily")
        await game.press("2")
        await look_at(game, "DailyResult")


async def test_a_fault():
    saved_file().write_bytes(b"notes" * 100)
    async with in_ascii(player=on_disk()) as game:
        await look_at(game, "StoreError")


async def test_waiting_for_the_solver_and_for_indices(home, monkeypatch):
    (home / "mine.toml").write_text('base = "six-deck"\nsplit_to = 1')
    solved, derived = threading.Event(), threading.Event()
    solve, study = build.build_solution, shipped_study("hi-lo")
    monkeypatch.setattr(build, "build_solution", lambda rules: solved.wait(30) and solve(rules))
    monkeypatch.setattr(analysis_cache, "_known", {})
    monkeypatch.setattr(derivation, "derive", lambda *_: derived.wait(30) and study)
    async with in_ascii() as game:
        await game.point_at("mine")
        game.app.call_later(game.app.run_action, "open('learn_counting')")
        await game.until(lambda: game.showing == "Solving" and game.text.strip())
        assert game.text.isascii()
        solved.set()
        await look_at(game, "Analysis")
        derived.set()
        await game.until_showing("CountingCourse")
