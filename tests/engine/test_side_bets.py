import json
from itertools import combinations, permutations

import pytest

from tests.helpers import DECK, deal, on_disk, rules_of, sit
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import CHIP, Move, Phase
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.recorded_rounds import read_record
from tui_blackjack.engine.side_bets import SIDE_BETS, side_bet_edge
from tui_blackjack.reports.common.rules_text import rules_in_full


@pytest.mark.parametrize(
    ("cards", "pays"),
    [("K Q 7 J T", -1), ("K K 7 2 3", 1), ("K K 7 K 3", 5), ("K 9 7 9 K", 8), ("9 9 7 9 9", 40)],
)
def test_super_match_goes_by_rank(cards, pays):
    round_ = deal("switch", cards, "keep stand stand", side_stake=2)
    assert round_.outcome.side_net == 2 * pays * CHIP


@pytest.mark.slow
def test_super_match_edge():
    assert side_bet_edge(rules_of("switch")) == pytest.approx(0.02549, abs=5e-6)
    one_deck = rules_of("switch", decks=1)
    fours = combinations(one_deck.cards, 4)
    every_deal = [SIDE_BETS["super-match"].result([hand_of(*four)], DECK[0]).pays for four in fours]
    assert side_bet_edge(one_deck) == pytest.approx(-sum(every_deal) / len(every_deal))


@pytest.mark.parametrize(
    ("side_bet", "cards", "pays"),
    [
        ("21+3", "7h 7h 7h", 100),
        ("21+3", "Qs As Ks", 40),
        ("21+3", "7h 7c 7h", 30),
        ("21+3", "2h 3c Ad", 10),
        ("21+3", "2h 9h Kh", 5),
        ("21+3", "Kh 2c Ad", -1),
        ("perfect-pairs", "8h 5c 8h", 25),
        ("perfect-pairs", "8h 5c 8d", 12),
        ("perfect-pairs", "8h 5c 8s", 6),
        ("perfect-pairs", "Kh 5c Qh", -1),
        ("match-the-dealer", "8h 8c 5d", 4),
        ("match-the-dealer", "8c 8c 8d", 13),
        ("match-the-dealer", "Kc Qc 5d", -1),
    ],
)
def test_three_card_side_bets(side_bet, cards, pays):
    round_ = deal("six-deck", f"{cards} 9c", side_stake=2, side_bet=side_bet)
    while not round_.outcome:
        round_.play(Move.DECLINE if round_.phase is Phase.INSURANCE else Move.STAND)
    assert round_.outcome.side_net == 2 * pays * CHIP


@pytest.mark.parametrize(
    ("table", "percent"),
    [
        ("6D 21+3", 4.621),
        ("8D 21+3", 3.704),
        ("6D PP", 6.109),
        ("8D PP", 4.096),
        ("spanish-21", 3.055),
        ("6D 21+3 9:1", 3.239),
        ("spanish-21 2D MTD 15/4", 3.628),
        ("spanish-21 5D MTD 13/3", 3.530),
    ],
)
def test_side_bet_edges(table, percent):
    assert 100 * side_bet_edge(find_table(table).rules) == pytest.approx(percent, abs=0.0005)


@pytest.mark.parametrize("name", ["21+3", "perfect-pairs", "match-the-dealer"])
def test_an_edge_is_counted_from_the_tables_own_deck(name):
    rules = rules_of("six-deck", deck="A A Q K K", decks=1, split_to=1, side_bet=name)
    every_deal = [
        SIDE_BETS[name].result([hand_of(*two)], up).pays
        for up, *two in permutations(rules.cards, 3)
    ]
    assert side_bet_edge(rules) == pytest.approx(-sum(every_deal) / len(every_deal))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "cards", "pays"),
    [
        ("21+3 9:1", "7h 7h 7h", 9),
        ("21+3 9:1", "Kh 2c 9d", -1),
        ("21+3 100/35/33/11/4", "7h 7c 7h", 33),
        ("PP 30/10/5", "8h 5c 8d", 10),
        ("MTD 15/4", "8c 8c 8d", 19),
        ("MTD 3:1", "8c 8c 8d", 6),
        ("switch Super Match 50/7/6/2", "K 9 7 9 K", 7),
    ],
)
def test_a_casinos_own_odds_are_paid_and_recorded(run, table, cards, pays):
    session = sit(table, f"{cards} 9c", player=on_disk())
    session.chips.toggle_side_bet()
    session.deal()
    if session.chosen_table.rules.can_switch:
        for move in (Move.KEEP, Move.STAND):
            session.play(move)
    session.play(Move.STAND)
    line = run("history --json").out
    record = read_record(line, rules_of)
    assert record.rules == find_table(table).rules
    assert record.replay().outcome.side_net == pays * record.side_stake != 0
    assert json.loads(line)["side_stake"] * 100 == record.side_stake


def test_own_odds_are_put_in_words(run):
    said = run("edge", "PP 50/20/10").out
    assert "(the player is ahead)\nIt pays: mixed pair 10:1, coloured pair 20:1, perfect" in said
    assert "Perfect Pairs, side bet pays 50/20/10." in said
    in_full = dict(rules_in_full(find_table("PP 50/20/10")))["Perfect Pairs"]
    assert in_full.endswith("perfect pair 50:1. The house loses 64.95% of it.")
