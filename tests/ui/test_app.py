import gc
import threading
from random import Random

import pytest
from rich.table import Table as Grid
from textual.widgets import Static

from tests.helpers import on_disk, play, sit, with_a_history
from tests.ui.driving import playing
from tui_blackjack.counting import derivation
from tui_blackjack.engine import CHIP, BadInput, Move
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.solver.calculation import build
from tui_blackjack.store.database import saved_file
from tui_blackjack.store.history import RoundHistory
from tui_blackjack.store.purse import STARTING_CHIPS
from tui_blackjack.ui.screens.table.table_panels import greeting


async def test_keys_wait_while_an_own_table_is_solved_and_the_screen_stays_alive(home, monkeypatch):
    (home / "mine.toml").write_text('base = "single-deck"\nsplit_to = 1')
    go_ahead, solve = threading.Event(), build.build_solution
    monkeypatch.setattr(build, "build_solution", lambda rules: go_ahead.wait(30) and solve(rules))
    async with playing() as game:
        await game.point_at("mine")
        assert "%" not in game.screen.menu.highlighted_option.prompt.plain
        game.send("enter 2 5 t")
        await game.until(lambda: game.showing == "Solving" and game.text.strip())
        go_ahead.set()
        await game.until_showing("Table")
        assert (game.screen.betting.typed.text, game.hint) == ("25", {})


@pytest.mark.slow
async def test_the_palette_has_our_screens_and_tables(home):
    (home / "[bold]mine.toml").write_text('base = "switch"\nmax_bet = 50')
    async with playing("single-deck", "T 7 6 9") as game:
        await game.press("space")
        await game.find_page("chart")
        await game.until_showing("Chart")
        assert game.figures == [position_text(game.app.tables.session.rounds.position)]
        await game.press("escape s")
        await game.find("mine")
        await game.until(lambda: game.showing == "Table" and "side_bet" in game.keys)
        assert " [bold]mine " in await game.read()


async def test_the_palette_gives_no_help_in_a_test():
    async with playing("single-deck", style=PracticeStyle.TEST) as game:
        await game.find_page("ask")
        await game.until(lambda: game.complaint)
        assert game.showing == "Table"


async def test_an_unfinished_round_of_the_other_game_is_played_on_its_own_screen():
    play(sit("switch", "5h Tc 6d Ts 6c 9h 7s Kd", player=on_disk()))
    async with playing("single-deck", player=on_disk()) as game:
        assert game.moves == ["keep", "switch"]
        await game.press("w d s")
        assert game.scene.net == 30 * CHIP
        assert "side_bet" not in game.keys
        assert game.screen.betting.side_bet is None


async def test_the_switch_is_offered_after_an_unfinished_round_of_one_hand():
    play(sit("single-deck", "T 7 8 K", player=on_disk()))
    async with playing("switch", player=on_disk()) as game:
        await game.press("s space n")
        assert game.moves == ["keep", "switch"]


async def test_no_key_behind_q_makes_a_move():
    async with playing("single-deck", "2 7 3 K") as game:
        game.send("space q h")
        await game.until(lambda: not game.app.is_running)
    assert game.app.tables.session.rounds.position.hands[0].total == 5


async def test_the_next_start_is_in_the_unfinished_round():
    play(sit("switch", "5h Tc 6d Ts 6c 9h 7s Kd", player=on_disk()), "switch")
    async with playing(player=on_disk()) as game:
        assert game.notice == greeting(game.app.tables.session).plain != ""
        await game.press("d s")
        assert game.figures == ["1,030", "0"]


async def test_a_damaged_file_can_be_set_aside(home):
    saved_file().write_bytes(b"notes" * 100)
    async with playing("switch", player=on_disk()) as game:
        await game.press("space space 3 space")
        assert game.showing == "StoreError"
        assert saved_file().read_bytes() == b"notes" * 100
        await game.pick("set_aside")
        assert game.figures == ["1,000", "0"]
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [b"notes" * 100]


async def test_a_move_that_cannot_be_saved_offers_unsaved_play():
    async with playing("single-deck", "T 7 8 K", player=on_disk()) as game:
        await game.press("space")
        assert not game.title_bar.note
        game.app.player.database.run("PRAGMA query_only = ON")
        await game.press("s")
        await game.pick("unsaved")
        assert game.title_bar.note
        await game.press("s")
        assert game.figures == ["1,010", "0"]
    assert sit(player=on_disk()).rounds.in_round


