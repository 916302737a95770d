import re

import pytest
from textual import events

from tests.helpers import deal, hands_of, on_disk, play, sit
from tests.ui.driving import playing
from tui_blackjack.config.settings import Settings
from tui_blackjack.engine.money import CHIP
from tui_blackjack.play.player import Style
from tui_blackjack.reports.rounds import question_text
from tui_blackjack.ui.felt.art.sizes import index_of

SWITCH = "switch", "5h Tc 6d Ts 6c 9h 7s Kd"


EIGHT_HANDS = "switch-vegas", "8 8 6 8 8 T  8 8 8 2 2 3  2 2 A A A A A  8 8 8 5 4 9  6"


EIGHT_HANDS_KEYS = "space k p p p h h h h h h h s s s s p p p"


async def test_a_round_of_switch():
    async with playing(*SWITCH) as game:
        assert "may trade their second cards" in game.text
        text = await game.press("space t")
        assert re.search(r"15 +16 +│ +11 +20", text)
        assert re.search(r"▶ Switch best +\+1\.091.*11 +\+0\.504.*20 +\+0\.587", text, re.DOTALL)
        assert "Chips 980   Staked 20" in text
        text = await game.press("W")
        assert "H Hit  S Stand  D Double  T Hints" in text
        assert "Right" not in text
        assert "+5.04" in text
        assert "▶ 11" in text
        text = await game.press("d s")
        assert "Chips 1,030   Staked 0" in text
        assert (text.count("dealer busts"), "You win 30" in text) == (2, True)


async def test_a_round_of_single_deck_with_insurance_and_a_resplit():
    async with playing("single-deck", "8h As 8d 6c 8c Kc 3s 9d Qc") as game:
        text = await game.press("enter")
        assert "Insurance for 5?" in text
        assert "6♣" not in text
        assert "The dealer peeked: no blackjack. Insurance 5." in await game.press("y")
        assert "Chips 965   Staked 35" in await game.press("p p")
        text = await game.press("d s s")
        assert "★ Nerve" in text
        assert all(words in text for words in ("6♣", "beats 17", "tie pushes", "Insurance -5."))
        assert "Chips 1,025" in text


async def test_the_push_on_22_is_said_in_words():
    async with playing("switch", "Ad Tc 6c Kc Qc 6s Jc") as game:
        assert re.search("blackjack wins +dealer 22 pushes", await game.press("space k s"))


async def test_a_stray_or_illegal_key_only_says_why():
    async with playing(*SWITCH) as game:
        assert "deal first" in await game.press("h")
        await game.press("space")
        before = game.app.sitting.rounds.view
        for key, why in {
            "h": "first switch or keep",
            "j": "J does nothing",
            "5": "Finish this round",
            "space": "Finish this round",
            "up": "Finish this round",
        }.items():
            assert why in await game.press(key)
        assert game.app.sitting.rounds.view == before


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("0", "from 5 to 500 chips, not 0"),
        ("minus 5", "not -5"),
        ("7 full_stop 5", "whole chips"),
        ("5 0 1", "not 501"),
        ("minus", "must be a number"),
    ],
)
async def test_a_bad_bet_costs_no_chip(keys, cause):
    async with playing(*SWITCH) as game:
        text = await game.press(f"{keys} enter")
        assert cause in text
        assert "Chips 1,000   Staked 0" in text


async def test_bets_by_arrows_and_digits():
    async with playing("switch", "Kc 9d 7s 9c Ks Jc") as game:
        assert "↓  20  ↑" in await game.press("up up up down")
        assert "from 5 to 500" in await game.press("down down down down")
        assert re.search("Super Match off +house edge 2.55%", await game.press("backspace"))
        assert "Staked 54" in await game.press("3 m right 2 6 backspace 5 space")
        assert "Super Match: two pairs, +32." in await game.press("k s s")


async def test_a_broke_player_is_offered_new_chips():
    async with playing("switch", "T T T 8 8 T") as game:
        text = await game.press("5 0 0 space k s s space")
        assert re.search(r"1,000 chips lasted 1 round.*luck -999.79.*Take 1,000 new", text, re.S)
        assert "Chips 1,000" in await game.press("y")


