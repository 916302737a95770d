import re
from textwrap import wrap

import pytest

from tests.helpers import TABLES, on_disk, rules_of
from tests.ui.driving import playing
from tui_blackjack.coach.judging.reasons import explain_move
from tui_blackjack.coach.teaching.course import course_for
from tui_blackjack.engine import Move
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.reports.common.rules_text import glossary
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.chart_rows import starting_positions
from tui_blackjack.ui.widgets.hint_panel import HintPanel


async def answer_all(game, choose=taught_move):
    """Nothing is drawn meanwhile."""
    with game.app.batch_update():
        while game.showing == "DrillQuestions":
            questions = game.screen.questions
            game.send(
                "space"
                if game.screen.marked
                else choose(questions.advisor, questions.position).letter
            )
            await game.caught_up()
    await game.settle()


async def test_the_course_starts_with_the_guided_game_which_leads_back_to_it():
    async with playing(player=on_disk()) as game:
        assert "For fun, or for a casino?" in await game.read("l")
        await game.press("enter 2")
        assert (game.table, game.screen.highlighted.label) == ("single-deck", "The guided game")
        await game.press("enter enter space")
        assert game.notice
        await game.press("h space h space")
        assert game.moves == ["stand"]
        assert " S" in game.notice
        while game.showing == "Guided":
            await game.press(game.screen.key_bar.offers[0].key.lower())
        assert (game.showing, game.table) == ("Course", "single-deck")
        assert game.screen.highlighted.label == "Hard totals"
        await game.press("escape")
        assert (game.app.player.purse().rounds(), game.figures) == (0, ["1,000"])


async def test_a_player_who_knows_blackjack_jumps_to_switch():
    async with playing() as game:
        await game.press("g 2")
        assert (game.showing, len(game.totals)) == ("Guided", 2)


@pytest.mark.slow
async def test_a_lesson_the_map_and_the_exam():
    async with playing() as game:
        learner = Learner(game.app.player, TABLES["switch"])
        await game.press("l 1 1")
        assert "14 to 16: stand against 2 to 6, otherwise hit." in await game.read("1")
        assert "13: stand" in game.text  # under its cards
        await game.press("enter")
        assert game.figures == ["20", "0"]
        await game.press("c")
        assert game.showing == "Chart"
        await game.press("c")
        await answer_all(game)
        assert learner.has_passed(course_for(learner.advisor)[0])
        await game.press("space")
        assert game.showing == "Summary"
        assert re.search("Lesson passed.*20 of 20 right", game.text, re.S)
        await game.press("enter")
        assert game.screen.listed[2].note == "passed"
        await game.pick("app.open('knowledge')")
        assert game.text.count("●") == sum(learner.knowledge().values()) + 1 > 15
        await game.press("escape")
        await game.pick("exam")
        await game.press("c")
        assert game.complaint
        assert game.screen.questions.is_exam
        await answer_all(game, lambda advisor, position: position.moves[1])
        assert re.search(r"You made \d+ clear mistakes, and one is allowed", game.text)
        assert re.search(r"Not yet.*Next: the lesson on the.*matter most", game.text, re.S)
        await game.press("enter")
        await game.pick("app.open('knowledge')")
        assert " ! " in game.text
        assert "not yet" in await game.read("right")


async def test_the_chosen_count_is_the_one_shown_everywhere(run):
    def points_line():
        *_, lines, _ = game.screen.query_one(HintPanel).parts(200)
        return [runs[0][0] for runs, _ in lines]

    (player := on_disk()).mark_points_seen()
    async with playing("switch", "5 T 9 T 6", player=player) as game:
        await game.press("v space")
        simple = points_line()
        assert "The simple list" in await game.read("c")
        assert "The full list" in await game.read("enter")
        await game.press("escape")
        full, position = points_line(), game.app.tables.session.rounds.position
        for lines, points in ((simple, "simple"), (full, "full")):
            by_move = advisor_for(rules_of("switch"), points).switch_points(position)
            assert str(sum(by_move[Move.KEEP])) in lines[0].split()
        assert simple != full
    assert "The full list" in run("chart switch --points").out
    assert "Dealer 7-8" in run("chart switch --html").out


@pytest.mark.slow
async def test_the_glossary_and_the_pocket_card(home):
    card = home / "card-switch-las-vegas.html"
    async with playing("switch-vegas") as game:
        assert "A switched ace and ten is only 21." in game.text
        assert next(iter(glossary().values()))[:30] in await game.read("question_mark right")
        await game.press("escape c ctrl+s")
        assert str(card) in game.toast
    assert "a plain 21" in card.read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["switch-taj", "single-deck", "european", "free-bet", "spanish-21"]
)
def test_every_reason_fits_the_hint_panel_at_80x24(name):
    advisor = advisor_for(TABLES[name].rules)
    for position in starting_positions(advisor.rules):
        why = explain_move(advisor, position).partition(". ")[2]
        assert 1 + 2 * len(position.moves) + len(wrap(why, 22)) <= 20, why
