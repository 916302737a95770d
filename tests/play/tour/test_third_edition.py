"""What the third edition adds: its score, favours, shop, forks, bosses and driving on."""

from datetime import date
from itertools import pairwise
from random import Random

import pytest

from tests.helpers import on_disk
from tests.play.tour.test_steps import A_LOSS, A_WIN, LOSES, WINS
from tests.play.tour.touring import SEED, drive, saved_with, stack, then, won_tour
from tools.tour_bots.typing_in import lines_for
from tui_blackjack.engine import CHIP, IllegalMove, Move
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.tour.forks import choose_fork, road_at
from tui_blackjack.play.tour.house import house_step
from tui_blackjack.play.tour.judging import is_sharp
from tui_blackjack.play.tour.seeds import Loadout, code_of, new_seed
from tui_blackjack.play.tour.starting import open_tour
from tui_blackjack.play.tour.state import Stage
from tui_blackjack.play.tour.steps import GIVE_UP, apply_step, earnings, initial_state
from tui_blackjack.play.tour.summary import tour_result
from tui_blackjack.play.tour.tour_config import config_for
from tui_blackjack.play.tour.valuing import edge, offer_values
from tui_blackjack.reports.tour.amounts import short_chips
from tui_blackjack.reports.tour.choices import changes_text, favour_text
from tui_blackjack.reports.tour.ending_text import collection_of, score_lines, share_lines
from tui_blackjack.store.dailies import DailyStore
from tui_blackjack.store.tours import TourResult, TourStore

CONFIG = config_for(new_seed(Loadout(), Random(0)))
FIRST_STOP = initial_state(CONFIG).attempts[0]._replace(is_paid=True)


def before_stop(number, *names, **held):
    """At the fork before a stop, counting from 1, with these favours."""
    state = initial_state(CONFIG)
    held = state.held._replace(favours=tuple(CONFIG.favours[name] for name in names), **held)
    earlier = (FIRST_STOP._replace(number=number - 2),)
    return state._replace(stage=Stage.ROAD, held=held, attempts=earlier)


def at(place, *names, number=2, **held):
    state = before_stop(number, *names, **held)._replace(fork=(CONFIG.places[place],))
    return apply_step(state, f"road {place}")


def boosts(state):
    return {each.name: (each.plus, each.times) for each in state.attempts[-1].rules.boosts}


def finished(state, steps):
    while state.stage is Stage.DEAL:
        state = then(state, steps)
    return apply_step(state, "pay" if state.stage is Stage.TOLL else "go")


def test_the_first_picks_come_after_the_first_stop(monkeypatch):
    stack(monkeypatch, WINS)
    state = initial_state(CONFIG)
    assert (state.stage, state.held.favours) == (Stage.DEAL, ())
    state = then(finished(state, A_WIN), "offer Limbo, pick Limbo")
    assert state.stage is Stage.OFFER


@pytest.mark.parametrize(("toll", "coins"), [(130, 0), (65, 1), (33, 1), (32, 2), (1, 7)])
def test_each_doubling_of_the_toll_earns_a_coin(monkeypatch, toll, coins):
    stack(monkeypatch, WINS)
    state = then(at("Clock Tower", "Bullseye", "Hard Way"), A_WIN)  # which wins 130
    attempt = state.attempts[-1]
    attempt = attempt._replace(stop=attempt.stop._replace(toll=attempt.opening + toll * CHIP))
    assert earnings(state._replace(attempts=(attempt,)))["big_win"] == coins


def test_the_worst_win_outscores_the_best_loss(monkeypatch):
    stack(monkeypatch, WINS)
    attempt = then(at("Clock Tower", "Bullseye"), A_WIN).attempts[-1]._replace(is_paid=True)
    sharp = attempt._replace(rounds=(attempt.latest._replace(sharp=frozenset(range(999))),))
    state = initial_state(CONFIG)
    lost = state._replace(stage=Stage.OUT, attempts=(sharp,) * 7)
    won = state._replace(stage=Stage.WON, attempts=(attempt._replace(number=7),))
    assert tour_result(won).score > tour_result(lost).score > 1_400


def test_a_hand_has_one_sharp_move_and_a_retried_boss_has_none(monkeypatch):
    stack(monkeypatch, "T 9 6 4 5 3 2")  # 14 and 14, against a 6
    state = then(at("Clock Tower", "Hard Way", "Bullseye", "Rising Star"), "deal 10, keep")
    assert is_sharp(state, Move.HIT)
    assert is_sharp(then(state, "hit"), Move.HIT)
    assert not is_sharp(then(state, "sharp hit"), Move.HIT)
    assert is_sharp(then(state, "sharp hit, stand"), Move.HIT)
    assert not is_sharp(state._replace(attempts=state.attempts[-1:] * 2), Move.HIT)


