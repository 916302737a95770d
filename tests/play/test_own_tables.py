import json

from tests.helpers import on_disk, play, sit


def test_a_round_replays_after_its_table_is_gone(run, file):
    play(sit("mine", "A 9 K 7", player=on_disk()))
    file.unlink()
    record = run("history --json").json
    assert run("replay - --json", stdin=json.dumps(record)).json["net"] == 12


def test_an_unfinished_round_keeps_the_rules_it_was_dealt_under(file):
    play(sit("mine", "8 9 8 7", player=on_disk()))
    file.write_text('base = "single-deck"')
    assert "split" not in sit("mine", player=on_disk()).view.moves


def test_new_chips_cover_a_high_minimum(file):
    file.write_text('base = "switch"\nmin_bet = 2000\nmax_bet = 5000')
    sitting = sit("mine")
    sitting.take_new_chips()
    assert (sitting.bankroll, sitting.bet, sitting.broke) == (400_000, 200_000, False)
