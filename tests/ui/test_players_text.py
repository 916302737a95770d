"""A player's titles are shown as they were written, on every screen and by every command."""

import threading

import pytest
import rich.console
import rich.markup
import textual.markup

from tests.helpers import on_disk, shipped_study, with_a_trip
from tests.ui.driving import playing
from tui_blackjack.counting import analysis_cache, derivation
from tui_blackjack.ui.pages import PAGES, action_for

pytestmark = pytest.mark.slow

TABLE, SYSTEM, FILE = "[/2] [b]Inn", "[/2] [b]Lo", "[b]mine"
COMMANDS = {
    "count {table} --system {system}": (TABLE, SYSTEM),
    "play {table} --count {system} --plain": (TABLE, SYSTEM),
    "play {table} --bankroll 300 --plain": (TABLE,),
    "plan {table} --bet 10 --hours 1": (TABLE,),
    "plan {table} --hours 1 --count {system} --ramp '1 2 4'": (TABLE, SYSTEM),
    "simulate {table} --rounds 50 --jobs 1 --count {system}": (TABLE, SYSTEM),
    "hint {table} 16 vs 10 at 2 --count {system}": (TABLE, SYSTEM),
    "chart {table}": (TABLE,),
    "chart {table} --html --count {system}": (TABLE, SYSTEM),
    "edge {table}": (TABLE,),
    "tables": (FILE,),
    "stats": (FILE,),
    "history": (FILE,),
}
# The keys that lead on from a page, to the screens that are opened only from there.
FURTHER = {
    "learn": ["1 enter", "end up enter"],
    "drill": ["1", "6"],
    "learn_counting": ["1 enter", "2 enter", "3 enter", "4 enter", "5 enter", "6 enter"],
    "counting_drills": ["1 enter", "2", "3", "4"],
    "ask": ["1 6 tab 9 tab 2"],
    "history": ["enter"],
    "count": ["tab tab tab tab tab enter"],
    "plan": ["ctrl+t"],
}


@pytest.fixture(autouse=True)
def never_read_as_markup(monkeypatch):
    """It also sees a title that would be cut short or out of view, and whose error is caught."""
    read = []

    def watch(module, name):
        parse = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda text, *a, **k: read.append(text) or parse(text, *a, **k)
        )

    watch(textual.markup, "to_content")
    watch(rich.markup, "render")
    watch(rich.console, "render_markup")
    yield
    assert not [text for text in read if "[/2]" in text or FILE in text]


@pytest.fixture
def files(home):
    table, system = home / f"{FILE}.toml", home.parent / f"{FILE}.toml"
    table.write_text(f'base = "six-deck"\ntitle = "{TABLE}"')
    system.write_text(f'base = "hi-lo"\ntitle = "{SYSTEM}"\nramp = "1 2 3"')
    return {"table": str(table), "system": str(system)}


@pytest.fixture
def go_ahead(monkeypatch):
    """The system has yet to be worked out, and is when this is set."""
    event, study = threading.Event(), shipped_study("hi-lo")
    monkeypatch.setattr(analysis_cache, "_known", {})
    monkeypatch.setattr(derivation, "derive", lambda *_: event.wait(30) and study)
    yield event
    event.set()


@pytest.mark.parametrize(("command", "titles"), COMMANDS.items())
def test_by_every_command(run, files, go_ahead, monkeypatch, command, titles):
    go_ahead.set()
    monkeypatch.setenv("FORCE_COLOR", "1")  # so that progress is drawn, as in a terminal
    run("play", files["table"], "--plain", stdin="10\nn\ns\n")
    ran = run(command.format(**{kind: f"'{path}'" for kind, path in files.items()}))
    assert ran.status == 0, ran.err
    assert all(title in ran.out + ran.err for title in titles)


async def test_on_every_screen(files, go_ahead):
    shown = set()

    async def look(keys=""):
        """After each key, and at each tab of the screen that it leads to."""
        for key in keys.split() or [""]:
            await game.press(key)
            for turn in ["right"] * len(game.screen.query("TabPane")) or [""]:
                await game.work_done()
                text = game.text
                shown.update((game.showing, each) for each in (TABLE, SYSTEM, FILE) if each in text)
                await game.press(turn)

    async def jump(action):
        game.app.call_later(game.app.run_action, ("app", "jump", (action,)))
        await look()

    seat = {"count": files["system"], "player": on_disk(), "size": (120, 40)}
    async with playing(files["table"], "T 7 6 K", **seat) as game:
        assert f"Working out {SYSTEM} for" in game.text
        go_ahead.set()
        await game.until_showing("Table")
        await look("space t s")
        with_a_trip(game.app.player, files["table"], bankroll="5000", hours="1")
        await look("space n s s space n s s")
        for page in [each for each in PAGES if each != "rehearsal"]:
            for keys in FURTHER.get(page, [""]):
                await jump(action_for(page))
                await look(keys)
        await jump("tables.show")
        await look("escape")
        assert game.showing == "Review"
        await jump("tables.rehearse_trip")
        await look("c escape escape 2")
        await jump("lobby.home")
        await jump("lobby.choose_table")
        await look("ctrl+p I n n")
    with_the_table = "Table Chart Rules Builder Planner Course PocketCard Verdict Home"
    with_the_table += " CommandPalette"
    assert shown >= {(screen, TABLE) for screen in with_the_table.split()}
    with_the_system = "Table Chart Counter Planner CountingCourse CountingDrills"
    assert shown >= {(screen, SYSTEM) for screen in with_the_system.split()}
    assert shown >= {("History", FILE), ("Review", FILE)}  # a record has only its table's name
