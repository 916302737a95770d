import json
import math
import re
import subprocess
import sys
from random import Random

import pytest

from tests.helpers import ROOT, cases, deal, rules_of
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import BadInput, Move, Phase, Round, shuffled
from tui_blackjack.engine.cards import format_cards, parse_cards
from tui_blackjack.engine.hands import hand_of, total_of
from tui_blackjack.engine.shoe import NONE_SEEN, Shoe, random_source, unseen, with_cards
from tui_blackjack.engine.trick_round import TrickRound
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.engine.view import play_position
from tui_blackjack.solver.calculation.build import solve_shoe
from tui_blackjack.strategy import exact
from tui_blackjack.strategy.advisor import Advisor, advisor_for, best_first
from tui_blackjack.strategy.exact import ExactValues
from tui_blackjack.strategy.hand_parser import HandTotal
from tui_blackjack.strategy.question import answer_question, read_question


@pytest.mark.slow
def test_the_reference_values():
    for case in cases("values.jsonl") + cases("casino-values.jsonl") + cases("game-values.jsonl"):
        rules, (up,) = find_table(case["table"]).rules, parse_cards(case["dealer"])
        hand = hand_of(*parse_cards(case["hand"]))
        seen = with_cards(NONE_SEEN, [*hand.cards, up, *parse_cards(case.get("seen", ""))])
        for move, value in (
            ExactValues(rules, play_position(rules, hand, up), seen).values().items()
        ):
            resplits = move == "split" and rules.split_to > 2
            assert value == pytest.approx(case["ev"][move], abs=0.003 if resplits else 1e-6), case


def by_a_whole_solve(rules, position, hand, seen):
    """The whole-table solver takes out the hand, the up card and a split's pair cards itself."""
    back = [*hand.cards, position.up, *hand.cards[:1] * (position.split_hands - 1)]
    shoe = with_cards(unseen(rules, seen), back)
    return Advisor(rules, solve_shoe(rules, shoe, {hand.drawn[0]}))


@pytest.mark.slow
@pytest.mark.parametrize("table", ["switch-vegas 2D", "1D RSA HSA LS"])
def test_down_a_shoe_the_values_are_those_of_a_whole_solve(table):
    rules, random = find_table(table).rules, Random(2)
    top = parse_cards("8 8 6 8 8 T 8 3" if rules.can_switch else "8 6 8 T 8 3")
    shoe = Shoe(tuple(shuffled(rules, random, top)))
    for _ in range(2 if rules.can_switch else 4):
        round_ = Round(rules, 1000, shoe.order(random))
        while not round_.outcome:
            position, seen = round_.position(), round_.seen(shoe.seen)
            rows = ExactValues(rules, position, seen).solve()
            for hand, value in (part for row in rows for part in row.hands):
                whole = by_a_whole_solve(rules, position, hand, seen).values
                assert value == pytest.approx(
                    whole.starting_value(hand, position.up.value), abs=1e-6
                )
            if position.phase is Phase.PLAY:
                whole = by_a_whole_solve(rules, position, position.hands[0], seen)
                values = {row.move: row.value for row in rows}
                assert values == pytest.approx(whole.move_values(position), abs=2e-6)
            round_.play(rows[0].move)
        shoe = shoe.after(round_.dealt, 90)


def test_the_hole_card_changes_no_value():
    rounds = [deal("six-deck", f"T 9 6 {hole}") for hole in "2K"]
    low, high = (ExactValues(r.rules, r.position(), r.seen(NONE_SEEN)).values() for r in rounds)
    assert low == high


def test_insurance_counts_the_tens_left():
    round_ = deal("single-deck", "2 A 3 4")
    seen = round_.seen((0, 3, 3, 3, 4, 4, 0, 0, 0, 0))
    assert ExactValues(round_.rules, round_.position(), seen).values()[Move.INSURE] == 0.25


def test_when_the_cards_could_run_out_a_full_shoe_stands_in():
    rules, round_ = rules_of("single-deck"), deal("single-deck", "2 7 3 2")
    exact = ExactValues(rules, round_.position(), round_.seen((4, 1, 2, 4, 4, 4, 3, 4, 4, 16)))
    assert exact.values() == advisor_for(rules).move_values(round_.position())


def test_a_split_with_too_few_cards_left_is_said_to_be_valued_from_a_full_shoe(run):
    seen = [3, 4, 4, 4, 4, 4, 4, 4, 4, 10]
    line = {"table": "1D 90%", "bet": 10, "seen": seen, "cards": "T T T T T T A", "moves": "stand"}
    (decision,) = run("replay - --json", stdin=json.dumps(line)).json["decisions"]
    assert decision["too_few_cards"] == ["split"]
    assert decision["exact"]["split"] == run("hint 1D TT vs T --json").json["ev"]["split"]
    assert decision["exact"]["stand"] == pytest.approx(0)  # the peek leaves the dealer a ten


