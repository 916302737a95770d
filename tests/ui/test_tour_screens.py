import re
import threading
from contextvars import Context
from copy import copy
from datetime import date

import pytest
from textual import events

from tests.helpers import on_disk
from tests.play.tour.touring import (
    BOOK,
    FAVOURS,
    PLACES,
    SEED,
    at,
    drive,
    holding,
    saved_with,
    stack,
    whole_tour,
    won_tour,
)
from tests.ui.driving import make_app, playing
from tools.tour_bots.typing_in import lines_for
from tui_blackjack.cli.screens import _print_lines_to_share
from tui_blackjack.engine.allowed import FULL_DECK
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.common.background import in_background
from tui_blackjack.play.tour.evaluator import BackgroundEvaluator
from tui_blackjack.play.tour.seeds import code_of, seed_of_the_day
from tui_blackjack.play.tour.starting import open_tour
from tui_blackjack.play.tour.state import HOUSE_STAGES, Stage
from tui_blackjack.play.tour.steps import apply_step, initial_state
from tui_blackjack.play.tour.tour_config import config_for, favours_of
from tui_blackjack.play.tour.valuing import RoadOutlook
from tui_blackjack.reports.tour.amounts import short_chips
from tui_blackjack.reports.tour.choices import choices_at, favour_card, with_outlook
from tui_blackjack.store.tours import TourResult, TourStore
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.felt.scene import scene_of
from tui_blackjack.ui.screens.tour.parts.stop_parts import round_keyframes
from tui_blackjack.ui.screens.tour.parts.tour_board import BoardCard, draw_cards

LONGEST = "Halfway House", "Double Cream", "On the House", "Marshmallow", "Vulture"


def at_tour(seed, **settings):
    return playing(opening=lambda app: app.tours.action_open(seed), player=on_disk(), **settings)


async def showing(game, state):
    """One that was set up by hand."""

    async def show():
        tour = game.app.tours.tour = copy(game.app.tours.tour)
        tour.state, tour.evaluator = state._replace(steps=tour.state.steps), BackgroundEvaluator()
        await game.app.run_action("tours.show")

    game.app.call_later(show)
    await game.settle()


def look_with(pixels):
    return make_app(faces="pictures" if pixels else "letters").appearance


async def players_turn(game):
    await game.until(lambda: game.app.tours.tour.state.stage not in HOUSE_STAGES)
    await game.settle()


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"faces": "pictures"}, {"characters": "ascii"}])
async def test_a_whole_tour_by_its_keys(settings):
    state, seen = whole_tour()[-1], ""
    async with at_tour(state.config.seed, **settings) as game:
        for line in lines_for(whole_tour(), on_screen=True):
            await players_turn(game)
            while "What each was worth" in game.text or "reads you" in game.text:
                seen += game.text
                await game.press("space")
                await players_turn(game)
            seen += await game.read(line or "space")
        await game.press("space" * (game.showing != "Ending"))
        await game.until(lambda: "Share" in game.text)
        assert f"tour --seed {code_of(state.config.seed)}" in await game.read()
        assert game.app.tours.tour.state.steps == tuple(s.removesuffix("|") for s in state.steps)
        for page in ("f", "p"):
            await game.press(f"{page} escape")
            assert game.showing == "Ending"
        await game.press("r")
        assert (game.showing, game.app.tours.tour.state.config) == ("Map", state.config)
    assert state.aim.favour in seen.partition("reads you")[2][:2000]
    assert seen.isascii() is ("characters" in settings)
    assert on_disk().purse().rounds() == 0


@pytest.mark.slow
async def test_no_key_waits_for_the_solver_and_its_answers_are_filled_in():
    go_ahead = threading.Event()
    in_background(lambda: go_ahead.wait(30))
    async with at_tour(5) as game:
        await game.press("space")
        assert "by number" in game.complaint
        assert "a round" not in await game.read("2")
        assert "Working it out" in await game.read("space up space t")
        assert game.app.tours.tour.state.latest.record.bet == 1000
        go_ahead.set()
        await game.until(lambda: "For most chips on average" in game.notice)
        await game.until(lambda: "%" in game.text)