@pytest.mark.parametrize(
    ("names", "held", "boost"),
    [
        (["Miser"], {"coins": 11}, (2, 1)),
        (["Miser"], {"coins": 2}, None),
        (["Full Sleeve"], {"tricks": (Trick.UNDO, Trick.LOOK)}, (2, 1)),
        (["Limbo", "Light Pack"], {}, (3, 1)),
        (["Last Stand"], {"lives": 1}, (0, 3)),
        (["Last Stand"], {}, None),
        (["Limbo", "Deuce", "Echo"], {}, (4, 1)),
        (["Echo"], {}, None),
    ],
)
def test_a_boost_that_depends_on_what_is_held_is_fixed_on_arriving(names, held, boost):
    assert boosts(at("Clock Tower", *names, **held)).get(names[-1]) == boost


def test_echo_repeats_nothing_that_is_silenced_and_is_valued_in_its_place():
    assert boosts(at("North Light", "Bullseye", "Echo")) == {}
    state = before_stop(2, "Bullseye", "Mirror", "Hard Way", "Rising Star", "Limbo")
    (value,) = offer_values(state, state.held, 1, [CONFIG.favours["Echo"]])
    after = state.held.replacing(value.in_place_of, CONFIG.favours["Echo"])
    gain = edge(after.rules(CONFIG)) - edge(state.held.rules(CONFIG))
    assert value.cents == pytest.approx(2 * 10 * CHIP * gain) and gain > 1


def test_a_favour_is_offered_though_it_would_fill_the_last_empty_place():
    state = before_stop(5, "Light Pack", "Bullseye", "Hard Way", "Near Miss")
    config = CONFIG._replace(favours={n: CONFIG.favours[n] for n in ("Mirror", "Miser")})
    assert house_step(state._replace(stage=Stage.OFFER, config=config)) == "offer Mirror"


