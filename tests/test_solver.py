from functools import cache

import numpy as np
import pytest

from tests.helpers import TABLES, cases, deal, rules_of
from tui_blackjack.engine.cards import VALUES, card_valued
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.settlement import pays, result_of
from tui_blackjack.engine.shoe import value_counts
from tui_blackjack.solver.calculation.build import build_solution
from tui_blackjack.solver.ev_table import layers_of
from tui_blackjack.solver.library import shipped_file, solution_for
from tui_blackjack.strategy.advice import best_move, move_values, switch_values
from tui_blackjack.strategy.odds import odds_of
from tui_blackjack.strategy.question import read_question


def ask(rules, hand, dealer, seen=""):
    question = read_question(rules, [hand], dealer, seen)
    return move_values(rules, question.ev_table(), question.position)


def advice(round_):
    return move_values(round_.rules, solution_for(round_.rules).values, round_.position())


@pytest.mark.parametrize("case", cases("values.jsonl"), ids=lambda c: f"{c['table']} {c['hand']}")
def test_reference_values(case):
    values = ask(rules_of(case["table"]), case["hand"], case["dealer"], case["seen"])
    assert values == pytest.approx(case["ev"], abs=1e-6)


@pytest.mark.parametrize("name", TABLES)
def test_the_shipped_table_is_what_the_solver_gives(name):
    rules = TABLES[name].rules
    shipped, solved = solution_for(rules), build_solution(rules)
    assert shipped.key == solved.key
    for layer in layers_of(rules):
        # One unit allows for rounding that falls the other way on another processor.
        assert np.abs(np.subtract(shipped.values.read(layer), solved.values.read(layer))).max() <= 1
    assert shipped.values.blackjack == pytest.approx(solved.values.blackjack)
    for figure in ("house_edge", "switch_rate", "never_switch_cost"):
        assert getattr(shipped, figure) == pytest.approx(getattr(solved, figure), abs=1e-7)
    assert shipped.counts.keys() == solved.counts.keys()
    for kind, count in solved.counts.items():
        assert shipped.counts[kind] == (count.points, pytest.approx(count.cost, abs=1e-7))


def test_the_shipped_tables_are_small():
    assert sum(shipped_file(name).stat().st_size for name in TABLES) < 3_000_000


@pytest.mark.parametrize(
    ("rules", "percent", "allowed"),
    [
        (rules_of("switch"), 0.024, 0.005),
        (rules_of("switch-s17"), -0.358, 0.005),
        (rules_of("switch-22"), 0.576, 0.005),
        (rules_of("switch-taj"), 2.689, 0.01),
        (rules_of("switch-vegas"), 0.541, 0.005),
        (rules_of("single-deck"), -0.094, 0.005),
        (rules_of("single-deck-peek"), -0.183, 0.005),
        (rules_of("single-deck", split_to=2), -0.066, 0.005),
        (rules_of("single-deck-peek", split_to=2), -0.154, 0.005),
    ],
)
def test_house_edges(rules, percent, allowed):
    assert 100 * solution_for(rules).house_edge == pytest.approx(percent, abs=allowed)


def test_switching_figures():
    solution = solution_for(rules_of("switch"))
    assert solution.switch_rate == pytest.approx(0.36, abs=0.01)
    assert solution.never_switch_cost == pytest.approx(0.099, abs=0.0005)
    simple, by_dealer = solution.counts["simple-points"], solution.counts["points"]
    assert (simple.numbers, by_dealer.numbers) == (16, 48)
    assert simple.cost < 0.00149
    assert by_dealer.cost < 0.00068


def brute_force(rules, hand, up, seen):
    """Stand, hit and double by plain recursion, with the hole card dealt first as at the table."""

    def draws(out):
        shoe = value_counts(rules.decks, [*out, *seen])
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


def test_two_aces_against_a_six_with_no_chips_left():
    assert list(advice(deal("single-deck", "A 6 A 9", bankroll=10))) == ["hit", "stand"]


def test_the_switch_counts_only_doubles_that_can_be_paid_for():
    def kept(bankroll):
        round_ = deal("switch", "6 6 6 5 5", bankroll=bankroll)
        table = solution_for(round_.rules).values
        return sorted(switch_values(round_.rules, table, round_.position())[Move.KEEP])

    hit, double = 0.25205177, 0.50410354
    assert kept(20) == pytest.approx([hit, hit], abs=1e-6)
    assert kept(30) == pytest.approx([hit, double], abs=1e-6)
    assert kept(40) == pytest.approx([double, double], abs=1e-6)


def test_advice_does_not_depend_on_the_hole_card():
    assert advice(deal("single-deck", "T T 6 A")) == advice(deal("single-deck", "T T 6 5"))
    assert advice(deal("single-deck", "T A 6 K")) == advice(deal("single-deck", "T A 6 5"))


def test_insurance_counts_the_cards_in_both_hands():
    assert advice(deal("single-deck", "9 A 9 5"))["insure"] == pytest.approx((48 / 49 - 1) / 2)
    round_ = deal("switch", "9 9 A 8 8", decks=1)
    assert advice(round_)["insure"] == pytest.approx(48 / 47 - 1)
    assert best_move(round_.rules, solution_for(round_.rules).values, round_.position()) == "insure"


@pytest.mark.parametrize("name", ["switch", "single-deck-peek"])
@pytest.mark.parametrize("up", VALUES)
def test_the_odds_in_reasons_agree_with_the_solver(name, up):
    rules = rules_of(name)
    position = read_question(rules, ["T 8"], card_valued(up).rank).position
    odds = odds_of(rules, position)
    won = odds.dealer_between(17, 17) + odds.dealer_between(22 + rules.dealer_22_pushes)
    lost = odds.dealer_between(19, 21) + odds.dealer_blackjack
    assert won - lost == pytest.approx(ask(rules, "T 8", position.up.rank)["stand"], abs=1e-6)


def test_the_chance_to_bust_allows_for_the_peek():
    rules = rules_of("single-deck")
    position = read_question(rules, ["9 3"], "A").position
    assert odds_of(rules, position).bust == pytest.approx(16 / 48)
