import re
from functools import partial

import pytest
from textual import events

from tests.helpers import deal, hands_of, on_disk, play, rules_of, sit
from tests.ui.driving import playing
from tui_blackjack.config.settings import Settings
from tui_blackjack.engine import CHIP
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.table.scorer import SessionTally
from tui_blackjack.reports.common.rounds import extra_payout_lines, question_text
from tui_blackjack.reports.common.rules_text import switch_introduction
from tui_blackjack.reports.records.achievements_report import milestones_text
from tui_blackjack.reports.records.review_text import bankroll_loss_lines
from tui_blackjack.reports.table.remarks import side_bet_lines
from tui_blackjack.ui.felt.art.card_faces import card_index
from tui_blackjack.ui.felt.scene import DEALER
from tui_blackjack.ui.keyboard import move_action
from tui_blackjack.ui.widgets.hint_panel import HintPanel
from tui_blackjack.ui.widgets.session_panel import SessionPanel

SWITCH = "switch", "5h Tc 6d Ts 6c 9h 7s Kd"


EIGHT_HANDS = "switch-vegas", "8 8 6 8 8 T  8 8 8 2 2 3  2 2 A A A A A  8 8 8 5 4 9  6"


EIGHT_HANDS_KEYS = "space k p p p h h h h h h h s s s s p p p"


async def test_a_round_of_switch():
    async with playing(*SWITCH) as game:
        assert list(game.scene.welcome) == switch_introduction(rules_of("switch"))
        await game.press("space t")
        assert [hand.total for hand in game.scene.hands] == [15, 16, 11, 20]
        assert next(iter(game.hint.items())) == ("switch", 1.091)
        assert [round(value, 3) for _, value in game.screen.query_one(HintPanel).rows[0].hands] == [
            0.504,
            0.587,
        ]
        assert game.figures == ["980", "20"]
        text = await game.read("W")
        assert ("▶ Double" in text, "With one more card" in text, "+5" in text) == (1, 1, 0)
        assert "+5.04 chips" in await game.read("v")
        assert game.moves == ["hit", "stand", "double"]
        assert not any(span.style == "$success" for span in game.screen.notice.text.spans)
        assert (game.totals, game.scene.active) == ([11, 20], 0)
        await game.press("d s")
        assert game.figures == ["1,030", "0"]
        assert (game.nets, game.scene.net, game.scene.dealer.total) == ([20, 10], 30 * CHIP, 23)


async def test_a_round_of_single_deck_with_insurance_and_a_resplit():
    async with playing("single-deck", "8h As 8d 6c 8c Kc 3s 9d Qc") as game:
        session = game.app.tables.session
        await game.press("enter")
        assert "yes" in game.keys
        assert game.scene.cards(DEALER) == (*parse_cards("As"), None)
        await game.press("y")
        assert game.figures == ["985", "15"]
        assert game.notice == "The dealer has checked, and has no blackjack. Insurance 5."
        await game.press("p p")
        assert game.figures == ["965", "35"]
        await game.press("d s s")
        assert session.new_milestones
        assert milestones_text(session.new_milestones) in game.notice
        assert next(extra_payout_lines(session.rounds.view)) in game.notice
        assert game.scene.cards(DEALER) == tuple(parse_cards("As 6c"))
        assert sorted(game.nets) == [0, 10, 20]
        assert game.figures == ["1,025", "0"]


async def test_the_push_on_22_is_said_in_words():
    async with playing("switch", "Ad Tc 6c Kc Qc 6s Jc") as game:
        assert re.search("blackjack wins +22 is a push", await game.read("space k s"))


async def test_a_stray_or_illegal_key_only_says_why():
    async with playing(*SWITCH) as game:
        assert "deal first" in await game.read("h")
        await game.press("space")
        before = game.app.tables.session.rounds.view
        for key, why in {
            "h": "first switch or keep",
            "j": "J does nothing",
            "5": "Finish this round",
            "space": "Finish this round",
            "up": "Finish this round",
        }.items():
            assert why in await game.read(key)
        assert game.app.tables.session.rounds.view == before


async def test_a_bad_bet_costs_no_chip():
    async with playing(*SWITCH) as game:
        for keys, cause in {
            "0": "from 5 to 500 chips, not 0",
            "minus 5": "not -5",
            "7 full_stop 5": "whole chips",
            "5 0 1": "not 501",
            "minus": "must be a number",
        }.items():
            assert cause in await game.read(f"{keys} enter")
            assert game.figures == ["1,000", "0"]