async def test_the_hint_never_offers_what_the_chips_cannot_pay_for():
    player = on_disk()
    loser = sit(cards="T T 8 T", player=player)
    loser.set_bets(500 * CHIP, 0)
    play(loser, "stand")
    async with playing("single-deck", "A 6 A 9", player=player) as game:
        text = await game.press("t space")
        assert "▶ Hit best" in text
        assert "P Split" not in text


async def test_the_result_waits_for_the_last_card_and_any_key_finishes_the_animation(monkeypatch):
    async with playing(*SWITCH, speed="slow") as game:
        monkeypatch.setattr("tui_blackjack.ui.widgets.felt_widget.monotonic", lambda: 0.0)
        text = await game.press("space w d s")
        assert game.app.sitting.chips.bankroll == 1030 * CHIP
        assert "Chips 970   Staked 30" in text
        assert not any(words in text for words in ("You win", "K♦", "dealer busts"))
        text = await game.press("t")
        assert all(words in text for words in ("Chips 1,030", "You win 30", "K♦", "Hint "))


async def test_the_animation_ends_by_itself_and_stops_its_clock():
    async with playing(*SWITCH, speed="fast") as game:
        await game.press("space w d s")
        assert "You win 30" in await game.until("Chips 1,030")
        assert game.app.screen.felt._timer is None


async def test_eight_hands_and_nine_cards_are_in_view_at_80x24():
    async with playing(*EIGHT_HANDS, style=Style.HINTS) as game:
        text = await game.press(EIGHT_HANDS_KEYS)
        view = game.app.sitting.rounds.view
        assert (len(view.hands), len(view.hands[0].hand.cards)) == (8, 9)
        shown = re.findall(r"(?:10|[2-9AJQK])[♠♥♦♣]", text)
        assert sorted(shown) == sorted(index_of(c) for h in hands_of(view) for c in h.cards)
        assert all(words in text for words in ("Dealer 6", "Practice chips 920", " best "))
        assert text.count("● 10") == 8
        assert (await game.press("s s s s")).count("dealer 22 pushes") == 8


async def test_a_terminal_that_is_too_small_takes_no_move():
    async with playing(*SWITCH) as game:
        before = await game.press("space")
        await game.pilot.resize_terminal(60, 20)
        await game.until("too small")
        await game.press("w")
        await game.pilot.resize_terminal(80, 24)
        assert await game.until(before.splitlines()[0]) == before


async def test_a_round_by_mouse():
    async with playing(*SWITCH) as game:
        for words in ("↑  a hand", "Space Deal", "W Switch", "D Double", "T Hints", "Stand best"):
            text = await game.click(words)
        assert "Chips 1,045" in text


async def test_remapped_keys():
    keys = Settings().with_key("switch", "j").with_key("deal", ";").with_key("stand", "d").keys
    async with playing(*SWITCH, keys=keys) as game:
        assert "J Switch" in await game.press("semicolon")
        assert "W does nothing" in await game.press("w")
        assert "Chips 1,030" in await game.press("j s d")


async def test_a_verdict_stops_a_wrong_move_before_any_card():
    async with playing("single-deck", "6h 6d 5s Tc 9d Kc", style=Style.VERDICTS) as game:
        assert " best " not in await game.press("space")
        text = await game.press("h")
        assert "Blunder: hitting costs 3.81 chips. Choose again." in text
        assert "9♦" not in text
        await game.press("d")
        assert re.search(r"Your mistakes +-3\.81", await game.press("escape"))


async def test_a_test_is_graded_at_the_end():
    async with playing("single-deck", style=Style.TEST) as game:
        assert "No hints and no chart in a test" in await game.press("c")
        assert "Grade F" in await game.press("space n s " * 20 + "space")


async def test_the_chart_marks_the_hand_in_play():
    async with playing("single-deck", "T 7 6 9") as game:
        text = await game.press("space c")
        assert re.search(r"16  S  S  S  S  S >H< H", text)
        assert "▶ 16" in await game.press("c")