async def test_the_house_is_waited_for_on_screen():
    go_ahead = threading.Event()
    in_background(lambda: go_ahead.wait(30))
    async with at_tour(SEED) as game:
        assert "Working it out" in await game.read("1 space")
        go_ahead.set()
        await players_turn(game)
        assert "A favour makes" in game.notice
        assert (game.app.tours.tour.state.picks, game.text.count(" Pick ")) == ((), 5)


async def test_favours_are_lit_or_crossed_out_and_a_trick_is_offered_after_a_bust(monkeypatch):
    stack(monkeypatch, "9 T 6 8 K 9 T K")
    async with at_tour(SEED) as game:
        await players_turn(game)
        await showing(
            game, at("Toll Bridge", "Eight Ball", "Bullseye", "Limbo", tricks=(Trick.UNDO,))
        )
        text = await game.read("space k")
        assert all(
            each in text for each in ("★Eight Ball", "xBullseye", "▌Limbo", "If it wins: 60")
        )
        assert "trick(1)" not in game.keys
        assert "You bust with 26. Play a trick?" in await game.read("h")
        await game.press("1")
        assert (game.totals, game.app.tours.tour.state.held.tricks) == ([17, 20], ())
        assert "paid +50" in await game.read("s s")


def test_a_win_is_counted_up_and_then_fills_the_bar(monkeypatch):
    stack(monkeypatch, "T 9 9 6 A 5 9")
    state = at("Harbour Inn", "Bullseye", "Top Shelf", "Hard Way")
    for step in ("deal 10", "keep", "hit"):
        state = apply_step(state, step)
    start = scene_of(state.latest.round_.view())
    steps = list(round_keyframes(apply_step(state, "stand"), start))
    counted = [(each.scene.firing, each.announcement.words) for each in steps if each.announcement]
    assert counted[:3] == [("Top Shelf", "40"), ("Bullseye", "120"), ("Hard Way", "480")]
    assert counted[3][1] == "HUGE WIN"
    assert max(each.scene.banked for each in steps) == 49_000
    assert steps[-1].scene.spots[0].hand.total == 21


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@pytest.mark.parametrize("faces", ["pictures", "letters"])
async def test_nothing_falls_off_with_the_longest_names_and_the_fullest_hands(size, faces):
    held = {"tricks": (Trick.SWAP, Trick.LOOK, Trick.REDRAW), "deck": ({"twice": "A29"},)}
    async with at_tour(SEED, size=size, faces=faces) as game:
        await players_turn(game)
        await showing(
            game,
            apply_step(holding(*LONGEST, stage=Stage.OFFER, **held), "offer Small Fry|Deuce|Limbo"),
        )
        texts = [game.text]
        assert all(f"{number} Pick" in game.text for number in (1, 2, 3))
        await showing(game, at("Great Pyramid", *LONGEST, **held))
        for text in (*texts, game.text):
            assert all(name in text for name in (*LONGEST, "Late Switch", "Fresh Card")), text
            assert "AA22" in text.replace(" ", "")
        first = initial_state(config_for(5))
        nine = tuple(sorted(favours_of(1).values(), key=lambda each: -len(each.name))[:9])
        await showing(game, first._replace(held=first.held._replace(favours=nine)))
        assert all(f"{number} Pick" in game.text for number in (1, 2, 3))
        assert all(each.name in game.text for each in nine)


@pytest.mark.parametrize("pixels", [True, False])
@pytest.mark.parametrize(("cards", "edition"), [(3, 1), (3, 2), (6, 2), (3, 3), (6, 3)])
def test_every_favours_words_fit_its_card(pixels, cards, edition):
    for favour in favours_of(edition).values():
        card = favour_card(favour)._replace(note="14 coins" * (cards > 3))
        canvas, height = Canvas(80, 14, ""), 12 if cards > 3 else 9 + min(edition, 2)
        draw_cards(
            canvas, 0, height, [BoardCard(card, "1", "", "", "")] * cards, "", look_with(pixels)
        )
        words = " ".join(line[1:27].strip(" │") for line in str(canvas).splitlines())
        assert card.text in " ".join(words.split()), favour.name