async def test_a_move_made_in_another_window_is_shown_and_not_repeated():
    async with playing("single-deck", "2 7 3 K 4 5", player=on_disk()) as game:
        await game.press("space")
        sit(player=on_disk()).play(Move.HIT)
        await game.press("h")
        assert game.complaint
        assert game.totals == [9]


KEYS = [
    *"hhsssdpwkyntcmao123456790xj", *["space"] * 6, *["escape"] * 4, "enter", "enter", "up", "down",
    "down", "left", "right", "tab", "backspace", "question_mark", "end", "pagedown", "full_stop",
]  # fmt: skip


@pytest.mark.slow
async def test_random_keys_clicks_and_resizes_cause_no_crash_and_no_wrong_chip():
    random, visited = Random(0), set()
    starts = [*"12dlahsobtymk", "p 2", "d 6", "s right right enter", "h enter", "question_mark"]
    async with playing(player=with_a_history(), speed="normal") as game:
        for start in starts:
            game.app.call_later(game.app.run_action, "lobby.choose_table")
            await game.press(start)
            visited.add(game.showing)
            width, height = random.choice([(140, 40), (97, 31), (30, 8), (2, 1)])
            game.send_size(width, height)
            await game.caught_up()
            await game.next_frame()  # at 2x1 a scrollbar comes and goes, so it never settles
            game.paint()
            game.click_at(random.randrange(width), random.randrange(height))
            await game.resize(80, 24)
            game.send(" ".join(random.choices(KEYS, k=30)))
            game.click_at(random.randrange(80), random.randrange(23))
            await game.settle()
        assert len(visited) >= 12
        for practice in (False, True):
            purse = game.app.player.purse(practice)
            nets = [past.record.replay().outcome.net for past in RoundHistory(purse)]
            assert purse.bankroll() == STARTING_CHIPS + purse.new_chips() + sum(nets) >= 0


@pytest.mark.slow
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
    weights = [1 if "escape" in each else 4 for each in in_play]
    keys = " ".join(
        ["down up enter", *Random(4).choices(in_play, weights, k=300), "escape escape 2"] * 2
    ).split()
    games = []
    for batches in ([" ".join(keys)], keys):
        async with playing(speed="fast") as game:
            with game.app.batch_update():  # nobody looks at the frames
                for batch in batches:
                    game.send(batch)
                    await game.caught_up()
            await game.settle()  # stray keys are still on their way back to the app
            games.append([past.record for past in RoundHistory(game.app.player.purse())])
    assert len(keys) > 500
    assert len(games[0]) > 15
    assert games[0] == games[1]


async def test_an_empty_no_color_is_not_set(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")
    async with playing("switch") as game:
        assert not next(iter(game.strips[5])).style.bgcolor.is_default


@pytest.mark.slow
async def test_closed_screens_leave_none_of_their_lines_behind():
    async def kept_after_three_pages():
        for _ in range(3):
            await game.press("o")
            await game.press("escape")
        gc.collect()
        return sum(type(each).__name__ == "StylesCache" for each in gc.get_objects())

    async with playing() as game:
        assert await kept_after_three_pages() >= await kept_after_three_pages() > 0


def refuse(*_):
    raise BadInput("[/that] cannot be played")


@pytest.mark.parametrize(("count", "keys"), [("hi-lo", ""), (None, "c left")])
async def test_a_system_that_cannot_be_worked_out_says_why(monkeypatch, count, keys):
    monkeypatch.setattr(derivation, "derive", refuse)
    async with playing("six-deck 51%", count=count) as game:
        await game.press(keys)
        await game.work_done()
        assert game.complaint == "[/that] cannot be played."
        assert "Working out" not in game.text
        await game.press("escape")
        assert game.showing == ("Home" if count else "Table")


async def test_what_any_worker_refuses_is_shown_and_the_game_goes_on():
    async with playing("single-deck", "T 7 8 K") as game:
        game.screen.run_worker(refuse, thread=True)
        await game.work_done()
        assert game.complaint == "[/that] cannot be played."
        await game.press("space s")
        assert game.figures == ["1,010", "0"]


async def test_a_string_in_one_of_richs_tables_is_not_markup():
    async with playing() as game:
        await game.screen.mount(Static(Grid("[/2] [b]Inn")), before=1)
        assert "[/2] [b]Inn" in await game.read()
