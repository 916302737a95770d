from functools import cache

import pytest

from tests.helpers import advice, ask, cases, deal, rules_of
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.cards import card_valued
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.settlement import pays, result_of
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.build import solve_edge
from tui_blackjack.solver.calculation.values import solve
from tui_blackjack.solver.ev_table import Layer, NotSolved


@pytest.mark.parametrize("case", cases("values.jsonl"), ids=lambda c: f"{c['table']} {c['hand']}")
def test_reference_values(case):
    values = ask(rules_of(case["table"]), case["hand"], case["dealer"], case["seen"])
    assert values == pytest.approx(case["ev"], abs=1e-6)


@pytest.mark.parametrize(
    "case", cases("casino-values.jsonl"), ids=lambda c: f"{c['table']} {c['hand']}"
)
def test_reference_values_under_casino_rules(case):
    rules = find_table(case["table"]).rules
    values = ask(rules, case["hand"], case["dealer"], case.get("seen", ""))
    assert values.keys() == case["ev"].keys()
    for move, value in case["ev"].items():
        resplits = move == "split" and rules.split_to > 2
        assert values[move] == pytest.approx(value, abs=0.003 if resplits else 1e-6)


@pytest.mark.parametrize(
    ("rule", "eight_decks", "one_deck"),
    [("", 0.553, -0.030), ("D10", 0.749, 0.272), ("RSA", 0.483, -0.061), ("HSA", 0.366, -0.170)],
)
def test_published_edges(rule, eight_decks, one_deck):
    """Hugues Hoppe's, but for the last, which is Michael Shackleford's."""
    edges = [solve_edge(find_table(f"{n}D H17 DAS LS {rule}").rules) for n in (8, 1)]
    assert edges == pytest.approx([eight_decks / 100, one_deck / 100], abs=2e-5)


def test_split_aces_that_may_hit_or_split_again_are_valued():
    round_ = deal("six-deck", "A 9 A 7 A 5", "split", resplit_aces=True)
    assert list(advice(round_)) == ["split", "stand"]
    round_ = deal("six-deck", "A 6 A 7 5 5", "split", hit_split_aces=True)
    assert advice(round_) == pytest.approx(ask(round_.rules, "A 5", "6", "A"), abs=2e-6)


def brute_force(rules, hand, up, seen):
    """Stand, hit and double by plain recursion, with the hole card dealt first as at the table."""

    def draws(out):
        shoe = cards_by_value(rules, [*out, *seen])
        return [(value, left / sum(shoe.values())) for value, left in shoe.items() if left]

    def held(values):
        return hand_of(*map(card_valued, values))

    def with_card(values, value):
        return tuple(sorted((*values, value)))

    @cache
    def showdown(mine, dealers):
        dealer = held(dealers)
        if held(mine).total <= 21 and rules.dealer_hits(dealer.total, dealer.soft):
            return sum(p * showdown(mine, with_card(dealers, v)) for v, p in draws(mine + dealers))
        ratio = pays(rules, result_of(rules, held(mine), dealer))
        return ratio.wins / ratio.stake

    def holes(mine):
        unfound = [
            (value, p)
            for value, p in draws((*mine, up))
            if not (rules.peeks_under(up) and held((up, value)).blackjack)
        ]
        return [(value, p / sum(p for _, p in unfound)) for value, p in unfound]

    def stand(mine):
        return sum(p * showdown(mine, (up, hole)) for hole, p in holes(mine))

    def after_a_card(mine, then):
        return sum(
            p * q * then(with_card(mine, value))
            for hole, p in holes(mine)
            for value, q in draws((*mine, up, hole))
        )

    @cache
    def best(mine):
        return stand(mine) if held(mine).total >= 21 else max(stand(mine), after_a_card(mine, best))

    return {
        "stand": stand(hand),
        "hit": after_a_card(hand, best),
        "double": 2 * after_a_card(hand, stand),
    }


@pytest.mark.parametrize("peek", ["never", "ace", "ace-or-ten"])
@pytest.mark.parametrize("up", [1, 6, 10])
def test_against_plain_recursion(peek, up):
    rules = rules_of("switch", decks=1, peek=peek, ties_lose=up == 6)
    values = ask(rules, "9 4", card_valued(up).rank, "2 2 2 2 K 5")
    assert values == pytest.approx(brute_force(rules, (4, 9), up, (2, 2, 2, 2, 10, 5)), abs=1e-7)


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


def test_a_split_that_was_not_solved_is_an_error():
    values = solve(rules_of("single-deck"), pairs=[8])
    assert values.value(Move.SPLIT, (8, 8), 6) > 0
    no_splits = solve(rules_of("single-deck", split_to=1))
    for table, hand in ((values, (9, 9)), (values, (8, 9)), (no_splits, (8, 8))):
        with pytest.raises(NotSolved):
            table.value(Move.SPLIT, hand, 6)
    with pytest.raises(NotSolved):
        values.value(Move.SPLIT, (8, 8), 6, Layer(8, 4))
