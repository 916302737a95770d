"""The rules of a tour, a step at a time."""

import pytest

from tests.play.tour.touring import BOOK, FAVOURS, PLACES, at, holding, stack, then, whole_tour
from tui_blackjack.engine import CHIP, BadInput, IllegalMove, Move, Phase
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.tour.evaluator import BackgroundEvaluator
from tui_blackjack.play.tour.house import house_step
from tui_blackjack.play.tour.inventory import Ware
from tui_blackjack.play.tour.state import BossChoice, Stage
from tui_blackjack.play.tour.steps import aim_twist, apply_step, replay_steps
from tui_blackjack.play.tour.valuing import disabled_favours, edge, inventory_value, offer_values
from tui_blackjack.reports.tour.stop_text import continue_label, reward_lines, trick_warning

WINS = "T 9 9 6 A 5 9"  # 16 draws to 21, and a soft 20 stands, against 18
LOSES = "T 9 T 7 8 K"
A_WIN, A_LOSS = "deal 10, keep, hit, stand", "deal 10, keep, stand, stand"


def test_a_stop_ends_as_soon_as_its_toll_can_be_paid(monkeypatch):
    stack(monkeypatch, WINS)
    state = then(at("Clock Tower", "Bullseye"), A_WIN)
    assert (state.stage, state.attempts[0].rounds_left) == (Stage.TOLL, 4)
    paid = apply_step(state, "pay")
    prize = state.attempts[0].place.reward["coins"]
    assert (paid.stage, paid.held.coins) == (Stage.OFFER, BOOK.earnings["stop"] + 4 + prize)


def test_falling_short_costs_a_life_and_the_next_purse_is_fresh(monkeypatch):
    stack(monkeypatch, LOSES)
    state = at("Harbour Inn", "Bullseye")
    while state.stage is Stage.DEAL:
        state = then(state, A_LOSS)
    assert (state.stage, state.held.lives, state.furthest) == (Stage.SHORT, 2, 0)
    state = then(state, f"go, offer Velvet, pass, road {BOOK.stops[1].roads[0].name}")
    assert (state.number, state.purse) == (1, BOOK.stops[1].purse)


def test_no_round_is_dealt_once_the_toll_is_out_of_reach(monkeypatch):
    stack(monkeypatch, LOSES)
    state = at("Night Train")  # with no split, a round wins two doubles at most
    while state.stage is Stage.DEAL:
        state = then(state, A_LOSS)
    attempt = state.attempts[0]
    assert attempt.rounds_left * 40 * CHIP < attempt.stop.toll - attempt.purse
    assert (attempt.rounds_left + 1) * 40 * CHIP >= attempt.stop.toll - attempt.purse - 20 * CHIP
    assert attempt.rounds_left


def test_only_the_last_stop_must_be_won_and_a_life_buys_another_try(monkeypatch):
    stack(monkeypatch, LOSES)
    last = BOOK.stops[0]._replace(roads=BOOK.stops[-1].roads)
    state = holding("Bullseye", config=BOOK._replace(stops=[last], rounds=1))
    state = apply_step(state, f"road {last.roads[0].name}")
    for lives in (2, 1):
        state = then(state, f"{A_LOSS}, go")
        assert (state.stage, state.number, state.held.lives) == (Stage.DEAL, 0, lives)
    assert then(state, A_LOSS).stage is Stage.OUT


def test_there_is_no_insurance_and_no_switch_that_changes_nothing(monkeypatch):
    stack(monkeypatch, "5 9 A K Q")
    played = apply_step(at("Harbour Inn"), "deal 10").latest
    assert (played.round_.phase, played.record.moves) == (Phase.PLAY, (Move.DECLINE, Move.KEEP))
    assert len(played.events) == 5
    assert (
        apply_step(at("Harbour Inn", "Crossroads"), "deal 10").latest.record.moves[1] is Move.SWITCH
    )
    both = apply_step(at("Harbour Inn", "Crossroads", "Loyalty"), "deal 10")
    assert both.latest.round_.phase is Phase.SWITCH