async def test_the_rules_are_this_tables():
    async with playing("switch-taj") as game:
        text = await game.press("question_mark")
        assert "A tie loses" in text
        assert "Dealer 22" not in text


async def test_arrows_and_enter_make_any_move_and_a_held_deal_key_makes_none():
    async with playing("switch", "5h Tc Ad Ts 6c 9h 7s") as game:
        assert "Insurance for 10?" in await game.press("right " + "enter space " * 5)
        assert "▶ Decline" in await game.press("left")
        assert "Insurance for 10?" in await game.press("space enter")
        assert "W Switch" in await game.press("left enter enter enter")
        assert "Hand 1 of 2 has 11" in await game.press("right right enter enter enter")
        assert "Staked 30" in await game.press("right right right enter enter enter")


async def test_arrows_and_enter_take_new_chips():
    async with playing("switch", "T T T 8 8 T") as game:
        assert "Chips 0" in await game.press("5 0 0 space k s s enter enter")
        assert "Chips 1,000" in await game.press("right enter")


async def test_a_letter_of_any_alphabet_works_in_either_case():
    async with playing(
        "single-deck", "2 7 3 K 4 5", keys=Settings().with_key("hit", "р").keys
    ) as game:
        assert "▶ 14" in await game.press("space р Р")


async def test_surrender_with_hints():
    async with playing("6D S17 DAS LS", "Tc Kc 6c 5d", Style.HINTS) as game:
        text = await game.press("space")
        assert "R Surrender" in text
        assert re.search(r"▶ Surrender +-0\.500", text)
        text = await game.press("r")
        assert all(words in text for words in ("surrendered", "You lose 5", "5♦"))


async def test_the_bet_by_keys_wheel_and_clicks():
    async with playing(*SWITCH) as game:
        assert "↓  80  ↑" in await game.press("x x x")
        assert "↓  500  ↑" in await game.press("x x x")
        assert "not 1,000" in await game.press("x")
        assert "↓  62  ↑" in await game.press("slash slash slash")
        assert "↓  75  ↑" in await game.click("62  ↑")
        assert "↓  100  ↑" in await game.click("●●● 75")
        assert "↓  75  ↑" in await game.click("● 100", button=3)
        assert "↓  50  ↑" in await game.scroll("75  ↑", events.MouseScrollDown)
        assert "↓  75  ↑" in await game.scroll("●● 50", events.MouseScrollUp)
        assert "↓  75  ↑" in await game.scroll("Place your", events.MouseScrollUp)


async def test_the_buttons_keep_their_places_and_the_key_bars_order():
    async with playing("switch", "8h 2c 6d 8s 2d 3h") as game:
        assert len(re.findall("K Keep +W Switch", await game.press("space"))) == 2
        buttons = (await game.press("k")).splitlines()[20]
        assert re.fullmatch(" +H Hit +S Stand +D Double +P Split +", buttons)
        later = (await game.click("H Hit")).splitlines()[20]
        assert re.fullmatch(" +H Hit +S Stand +Double +Split +", later)
        assert later.index("S Stand") == buttons.index("S Stand")


@pytest.mark.parametrize(
    ("table", "cards", "same"),
    [
        ("switch", "5 9 6 K T", True),
        ("switch", "5 5 6 2 T", True),
        ("switch", "A A 6 K T", True),
        ("switch-vegas", "A A 6 K T 9", False),  # the blackjacks would become 21s
        ("switch", "5 T 6 T 6", False),
    ],
)
def test_a_switch_that_makes_no_difference_says_so(table, cards, same):
    assert ("no difference" in question_text(deal(table, cards).view())) == same


async def test_a_large_terminal_keeps_the_tally_but_never_ahead_of_the_cards(monkeypatch):
    async with playing(*SWITCH, size=(140, 40), speed="normal") as game:
        monkeypatch.setattr("tui_blackjack.ui.widgets.felt_widget.monotonic", lambda: 0.0)
        assert "0 won, 0 even, 0 lost" in await game.press("space w d s")
        text = await game.press("up")
        assert re.search(r"sitting +\+30.*1 won.*in a row +3.*20 20 against 23 +\+30", text, re.S)
