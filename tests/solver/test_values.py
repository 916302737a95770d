from functools import cache

import numpy as np
import pytest

from tests.helpers import advice, ask, cases, deal, rules_of
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import Move
from tui_blackjack.engine.playing import half_of_a_split
from tui_blackjack.solver.calculation import batches
from tui_blackjack.solver.calculation.build import solve, solve_edge, solve_edges
from tui_blackjack.solver.ev_table import Layer, NotSolved


@pytest.mark.parametrize("case", cases("values.jsonl"), ids=lambda c: f"{c['table']} {c['hand']}")
def test_reference_values(case):
    values = ask(rules_of(case["table"]), case["hand"], case["dealer"], case["seen"])
    assert values == pytest.approx(case["ev"], abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    cases("casino-values.jsonl") + cases("game-values.jsonl"),
    ids=lambda c: f"{c['table']} {c['hand']}",
)
def test_reference_values_under_casino_rules(case):
    rules = find_table(case["table"]).rules
    values = ask(rules, case["hand"], case["dealer"], case.get("seen", ""))
    assert values.keys() == case["ev"].keys()
    for move, value in case["ev"].items():
        resplits = move == "split" and rules.split_to > 2
        assert values[move] == pytest.approx(value, abs=0.003 if resplits else 1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "eight_decks", "one_deck"),
    [("", 0.553, -0.030), ("D10", 0.749, 0.272), ("RSA", 0.483, -0.061), ("HSA", 0.366, -0.170)],
)
def test_published_edges(rule, eight_decks, one_deck):
    """Hugues Hoppe's, but for the last, which is Michael Shackleford's."""
    edges = [solve_edge(find_table(f"{n}D H17 DAS LS {rule}").rules) for n in (8, 1)]
    assert edges == pytest.approx([eight_decks / 100, one_deck / 100], abs=2e-5)


@pytest.mark.slow
def test_split_aces_that_may_hit_or_split_again_are_valued():
    round_ = deal("six-deck", "A 9 A 7 A 5", "split", resplit_aces=True)
    assert list(advice(round_)) == ["split", "stand"]
    round_ = deal("six-deck", "A 6 A 7 5 5", "split", hit_split_aces=True)
    assert advice(round_) == pytest.approx(ask(round_.rules, "A 5", "6", "A"), abs=2e-6)


def test_a_split_hand_knows_how_many_pair_cards_are_gone():
    rules = rules_of("single-deck-peek")
    once = deal("single-deck-peek", "8 A 8 5 3 9", "decline split")
    twice = deal("single-deck-peek", "8 A 8 5 8 9 3 9", "decline split split")
    assert advice(once) == pytest.approx(ask(rules, "8 3", "A", "8"), abs=1e-6)
    assert advice(twice) == pytest.approx(ask(rules, "8 3", "A", "8 8"), abs=1e-6)


def test_the_last_resplit_is_valued_with_no_more_to_come():
    round_ = deal("switch-vegas", "8 T 7 8 T T 8 2 8 3", "keep split split")
    no_resplit = ask(rules_of("switch-vegas", split_to=2), "8 8", "7", "8 8")
    assert advice(round_) == pytest.approx(no_resplit, abs=1e-6)


def test_no_double_after_a_split_makes_splitting_worth_less():
    without = ask(rules_of("single-deck-peek", double_after_split=False), "4 4", "5")
    assert next(iter(without)) == "double"
    assert next(iter(ask(rules_of("single-deck-peek"), "4 4", "5"))) == "split"


def test_what_was_not_solved_has_no_value():
    table = solve(rules_of("single-deck"), pairs=[8])
    assert table.values((8, 8), 6, Layer())[Move.SPLIT] > 0
    assert Move.SPLIT not in table.values((9, 9), 6, Layer())
    with pytest.raises(NotSolved):
        table.values((5, 9), 6, Layer(half_of_a_split(9), 9, 2))


@pytest.mark.slow
@pytest.mark.parametrize("absent", ["", "A", "2", "9", "TJQK"])
@pytest.mark.parametrize("boosts", [[], [{"total": [21], "times": 3}]])
def test_a_table_solved_in_parts_is_the_one_solved_whole(monkeypatch, absent, boosts):
    deck = " ".join(rank for rank in "A23456789TJQK" if rank not in absent)
    rules = rules_of("switch", deck=deck, split_to=3, boosts=boosts)
    found = []
    for hands_in_a_part in (1, 10**6):
        monkeypatch.setattr(batches, "_IN_ONE_PART", hands_in_a_part)
        monkeypatch.setattr(batches, "_IN_EACH_OF_SEVERAL", hands_in_a_part)
        monkeypatch.setattr(batches, "_parts", cache(batches._parts.__wrapped__))
        found.append((solve(rules), solve_edge(rules)))
    batches.clear_state_index_cache()
    (table, edge), (whole, whole_edge) = found
    assert edge == pytest.approx(whole_edge, abs=1e-12)
    assert list(table.layers) == list(whole.layers)
    for name in whole.layers:
        assert np.abs(np.subtract(table.read(name), whole.read(name))).max() <= 1


def test_edges_solved_together_are_those_solved_alone():
    tables = [rules_of("switch", boosts=each) for each in ([], [{"soft": True, "plus": 2}])]
    assert solve_edges(tables) == pytest.approx(list(map(solve_edge, tables)), abs=1e-12)
