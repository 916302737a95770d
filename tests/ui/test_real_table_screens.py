import re

import pytest

from tests.helpers import TABLES, on_disk, play, with_a_trip
from tests.play.test_real_table import THREE_SIXTEENS
from tests.play.test_rehearsals import rehearse, resumed
from tests.ui.driving import playing
from tui_blackjack.coach.teaching.first_visit import etiquette_questions
from tui_blackjack.engine.hands import Stake
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.table.rehearsal import planned_rehearsal
from tui_blackjack.reports.records.review_text import review_lines
from tui_blackjack.ui.screens.table import table_timers

ALL_SPLIT = "8 8 8 8 8 T  6  8 8 8 8 8 9  T  8 8 8 8 " + "T 9 " * 12


async def test_five_neighbours_with_splits_fit_and_the_players_cards_stay_large():
    async with playing("6D", ALL_SPLIT, others=5, faces="pictures") as game:
        await game.press("t space")
        strip = "".join(game.text.splitlines()[1:4])
        eights = sum(
            c.rank == "8" for other in game.scene.others for h in other.hands for c in h.cards
        )
        assert max(len(other.hands) for other in game.scene.others) == 4
        assert len(re.findall("(?<!1)8", strip)) >= eights >= 14
        assert game.screen.felt.size.height == 17


async def test_any_key_hurries_them_and_one_typed_ahead_lands_on_the_players_hand():
    for hurry in ("space", "j"):
        async with playing("six-deck", THREE_SIXTEENS + "5 2", others=3, speed="slow") as game:
            game.send(f"space {hurry}")
            await game.until(lambda: game.scene.active == 0)
            assert (game.complaint, game.screen.felt.moving) == ("", False)
    async with playing("six-deck", THREE_SIXTEENS + "5 2", others=3, speed="slow") as game:
        game.send("space s")
        await game.until(lambda: game.app.tables.session.scorer.account.rounds)
        assert game.app.tables.session.rounds.record.moves == ("stand",)


async def test_spots_sitting_out_and_a_fresh_shoe_and_carrying_on():
    async with playing("six-deck", others=2, player=on_disk(), count="hi-lo") as game:
        assert "sit this round out" in await game.read("z")
        assert game.screen.felt.options.trays.in_shoe
        await game.press("t")
        assert game.screen.felt.options.trays.in_shoe is None
        await game.press("f o")
        assert (len(game.scene.spots), any(game.app.tables.session.seen)) == (2, False)
        await game.press("space")
    async with playing(player=on_disk()) as game:
        await game.press("" if game.showing == "Table" else "enter")
        assert (game.app.tables.session.others, game.app.tables.session.chips.spots) == (2, 2)


@pytest.mark.slow
async def test_a_fast_dealer_sweeps_and_the_clock_only_waits(monkeypatch):
    monkeypatch.setitem(table_timers._SWEEPS_AFTER, "fast", 0.01)
    async with playing("single-deck", "T 7 8 K", dealer="fast", clock="3 seconds") as game:
        await game.press("space")
        assert "3 s to decide" in game.notice
        game.app.tables.session.coach.clock._began -= 9
        await game.until(lambda: "waiting" in game.notice)
        await game.press("s")
        await game.until(lambda: not game.scene.dealer.cards)
        assert "You win 10" in await game.read()
        assert "hesitated over 1 decision" in "".join(
            review_lines(game.app.tables.session.review())
        )


@pytest.mark.slow
async def test_a_rehearsal_from_its_form_to_its_verdict(home):
    async with playing(player=on_disk()) as game:
        await game.press("e")
        await game.pick("tables.rehearse_trip")
        assert "Where are you playing" in game.text
        await game.press("right right down down 8 D down down down down enter")
        await game.until(lambda: "you run out 34% of the time" in game.text)
        await game.press("enter")
        await game.until_showing("Table")
        assert (game.app.tables.session.table.rules.decks, game.bet, game.figures) == (
            8,
            15,
            ["300", "0"],
        )
        await game.press("space n")
    async with playing(player=on_disk()) as game:
        await game.until(lambda: game.showing in ("Table", "Home"))
        assert game.app.tables.session.rehearsal.bankroll == 300_00
        while game.app.tables.session.rounds.in_round:
            await game.press("s")
        assert "To stand: wave" in game.notice
        await game.press("escape 2")
        assert "too little play" in game.text
        await game.press("c")
        assert list(home.glob("card-*.html"))
    assert on_disk().purse().rounds() == 0


