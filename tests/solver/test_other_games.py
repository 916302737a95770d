"""Free Bet, Spanish 21, Charlies and changed decks, against separately calculated figures."""

import pytest

from tests.helpers import ask, rules_of
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.allowed import FULL_DECK
from tui_blackjack.solver.calculation.build import solve_edge


@pytest.mark.parametrize(
    ("table", "percent"),
    [
        ("free-bet S17", 0.703),
        ("free-bet LS", 0.800),
        ("free-bet NRSA", 1.093),
        ("free-bet 6:5", 2.374),
        ("spanish-21 8D", 0.799),
        ("spanish-21 8D S17", 0.385),
        ("six-deck 5CC", -0.888),
    ],
)
def test_house_edges(table, percent):
    assert 100 * solve_edge(find_table(table).rules) == pytest.approx(percent, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "percent"),
    [
        ({"charlie": 4}, 12.438),
        ({"free_doubles": True}, 6.581),
        ({"free_splits": True}, 2.042),
        ({"player_21_wins": True}, 2.445),
        ({"bonus_21": True}, 0.173),
        ({"double_any_cards": True}, 0.108),
        ({"rescue": True}, 0.182),
        ({"deck": f"A {FULL_DECK}", "blackjack_pays": "2:1"}, 13.769),
        ({"deck": FULL_DECK.replace("5", "")}, 2.864),
        ({"deck": FULL_DECK.replace("A", "")}, -1.511),
    ],
    ids=str,
)
def test_the_players_edge_at_switch_with_a_change(change, percent):
    assert -100 * solve_edge(rules_of("switch", **change)) == pytest.approx(percent, abs=0.005)


@pytest.mark.parametrize(
    ("suited", "mixed", "cards_that_make_it", "pays"),
    [("6h 7h", "6h 7c", 6, 2), ("6s 8s", "6s 8d", 6, 3), ("7s 7s", "7s 7d", 4, 3)],
)
def test_a_suit_adds_its_bonus_to_a_hit(suited, mixed, cards_that_make_it, pays):
    rules = rules_of("spanish-21")
    more = ask(rules, suited, "5")["hit"] - ask(rules, mixed, "5")["hit"]
    assert more == pytest.approx(
        (pays - 1.5) * cards_that_make_it / (rules.shoe_size - 3), abs=2e-6
    )
