import re

import pytest
from textual import events

from tests.helpers import play, sit, with_a_history
from tests.ui.driving import playing
from tui_blackjack.coach.teaching.drills import INTERVALS
from tui_blackjack.coach.teaching.topics import MISTAKES, cell_topic
from tui_blackjack.config.settings import load_settings
from tui_blackjack.engine import CHIP
from tui_blackjack.strategy.chart_rows import ROWS, ChartRow


async def test_table_selection(home):
    def row():
        return game.screen.menu.highlighted_option.prompt.plain

    (home / "[bold]mine.toml").write_text('base = "switch"\nmax_bet = 50')
    (home / "broken.toml").write_text('base = "switch"\ndeks = "[/x]"')
    async with playing() as game:
        await game.point_at("switch")
        assert "keeps 0.02% of your bets" in game.screen.highlighted.about
        await game.press("left")
        games = [each.table.name for each in game.screen.listed if each.table]
        assert games[:5] == ["switch", "single-deck", "six-deck", "free-bet", "spanish-21"]
        assert "[bold]mine" in await game.read("end")
        assert "fault" in row()
        await game.press("enter")
        assert "broken.toml" in game.complaint
        await game.press("home down down enter")
        assert (game.showing, game.table) == ("Table", "single-deck")
        await game.press("escape")
        assert (game.showing, game.table) == ("Home", "single-deck")


@pytest.mark.slow
async def test_the_other_screens_by_mouse():
    async def click_key(action):
        if game.screen.query("KeyBar"):
            return await game.click(game.place_of(action=action))
        (key,) = (each for each in game.screen.query("FooterKey") if each.action == action)
        return await game.click(key.region.offset)

    async with playing(player=with_a_history()) as game:

        async def click_entry(action):
            await game.click(game.place_of(option=len(game.screen.menu.options) - 1))
            actions = [each.action for each in game.screen.listed]
            await game.click(game.place_of(option=actions.index(action)))

        await click_entry("app.open('stats')")
        await game.click(game.screen.query("Tab")[2].region.offset)
        await game.click(game.place_of(row=0, column=1))
        assert game.showing == "RetryQuestion"
        for action in ("screen.back", "drills"):
            await click_key(action)
        actions = [choice.action for choice in game.screen.choices]
        await game.click(game.place_of(option=actions.index("pick_cell")))
        await game.click(game.place_of(row=ROWS.index(ChartRow("hard", 10)), column=0))
        assert (
            game.screen.questions.drill.topic.title == cell_topic((ChartRow("hard", 10), 2)).title
        )
        while game.showing != "Home":
            await click_key("screen.back")
        await click_entry("app.open('settings')")
        await game.click((theme := game.field("theme")).region.offset)
        await game.click(game.place_of(theme.query_one("SelectOverlay"), option=1))
        assert game.app.theme == "light"


@pytest.mark.slow
async def test_asking_any_position():
    async with playing() as game:
        await game.press("a Q space 6 tab tab k")
        await game.work_done()
        assert re.search(r"▶ Hit.*\n.* -0\.5910 bets", game.text)
        await game.press("x")
        assert "'kx'" in game.complaint
        await game.press("ctrl+u 4 up up ctrl+u t comma 2 down down down 5 space 5")
        await game.work_done()
        assert re.search(r"-0\.2746.*-0\.2954", game.text, re.S)


async def test_stepping_through_a_past_round():
    session = sit("switch", "5h Tc 6d Ts 6c 9h 7s Kd")
    play(session, "switch double stand")
    async with playing(player=session.player) as game:
        assert re.search(r"20, 20 .* 23 +\+30", await game.read("h"))
        await game.press("enter")
        assert (game.totals, game.figures) == ([15, 16], ["10", "1/4"])
        assert "switch" in game.scene.headline
        await game.press("right")
        assert game.totals == [11, 20]
        assert "double" in game.scene.headline
        await game.press("right right right")
        assert (game.scene.net, game.figures) == (30 * CHIP, ["10", "4/4"])


