import re

import pytest

from tests.helpers import cases
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import UP_CARDS, value_name
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import chart_for
from tui_blackjack.strategy.chart_rows import SECTIONS
from tui_blackjack.strategy.hand_parser import read_hand
from tui_blackjack.strategy.question import answer_question, read_question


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


@pytest.mark.slow
@pytest.mark.parametrize("case", cases("spellings.jsonl"), ids=lambda case: " ".join(case["typed"]))
def test_spellings(run, case):
    answer = run("", *case["typed"], "--json").json
    if "best" in case:
        assert answer["best"] == case["best"]
    else:
        same = run("", *case["same_as"], "--json").json
        for each in (answer, same):  # how deep the shoe is dealt changes no value
            each.pop("table", None)
            each.get("rules", {}).pop("penetration", None)
        assert answer == same


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("106", "T 6"),
        ("ace of spades and Seven", "As 7"),
        ("hA/s10", "Ah Ts"),
        ("K♥️+2", "Kh 2"),
        ("pair of 8s", "8 8"),
        ("a pair of sixes", "6 6"),
        ("11 5", "A 5"),
        ("234", "2 3 4"),
    ],
)
def test_more_spellings(typed, cards):
    assert format_cards(read_hand(typed)) == cards


def test_the_position_may_stand_among_the_options(run):
    usual = run("hint switch --hand 5T --hand T6 --dealer 6 --json").json
    assert run("hint switch --json 5T T6 vs 6").json == usual
    assert run("hint switch 'A 7 v 9' --json").json == run("hint switch A 7 against 9 --json").json


@pytest.mark.slow
@pytest.mark.parametrize("table", ["switch", "single-deck", "european ES10"])
def test_a_total_is_answered_as_the_chart_would(table):
    rules = find_table(table).rules
    for row in (*SECTIONS["hard"], *SECTIONS["soft"]):
        for up in UP_CARDS:
            rows = answer_question(read_question(rules, [str(row)], value_name(up))).rows
            assert rows[0].move is chart_for(advisor_for(rules)).ranked[row, up][0]


def test_a_total_names_the_hands_that_differ(run):
    assert {"hand": "10,2", "best": "hit"} in run("hint single-deck-peek 12 vs 4 --json").json[
        "exceptions"
    ]
    assert "Exceptions: split with 8,8; stand with A,10,5" in run("hint six-deck 16 vs 10").out
    assert "Exceptions: hit with 10,2 or A,A,10; split with 6,6." in run("hint switch 12 vs 5").out
    assert run("hint six-deck 21 vs 10 --json").json["best"] == "stand"


def test_insurance_is_valued_under_an_ace(run):
    seen = "2345 2345 6789"
    answer = run("hint single-deck 67 vs A --json --seen", seen).json
    assert answer["insurance"] == pytest.approx((3 * 16 / 37 - 1) / 2)
    assert "take it. 43.2% of the unseen" in run("hint single-deck 67 vs A --seen", seen).out
    assert "insurance" not in run("hint single-deck 67 vs K --json").json


def test_the_dealers_totals_give_back_the_value_of_standing(run):
    answer = run("hint switch T9 vs T --seen 5555 --json").json
    dealer = answer["dealer"]
    won, lost = dealer["17"] + dealer["18"] + dealer["bust"], dealer["20"] + dealer["21"]
    assert sum(dealer.values()) == pytest.approx(1, abs=1e-6)
    assert won - lost - dealer["blackjack"] == pytest.approx(answer["ev"]["stand"], abs=1e-6)


def test_a_hand_from_a_split(run):
    split = run("hint '1D NDAS LS' 83 vs 6 --split --json").json["ev"]
    alone = run("hint '1D NDAS LS' 83 vs 6 --seen 8 --json").json["ev"]
    assert split == pytest.approx({move: alone[move] for move in ("hit", "stand")}, abs=1e-6)
    plain_21 = run("hint single-deck AK vs 6 --split --json").json["ev"]
    assert list(plain_21) == ["stand"]
    assert 0.8 < plain_21["stand"] < 1


@pytest.mark.parametrize(
    ("asked", "same_as"),
    [
        ("16vs10", "16 vs 10"),
        ("A7vA", "A7 vs A"),
        ("KQvT", "KQ vs T"),
        ("five seven v. seven", "57 vs 7"),
        ("a 7 against a", "A7 vs A"),
        ("a soft 18 against the dealer's ace", "soft 18 vs A"),
        ("sixteen versus a face card", "16 vs 10"),
        ("Should I hit a 12 against a 3?", "12 vs 3"),
        ("what do I do with eights when the dealer shows an 8", "88 vs 8"),
        ("I have a 10 and a 6, dealer has a 9 showing", "T6 vs 9"),
        ("dealer shows 6 and I have two 9s", "99 vs 6"),
        ("aces against an ace of spades", "AA vs A"),
        ("5,10 and 10,6 against a 6", "5T T6 vs 6"),
    ],
)
def test_questions_as_people_ask_them(run, asked, same_as):
    answer = run(f"hint switch {same_as} --json").json
    assert run("hint switch --json", asked).json == answer
    assert run("hint switch --json", *asked.split()).json == answer


def test_the_table_may_follow_count(run):
    assert "Running count" in run("play --plain --count six-deck").out
    assert "Counting: Hi-Lo" in run("chart --html --count switch").out
    assert "required: TABLE" in run("play --count zen").refusal


@pytest.mark.parametrize(
    "question",
    [
        "single-deck 10,2 vs 4",
        "single-deck 16 vs 10",
        "single-deck T6 vs T --seen '5 5 4 4'",
        "six-deck 16 vs 10 at +3",
        "switch --hand 93 --hand 4T --dealer 6",
        "switch --hand 93 --hand 4T --dealer 6 --seen KK",
        "spanish-21 T6 vs A",
    ],
)
def test_a_hint_advises_its_best_move_with_the_reason_that_json_gives(run, question):
    answer, lines = run(f"hint {question} --json").json, run(f"hint {question}").out.splitlines()
    (advice,) = (line for line in lines if re.match(r"[A-Z][a-z]+\. ", line))
    assert advice.startswith(f"{answer['best'].title()}. {answer['reason']}")
    assert len(answer["reason"]) > 20


def test_where_the_chart_differs_a_hint_says_so_after_the_best_move(run):
    answer = run("hint single-deck 10,2 vs 4 --json").json
    assert answer["best"] == "hit"
    assert answer["reason"].endswith("The chart says stand, which is almost as good.")