async def test_bets_by_arrows_and_digits():
    async with playing("switch", "Kc 9d 7s 9c Ks Jc") as game:
        await game.press("up up up down")
        assert game.bet == 20
        assert " 20 " in game.notice
        await game.press("down down down down")
        assert game.complaint
        assert game.bet == 5
        await game.press("backspace 3 m")
        assert side_bet_lines(game.app.tables.session)[-1] in game.notice
        await game.press("right 2 6 backspace 5 space")
        assert game.figures == ["946", "54"]
        await game.press("k s s")
        assert "+32" in game.notice


async def test_a_broke_player_is_offered_new_chips():
    async with playing("switch", "T T T 8 8 T") as game:
        text = await game.read("5 0 0 space k s s space")
        lasted, _, parts = bankroll_loss_lines(game.app.tables.session.chips.recent_loss)
        assert lasted in text and parts in text
        assert "luck cost you 999.79" in parts
        assert "yes" in game.keys
        await game.press("y")
        assert game.figures == ["1,000", "0"]


async def test_the_hint_never_offers_what_the_chips_cannot_pay_for():
    player = on_disk()
    loser = sit(cards="T T 8 T", player=player)
    loser.chips.set_bets(500 * CHIP, 0)
    play(loser, "stand")
    async with playing("single-deck", "A 6 A 9", player=player) as game:
        await game.press("t space")
        assert list(game.hint) == game.moves == ["hit", "stand"]


async def test_the_result_waits_for_the_last_card_and_any_key_finishes_the_animation(monkeypatch):
    async with playing(*SWITCH, speed="slow") as game:
        monkeypatch.setattr("tui_blackjack.ui.widgets.felt_widget.monotonic", lambda: 0.0)
        text = await game.read("space w d s")
        assert game.app.tables.session.chips.bankroll == 1030 * CHIP
        assert game.figures == ["970", "30"]
        assert (game.scene.net, [spot.result for spot in game.scene.spots]) == (None, ["", ""])
        assert "K♦" not in text
        assert "K♦" in await game.read("t")
        assert (game.figures, game.scene.net, game.hint) == (["1,030", "0"], 30 * CHIP, {})


@pytest.mark.slow
async def test_the_animation_ends_by_itself_and_stops_its_clock():
    async with playing(*SWITCH, speed="fast") as game:
        await game.press("space w d s")
        await game.until(lambda: game.figures == ["1,030", "0"])
        assert game.scene.net == 30 * CHIP
        assert game.screen.felt._timer is None


async def test_eight_hands_and_nine_cards_are_in_view_at_80x24():
    async with playing(*EIGHT_HANDS, style=PracticeStyle.HINTS) as game:
        text = await game.read(EIGHT_HANDS_KEYS)
        view = game.app.tables.session.rounds.view
        assert (len(view.hands), len(view.hands[0].hand.cards)) == (8, 9)
        shown = re.findall(r"(?:10|[2-9AJQK])[♠♥♦♣]", text)
        assert sorted(shown) == sorted(card_index(c) for h in hands_of(view) for c in h.cards)
        assert game.figures == ["920", "80"]
        assert game.hint
        assert text.count("● 10") == 8
        text = await game.read("s s s s")
        assert game.nets == [0] * 8
        assert text.count(game.scene.spots[0].result) == 8


async def test_a_terminal_that_is_too_small_takes_no_move():
    async with playing(*SWITCH) as game:
        before = await game.read("space")
        await game.resize(60, 20)
        assert game.screen.query(".too-small")
        await game.press("w")
        await game.resize(80, 24)
        assert game.text == before


async def test_a_round_by_mouse():
    async with playing(*SWITCH) as game:
        screen = game.screen
        for widget, action in (
            (screen.notice, "step_bet(1)"),
            (screen.felt, "go_on"),
            (screen.felt, move_action("switch")),
            (screen.key_bar, move_action("double")),
            (screen.key_bar, "hints"),
            (screen.query_one(HintPanel), move_action("stand")),
        ):
            await game.click(game.place_of(widget, action=action))
        assert game.figures == ["1,045", "0"]


async def test_remapped_keys():
    keys = Settings().with_key("switch", "j").with_key("deal", ";").with_key("stand", "d").keys
    async with playing(*SWITCH, keys=keys) as game:
        await game.press("semicolon")
        assert game.keys[move_action("switch")] == "J"
        await game.press("w")
        assert game.complaint
        assert game.totals == [15, 16]
        await game.press("j s d")
        assert game.figures == ["1,030", "0"]


async def test_a_verdict_stops_a_wrong_move_before_any_card():
    async with playing("single-deck", "6h 6d 5s Tc 9d Kc", style=PracticeStyle.VERDICTS) as game:
        await game.press("space")
        assert game.hint is None
        await game.press("h")
        assert "3.81" in game.complaint
        assert game.totals == [11]
        await game.press("d")
        assert game.app.tables.session.review().account.from_mistakes == -3_81