@pytest.mark.parametrize("pixels", [True, False])
def test_every_places_words_fit_its_card(pixels):
    for place in (each for each in PLACES.values() if not each.boss):
        stops = [BOOK.stops[-1]._replace(roads=[place] * 2)]
        card, _ = choices_at(holding(*LONGEST, config=BOOK._replace(stops=stops)))
        if place.twist.changes or place.twist.silences:
            card = with_outlook(card, RoadOutlook(0.5, list(LONGEST[:4])))
        canvas = Canvas(80, 14, "")
        draw_cards(
            canvas, 0, 11, [BoardCard(card, "1", "", "", "")] * 2, FULL_DECK, look_with(pixels)
        )
        words = " ".join(
            " ".join(line[2:38].strip(" │▀▄") for line in str(canvas).splitlines()).split()
        )
        assert all(each in words for each in (card.tag, card.text, card.note)), place.name


async def test_help_describes_the_tour_and_can_give_it_up():
    async with at_tour(SEED) as game:
        await players_turn(game)
        await game.press("c question_mark")
        assert "fresh chips" in game.text
        assert "Insurance" not in await game.read("right right")
        await game.press("g down enter")
        assert "You gave this tour up" in game.text


async def test_another_seed_asks_before_it_gives_a_tour_up():
    open_tour(on_disk(), 5)
    for keys, seed in (("enter", 5), ("down enter", 6)):
        async with at_tour(6) as game:
            assert game.showing == "Confirm"
            await game.press(keys)
        assert TourStore(on_disk().database).unfinished().seed == seed


async def test_what_is_unlocked_is_offered_before_a_new_tour():
    open_tour(on_disk())
    TourStore(on_disk().database).finish(1, TourResult(0, 3, 0, 50, 40, 500))
    async with playing(player=on_disk()) as game:
        assert "Your best: 500, 3 stops" in game.text
        await game.press("u")
        await game.choose("perks", 1)
        await game.press("enter")
        assert game.app.tours.tour.state.held.hints == 6


async def test_unlocked_favours_are_turned_face_up():
    async with at_tour(None) as game:
        await players_turn(game)
        attempt = at("Harbour Inn").attempts[0]._replace(is_paid=True)
        tour = game.app.tours.tour
        tour.state = tour.state._replace(attempts=(attempt,) * 4 + tour.state.attempts)
        await game.press("question_mark g 2")
        await game.until(lambda: "Lantern" in game.text)
        assert FAVOURS["Lantern"].pack == 1
        assert "Lantern" not in await game.read("enter")
        await game.press("enter")
        assert game.showing == "Stop"


@pytest.mark.slow
async def test_a_code_can_be_typed_and_carry_on_goes_back_to_the_tour():
    async with playing(player=on_disk()) as game:
        await game.find_page("set_out")
        await game.press("z 9 enter")
        assert "no code of this version" in game.complaint
        await game.press("backspace backspace b 0 0 t e s t enter")
        await players_turn(game)
        assert (game.app.tours.tour.state.config.seed, game.app.tours.tour.counts) == (SEED, False)
        assert "Your tour, where you left it" in await game.read("escape")
        await game.press("enter")
        assert (game.showing, game.app.tours.tour.state.config.seed) == ("Map", SEED)
        assert "Your tour, where" not in await game.read("escape 2 space escape")


async def test_the_daily_entry_offers_the_days_tour():
    async with playing(player=on_disk()) as game:
        await game.press("y 2")
        assert game.app.tours.tour.state.config.seed == seed_of_the_day(date.today())


@pytest.mark.parametrize("is_over", [False, True])
async def test_the_solver_may_report_to_a_screen_that_has_gone(is_over):
    async with at_tour(5) as game:
        if is_over:
            await showing(
                game,
                drive(game.app.tours.tour, lambda j: j.furthest).state._replace(stage=Stage.OUT),
            )
        await game.press("escape")
        Context().run(
            game.app.tours.tour.evaluator.on_progress
        )  # a thread has no app in its context
        await game.settle()
        assert game.showing == "Home"


@pytest.mark.slow
@pytest.mark.parametrize("cover", ["", "question_mark"])
async def test_a_tour_can_be_opened_again_from_inside_it(cover):
    async with at_tour(5) as game:
        await game.press(f"2 space {cover}")
        before = game.app.tours.tour
        game.app.call_later(game.app.run_action, "tours.open")
        await game.until(lambda: game.app.tours.tour is not before)
        await game.until_showing("Stop")
        assert game.screen.tour is game.app.tours.tour
        assert game.app.tours.tour.state.steps == before.state.steps