@pytest.mark.slow
async def test_the_lesson_on_a_first_visit():
    async with playing() as game:
        await game.find_page("first_visit")
        await game.until_showing("EtiquetteQuestions")
        for question in etiquette_questions(TABLES["switch"].rules):
            assert question.answers[-1].split()[-1] in game.text
            await game.press(str(question.right))
            assert game.notice.startswith("Right.")
            await game.press("space")
        assert "13/13" in game.text and "The house wins in the long run" in game.text


@pytest.mark.slow
async def test_the_lesson_on_a_first_visit_can_be_failed_and_lists_the_misses():
    async with playing() as game:
        await game.find_page("first_visit")
        await game.until_showing("EtiquetteQuestions")
        assert [spot.stake for spot in game.scene.spots] == [Stake(15_00)] * 2
        assert "2 $30" in game.text.splitlines()[-1]
        for question in etiquette_questions(TABLES["switch"].rules):
            await game.press(f"{1 if question.right > 1 else 2} space")
        assert "Not yet: 10 right" in game.text
        assert "The placard: At least $30." in game.text
        assert not Learner(game.app.player, TABLES["switch"]).has_done("first_visit")


async def test_home_carries_on_with_a_rehearsals_spots_bet_and_count():
    rehearse(spots=2, ramp="1 3 5").chips.set_bets(35_00, 0)
    async with playing(player=on_disk()) as game:
        await game.press("enter")
        assert (len(game.scene.spots), game.bet, game.app.tables.session.counter.unit) == (
            2,
            35,
            20_00,
        )
        assert "rehearsal 1/139" in await game.read("z")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "showing", "rounds"),
    [("enter", "Home", 278), ("2", "Table", 25), ("3", "Table", 278)],
)
async def test_a_trips_rehearsal_asks_before_it_gives_another_up(answer, showing, rounds):
    rehearse("2")
    async with playing(player=with_a_trip()) as game:
        await game.find_page("rehearsal")
        assert "Give it up" in game.text
        await game.press(answer)
        assert (game.showing, resumed().rehearsal.rounds) == (showing, rounds)


@pytest.mark.parametrize("keys", ["space", "escape"])
async def test_a_rehearsal_ended_elsewhere_goes_to_its_verdict(keys):
    play(rehearse(), "stand")
    async with playing(player=on_disk()) as game:
        await game.press("enter")
        resumed().finish()
        if keys == "space":
            assert "This rehearsal is over" in await game.read(keys)
        assert "after 1 round" in await game.read(keys)


@pytest.mark.slow
@pytest.mark.parametrize("is_saved", [True, False])
async def test_an_unsaved_tour_or_daily_deal_is_marked(is_saved):
    async with playing(player=on_disk() if is_saved else None) as game:
        for keys, showing in (("y 1", "Daily"), ("escape u", "Stop")):
            top = (await game.read(keys)).splitlines()[0]
            assert (game.showing, "unsaved" in top) == (showing, not is_saved)


@pytest.mark.parametrize(
    ("answer", "showing", "rounds"),
    [("enter", "Home", 278), ("escape", "Home", 278), ("2", "Table", 139), ("3", "Table", 278)],
)
async def test_the_command_asks_before_it_gives_a_rehearsal_up(answer, showing, rounds):
    play(first := rehearse("2"))
    wanted = planned_rehearsal(first.table, "300", "1", 1)
    async with playing(
        player=on_disk(), opening=lambda app: app.tables.action_begin_rehearsal(wanted)
    ) as game:
        assert "Give it up" in game.text
        await game.press(answer)
        assert (game.showing, resumed().rehearsal.rounds) == (showing, rounds)
        assert resumed().rounds.in_round == (rounds == 278)


@pytest.mark.parametrize("is_saved", [True, False])
async def test_a_break_is_said_to_be_saved_only_if_it_is(is_saved):
    wanted = rehearse().rehearsal
    async with playing(
        player=on_disk() if is_saved else None,
        opening=lambda app: app.tables.action_begin_rehearsal(wanted),
    ) as game:
        assert ("It is saved" in await game.read("escape")) == is_saved
        assert game.showing == "Leaving"
