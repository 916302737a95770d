import re
from textwrap import wrap

import pytest

from tests.helpers import TABLES, on_disk, rules_of
from tests.ui.driving import playing
from tui_blackjack.engine.moves import Move
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import starting_positions, taught_move
from tui_blackjack.ui.screens.learning.drill_screen import DrillScreen
from tui_blackjack.ui.screens.learning.guided_screen import GuidedScreen
from tui_blackjack.ui.widgets.hint_panel import why_text


async def answer_all(game, choose=taught_move):
    while isinstance(screen := game.app.screen, DrillScreen):
        game.send("space" if screen.verdict else choose(screen.advisor, screen.position).letter)
        await game.caught_up()
    return await game.press()


async def test_the_guided_game_is_offered_once_and_leads_to_the_course():
    async with playing(player=on_disk()) as game:
        assert "A short guided game" in game.text
        assert "counts 10. So you have" in await game.press("g enter space")
        assert "That is to stand: press S" in await game.press("h space h space")
        while isinstance(screen := game.app.screen, GuidedScreen):
            await game.press(screen.key_bar.offers[0].key.lower())
        assert "Learn: Blackjack Switch" in game.text
        assert "A short guided game" not in await game.press("escape")
        assert (game.app.player.purse().rounds(), "Chips 1,000" in game.text) == (0, True)


async def test_a_player_who_knows_blackjack_jumps_to_switch():
    async with playing() as game:
        assert "In Blackjack Switch you play two hands" in await game.press("g 2")


async def test_a_lesson_the_map_and_the_exam():
    async with playing() as game:
        assert "Next: the lesson on the switch." in await game.press("l")
        assert "14 to 16: stand against 2 to 6, otherwise hit." in await game.press("2")
        assert "Question 1/20" in await game.press("enter")
        assert "Chart: Blackjack Switch" in await game.press("c")
        await game.press("c")
        assert re.search("20 of 20 right.*Lesson passed", await answer_all(game), re.S)
        assert "passed: 20 of 20" in await game.press("space enter")
        assert (await game.press("7")).count("●") == 21
        assert "No chart in the exam" in await game.press("e c")
        text = await answer_all(game, lambda advisor, position: position.moves[1])
        assert re.search(r"At 10 a hand your mistakes would cost about \d+\.\d\d an hour", text)
        assert " ! " in await game.press("enter")
        assert "Cost an hour" in await game.press("right")


async def test_the_chosen_count_is_the_one_shown_everywhere(run):
    async with playing("switch", "5 T 9 T 6") as game:
        simple = await game.press("t space")
        assert "The simple count" in await game.press("c")
        assert "The full count" in await game.press("enter")
        full = await game.press("escape")
        for text, points in ((simple, "simple"), (full, "full")):
            by_move = advisor_for(rules_of("switch"), points).switch_points(
                game.app.sitting.rounds.position
            )
            assert f"Keep: {sum(by_move[Move.KEEP])} points" in text
        assert simple != full
    assert "The full count" in run("chart switch --points").out
    assert "Dealer 7-8" in run("chart switch --html").out


async def test_the_glossary_and_the_pocket_card(home):
    async with playing("switch-vegas") as game:
        assert "A switched ace and ten is only 21." in game.text
        assert "A tie: you keep your bet" in await game.press("question_mark right")
        assert "Open this in a browser" in await game.press("escape c ctrl+s")
    assert "a plain 21" in (home / "card-switch-las-vegas.html").read_text()


@pytest.mark.parametrize("name", TABLES)
def test_every_reason_fits_the_hint_panel_at_80x24(name):
    advisor = advisor_for(TABLES[name].rules)
    for position in starting_positions(advisor.rules):
        lines = 1 + 2 * len(position.moves) + len(wrap(why_text(advisor, position), 22))
        assert lines <= 20, why_text(advisor, position)