async def test_an_unsaved_stop_is_marked():
    async with playing(opening=lambda app: app.tours.action_open(5)) as game:
        top = (await game.read("1 space")).splitlines()[0]
        assert (game.showing, "unsaved" in top) == ("Stop", True)


@pytest.mark.parametrize("page", ["company", "practise", "build", "count"])
async def test_no_page_takes_a_tours_table(page):
    async with at_tour(SEED) as game:
        await showing(game, at("Harbour Inn", "Bullseye"))
        await game.find_page(page)
        assert game.showing != "Stop"
        assert "Blackjack Switch" in game.text
        assert "Harbour Inn" not in game.text


async def test_a_pick_that_another_window_made_first_leads_on_to_the_next():
    async with at_tour(SEED) as game:
        await players_turn(game)
        other = open_tour(on_disk())
        other.take(f"pick {other.state.offers[0].name}")
        other.evaluator.close()
        await game.press("1")
        await game.until(lambda: "Pick one more" in game.text)


async def test_a_held_key_answers_one_question(monkeypatch):
    monkeypatch.setattr("tui_blackjack.ui.held_keys.QUICK_SUCCESSION", 0.12)

    async def press_at(*times):
        for time in times:
            key = events.Key("1", "1")
            key.time = time
            game.app.post_message(key)
        await game.settle()

    async with at_tour(SEED) as game:
        await players_turn(game)
        full = holding(*LONGEST, stage=Stage.PICK)._replace(offers=(FAVOURS["Bullseye"],))
        await showing(game, full)
        await press_at(-10, *(-9.5 + repeat / 30 for repeat in range(30)))
        assert "Which favour will you give up" in game.text
        await press_at(-8)  # let go, and pressed again
        assert game.app.tours.tour.state.held.favours[0].name == "Bullseye"


@pytest.mark.parametrize("ware", ["favour Spare Ace", "twice K"])
async def test_a_price_never_touches_a_deck_strip(ware):
    async with at_tour(SEED) as game:
        await players_turn(game)
        stocked = holding(stage=Stage.STOCK, coins=20, deck=({"twice": "2"},))
        shelf = f"stock trick undo|trick look|{ware}|hints|trick swap|restock"
        await showing(game, apply_step(stocked, shelf))
        assert len(re.findall(r"[ ][0-9]{1,2} coins", game.text)) == 7  # with the purse


async def test_home_leads_to_both_an_ordinary_tour_and_todays():
    ordinary = drive(open_tour(on_disk()), lambda state: state.picks)
    drive(open_tour(on_disk(), date.today()), lambda state: state.picks)
    async with playing(player=on_disk()) as game:
        await game.press("enter")
        assert game.app.tours.tour.day == date.today()
        await game.press("escape u")
        assert game.app.tours.tour.state.config == ordinary.state.config


async def test_lines_that_were_copied_are_printed_after_another_tour_has_begun(capsys):
    async with at_tour(SEED) as game:
        await players_turn(game)
        await game.press("question_mark g 2")
        await game.until(lambda: "Share" in game.text)
        await game.press("c enter")
        assert game.showing == "Stop"
    _print_lines_to_share(game.app)
    assert capsys.readouterr().out.endswith("(no record)\ntui-blackjack tour --seed B00TEST\n")


@pytest.mark.slow
async def test_a_won_tour_drives_on_by_a_key_and_a_favour_is_sold():
    winner = won_tour()[-1]
    saved_with(winner.steps[:-1], winner.config.seed)
    async with at_tour(None) as game:
        await game.press("space")
        await game.until(lambda: "Lantern" in game.text)
        while "Share" not in game.text:  # past any new favours
            await game.press("enter")
        assert "Press D to drive on" in game.text
        await game.press("d")
        await players_turn(game)
        assert re.search(r"Win [\d,.K]+ +Win", game.text)
        await game.press("4")  # a pass, which needs no further key
        await players_turn(game)
        before = game.app.tours.tour.state.held
        assert f"paid {short_chips(before.favours[0].paid)}" in await game.read("7")
        assert "The shop" in await game.read("escape")
        await game.press("7 1")
        after = game.app.tours.tour.state.held
        assert (after.favours, after.coins) == (before.favours[1:], before.coins + 3)
        await game.press("space")
        await game.until(lambda: game.text.count("to pass") == 2)
