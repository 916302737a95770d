"""The public Python API, and the examples in its manual."""

import doctest
import subprocess
import sys
from decimal import Decimal

import pytest

import tui_blackjack
from tests.helpers import ROOT, cases
from tui_blackjack import BadInput, deal, get_table, house_edge

MANUAL = ROOT / "docs" / "python.md"
SWITCH = get_table("switch")


@pytest.mark.slow
def test_the_manuals_examples_give_what_they_show():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 20) == (0, True)


def test_every_public_name_exists_and_is_in_the_manual():
    assert len(tui_blackjack.__all__) <= 15
    for name in tui_blackjack.__all__:
        assert getattr(tui_blackjack, name).__name__ == name
        assert f"| `{name}" in MANUAL.read_text("utf-8")


def test_recorded_rounds_give_their_results():
    for case in (each for each in cases("rounds.jsonl") if "net" in each["expected"]):
        stakes = {"bankroll": case.get("bankroll"), "side_bet": case.get("super_match", 0)}
        game = deal(get_table(case["table"]), case["bet"], cards=case["cards"], **stakes)
        for move in case["moves"].split():
            game.play(move)
        assert game.net == Decimal(str(case["expected"]["net"])), case


def test_a_seed_repeats_a_round_and_the_hole_card_stays_hidden():
    table = get_table("single-deck")
    assert deal(table, seed=7).hands == deal(table, seed=7).hands != deal(table, seed=8).hands
    assert [str(card) for card in deal(table, cards="Th 9d 6s Kc").dealer.cards] == ["9d"]


def test_a_table_may_be_a_file(file):
    assert house_edge(get_table(file)) > house_edge(get_table("single-deck")) + 0.01


@pytest.mark.parametrize(
    "call",
    [
        lambda: get_table("no such table"),
        lambda: get_table(None),
        lambda: house_edge("switch"),
        lambda: deal("switch"),
        lambda: deal(SWITCH, "ten"),
        lambda: deal(SWITCH, 7.5),
        lambda: deal(SWITCH, float("nan")),
        lambda: deal(SWITCH, 10, bankroll=15),
        lambda: deal(SWITCH, seed="x"),
        lambda: deal(SWITCH, cards="5h Zz"),
        lambda: deal(SWITCH, cards=["5h"]),
        lambda: deal(SWITCH, cards="2 3 4 5 6" + " Ah" * 7),
        lambda: deal(SWITCH, cards="5 T 6 T 6").play("hit"),
        lambda: deal(SWITCH, cards="5 T 6 T 6").play(None),
        lambda: deal(SWITCH, cards="5 T 6 T 6").net,
        lambda: deal(SWITCH, cards="5 T 6 T 6").hand_nets,
        lambda: deal(get_table("single-deck"), cards="A 9 K 9").best_move(),
        lambda: deal(get_table("single-deck"), cards="A 9 K 9").play("hit"),
    ],
)
def test_bad_input_raises_the_one_exception(call):
    with pytest.raises(BadInput):
        call()


def test_it_loads_only_when_used_and_needs_no_screen_or_saved_game(home):
    script = """
import sys, tui_blackjack
assert "tui_blackjack.engine" not in sys.modules
assert tui_blackjack.deal(tui_blackjack.get_table("switch"), cards="5 T 6 T 6").best_move()
assert not {"textual", "sqlite3"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
    assert not list(home.iterdir())