async def test_a_test_is_graded_at_the_end():
    async with playing("single-deck", style=PracticeStyle.TEST) as game:
        await game.press("c")
        assert game.complaint
        assert game.showing == "Table"
        assert "Grade F" in await game.read("space n s " * 20 + "space")


async def test_the_chart_marks_the_hand_in_play():
    async with playing("single-deck", "T 7 6 9") as game:
        assert re.search(r"16  S  S  S  S  S >H< H", await game.read("space c"))
        await game.press("c")
        assert (game.showing, game.totals) == ("Table", [16])


async def test_the_rules_are_this_tables():
    async with playing("switch-taj") as game:
        text = await game.read("question_mark")
        assert "Ties lose" in text and "Dealer 22" not in text


async def test_arrows_and_enter_make_any_move_and_a_held_deal_key_makes_none():
    async with playing("switch", "5h Tc Ad Ts 6c 9h 7s") as game:
        await game.press("right " + "enter space " * 5)
        assert "yes" in game.keys
        await game.press("left")
        assert game.screen.key_bar.chosen == move_action("decline")
        await game.press("space enter")
        assert "yes" in game.keys
        await game.press("left enter enter enter")
        assert game.moves == ["keep", "switch"]
        await game.press("right right enter enter enter")
        assert (game.totals, game.scene.active) == ([11, 20], 0)
        await game.press("right right right enter enter enter")
        assert (game.figures, game.scene.active) == (["970", "30"], 1)


async def test_arrows_and_enter_take_new_chips():
    async with playing("switch", "T T T 8 8 T") as game:
        await game.press("5 0 0 space k s s enter enter")
        assert game.figures == ["0", "0"]
        await game.press("right enter")
        assert game.figures == ["1,000", "0"]


async def test_a_letter_of_any_alphabet_works_in_either_case():
    keys = Settings().with_key("hit", "р").keys
    async with playing("single-deck", "2 7 3 K 4 5", keys=keys) as game:
        await game.press("space р Р")
        assert game.totals == [14]


async def test_surrender_with_hints():
    async with playing("6D H17 DAS LS", "Tc Kc 6c 5d", PracticeStyle.HINTS) as game:
        await game.press("space")
        assert game.keys[move_action("surrender")] == "R"
        assert next(iter(game.hint.items())) == ("surrender", -0.5)
        await game.press("r")
        assert (game.nets, game.scene.net, game.scene.dealer.total) == ([-5], -5 * CHIP, 15)


async def test_the_bet_by_keys_wheel_and_clicks():
    async with playing(*SWITCH) as game:
        for keys, bet in (("x x x", 80), ("x x x", 500), ("x", 500), ("slash slash slash", 62)):
            await game.press(keys)
            assert (game.bet, bool(game.complaint)) == (bet, keys == "x")
        dial = partial(game.place_of, game.screen.notice, action="step_bet(1)")
        stack = partial(game.place_of, game.screen.felt, action="step_bet(1)")
        for act, place, how, bet in (
            (game.click, dial, 1, 75),
            (game.click, stack, 1, 100),
            (game.click, stack, 3, 75),
            (game.scroll, dial, events.MouseScrollDown, 50),
            (game.scroll, stack, events.MouseScrollUp, 75),
            (game.scroll, lambda: game.screen.felt.region.offset, events.MouseScrollUp, 75),
        ):
            await act(place(), how)
            assert game.bet == bet


async def test_the_buttons_keep_their_places_and_the_key_bars_order():
    def buttons():
        return [button.action for button in game.screen.felt.options.buttons]

    hit, stand, double, split = map(move_action, ("hit", "stand", "double", "split"))
    async with playing("switch", "8h 2c 6d 8s 2d 3h") as game:
        await game.press("space")
        assert buttons() == list(game.keys)[:2] == [move_action("keep"), move_action("switch")]
        await game.press("k")
        assert buttons() == list(game.keys)[:4] == [hit, stand, double, split]
        before = game.place_of(game.screen.felt, action=stand)
        await game.click(game.place_of(game.screen.felt, action=hit))
        assert buttons() == [hit, stand, "", ""]
        assert game.place_of(game.screen.felt, action=stand) == before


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
        panel = game.screen.query_one(SessionPanel)
        await game.press("space w d s")
        assert panel.display
        assert panel._shown[0] == SessionTally()
        await game.press("up")
        tally, figures, _ = panel._shown
        assert (tally.net, tally.won, len(tally.latest)) == (30 * CHIP, 1, 1)
        assert figures == {"Right decisions": "3 of 3"}
