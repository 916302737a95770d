import pytest


def test_hint_ranks_legal_moves_only(run):
    answer = run('hint single-deck --hand "8 3 4 A" --dealer K --json').json
    assert answer["best"] == "stand"
    assert answer["ev"] == pytest.approx({"stand": -0.56544269, "hit": -0.58979321}, abs=1e-6)


def test_hint_takes_seen_cards_out(run):
    answer = run('hint switch --hand T,2 --dealer 4 --seen "5 5" --json').json
    assert answer["ev"]["hit"] == pytest.approx(-0.27463591, abs=1e-6)


def test_hint_for_the_switch_has_four_values_and_two_sums(run):
    answer = run('hint switch --hand "5 T" --hand "T 6" --dealer 6 --json').json
    assert answer["best"] == "switch"
    assert [hand["ev"] for hand in answer["hands"]["switch"]] == pytest.approx(
        [0.5041035, 0.5871195]
    )
    for move, hands in answer["hands"].items():
        assert answer["ev"][move] == pytest.approx(sum(hand["ev"] for hand in hands), abs=1e-6)


def test_a_pair_made_by_the_switch_is_split_by_the_live_solver(run):
    both = run('hint switch --hand "8 2" --hand "3 8" --dealer 6 --seen 9 --json').json
    alone = run('hint switch --hand "8 8" --dealer 6 --seen 9 --json').json
    assert both["hands"]["switch"][0]["ev"] == alone["ev"]["split"] > 0


def test_a_switched_21_is_worth_less_where_it_is_no_blackjack(run):
    answer = run('hint switch-vegas --hand "A K" --hand "A Q" --dealer 6 --json').json
    assert answer["ev"]["keep"] == 2 > answer["ev"]["switch"]