async def test_the_review_marks_the_chart_and_replays_a_decision():
    async with playing("single-deck", "6h 6d 5s Tc Kd T 9 K Q J 9 K J") as game:
        text = await game.read("space s space s space s escape")
        assert "You won 30 chips in 3 rounds." in text
        assert "ilestone" not in text
        assert "Hard 11 against 6: you stand, but should double" in text
        assert re.search(r"11  Dh Dh Dh Dh D! Dh", await game.read("right right"))
        await game.press("left enter")
        assert (game.showing, game.totals, game.hint) == ("RetryQuestion", [11], {})
        await game.press("d")
        assert game.notice.strip() == game.screen.marked.plain.strip() != ""
        assert not game.complaint
        assert game.app.player.purse().rounds() == 3


async def test_a_drill_of_my_mistakes():
    session, mistakes = sit("single-deck", "6h 6d 5s Tc Kd"), f"drill('{MISTAKES.name}')"
    play(session, "stand")
    async with playing(player=session.player) as game:
        await game.press("d")
        await game.pick(mistakes)
        await game.press("h")
        assert "3.81" in game.complaint
        assert re.search("0 of 1.*6,5 .* 6 +hit +double", await game.read("d space"), re.S)
        for _ in INTERVALS:
            await game.press("enter")
            await game.pick(mistakes)
            drill = game.screen.questions.drill
            await game.press("d")
            assert (game.showing, drill.right) == ("Summary", 1)
        await game.press("enter")
        await game.pick(mistakes)
        assert (game.showing, game.totals, game.moves) == ("DrillQuestions", [], [])


async def test_starting_afresh_asks_first(home):
    async with playing(player=with_a_history()) as game:
        await game.press("s n enter")
        assert (game.title_bar.heading, game.app.player.purse().rounds()) == ("Stats", 12)
        await game.press("n down enter")
        (backup,) = home.glob("*backup*")
        assert backup.name in game.toast
        assert (game.showing, game.figures) == ("Home", ["1,000"])


@pytest.mark.slow
async def test_settings_take_effect_and_are_saved():
    async with playing() as game:
        assert (await game.read("o enter down enter down right down right")).isascii()
        await game.press("down down down down down down down down down enter q")
        assert game.complaint
        await game.press("enter j escape")
        assert "J hit" in await game.read("question_mark")
    assert load_settings()[:3] == ("light", "four-colour", "ascii")
    assert load_settings().keys["hit"] == "j"


@pytest.mark.slow
async def test_a_long_history_is_read_a_page_at_a_time():
    async with playing(player=with_a_history(130)) as game:
        await game.press("h")
        rows = game.screen.query_one("DataTable")
        assert (rows.row_count, rows.get_row_at(0)[0].plain) == (100, "130")
        await game.press("right")
        assert (rows.row_count, rows.get_row_at(0)[0].plain) == (30, "30")
        await game.press("end enter")
        assert re.findall(r"\d+", game.title_bar.heading) == ["1"]
        await game.press("escape p")
        assert (rows.row_count, game.screen.query_one(".empty").display) == (0, True)


async def test_the_wheel_scrolls():
    async with playing("switch") as game:
        await game.press("c")
        page = game.screen.query_one("ScrollingText")
        assert page.scroll_y == 0
        await game.scroll((20, 10), events.MouseScrollDown)
        assert page.scroll_y > 0


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["cards = 'Ah'", "moves = '', first_choices = ''"])
async def test_a_damaged_round_leaves_the_rest_of_the_history(run, damage):
    player = with_a_history(2)
    player.database.run(f"UPDATE rounds SET {damage} WHERE number = 2")
    assert "Round 2 is damaged (too few" in run("history").out
    async with playing(player=player) as game:
        assert "damaged" in await game.read("h")
        await game.press("enter")
        assert game.complaint
        assert game.showing == "History"
        await game.press("down enter")
        assert game.showing == "PastRound"


async def test_asking_a_total_and_an_unreadable_hand():
    async with playing() as game:
        await game.point_at("six-deck")
        await game.press("a x")
        assert "'x'" in game.complaint
        await game.press("backspace 1 6 tab a")
        await game.work_done()
        words = "hard 16 against A", "Exceptions: split with 8,8", "Insurance -", "Dealer: 17"
        assert all(each in game.text for each in words)
