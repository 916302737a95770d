import re

import pytest
from textual import events

from tests.helpers import play, sit, with_a_history
from tests.ui.driving import playing
from tui_blackjack.coach.teaching.drills import INTERVALS
from tui_blackjack.config.settings import load_settings


async def test_table_selection(home):
    (home / "[bold]mine.toml").write_text('base = "switch"\nmax_bet = 50')
    (home / "broken.toml").write_text('base = "switch"\ndeks = "[/x]"')
    async with playing() as game:
        await game.press("m")
        assert re.search(
            r"1  Blackjack Switch +5-500 +0.021%.*2  Single Deck.*Variants", game.text, re.S
        )
        text = await game.press("end")
        assert re.search(r"\[bold\]mine +5-50 +0.021%", text)
        assert "Cannot use broken.toml" in text
        assert (await game.press("enter")).count("Cannot use") == 2
        assert "Bets 5-500" in await game.press("home down enter")
        await game.press("escape")
        assert game.app.screen.table_in_view().name == "single-deck"


async def test_the_other_screens_by_mouse():
    async with playing(player=with_a_history()) as game:
        for words in ("S Stats", "Costliest decisions", " against "):
            text = await game.click(words)
        assert "Play it again" in text
        for words in (
            "Esc Back",
            "Esc Back",
            "D Drills",
            "One cell of the chart",
            "Dh  Dh  Dh",
        ):
            text = await game.click(words)
        assert "Hard 10 against 2" in text
        for words in ("Esc Back", "Esc Back", "Esc Back", "O Settings", "dark", "light"):
            text = await game.click(words)
        assert game.app.theme == "light"


async def test_asking_any_position():
    async with playing() as game:
        await game.press("a Q space 6 tab tab k")
        assert re.search(r"Hit best +-0\.5910", await game.until("EV of"))
        assert "Cannot read the card 'kx'" in await game.press("x")
        await game.press("ctrl+u 4 up up ctrl+u t comma 2 down down down 5 space 5")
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
        assert re.search(r"11  Dh Dh Dh Dh D! Dh", await game.press("right right"))
        assert "Your move?" in await game.press("left enter")
        assert "Right: double." in await game.press("d")
        assert game.app.player.purse().rounds() == 1


async def test_a_drill_of_my_mistakes():
    sitting = sit("single-deck", "6h 6d 5s Tc Kd")
    play(sitting, "stand")
    async with playing(player=sitting.player) as game:
        text = await game.press("d 4 h")
        assert "hitting costs 3.81 chips" in text
        assert re.search(
            "0 of 1 right.*6,5 against 6 +hit +double", await game.press("d space"), re.S
        )
        for _ in INTERVALS:
            assert "1 of 1 right" in await game.press("enter 4 d")
        assert "No mistakes left to learn" in await game.press("enter 4")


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
        assert (await game.press("o enter down enter down right down right")).isascii()
        assert "a letter but Q" in await game.press("down down down down down enter q")
        await game.press("enter j escape")
        assert "J hit" in await game.press("question_mark")
    assert load_settings()[:3] == ("light", "four-colour", "ascii")
    assert load_settings().keys["hit"] == "j"


async def test_a_long_history_is_read_a_page_at_a_time():
    async with playing(player=with_a_history(130)) as game:
        assert re.search(r"^ +130  ", await game.press("h"), re.M)
        assert re.search(r"^ +30  ", await game.press("right"), re.M)
        assert "Round 1 " in await game.press("end enter")
        assert "No rounds yet." in await game.press("escape p")


async def test_the_wheel_scrolls():
    async with playing("switch") as game:
        assert "Where the exact" not in await game.press("c")
        for _ in range(5):
            wheel = events.MouseScrollDown(None, 20, 10, 0, 0, 0, False, False, False)
            game.app.post_message(wheel)
        assert "Where the exact" in await game.press()


@pytest.mark.parametrize("damage", ["cards = 'Ah'", "moves = '', first_choices = ''"])
async def test_a_damaged_round_leaves_the_rest_of_the_history(run, damage):
    player = with_a_history(2)
    player.database.run(f"UPDATE rounds SET {damage} WHERE number = 2")
    assert "Round 2 is damaged (too few" in run("history").out
    async with playing(player=player) as game:
        assert "this round is damaged" in await game.press("h")
        assert "Round 2 is damaged" in await game.press("enter")
        assert "You chose" in await game.press("down enter")


async def test_asking_a_total_and_an_unreadable_hand():
    async with playing() as game:
        assert "Cannot read the card 'x'" in await game.press("8 escape a x")
        await game.press("backspace 1 6 tab a")
        text = await game.until("hard 16 against A")
        assert all(words in text for words in ("But split with 8,8", "Insurance -", "Dealer: 17"))


async def test_planning_a_trip():
    async with playing() as game:
        await game.press("t")
        await game.until("4 hours at 10 on each of two hands, 280 rounds")
        await game.press("tab tab 2 0 0")
        assert "round 0" in await game.until("With 200 you run out")
        assert "The hours must be a number above 0" in await game.press("up 0")
