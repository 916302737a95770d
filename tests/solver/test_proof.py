"""The solver plays the engine's game: on a small shoe, its values are those of every way."""

import re
import sys
from collections import Counter
from functools import cache
from random import Random

import pytest

from tests.helpers import random_rules, rules_of, table_with
from tests.solver.every_way import ALL_HANDS, EveryWay
from tui_blackjack.config.rule_words import DESCRIPTIONS
from tui_blackjack.engine import (
    ACE,
    CHIP,
    TEN,
    VALUES,
    Hand,
    Move,
    Phase,
    Round,
    settlement,
    shuffled,
)
from tui_blackjack.engine.boosts import Boost
from tui_blackjack.engine.hands import facts_of
from tui_blackjack.engine.rules import ALLOWED, RULE_IMPACTS, RuleImpact, read_rules
from tui_blackjack.engine.seat import cached_rules_for
from tui_blackjack.solver.calculation import rulings
from tui_blackjack.solver.calculation.build import solve_shoe
from tui_blackjack.solver.calculation.deals import every_deal, house_edge
from tui_blackjack.solver.calculation.hand_values import boost_gains
from tui_blackjack.solver.calculation.positions import solve_hands
from tui_blackjack.solver.ev_table import NotSolved, hand_rows
from tui_blackjack.strategy.advisor import Advisor

pytestmark = pytest.mark.slow

# Each has 23 cards. By the number of hands, since a second hand multiplies the ways.
SHOES = {1: {ACE: 3, 4: 1, 5: 2, TEN: 17}, 2: {ACE: 2, 6: 2, TEN: 19}}
LONG_HANDS = {ACE: 5, 2: 2, TEN: 16}
TRIOS = {6: 1, 7: 3, 8: 1, TEN: 18}
CALCULATING = r"tui_blackjack\.(engine|solver\.calculation)\."
STORED_TO = 2e-6
RESPLITS_TO = 0.003  # the solver neither sees the other halves, nor chooses at each resplit


def counts(shoe, without=()):
    left = Counter(shoe)
    left.subtract(without)
    return [left[value] for value in VALUES]


def exactly(rules, shoe, position, others=()):
    (hand,), up = position.hands, position.up.value
    out = [up, *hand.drawn, *others, *hand.drawn[:1] * (position.split_hands - 1)]
    return solve_hands(rules, counts(shoe, out), position.up, [hand], position.split_hands)[0]


def prove_values(rules, shoe):
    """A split into two hands is exact."""
    once = rules._replace(split_to=min(rules.split_to, 2))
    (played := EveryWay(rules, shoe)).mean(seat=0)
    table = cache(lambda others: solve_shoe(once, counts(shoe, others)))
    for position, others, values in played.decisions.values():
        if position.phase is Phase.PLAY and len(values) > 1:
            position = position._replace(moves=tuple(values))
            stored = Advisor(once, table(others)).move_values(position)
            assert stored == pytest.approx(values, abs=STORED_TO), position
            if len(position.hands[0].cards) == 2:
                assert exactly(once, shoe, position, others) == pytest.approx(values, abs=1e-9)
    return played, table


def prove_without_resplits(rules, shoe=None):
    """Gives the mean of a round, and then every value."""
    played, table = prove_values(rules, shoe := shoe or SHOES[rules.hands])
    if rules.hands == 1:
        deals = every_deal(table(()), counts(shoe))
        assert house_edge(rules, deals) == pytest.approx(-played.mean(seat=0), abs=STORED_TO)
    values = [value for each in played.decisions.values() for value in each.values.values()]
    return [round(value, 9) for value in (played.mean(seat=0), *values)]


def prove_resplits(rules):
    """Gives, for each pair, what best play wins and what the solver says."""
    rules, gaps = rules._replace(hands=1), []
    for pair in (ACE, 8) if rules.split_to > 2 else ():
        shoe = {6: 1, 3: 1, pair: 4, TEN: 17}
        (played := EveryWay(rules, shoe, top=(pair, 6, pair))).mean(ALL_HANDS)
        position, _, values = list(played.decisions.values())[-1]
        solved = exactly(rules, shoe, position)[Move.SPLIT]
        assert solved == pytest.approx(values[Move.SPLIT], abs=RESPLITS_TO)
        gaps.append((round(values[Move.SPLIT], 9), round(solved, 9)))
    return gaps


@cache
def proof(rules):
    return prove_without_resplits(rules), prove_resplits(rules)


@pytest.mark.parametrize("key", ALLOWED)
def test_every_rule_at_each_of_its_values(key):
    tables = [table_with(key, value) for value in ALLOWED[key].values]
    is_in_the_shoe = key in ("decks", "deck")  # which is given here
    makes_a_difference = RULE_IMPACTS[key] is not RuleImpact.NOTHING and not is_in_the_shoe
    if key == "charlie":
        results = [prove_without_resplits(t._replace(split_to=1), LONG_HANDS) for t in tables]
    else:  # it is quicker not to split
        results = [proof(t if makes_a_difference else t._replace(split_to=1)) for t in tables]
    # A shoe that could not tell two values apart would prove nothing of them.
    assert len(set(map(str, results))) == (len(results) if makes_a_difference else 1)


def test_the_bonus_for_three_cards_of_mixed_suits():
    """These cards have no suits, so the edge and splits, which average over suits, are left out."""
    tables = [rules_of("six-deck", bonus_21=bonus, split_to=1) for bonus in (False, True)]
    plain, with_a_bonus = (prove_values(rules, TRIOS)[0].mean(seat=0) for rules in tables)
    assert with_a_bonus > plain


