"""How the switch is shown and explained at the table, and the session panel beside it."""

import re

import pytest
from textual.widgets import Sparkline

from tests.helpers import on_disk, play, sit
from tests.ui.driving import playing
from tui_blackjack.engine import Move
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.table.daily import DailyDeal
from tui_blackjack.ui.felt.layout import arrange

POOR_HANDS, SAME_EITHER_WAY = "9c 4s 6d 3s Tc 9h 7s Kd", "Tc Th 9d Kd 5c 9s"


def line_with(game, words):
    return next(line for line in game.text.splitlines() if words in line)


async def test_the_sides_are_headed_and_a_hint_marks_the_better_with_its_reason():
    async with playing("switch", POOR_HANDS) as game:
        await game.press("space")
        assert line_with(game, "As dealt").split() == ["As", "dealt", "│", "If", "switched"]
        assert "12 and 14 both usually" in await game.read("t")
        assert "★ best" in line_with(game, "As dealt").partition("│")[2]


@pytest.mark.parametrize("pixels", [True, False])
@pytest.mark.parametrize("cards", [POOR_HANDS, "Tc 9h 6d Td Ts", "Tc Th 6d 9d 8s"])
async def test_beside_the_panel_hands_do_not_touch_and_the_preview_is_smaller(cards, pixels):
    async with playing("switch-vegas", cards) as game:
        await game.press("t space")
        scene = game.scene._replace(if_switched=game.scene.if_switched or game.scene.hands)
        layout = arrange(scene, *game.screen.felt.size, pixels)
    for first in (0, 2):
        left, right = layout.seats[first], layout.seats[first + 1]
        assert right.left - (left.left + left.fan.width) >= 3
    assert layout.size_at(2).height < layout.size_at(0).height


async def test_points_are_mentioned_only_once_they_have_been_met():
    async with playing("switch", POOR_HANDS, player=on_disk()) as game:
        assert "oints" not in await game.read("space v")
        await game.press("c")
        assert game.screen.tab == "Strategy"
        await game.press("right right escape")
    async with playing("switch", player=on_disk(), hints="values") as game:
        assert "Switch points: " in game.text


async def test_an_empty_switch_is_not_asked_and_its_keys_draw_no_complaint(run):
    async with playing("switch", SAME_EITHER_WAY, player=on_disk()) as game:
        for keys in ("space", "k w"):
            await game.press(keys)
            assert (game.moves[0], game.complaint) == ("hit", "")
            assert "the same two hands" in game.notice
        await game.press("s h")
        assert game.app.tables.session.scorer.account.decisions == 2
    assert run("history --json").json["moves"] == "keep stand hit"


async def test_an_empty_switch_is_skipped_after_insurance_and_in_a_resumed_round():
    async with playing("switch", "Tc Th Ad Kd 5c") as game:
        await game.press("space n")
        assert game.moves[0] == "hit"
    play(sit("switch", SAME_EITHER_WAY, player=on_disk()))
    async with playing("switch", player=on_disk()) as game:
        assert game.moves[0] == "hit"


async def test_the_daily_deal_asks_no_empty_switch():
    skipped = 0
    async with playing(player=on_disk(), opening=lambda app: app.dailies.action_open()) as game:
        while not (daily := game.app.dailies.daily).is_over:
            assert not daily.controller.is_at_an_empty_switch
            skipped += daily.controller.has_just_skipped_the_switch
            moves = daily.latest.moves if daily.in_round else ()
            safe = [m.letter for m in moves if m in (Move.DECLINE, Move.KEEP, Move.STAND)]
            await game.press(safe[0] if safe else "space")
    assert skipped
    assert DailyDeal(on_disk(), daily.day).is_over


def test_plain_mode_still_asks_an_empty_switch(run):
    said = run(f"play switch --plain --cards '{SAME_EITHER_WAY}'", stdin="\n").out
    assert "K keep, W switch" in said


async def test_between_rounds_the_panel_says_how_each_decision_went():
    async with playing("switch", POOR_HANDS) as game:
        said = " ".join(
            line[57:].strip() for line in (await game.read("t space k s s")).split("\n")
        )
    assert "Keeping 12 and 14 Better to switch" in said
    assert "both usually lose" in said
    assert "Standing on 14 against a 6 The best move." in said


async def test_a_long_round_keeps_its_mistakes_in_the_panel_and_counts_the_rest():
    async with playing("switch", "2c 2d Ah 3c 3d 2h 2s 2c 2d 2h 3s Td") as game:
        text = await game.read("t space n k h h h h s h s")
    assert "Better to hit" in text
    assert re.search(r"\d more: \d right", text)


async def test_a_stray_move_after_the_round_leaves_the_remark_in_view():
    async with playing("switch", POOR_HANDS) as game:
        await game.press("space k s s s")
        assert game.notice.startswith("Better to switch")
        assert game.complaint == "Cannot stand now: deal first."


async def test_a_large_terminal_shows_the_session():
    async with playing("single-deck", "Th 9d Ks Tc 9h Ts 7h Td", size=(160, 45)) as game:
        await game.press("space s space s")
        sparkline = game.screen.query_one(Sparkline)
        assert (list(sparkline.data), sparkline.region.height) == ([0, 1000, 0], 3)
        assert line_with(game, "1,000 to 1,010")
        assert line_with(game, "10♥ K♠ (20)").rstrip().endswith("+10")
        assert line_with(game, "dealer 9♦ 10♣ (19)")


@pytest.mark.parametrize(("key", "heading"), [("i", "Stats"), ("l", "History")])
async def test_stats_and_history_open_from_the_table_and_return_to_it(key, heading):
    play(sit("single-deck", "T 9 T T", player=on_disk()), "stand")
    async with playing("switch", POOR_HANDS, PracticeStyle.HINTS, player=on_disk()) as game:
        await game.press(f"space {key}")
        assert game.title_bar.heading == f"{heading}: practice"
        await game.press("escape")
        assert (game.showing, game.moves) == ("Table", ["keep", "switch"])
