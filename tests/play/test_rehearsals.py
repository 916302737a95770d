"""Leaving a rehearsal and coming back, in this window or another."""

import shutil
from contextlib import closing

import pytest

from tests.helpers import DATA, on_disk, play
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import CHIP, IllegalMove, Move
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.play.common.player import ChangedElsewhere
from tui_blackjack.play.counting.card_counter import counter_for
from tui_blackjack.play.table.rehearsal import open_rehearsal_session, planned_rehearsal
from tui_blackjack.reports.table.real_table_text import verdict_lines
from tui_blackjack.store.backups import start_afresh
from tui_blackjack.store.database import connect
from tui_blackjack.store.errors import DamagedError
from tui_blackjack.store.rehearsals import begin_rehearsal, unfinished_rehearsal

TWENTIES = "T T 7 T T T"  # for a neighbour and the player, against 17
COMMAND = "play six-deck --bankroll 300 --plain"


def rehearse(hours="1", cards=TWENTIES, table="six-deck", spots=None, ramp=None):
    player, table = on_disk(), find_table(table)
    counter = ramp and counter_for(player, table.rules, "hi-lo", ramp, "20")
    rehearsal = begin_rehearsal(player.database, planned_rehearsal(table, "300", hours, 1))
    return open_rehearsal_session(player, rehearsal, spots, counter, parse_cards(cards))


def resumed():
    return open_rehearsal_session(player := on_disk(), unfinished_rehearsal(player.database))


def test_it_keeps_the_spots_the_bets_and_the_counter():
    first = rehearse(table="six-deck 21+3", ramp="1 3 5")
    first.sit_out()
    first.toggle_spots()
    first.chips.set_bets(35 * CHIP, 2 * CHIP)
    for again in (resumed(), rehearse(table="six-deck 21+3", ramp="1 3 5")):
        assert (again.chips.spots, again.chips.bet, again.chips.side_stake) == (2, 3500, 200)
        assert (again.counter, again.count) == (first.counter, first.count)
    assert rehearse(table="six-deck 21+3", spots=1).chips.spots == resumed().chips.spots == 1


@pytest.mark.parametrize(("ramp", "unit"), [("$1 $20 $40", None), ("1-8", "1000"), (None, None)])
def test_any_ramp_comes_back_as_it_was(ramp, unit):
    player, table = on_disk(), find_table("six-deck 5-9000")
    counter = counter_for(player, table.rules, "hi-lo", ramp, unit)
    rehearsal = begin_rehearsal(player.database, planned_rehearsal(table, "9000", "1", 1))
    open_rehearsal_session(player, rehearsal, counter=counter)
    assert resumed().counter == counter


def test_bets_are_judged_by_its_own_ramp_which_leaves_the_usual_one_alone():
    play(session := rehearse(ramp="1 3 5"), "stand")
    assert (session.rounds.record.bet, session.scorer.wrong_bets) == (20 * CHIP, [])
    assert counter_for(on_disk(), session.table.rules).unit == 10 * CHIP


def test_sitting_out_takes_its_time():
    session = rehearse("0.02", "T T 7 T 6 T")
    play(session, "stand")
    session.sit_out()
    assert (session.rounds_rehearsed, session.rehearsal.rounds) == (2, 3)
    (again := resumed()).sit_out()
    assert again.is_finished
    with pytest.raises(IllegalMove, match="is over"):
        again.sit_out()
    with pytest.raises(ChangedElsewhere):
        session.deal()
    readiness = again.finish()
    assert "after 1 round, and 2 sat out." in " ".join(verdict_lines(readiness))
    cost = readiness.review.account.mistake_cost
    assert cost and readiness.cost_an_hour == pytest.approx(cost / 10_000 * 139 / 3, abs=1)


@pytest.mark.parametrize("step", ["deal", "sit_out", "leave_for_a_fresh_shoe"])
def test_one_ended_in_another_window_deals_no_more(step):
    play(session := rehearse(), "stand")
    resumed().finish()
    with pytest.raises(ChangedElsewhere, match="ended in another window"):
        getattr(session, step)()
    assert session.is_finished and session.finish().review.account.rounds == 1


@pytest.mark.parametrize("starts_afresh", [False, True])
def test_one_that_was_replaced_stops_and_leaves_the_new_one_alone(starts_afresh):
    play(session := rehearse())
    if starts_afresh:
        start_afresh(on_disk().database)
    other = rehearse("2")
    with pytest.raises(ChangedElsewhere, match="ended in another window"):
        session.play(Move.STAND)
    session.finish()
    assert resumed().rehearsal == other.rehearsal


def test_it_is_not_ended_under_another_windows_round():
    session = rehearse()
    play(rehearse())
    with pytest.raises(IllegalMove, match="finish this round"):
        session.finish()
    assert resumed().rounds.in_round


@pytest.mark.parametrize("answer", ["", "n\n", "\ns\n"])
def test_a_different_one_asks_first(run, answer):
    play(first := rehearse("2"))
    out = run(COMMAND, stdin=answer).out
    assert "with 0 of 278 rounds played. Give it up" in out and "is kept" in out
    assert resumed().rounds.view == first.rounds.view


def test_it_can_be_carried_on_with_or_given_up(run):
    play(rehearse("2"))
    assert "Resuming your unfinished round" in run(COMMAND, stdin="c\n").out
    assert "0 of 84 rounds" in run(COMMAND, stdin="y\n").out
    assert "Give it up" not in run(COMMAND).out


def test_plain_mode_does_not_promise_to_keep_an_unsaved_one(run):
    assert "keeps it" in run(COMMAND).out
    assert "keeps it" not in run(f"{COMMAND} --seed 1").out


def test_too_short_a_time_is_put_down_to_the_hours(run):
    refusal = run(f"{COMMAND} --hours 0.001").refusal
    assert "give more hours" in refusal and "pace" not in refusal


@pytest.mark.parametrize("damage", ["spots = 9", "bet = 'x'", "sat_out = -1", "system = '?'"])
def test_a_damaged_place_is_reported(damage):
    rehearse().player.database.run(f"UPDATE rehearsals SET {damage}")
    with pytest.raises(DamagedError):
        resumed()


def test_one_from_the_sixth_format_has_the_place_of_its_last_round(home):
    shutil.copy(DATA / "v6-folder/blackjack.db", home)
    with closing(connect(home / "blackjack.db")) as old:
        old.execute("DELETE FROM open_rounds")
        old.execute("UPDATE rounds SET spots = 2, bet = 2500, system = 'ko' WHERE number = 4")
    session = resumed()
    assert (session.chips.spots, session.chips.bet, session.counter.system.name) == (2, 2500, "ko")


def test_the_same_command_keeps_a_second_spot(run):
    run(COMMAND, stdin="o\n")
    assert "deals at 5 a hand" in run(COMMAND).out
    assert "deals at 5;" in run(f"{COMMAND} --spots 1").out