def test_a_sixth_favour_takes_the_place_of_one():
    five = "Bullseye", "Velvet", "Limbo", "Mirror", "Deuce"
    state = apply_step(holding(*five, stage=Stage.OFFER), "offer Caravan")
    with pytest.raises(IllegalMove, match="choose one to give up"):
        apply_step(state, "pick Caravan")
    held = apply_step(state, "pick Caravan|Limbo").held.favours
    assert [each.name for each in held] == ["Bullseye", "Velvet", "Caravan", "Mirror", "Deuce"]
    assert apply_step(state, "pass").held == state.held


@pytest.mark.parametrize(("cards", "steps", "grows"), [(WINS, A_WIN, 1), (LOSES, A_LOSS, 0)])
def test_a_favour_grows_after_a_stop_at_which_it_paid(monkeypatch, cards, steps, grows):
    stack(monkeypatch, cards)
    state = at("Harbour Inn", "Rising Star", "Bullseye")
    while state.stage is Stage.DEAL:
        state = then(state, steps)
    star, other = apply_step(state, "pay" if grows else "go").held.favours
    assert (star.boost.plus, other._replace(paid=0)) == (
        FAVOURS[star.name].boost.plus + grows,
        FAVOURS[other.name],
    )


def test_the_shop():
    state = holding(stage=Stage.STOCK, coins=19, tricks=(Trick.UNDO,) * 2)
    state = then(state, "stock trick look|trick swap|favour Velvet|without 5|life|restock")
    bought = then(state, "buy trick look, buy without 5")
    assert bought.held.coins == 19 - BOOK.prices["trick"] - BOOK.prices["without"]
    assert "5" not in bought.table.rules.deck
    for step, why in (("trick look", "sold"), ("trick swap", "only 3"), ("hints", "not on offer")):
        with pytest.raises(BadInput, match=why):
            apply_step(bought, f"buy {step}")
    with pytest.raises(IllegalMove, match="you have"):
        then(bought, "buy favour Velvet, buy life")
    again = apply_step(bought, "buy restock")
    assert house_step(again) != house_step(again._replace(stockings=0))


def test_a_shop_with_nothing_within_means_is_passed_by():
    assert apply_step(holding(stage=Stage.STOCK, coins=3), "stock life").stage is Stage.ROAD


@pytest.mark.parametrize(("place", "waits"), [("Harbour Inn", True), ("Glass House", False)])
def test_a_trick_is_used_up_and_a_twist_can_bar_it(monkeypatch, place, waits):
    stack(monkeypatch, "T 9 9 6 A Q")
    state = then(at(place, tricks=(Trick.LOOK, Trick.UNDO)), "deal 10, keep, hit")
    assert (state.latest.default_play is Move.STAND) is waits
    if waits:
        assert state.playable_tricks(state.trick_keys) == {Trick.UNDO: 2}
        assert apply_step(state, "undo").held.tricks == (Trick.LOOK,)


def test_a_trick_keeps_its_key_when_another_is_played(monkeypatch):
    stack(monkeypatch, "T 9 9 6 A Q")
    state = then(at("Harbour Inn", tricks=(Trick.UNDO, Trick.LOOK)), "deal 10, keep, hit, undo")
    assert state.trick_keys == {2: Trick.LOOK}


@pytest.mark.parametrize(
    ("cards", "label"), [("T 9 9 6 A Q", "Take the bust"), ("5 9 9 6 A 9", "Stand on 20")]
)
def test_going_on_without_a_trick_is_named_for_what_it_does(monkeypatch, cards, label):
    stack(monkeypatch, cards)
    assert (
        continue_label(then(at("Harbour Inn", tricks=(Trick.UNDO,)), "deal 10, keep, double"))
        == label
    )


def test_late_switch_warns_of_the_favour_that_it_would_put_out(monkeypatch):
    stack(monkeypatch, "T 9 9 2 8 3")
    for favour, warns in (("Loyalty", True), ("Bullseye", False)):
        state = then(at("Harbour Inn", favour, tricks=(Trick.SWAP,)), "deal 10, keep, hit")
        assert Trick.SWAP in state.latest.round_.tricks
        assert (f"{favour} would not pay" in trick_warning(state)) is warns