def assert_can_be_won(rules, values):
    doubled = {Move.DOUBLE: 2, Move.SPLIT: 2 * rules.split_to}
    for move, value in values.items():
        most = 4 * rules.split_to if move.phase is Phase.SWITCH else doubled.get(move, 1)
        assert abs(value) <= max(most, 1.5) + 1e-6, values


SMALL_SHOE_TABLES = ["single-deck", "1D RSA HSA LS", "1D ENHC SP3", "switch-vegas 1D"]


@pytest.mark.slow
@pytest.mark.parametrize("table", SMALL_SHOE_TABLES)
def test_the_last_cards_of_any_shoe_give_values_that_a_hand_could_win(table):
    rules, random = find_table(table).rules, Random(1)
    for _ in range(60):
        cards = list(shuffled(rules_of("six-deck", decks=1), random))
        if random.random() < 0.5:  # pairs, and shoes that are rich in one card
            common = random.choice(cards).value
            cards.sort(key=lambda card: (card.value != common) * random.random())
        left = random.randint(4, 24)
        to_come, discards = random.sample(cards[:left], left), cards[left:]
        shoe = Shoe(tuple(to_come), tuple(discards), with_cards(NONE_SEEN, discards))
        round_ = Round(rules, 1000, shoe.order(random))
        while not round_.outcome:
            assert_can_be_won(
                rules, ExactValues(rules, round_.position(), round_.seen(shoe.seen)).values()
            )
            round_.play(round_.moves[-1] if random.random() < 0.5 else round_.moves[0])


@pytest.mark.slow
@pytest.mark.parametrize("table", SMALL_SHOE_TABLES)
def test_any_question_is_answered_or_told_that_too_few_cards_are_left(table):
    rules, random, refused = find_table(table).rules, Random(1), []
    for _ in range(30):
        up, *cards = shuffled(rules_of("six-deck", decks=1), random)
        hands = [
            format_cards(cards[at : at + 2]) for at in (0, 2)[: random.randint(1, rules.hands)]
        ]
        if random.random() < 0.3:
            hands = [str(HandTotal(*total_of([card.value for card in cards[:2]])))]
        try:
            seen = format_cards(cards[4 + random.randint(0, 14) :])
            found = answer_question(read_question(rules, hands, str(up), seen))
        except BadInput as refusal:
            refused.append(str(refusal))
            continue
        assert_can_be_won(rules, {row.move: row.value for row in found.rows})
        assert sum(found.dealer.values()) == pytest.approx(1)
    assert 0 < len(refused) < 25
    assert all(re.match("too few cards are left|the cards that are left", r) for r in refused)


def test_the_dealers_chances_from_a_dozen_cards(run):
    seen = "2 2 2 2 3 3 3 3 4 4 4 5 5 6 6 6 7 7 8 8 9 9 9 9 A A A" + " T" * 12
    answer = run("hint single-deck 8T vs A --json --seen", seen).json
    assert sum(answer["dealer"].values()) == pytest.approx(1, abs=1e-6)


def test_values_that_differ_in_the_last_bit_keep_their_order(monkeypatch):
    values = {Move.HIT: 0.3, Move.STAND: math.nextafter(0.3, 1), Move.DOUBLE: 0.1}
    shoe = shuffled(rules := rules_of("switch"), random_source(0), parse_cards("T T 9 6 6"))
    (round_ := TrickRound((Trick.UNDO,), rules, 1000, shoe)).play(Move.KEEP)
    monkeypatch.setattr(exact, "_solved", lambda _, holdings: dict.fromkeys(holdings, values))
    in_order = [move for move in round_.moves if move is not Move.DOUBLE]
    assert list(exact.play_values.__wrapped__(exact.trick_position(round_))) == [
        *in_order,
        Move.DOUBLE,
    ]
    assert list(best_first(values)) == list(values)


def test_numpys_false_warnings_about_matrix_products_are_not_shown():
    script = """
import numpy, tui_blackjack.solver.calculation
huge = numpy.full((2, 2), 1e308)
eval("huge @ huge", {"huge": huge, "__name__": "%s"})
"""

    def warned(module):
        ran = subprocess.run([sys.executable, "-c", script % module], cwd=ROOT, capture_output=True)
        return b"encountered in matmul" in ran.stderr

    assert warned("another_program")
    assert not warned("tui_blackjack.solver.calculation.dealer")