CONDITIONS = {
    "total": [[21], [14, 15, 16, 20]],
    "least_cards": [3, 4],
    "most_cards": [2, 3],
    "holding": [ACE, 5, TEN],
    **{key: [True, False] for key in ("soft", "blackjack", "doubled", "split", "dealer_bust")},
    "switched": [True, False],
}


def test_no_condition_of_a_boost_is_left_out():
    assert set(CONDITIONS) == set(Boost._fields) - {"name", "plus", "times"}


@pytest.mark.parametrize("key", CONDITIONS)
def test_every_condition_of_a_boost(key):
    table = rules_of("switch" if key == "switched" else "european", split_to=2, double_on="any")
    conditions = [{}, *({key: value} for value in CONDITIONS[key])]
    tables = [
        table,
        *(read_rules({"boosts": [c | {"plus": 1, "times": 2}]}, table) for c in conditions),
    ]
    assert key != "holding" or set(CONDITIONS[key]) <= set(SHOES[table.hands])
    # Each pays more than no boost, and less than one that always fires.
    never, always, *others = (prove_without_resplits(rules)[0] for rules in tables)
    assert len(set(others)) == len(others)
    assert all(never < each < always for each in others)


@pytest.mark.parametrize("table", ["free-bet", "single-deck-peek"])
def test_boosts_together_with_other_rules(table):
    boosts = [
        {"holding": 5, "plus": 2},
        {"soft": True, "times": 3},
        {"dealer_bust": True, "plus": 1},
    ]
    assert proof(rules_of(table, boosts=boosts, charlie=4, player_21_wins=True))


def hands_paid_unlike_the_solver_says(rules, rounds=300):
    """Real cards, in their suits and their order, beside the solver's own arrays."""
    random, told, bet = Random(0), rulings.rulings_for(rules), rules.min_bet * 10 * CHIP
    rules, gains = rules._replace(max_bet=bet), boost_gains(rules)
    for _ in range(rounds):
        round_ = Round(rules, bet, shuffled(rules, random))
        while round_.moves:
            round_.play(random.choice([*round_.moves, round_.moves[-1], *round_.moves[:2]]))
        for each in round_.hands:
            hand = each.hand
            if each.net > 0 and not (hand.facts.trio and hand.suit):
                at = told.wins.index((hand.past, each.result)), hand_rows(0)[hand.values]
                if each.net != pytest.approx(bet * (told.pays[told.pay_number[at]] + gains[at])):
                    yield hand


@pytest.mark.parametrize("key", ALLOWED)
def test_no_rule_pays_by_what_the_solver_cannot_see(key):
    assert not list(hands_paid_unlike_the_solver_says(table_with(key, [*ALLOWED[key].values][-1])))


def test_a_rule_on_red_hands_fails_loudly(forgetting, monkeypatch):
    """It widens `suit`, which the solver knows only for a trio."""
    rules, usual = table_with("hands", 2), settlement._won

    def with_red_hands_doubled(rules, hand, result):
        wins, per = usual(rules, hand, result)
        return wins * (1 + (wins > 0 and hand.suit in ("h", "d"))), per

    assert not list(hands_paid_unlike_the_solver_says(rules))
    monkeypatch.setattr(settlement, "_won", with_red_hands_doubled)
    suited = property(lambda hand: facts_of(hand.drawn, hand.past)._replace(suit=hand.suit))
    monkeypatch.setattr(Hand, "kind", suited)
    cached_rules_for.cache_clear()
    assert list(hands_paid_unlike_the_solver_says(rules))
    forgetting()
    with pytest.raises(NotSolved, match="knows no suits"):
        solve_shoe(rules, counts(SHOES[2]))


def test_a_rule_with_no_words_yet_can_be_proved(monkeypatch):
    monkeypatch.delitem(DESCRIPTIONS, "ties_lose")
    assert table_with("ties_lose", True).ties_lose


@pytest.mark.parametrize("seed", range(6))
def test_mixtures_of_rules(seed):
    assert proof(random_rules(seed))


@pytest.fixture
def forgetting():
    """Around a change to the engine, which remembers its answers."""

    def forget():
        for module in [each for name, each in sys.modules.items() if re.match(CALCULATING, name)]:
            for each in vars(module).values():
                getattr(each, "cache_clear", lambda: None)()

    forget()
    yield forget
    forget()


def test_the_solver_follows_a_bonus_that_only_the_engine_is_told_of(forgetting, monkeypatch):
    rules, usual = table_with("hands", 1), settlement._won
    before = prove_without_resplits(rules)[0]

    def with_a_five_card_bonus(rules, hand, result):
        wins, per = usual(rules, hand, result)
        return (2 * wins if wins > 0 and (hand.total, hand.cards) == (21, 5) else wins), per

    monkeypatch.setattr(settlement, "_won", with_a_five_card_bonus)
    forgetting()
    assert prove_without_resplits(rules)[0] > before


def test_the_proof_fails_for_a_rule_that_is_hidden_from_the_solver(forgetting, monkeypatch):
    usual = settlement.net_of  # which only the round calls

    def with_a_five_card_bonus(rules, hand, result, bet):
        net = usual(rules, hand, result, bet)
        return 2 * net if net > 0 and (hand.total, hand.cards) == (21, 5) else net

    monkeypatch.setattr(settlement, "net_of", with_a_five_card_bonus)
    with pytest.raises(AssertionError):
        prove_without_resplits(table_with("hands", 1))
