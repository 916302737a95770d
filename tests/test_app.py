import re
import threading
from random import Random

import pytest

from tests.helpers import on_disk, play, sit
from tests.screens import playing
from tools.players import play_rounds
from tui_blackjack.config.settings import load_settings
from tui_blackjack.engine.moves import Move
from tui_blackjack.solver.calculation import build
from tui_blackjack.store.database import saved_file
from tui_blackjack.store.history import History
from tui_blackjack.store.purse import STARTING_CHIPS

EVERY_SCREEN = [
    "c", "right", "right", "escape question_mark", "escape a t space 6 tab tab 9", "escape o",
    "escape h", "enter", "escape escape s", "right", "right", "right", "right", "n",
    "escape escape d", "6", "enter", "h", "escape escape escape p", "1 space",
]  # fmt: skip


def with_a_history(rounds=12):
    sitting = sit("switch", player=on_disk())
    play_rounds(sitting, rounds, lambda sitting: sitting.view.moves[1])
    return sitting.player


async def test_table_selection(home):
    (home / "[bold]mine.toml").write_text('base = "switch"\nmax_bet = 50')
    (home / "broken.toml").write_text('base = "switch"\ndeks = "[/x]"')
    async with playing() as game:
        assert re.search(
            r"1  Blackjack Switch +5-500 +0.021%.*2  Single Deck.*Variants", game.text, re.S
        )
        text = await game.press("end enter")
        assert re.search(r"\[bold\]mine +5-50 +0.021%", text)
        assert text.count("did you mean 'decks'?") == 2
        assert "Bets 5-500" in await game.press("home down enter")
        assert "▶ 2  Single Deck" in await game.press("escape")


async def test_an_own_table_is_solved_while_the_screen_stays_alive(home, monkeypatch):
    (home / "mine.toml").write_text('base = "single-deck"\nsplit_to = 1')
    go_ahead, solve = threading.Event(), build.build_solution
    monkeypatch.setattr(build, "build_solution", lambda rules: go_ahead.wait(30) and solve(rules))
    async with playing() as game:
        assert "Solving this table" in await game.press("8")
        assert "not solved" in await game.press("escape")
        await game.press("8 2 5 t")
        go_ahead.set()
        assert "Hint " in await game.until("25_")


async def test_the_next_start_is_in_the_unfinished_round():
    play(sit("switch", "5h Tc 6d Ts 6c 9h 7s Kd", player=on_disk()), "switch")
    async with playing(player=on_disk()) as game:
        assert "Back in your unfinished round" in game.text
        assert "Chips 1,030" in await game.press("d s")


async def test_the_other_screens_by_mouse():
    async with playing(player=with_a_history()) as game:
        for words in ("S Stats", "Costliest decisions", " against "):
            text = await game.click(words)
        assert "Play it again" in text
        for words in ("Esc Back", "Esc Back", "D Drills", "One cell of the chart", "Dh Dh Dh"):
            text = await game.click(words)
        assert "Hard 10 against 2" in text
        for words in ("Esc Back", "Esc Back", "Esc Back", "O Settings", "Theme"):
            text = await game.click(words)
        assert "◀ light ▶" in text


async def test_asking_any_position():
    async with playing() as game:
        assert re.search(r"Hit best +-0\.5910", await game.press("a Q space 6 tab tab k"))
        assert "Cannot read the card 'kx'" in await game.press("x")
        await game.press("delete 4 up up delete t comma 2 down down down 5 space 5")
        assert "-0.2954" in await game.until("-0.2746")


async def test_stepping_through_a_past_round():
    sitting = sit("switch", "5h Tc 6d Ts 6c 9h 7s Kd")
    play(sitting, "switch double stand")
    async with playing(player=sitting.player) as game:
        assert re.search(r"20, 20 v 23 +\+30", await game.press("h"))
        assert "You chose switch." in await game.press("enter")
        assert "You chose double." in await game.press("right")
        assert "You win 30" in await game.press("right right right")


async def test_the_review_marks_the_chart_and_replays_a_decision():
    async with playing("single-deck", "6h 6d 5s Tc Kd") as game:
        assert "Hard 11 against 6: you stand when double is best" in await game.press(
            "space s escape"
        )
        assert re.search(r"11  Dh Dh Dh Dh!Dh Dh", await game.press("right right"))
        assert "Your move?" in await game.press("left enter")
        assert "Right: double is best." in await game.press("d")
        assert game.app.player.purse().rounds() == 1


async def test_a_drill_of_my_mistakes():
    sitting = sit("single-deck", "6h 6d 5s Tc Kd")
    play(sitting, "stand")
    async with playing(player=sitting.player) as game:
        text = await game.press("d 4 h")
        assert "hit costs 3.81 chips" in text
        assert "Right 0/1" in await game.press("d space")
        text = await game.press("d d d d")
        assert "No mistakes left to learn" in text
        assert "Right 4/5" in text


