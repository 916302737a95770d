import subprocess
import sys

import pytest

from tests.helpers import ROOT, on_disk, play, sit
from tools.players import play_rounds
from tui_blackjack.engine import CHIP, Move
from tui_blackjack.play.common.player import ChangedElsewhere, PracticeStyle


def test_a_round_resumes_with_the_same_cards_to_come(home):
    def finish(session):
        while session.rounds.in_round:
            session.play(Move.HIT)
        return session.rounds.view

    uninterrupted = sit(cards="2 9 3 7")
    play(uninterrupted, "hit")
    play(sit(cards="2 9 3 7", player=on_disk()), "hit")
    resumed = sit("switch", player=on_disk(seed=99))
    assert resumed.table.name == "single-deck"
    assert finish(resumed) == finish(uninterrupted)
    resumed.deal()
    assert resumed.table.name == "switch"


def test_the_table_bet_and_hint_setting_are_remembered():
    session = sit("switch-taj", player=on_disk())
    session.chips.set_bets(25 * CHIP, 0)
    session.coach.toggle_hints()
    play_rounds(session, 1)
    again = sit("switch-taj", player=on_disk())
    assert (again.player.last_table().name, again.chips.bet, again.coach.hints_on) == (
        "switch-taj",
        2500,
        True,
    )


def test_each_table_keeps_its_own_bet_and_side_bet():
    sit("switch", player=on_disk()).chips.set_bets(25 * CHIP, 3 * CHIP)
    sit("single-deck", player=on_disk()).chips.set_bets(500 * CHIP, 0)
    kept = [sit(name, player=on_disk()).chips for name in ("switch", "single-deck", "six-five")]
    assert [(each.bet, each.side_stake) for each in kept] == [(2500, 300), (50000, 0), (1000, 0)]


def test_a_bet_is_saved_as_it_is_shown_after_going_broke():
    session = sit("single-deck", "T T 6 9 T T 6 9", player=on_disk())
    session.chips.set_bets(500 * CHIP, 0)
    for _ in range(2):
        play(session, "stand")
    session.chips.take_new_chips()
    bets = [sit(name, player=on_disk()).chips.bet for name in ("single-deck", "switch")]
    assert bets == [session.chips.bet] * 2 == [10 * CHIP] * 2


def test_a_bet_that_was_lowered_stays_lowered():
    session = sit("switch", "T T T 8 8 T", player=on_disk())
    session.chips.set_bets(400 * CHIP, 0)
    play(session, "keep stand stand")
    session.purse.add_chips(5_000 * CHIP)
    assert sit("switch", player=on_disk()).chips.bet == session.chips.bet == 100 * CHIP


def test_a_saved_side_bet_is_dropped_once_its_table_has_none(home):
    (home / "mine.toml").write_text('base = "switch"')
    sit("mine", player=on_disk()).chips.toggle_side_bet()
    (home / "mine.toml").write_text('base = "switch"\nside_bet = "none"')
    assert sit("mine", player=on_disk()).chips.side_stake == 0


def test_the_bankroll_is_starting_chips_new_chips_and_history(run):
    session = sit("switch", "T T T 8 8 T", player=on_disk())
    session.chips.set_bets(500 * CHIP, 0)
    play(session, "keep stand stand")
    play_rounds(session, 40)
    play(sit(cards="2 9 3 7", player=on_disk()))
    stats, history = run("stats --json").json, run("history --json")
    nets = [answer["net"] for answer in run("replay - --json", stdin=history.out).json_lines]
    assert nets == [record["net"] for record in history.json_lines]
    assert (stats["rounds"], stats["net"], stats["new_chips"]) == (41, sum(nets), 1000)
    assert stats["bankroll"] == 2000 + sum(nets)


def test_looking_makes_no_file(run, home):
    assert run("stats --json").json["bankroll"] == 1000
    assert run("history --json").out == ""
    assert not list(home.iterdir())


def test_two_copies_cannot_both_move_or_both_finish():
    first, second = sit(cards="T 7 8 K", player=on_disk()), sit(player=on_disk())
    first.deal()
    with pytest.raises(ChangedElsewhere):
        second.deal()
    assert second.rounds.view == first.rounds.view
    second.play(Move.STAND)
    with pytest.raises(ChangedElsewhere):
        first.play(Move.HIT)
    assert (first.rounds.in_round, first.purse.rounds(), first.chips.bankroll) == (
        False,
        1,
        1010 * CHIP,
    )


@pytest.mark.slow
def test_copies_racing_lose_and_double_nothing(run, tmp_path):
    (tmp_path / "keys").write_text("\nn\nh\ns\ny\n" * 120)
    command = [sys.executable, "-m", "tui_blackjack", "play", "single-deck", "--plain"]
    games = []
    for number in range(3):
        with (tmp_path / "keys").open() as keys, (tmp_path / f"out{number}").open("w") as out:
            games.append(subprocess.Popen(command, stdin=keys, stdout=out, cwd=ROOT))
    assert [game.wait() for game in games] == [0, 0, 0]
    shown = "".join(path.read_text() for path in tmp_path.glob("out*"))
    history, stats = run("history --json").json_lines, run("stats --json").json
    assert sum(map(shown.count, ("You win", "You lose", "You break even"))) == len(history) > 50
    assert stats["bankroll"] == 1000 + stats["new_chips"] + sum(past["net"] for past in history)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the kill test uses Unix terminals' module")
def test_kills_at_random_moments(home):
    from tools.kills import kill_repeatedly

    assert kill_repeatedly(home, 6) > 0


def test_practice_leaves_the_bankroll_alone(run):
    play_rounds(sit(style=PracticeStyle.HINTS, player=on_disk()), 5)
    assert (run("stats --json").json["bankroll"], run("history --json").out) == (1000, "")
    assert run("stats --practice --json").json["rounds"] == 5