def test_spare_rounds_and_chips_carry_over_and_a_toll_can_be_haggled(monkeypatch):
    stack(monkeypatch, WINS)
    after = finished(at("Pine Lodge", "Bullseye", "Hard Way", "Rain Check", "Nest Egg"), A_WIN)
    usual = CONFIG.stop(2)
    stop, rounds = after.held.terms(CONFIG, usual)
    spare = after.attempts[-1].purse - after.attempts[-1].stop.toll
    assert (rounds, usual.toll - stop.toll) == (6 + 4, min(spare, usual.target // 2))
    haggled = at("Clock Tower", "Haggler").attempts[-1].target
    assert haggled == pytest.approx(CONFIG.stop(1).target * 2 / 3, abs=CHIP)


def test_a_stop_brings_interest_and_a_trick_and_burns_a_firework_down(monkeypatch):
    stack(monkeypatch, LOSES)
    after = finished(at("Clock Tower", "Piggy Bank", "Encore", "Firework", coins=7), A_LOSS)
    assert (after.held.coins, after.held.tricks) == (9, (Trick.UNDO,))
    assert "lasts for 1 more stop." in favour_text(after.held.favours[2])
    place = CONFIG.places["Clock Tower"]
    again = apply_step(after._replace(stage=Stage.ROAD, fork=(place,)), "road Clock Tower")
    later = finished(again, A_LOSS)
    assert (later.held.tricks, changes_text(later)) == ((Trick.UNDO,), "Firework has run out.")


@pytest.mark.parametrize(("steps", "plus"), [(A_WIN, 6), ("deal 10, keep, hit, hit, hit, hit", 2)])
def test_a_streak_grows_with_each_win_and_a_bust_ends_it(monkeypatch, steps, plus):
    stack(monkeypatch, "T 9 9 6 A 5 9" if plus > 2 else "T 9 9 6 A 5 4 5 9 9")
    state = then(at("Clock Tower", "Hot Streak"), steps)
    (streak,) = apply_step(state._replace(stage=Stage.TOLL), "pay").held.favours
    assert (streak.boost.plus, streak.paid > 0) == (plus, True)


def test_a_favour_is_sold_or_traded_in():
    five = "Bullseye", "Velvet", "Limbo", "Mirror", "Deuce"
    state = before_stop(2, *five, coins=9)._replace(stage=Stage.STOCK)
    state = apply_step(state, "stock favour Caravan|hints")
    sold = apply_step(state, "sell Limbo").held
    assert (sold.coins, len(sold.favours)) == (9 + CONFIG.sale_price, 4)
    assert apply_step(state, "buy favour Caravan|Limbo").held.coins == CONFIG.sale_price
    with pytest.raises(IllegalMove, match="buys nothing"):
        apply_step(state._replace(config=config_for(SEED)), "sell Limbo")


@pytest.mark.slow
@pytest.mark.parametrize("names", [("Velvet", "Marshmallow"), ("Crossroads", "Gold Dust", "Deuce")])
def test_a_fork_is_neither_hopeless_nor_one_sided(names):
    for number in range(12):
        state = before_stop(3, *names)._replace(config=CONFIG._replace(seed=number))
        one, other = (road_at(state, place) for place in choose_fork(state))
        assert not (one.disables_most and other.disables_most)
        assert not (one.outdoes(other) or other.outdoes(one))


def test_no_swap_dodges_the_dragon_and_the_sphinx_halves_each_plus():
    held = before_stop(8, "Limbo", "Deuce", "Mirror").held
    held = held._replace(favours=tuple(f._replace(paid=n) for n, f in enumerate(held.favours, 1)))

    def in_force(held, boss):
        return [(b.name, b.plus) for b in held.rules(CONFIG, CONFIG.places[boss].twist).boosts]

    assert in_force(held, "The Dragon") == [("Limbo", 0), ("Deuce", 4)]
    assert in_force(held.without("Mirror"), "The Dragon") == [("Limbo", 0)]
    assert in_force(held, "The Sphinx") == [("Limbo", 0), ("Deuce", 2), ("Mirror", 2)]


def test_a_failed_boss_gives_a_pick_before_the_next_try(monkeypatch):
    stack(monkeypatch, LOSES)
    state = at("The Banker", "Bullseye", number=8)
    state = finished(state, A_LOSS.replace("10", "40"))
    assert (state.stage, state.number, state.is_retrying) == (Stage.OFFER, 7, True)


def test_a_new_tour_has_another_boss():
    bosses = []
    for _ in range(12):
        tour = open_tour(on_disk(len(bosses)))
        tour.take(GIVE_UP)
        bosses.append(tour.state.config.stops[-1].roads[0].name)
    assert all(one != other for one, other in pairwise(bosses))


def test_a_second_edition_tour_still_fills_the_collection():
    tour = drive(open_tour(on_disk(), SEED), lambda state: state.picks)
    tour.take(GIVE_UP)
    met = {each.name for each in collection_of(on_disk())["Favours"] if each.is_met}
    assert met == {each.name for each in tour.state.picks[0].offered}


def test_best_scores_are_kept_for_each_edition(run):
    open_tour(on_disk())
    TourStore(on_disk().database).finish(1, TourResult(0, 8, 1, 0, 0, 9000, 2, 0, 8))
    tour = open_tour(on_disk())
    tour.evaluator.waits = True
    tour.take(GIVE_UP)
    assert score_lines(tour, tour.ending())[0] == "Score 0."
    assert run("stats --json").json["tour"]["best_scores"] == {"2": 9000, "3": 0}


@pytest.mark.slow
def test_shelves_have_two_favours_and_never_the_last_shelfs_tricks():
    shelves = [each.wares for each in won_tour() if each.steps and each.steps[-1][:5] == "stock"]
    shelves = list(filter(None, shelves))
    assert all(sum(ware.kind == "favour" for ware in each) == 2 for each in shelves)
    tricks = [{ware for ware in each if ware.kind == "trick"} for each in shelves]
    assert len(tricks) > 4 and not any(one & other for one, other in pairwise(tricks))


@pytest.mark.slow
def test_driving_on_keeps_the_win_and_records_the_furthest_stop(run):
    winner = won_tour()[-1]
    saved_with(winner.steps[:-1], winner.config.seed)
    tour = open_tour(on_disk())
    tour.go_on()
    won = tour.result
    tour.take("drive")
    assert run("stats --json").json["tour"]["won"] == 1
    resumed = open_tour(on_disk())
    assert (resumed.state.number, resumed.state.stage) == (8, Stage.OFFER)
    drive(resumed)
    furthest = resumed.state.furthest
    assert resumed.result == won._replace(furthest=furthest) and resumed.state.held.lives == 0
    assert run("stats --json").json["tour"]["furthest_stop"] == furthest
    further = resumed.state.attempts[-1]._replace(number=10, is_paid=True)
    resumed.state = resumed.state._replace(attempts=(*resumed.state.attempts, further))
    assert f"won, on to stop {max(furthest, 11)}" in share_lines(resumed)[0]


@pytest.mark.slow
def test_giving_up_a_drive_keeps_the_days_streak():
    winner, tours = won_tour()[-1], TourStore(on_disk().database)
    saved_with(winner.steps[:-1], winner.config.seed)
    on_disk().database.run("UPDATE tours SET day = ?", str(date.today()))
    tour = open_tour(on_disk(), date.today())
    tour.go_on()
    tour.take("drive")
    tour.take(GIVE_UP)
    assert (tours.result(1).won, DailyStore(on_disk().database).streak(date.today())) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize(("last_line", "drives_on"), [("", False), ("1", True)])
def test_plain_mode_offers_to_drive_on(run, last_line, drives_on):
    winner = won_tour()[-1]
    lines = [*lines_for(won_tour()[-3:]), last_line]
    saved_with(winner.steps[:-2], winner.config.seed)
    said = run("tour --plain", stdin="\n".join(lines) + "\n").out
    assert f"--seed {code_of(winner.config.seed)}" in said
    assert ("Pick a favour" in said) is drives_on
    assert bool(TourStore(on_disk().database).unfinished()) is drives_on
    assert {each["edition"] for each in run("history --tour --json").json_lines} == {3}


def test_tolls_grow_for_ever_and_their_amounts_stay_short():
    targets = [CONFIG.stop(number).target for number in range(7, 60)]
    assert all(later / earlier > 1.3 for earlier, later in pairwise(targets))
    assert max(len(short_chips(each, 5)) for each in targets) == 5
    said = [short_chips(n * CHIP, 5) for n in (9_999, 23_000, 999_600, 1_250_000)]
    assert said == ["9,999", "23K", "1.0M", "1.2M"]