def test_the_last_stop_promises_no_coins():
    state = at("Harbour Inn")
    last = state._replace(attempts=(state.attempts[0]._replace(number=len(BOOK.stops) - 1),))
    assert "coins" in reward_lines(state)[0]
    assert reward_lines(last) == []


@pytest.mark.parametrize(
    ("place", "crossed_out"),
    [("North Light", {"Bullseye"}), ("River Boat", {"Crossroads"}), ("Moon Base", {"Velvet"})],
)
def test_a_twist_overrules_just_the_favours_that_it_stops(place, crossed_out):
    assert (
        disabled_favours(BOOK, at(place, "Bullseye", "Crossroads", "Velvet").attempts[0])
        == crossed_out
    )


def test_a_favour_that_the_bosss_twist_kills_is_crossed_out_before_the_last_stop():
    no_aces = next(t for t in PLACES["The Banker"].boss.twists if t.changes == {"without": "A"})
    attempts = tuple(at("Harbour Inn").attempts[0]._replace(number=n) for n in range(7))
    state = holding("Velvet", "Bullseye", "Old Money")._replace(
        attempts=attempts, aim=BossChoice(no_aces, "Velvet")
    )
    evaluator = BackgroundEvaluator()
    evaluator.waits = True
    assert evaluator.favours_boss_disables(state) == {"Velvet", "Old Money"}
    assert not evaluator.favours_boss_disables(state._replace(attempts=state.attempts[:6]))


def test_nothing_is_offered_that_could_never_pay():
    no_aces = holding("Bullseye", stage=Stage.OFFER, deck=({"without": "A"},))
    config = BOOK._replace(favours={n: f for n, f in FAVOURS.items() if f.family == "soft hands"})
    config.favours.update({name: FAVOURS[name] for name in ("Limbo", "Old Money", "Bullseye")})
    offered = house_step(no_aces._replace(config=config)).removeprefix("offer ").split("|")
    assert set(offered) == {"Limbo", "Spare Ace"}


def test_what_an_offer_is_worth_depends_on_what_is_held():
    def worth(*names):
        state = holding(*names)
        return offer_values(state, state.held, 0, [FAVOURS["Bullseye"]])[0].cents

    assert worth() == pytest.approx((0.2719 + 0.0002) * 2 * 10 * CHIP, abs=1)
    assert worth("Top Shelf") > 3 * worth()


@pytest.mark.parametrize("names", [("Gold Dust", "Crossroads"), ("Velvet", "Top Shelf", "Limbo")])
def test_the_boss_picks_the_twist_that_costs_most(names):
    state = holding(*names, stage=Stage.BOSS)
    aim = apply_step(state, house_step(state)).aim
    every = [aim_twist(t, name) for t in BOOK.stops[-1].roads[0].boss.twists for name in names]
    assert edge(state.held.rules(BOOK, aim.twist)) == min(
        edge(state.held.rules(BOOK, twist)) for twist in every
    )
    assert aim.favour in names


@pytest.mark.slow
def test_a_whole_tour_follows_from_its_steps():
    *before, state = whole_tour()
    again = replay_steps(state.config, state.steps)
    assert (again.held, again.stage) == (state.held, state.stage)
    assert [each.record for each in again.rounds] == [each.record for each in state.rounds]
    assert [each.stop for each in state.picks][:3] == [0, 0, 1]
    assert next(len(each.attempts) for each in before if each.aim) == 6
    for each in before:
        assert len(each.held.favours) <= 5 and len(each.held.tricks) <= 3 and each.held.coins >= 0
        if each.stage is Stage.PICK:
            now = inventory_value(each, each.held, each.number)
            assert len(each.offers) == 3
            assert all(
                inventory_value(each, each.held.plus(f), each.number) > now for f in each.offers
            )
        if each.stage is Stage.SHOP:
            assert (len(set(each.wares)), each.wares[-1]) == (6, Ware("restock"))
