"""Input that comes faster than it is drawn, and work that ends out of sight."""

import threading

import pytest
from textual import events
from textual.command import CommandPalette
from textual.widgets import TabPane

from tests.helpers import shipped_study
from tests.ui.driving import playing
from tui_blackjack.config.rule_words import DESCRIPTIONS
from tui_blackjack.counting import analysis_cache as library
from tui_blackjack.counting import derivation
from tui_blackjack.play.lobby.draft import TableDraft
from tui_blackjack.ui.screens.common.waiting_screens import AnalysisProgress
from tui_blackjack.ui.widgets.fields import Field


async def burst(game, keys):
    game.send(keys)
    await game.settle()


def values(game):
    return [field.value for field in game.screen.query(Field)]


@pytest.mark.slow
async def test_a_list_can_be_paged_before_it_is_laid_out():
    async with playing() as game:
        for opening in ("ctrl+p", "m", "o enter"):
            await burst(game, f"{opening} pagedown pageup escape")
        closed = game.screen.query_one("SelectOverlay")
        closed.set_options(["first", "last"]).highlighted = 0
        await closed.run_action("page_down")
        assert closed.highlighted == 1
        await closed.run_action("page_up")
        assert closed.highlighted == 0


async def test_ctrl_p_closes_the_palette_too():
    async with playing() as game:
        home = game.screen
        await game.press("ctrl+p")
        assert CommandPalette.is_open(game.app)
        await burst(game, "ctrl+p ctrl+p ctrl+p")
        assert game.screen is home


@pytest.mark.slow
async def test_a_burst_fills_the_trip_field_by_field():
    async with playing() as game:
        await burst(game, "t tab tab 8 D enter 2 5 enter 7 0 1 backspace 0 down 4 5 left full_stop")
        assert values(game) == ["8D", "25", "700", "4.5"]


async def test_a_burst_fills_a_question():
    async with playing("switch") as game:
        await game.find_page("ask")
        await burst(game, "a 7 enter 9 9 down 5 tab shift+tab 6")
        assert values(game)[:3] == ["a7", "99", "6"]


@pytest.mark.slow
async def test_a_burst_goes_through_the_builder_and_a_drop_down(monkeypatch):
    monkeypatch.setattr(TableDraft, "unsolved", lambda draft: None)  # solving would take seconds
    rows = list(DESCRIPTIONS).index("decks")
    down, up = "down " * rows, "up " * rows
    async with playing() as game:
        await burst(game, f"b x y enter {down} enter home down enter right {up} up end z")
        assert (game.field("title").value, game.field("decks").value) == ("xyz", 3)


@pytest.mark.slow
async def test_a_burst_chooses_a_system_a_ramp_and_a_unit_and_bets():
    async with playing("six-deck") as game:
        await game.find_page("count")
        await burst(
            game, "up up up up up right down down down 1 comma 3 enter 5 enter tab enter 3 5"
        )
        counter = game.app.tables.session.counter
        assert counter.system.name != "hi-lo"
        assert (str(counter.ramp), counter.unit) == ("1 3", 500)
        assert game.screen.betting.typed.text == "35"


@pytest.mark.slow
async def test_a_double_click_opens_a_screen_once():
    async with playing() as game:
        await game.press("l 1 1")
        course = game.screen
        x, y = course.menu.region.offset
        game.click_at(x + 5, y)
        game.click_at(x + 5, y)
        await game.press("escape")
        assert game.screen is course


async def test_a_paste_is_taken_whole_or_refused_aloud():
    async with playing() as game:
        await game.press("a")
        game.app.post_message(events.Paste("\n10\n6\n"))
        game.app.post_message(events.Paste("5" * 5000))
        await game.settle()
        assert game.toast
        assert values(game)[0] == "10 6"


@pytest.fixture
def go_ahead(monkeypatch):
    """A study ends when this is set."""
    event, study = threading.Event(), shipped_study("hi-lo")
    monkeypatch.setattr(derivation, "derive", lambda *_: event.wait(30) and study)
    monkeypatch.setattr(library, "_known", {})
    yield event
    event.set()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cover", "count", "keys", "screen"),
    [
        ("palette", None, "c left", "Chart"),
        ("palette", "hi-lo", "", "Table"),
        ("small terminal", "hi-lo", "", "Table"),
    ],
)
async def test_work_that_ends_under_cover_is_shown_afterwards(go_ahead, cover, count, keys, screen):
    async with playing("six-deck 50%", count=count) as game:
        await game.press(keys)
        assert game.screen.query(AnalysisProgress)
        await (game.press("ctrl+p") if cover == "palette" else game.resize(60, 20))
        go_ahead.set()
        await game.work_done()
        await (game.press("escape") if cover == "palette" else game.resize(80, 24))
        assert game.showing == screen
        assert not game.screen.query(AnalysisProgress)


async def test_a_tab_that_is_not_yet_filled_is_blank_and_fills_when_uncovered():
    async with playing() as game:
        game.send("r ctrl+p")
        await game.press("escape")
        panes = game.screen.query(TabPane)
        assert panes.last().children
        assert all(pane.is_container for pane in panes)  # any other widget would draw its name