async def test_starting_afresh_asks_first(home):
    async with playing(player=with_a_history()) as game:
        assert "Is this rigged?" in await game.press("s")
        assert "Rounds 12" in await game.press("n enter")
        text = await game.press("n down enter")
        (backup,) = home.glob("*backup*")
        assert backup.name in text
        assert "Chips 1,000" in text


async def test_settings_take_effect_and_are_saved():
    async with playing() as game:
        assert (await game.press("o enter down right down enter")).isascii()
        assert "a letter but Q" in await game.press("down down down enter q")
        await game.press("enter j escape")
        assert "J hit" in await game.press("question_mark")
    assert load_settings()[:3] == ("light", "four-colour", "ascii")
    assert load_settings().keys["hit"] == "j"


async def test_ascii_mode_leaves_nothing_else_on_any_screen():
    async with playing(player=with_a_history(), characters="ascii", size=(100, 36)) as game:
        for keys in EVERY_SCREEN:
            text = await game.press(keys)
            assert text.isascii()
            assert "?" not in re.sub(r"\w\?|\? [Rr]ules|rules +\?", "", text), text


async def test_no_color_leaves_no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing("switch") as game:
        await game.press("space t")
        styles = [segment.style for strip in game.strips for segment in strip if segment.style]
        assert all(style.color.is_default and style.bgcolor.is_default for style in styles)
        assert any(style.reverse for style in styles)


async def test_a_damaged_file_can_be_set_aside(home):
    saved_file().write_bytes(b"notes" * 100)
    async with playing("switch", player=on_disk()) as game:
        assert "is damaged" in await game.press("space space 3 space")
        assert saved_file().read_bytes() == b"notes" * 100
        assert "Chips 1,000" in await game.press("down down enter")
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [b"notes" * 100]


async def test_a_move_that_cannot_be_saved_offers_unsaved_play():
    async with playing("single-deck", "T 7 8 K", player=on_disk()) as game:
        await game.press("space")
        game.app.player.database.run("PRAGMA query_only = ON")
        assert "Play unsaved" in await game.press("s")
        assert "unsaved" in await game.press("down enter")
        assert "Chips 1,010" in await game.press("s")
    assert sit(player=on_disk()).in_round


async def test_a_move_made_in_another_window_is_shown_and_not_repeated():
    async with playing("single-deck", "2 7 3 K 4 5", player=on_disk()) as game:
        await game.press("space")
        sit(player=on_disk()).play(Move.HIT)
        text = await game.press("h")
        assert "moved on in another window" in text
        assert "▶ 9" in text


KEYS = [
    *"hhsssdpwkyntcmao123456790x", *["space"] * 6, *["escape"] * 4, "enter", "enter", "up", "down",
    "down", "left", "right", "tab", "backspace", "question_mark", "end", "pagedown", "full_stop",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(2))
async def test_random_keys_clicks_and_resizes_cause_no_crash_and_no_wrong_chip(seed):
    random, visited = Random(seed), set()
    async with playing(player=with_a_history(), speed="normal") as game:
        for start in [
            *"1267pdcahso",
            "p 2",
            "d 6",
            "s right right enter",
            "h enter",
            "question_mark",
        ]:
            await game.app.start_over(game.app.open_home)
            await game.press(f"escape escape escape {start}")
            for _ in range(4):
                visited.add(type(game.app.screen).__name__)
                await game.press(" ".join(random.choices(KEYS, k=25)))
                width, height = random.choice([(80, 24), (140, 40), (97, 31), (30, 8), (2, 1)])
                await game.pilot.resize_terminal(width, height)
                await game.pilot.click(
                    offset=(random.randrange(width), random.randrange(height - 1 or 1))
                )
                await game.pilot.resize_terminal(max(width, 80), max(height, 24))
        assert len(visited) >= 12
        for practice in (False, True):
            purse = game.app.player.purse(practice)
            nets = [past.record.replay().outcome.net for past in History(purse)]
            assert purse.bankroll() == STARTING_CHIPS + purse.new_chips() + sum(nets) >= 0


async def test_keys_sent_at_once_give_the_same_game_as_keys_sent_slowly():
    in_play = [
        *"hhssssdpwkynt25",
        "space",
        "space",
        "space",
        "up",
        "c escape",
        "question_mark escape",
    ]
    keys = " ".join(["1", *Random(4).choices(in_play, k=250), "escape escape 2"] * 2).split()
    games = []
    for batches in ([" ".join(keys)], keys):
        async with playing(speed="fast") as game:
            for batch in batches:
                game.send(batch)
                await game.caught_up()
            games.append([past.record for past in History(game.app.player.purse())])
    assert len(keys) > 500
    assert len(games[0]) > 15
    assert games[0] == games[1]
