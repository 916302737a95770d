import re

import pytest

from tests.helpers import TABLES, on_disk, with_a_trip
from tests.ui.driving import playing
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.play.table.rehearsal import rehearsal_of
from tui_blackjack.store.goals import Goal

pytestmark = pytest.mark.slow

FIGURES = "down down down down 4 0 0 down 1 2 down enter"


def next_steps(game):
    return [each.label for each in game.screen.listed if each.note.startswith("next")]


async def test_a_trip_is_asked_for_once_and_every_screen_then_has_it(home):
    async with playing(player=on_disk()) as game:
        await game.press(f"l 2 {FIGURES}")
        assert game.showing == "Planner"
        await game.press("enter")
        assert (game.table, next_steps(game)) == ("switch-vegas", ["The guided game"])
        await game.pick("card")
        card = (path := home / "card-switch-las-vegas.html").read_text()
        assert "Counting" not in card
        assert "lowest bet is 5" not in card and "Bet 15 on each hand. Stop after 12 hours" in card
        assert (game.showing, "for 12 hours, with 400" in game.text) == ("SavedCard", True)
        await game.press("p enter")
        assert game.app.clipboard == str(path)
        assert game.figures == ["35"]
    async with playing(player=on_disk()) as game:
        await game.press("d")
        assert (game.showing, game.table) == ("Topics", "switch-vegas")
        await game.press("escape t")
        await game.work_done()
        assert not game.screen.query("Input")
        assert "12 hours at 15 on each of two hands, 840 rounds: expect to lose 75." in game.text
        assert "rare in casinos" not in game.text
        await game.press("g")
        assert re.search(r"Las Vegas +75 .*Blackjack Switch \* .*rare in casinos", game.text, re.S)
        assert "Skip the Super Match side bet" in game.text and "3 to 2" not in game.text
        await game.press("escape l")
        await game.pick("tables.rehearse_trip")
        assert (game.table, game.bet, game.figures) == ("switch-vegas 15-500", 15, ["400", "0"])


async def test_the_planner_asks_for_a_trip_and_changes_it_by_the_same_form():
    async with playing(player=on_disk()) as game:
        await game.press("t down down down down 2 0 down down enter")
        assert "two bets of 15" in game.complaint
        assert not on_disk().goals()
        await game.press("up up 4 0 0 down down enter")
        assert game.showing == "Planner"
        await game.press("ctrl+t right right down right right right down down 1 0 down down down")
        await game.press("enter")
        await game.work_done()
        assert "Look for one that pays 3 to 2" in game.text
    assert on_disk().goals() == [Goal(TABLES["six-five"], 10_00, 400_00, 4)]


async def test_a_plan_that_fits_the_money_is_taken_with_its_key():
    async with playing(player=on_disk()) as game:
        await game.press(f"l 2 {FIGURES}")
        await game.work_done()
        await game.press("3")
        await game.work_done()
        assert re.search("With 400 you run out [45]% of the time", game.text)
        await game.press("enter")
        assert (game.showing, game.table) == ("Course", "six-deck")
    assert on_disk().goals() == [Goal(TABLES["six-deck"], 15_00, 400_00, 1.75)]


async def test_the_form_is_not_left_beneath_a_course_that_a_command_opened():
    async with playing(player=on_disk(), opening=lambda app: app.learning.action_open()) as game:
        await game.press(f"2 {FIGURES} escape escape")
        assert game.showing == "Home"


async def test_a_second_game_shares_the_money_and_can_be_turned_to_and_dropped():
    async with playing(player=with_a_trip()) as game:
        await game.press("l")
        await game.pick("change(True)")
        await game.press("down down 8 D down 1 0 down 5 0 0 down down enter escape")
        assert [(goal.table.rules.decks, *goal[1:3]) for goal in on_disk().goals()] == [
            (8, 10_00, 500_00),
            (6, 15_00, 500_00),
        ]
        await game.pick("change(False)")
        assert game.field("Rules, if known").value == "8D"
        await game.press("escape")
        await game.pick("turn(1)")
        assert game.table == "switch-vegas"
        await game.pick("change(False)")
        await game.press("up enter")
        assert game.screen.table_in_view().rules.decks == 8
        assert len(on_disk().goals()) == 1


@pytest.mark.parametrize("name", ["six-deck", "downtown"])
async def test_a_trip_to_an_own_table_is_saved_again_as_it_was(home, name):
    (home / f"{name}.toml").write_text('base = "european"')
    async with playing(player=with_a_trip(table=name)) as game:
        before = on_disk().goals()
        await game.press("l")
        await game.pick("change(False)")
        await game.press("up up enter escape")
        assert (game.showing, on_disk().goals()) == ("Course", before)


async def test_learning_another_game_never_seats_the_player():
    for number in "12345":
        async with playing() as game:
            await game.press("l 1 1 end enter enter")
            await game.press(number)
            assert (game.showing, game.app.tables.session) == ("Course", None)


async def test_a_rehearsal_hides_totals_and_its_verdict_teaches_each_mistake():
    player = with_a_trip()
    wanted, top = rehearsal_of(player.trip())._replace(others=0), "8h Tc 6d 8s 3c 9h 2s 5d 4d"
    async with playing(
        player=player,
        opening=lambda app: app.tables.action_begin_rehearsal(wanted, top=parse_cards(top)),
    ) as game:
        text = await game.read("space")
        assert not game.scene.if_switched and not re.search(r"\b(13|16|8,8)\b", text)
        text = await game.read("t")
        assert game.scene.if_switched and "8,8" in text and "16" not in text
        assert "Points" in await game.read("t c")
        assert not re.search(r"\b(13|16)\b", await game.read("c k"))
        assert "no hints" in (await game.read("v")).lower()
        await game.press("s s escape 2")
        assert "To pass" in game.text and "totals shown" not in game.text
        assert re.search(r"card 1 time.*8,8 against 6 +stand +split", game.text, re.S)
        first = game.screen._mistakes[0].mistake
        assert f"You chose {first.move}" in await game.read("enter")
        await game.press("escape d")
        assert (game.showing, game.screen.questions.position.key) == (
            "DrillQuestions",
            first.position.key,
        )
        await game.press("escape escape")
        assert (game.showing, game.table) == ("Course", "switch-vegas")


async def test_a_wrong_switch_in_the_lesson_adds_the_points_up():
    async with playing(player=with_a_trip()) as game:
        await game.press("l 2 enter")
        while (questions := game.screen.questions).drill.skill.clear_move:
            assert "Points" not in game.text
            await game.press(questions.drill.skill.clear_move.letter)
        hands = hand_of(*parse_cards("8h 8s")), hand_of(*parse_cards("Tc 2d"))
        screen = game.screen
        screen.questions.position = screen.questions.position._replace(
            hands=hands, up=parse_cards("Td")[0]
        )
        kept, traded = screen.questions.advisor.switch_points(screen.questions.position).values()
        text = await game.read("k")
        assert f"8,8 gets {kept[0]}" in text
        assert f"Keep: {sum(kept)} points" in text and f"Switch: {sum(traded)} points" in text


async def test_the_hint_panel_names_the_charts_move_in_a_near_tie():
    async with playing("single-deck", "T 4 2 9") as game:
        assert re.search("▶ Hit.*almost", await game.read("t space"), re.S)
        assert next(iter(game.hint)) == "hit"


async def test_a_round_or_two_get_one_line_and_no_review():
    async with playing("single-deck", "T 7 9 K") as game:
        await game.press("space s escape")
        assert game.showing == "Home"
        assert game.toast == "You won 10 chips in 1 round. You got 1 of 1 decision right."
