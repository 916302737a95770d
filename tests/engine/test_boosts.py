import json

import pytest

from tests.helpers import TABLES, ask, cases, deal, rules_of
from tui_blackjack.coach.judging.reasons import explain_move
from tui_blackjack.config.boost_words import boost_text
from tui_blackjack.engine import CHIP, Move
from tui_blackjack.engine.boosts import Boost, read_boost
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.engine.events import BoostFired
from tui_blackjack.reports.common.rounds import extra_payout_lines, result_text
from tui_blackjack.solver.calculation.build import solve, solve_edge
from tui_blackjack.solver.calculation.deals import every_deal, house_edge
from tui_blackjack.strategy.advisor import advisor_for

TWENTY_ONE, LONG = {"total": [21], "times": 3}, {"least_cards": 3, "plus": 2}
FILE = """base = "switch"
boosts = [
  { total = [21], times = 3, name = "Bullseye" },
  { least_cards = 3, plus = 2 },
]
"""


@pytest.fixture
def table(home):
    (home / "boosted.toml").write_text(FILE)
    return home / "boosted.toml"


@pytest.mark.parametrize("case", cases("boost-rounds.jsonl"), ids=lambda case: case["why"])
def test_rounds(case):
    round_ = deal(case["table"], case["cards"], case["moves"], boosts=case["boosts"])
    hands = [
        {"cards": format_cards(each.hand.cards), "net": each.net / CHIP} for each in round_.hands
    ]
    played = {
        "net": round_.outcome.net / CHIP,
        "hands": hands,
        "dealer": format_cards(round_.dealer.cards),
    }
    assert played == case["expected"]


@pytest.mark.slow
@pytest.mark.parametrize("case", cases("boost-values.jsonl"))
def test_values(case):
    values = ask(rules_of(case["table"], boosts=case["boosts"]), case["hand"], case["dealer"])
    assert values == pytest.approx(case["ev"], abs=1e-6)


@pytest.mark.parametrize(
    ("boosts", "percent"),
    [
        ([TWENTY_ONE], 27.19),
        ([LONG], 43.37),
        ([TWENTY_ONE, LONG], 110.45),
        ([{"dealer_bust": True, "plus": 2}], 39.83),
        ([{"switched": True, "times": 2}], 30.68),
        ([{"holding": 7, "times": 2}], 6.56),
    ],
)
def test_edges(boosts, percent):
    assert -100 * solve_edge(rules_of("switch", boosts=boosts)) == pytest.approx(percent, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["switch-vegas", "spanish-21", "free-bet"])
def test_the_quick_edge_is_that_of_the_whole_table(name):
    table = solve(rules := rules_of(name, boosts=[TWENTY_ONE, LONG]))
    assert solve_edge(rules) == pytest.approx(house_edge(rules, every_deal(table)), abs=1e-6)


def test_a_pay_of_thousands_is_stored_whole():
    rules = rules_of("switch", boosts=[{"times": 1000}, {"times": 50}])
    (one, two) = (
        ask(each, "T 9", "6")[Move.STAND]
        for each in (rules, rules_of("switch", boosts=[{"times": 2}]))
    )
    plain = ask(TABLES["switch"].rules, "T 9", "6")[Move.STAND]
    assert one == pytest.approx(plain + 49_999 * (two - plain), rel=1e-6)


def test_a_settled_hand_says_what_paid_it():
    boosts = [TWENTY_ONE | {"name": "Bullseye"}, LONG, {"soft": True, "plus": 9}]
    round_ = deal("switch", "6c Tc 9d 5d Kc Ts 9c", "keep double stand", boosts=boosts)
    won, plain = (view := round_.view()).hands
    assert [(each.before, each.after) for each in won.fired] == [(1000, 3000), (3000, 9000)]
    assert round_.events[-2:] == [BoostFired(0, each) for each in won.fired]
    assert [result_text(each, view.dealer) for each in (won, plain)] == [
        "beats 18, 9:1",
        "beats 18",
    ]
    assert list(extra_payout_lines(view)) == [
        "Hand 1: 10, win with 3 cards or more +2 makes 30, Bullseye ×3 makes 90, "
        "the double makes 100."
    ]


def test_any_unusual_pay_is_named():
    view = deal("switch", "Tc Ts 9d Kc Kd 9c", "keep stand stand").view()
    view.hands[0].net = 15 * CHIP
    assert result_text(view.hands[0], view.dealer) == "beats 18, 3:2"


@pytest.mark.parametrize(
    ("boost", "words"),
    [
        ({"total": list(range(4, 18)), "times": 3}, "a win on 17 or less pays ×3"),
        ({"total": [20, 21], "soft": True, "plus": 2}, "a soft win on 20 or 21 pays +2"),
        ({"most_cards": 2, "holding": 1, "plus": 1}, "a win with 2 cards and an ace pays +1"),
        ({"dealer_bust": True, "split": False, "plus": 1, "times": 2},
         "an unsplit win by the dealer's bust pays +1 ×2"),
    ],
)  # fmt: skip
def test_a_boost_in_words(boost, words):
    assert boost_text(read_boost(boost)) == words


@pytest.mark.slow
@pytest.mark.parametrize(
    ("boost", "cards", "said"),
    [
        (TWENTY_ONE | {"times": 30}, "T T 6 9 9", "Hit. Draw a 2, and a win pays 30 to 1"),
        ({"total": [15], "times": 3}, "T T 7 5 5", "Stand. As it is, a win pays 3 to 1"),
        ({"doubled": True, "times": 3}, "T T 8 3 3", "Double. With one more card, a win pays up"),
        ({"split": True, "times": 3}, "T T T T T", "Split. Each half has its own chance"),
    ],
)
def test_the_reason_is_the_boost(boost, cards, said):
    round_ = deal("switch", cards, "keep", boosts=[boost])
    assert explain_move(advisor_for(round_.rules), round_.position()).startswith(said)


@pytest.mark.parametrize(
    ("boosts", "said"),
    [
        ("[{ totl = [21] }]", "boost 1: unknown key 'totl': did you mean 'total'?"),
        ("[{ plus = 1 }, { name = 'Big', times = 1.5 }]", "boost 2 ('Big'): times must be"),
        ("[{ total = [22] }]", "boost 1: total must be"),
        ("[{ holding = 11 }]", "boost 1: holding must be"),
        ("[{ soft = 'yes' }]", "boost 1: soft must be true or false"),
        ("[{ plus = -1 }]", "boost 1: plus must be"),
        ("[{ least_cards = 5, most_cards = 3 }]", "boost 1: least_cards must be at most"),
        ("[3]", "boost 1: write it like"),
        ("{ plus = 1 }", "boosts must be a list"),
        ("[" + "{ times = 1000 }," * 3 + "]", "over 1,000,000 to 1"),
        ("[" + "{}," * 21 + "]", "at most 20 boosts"),
    ],
)
def test_a_bad_boost_is_named_with_its_key(run, table, boosts, said):
    table.write_text(f'base = "switch"\nboosts = {boosts}')
    assert said in run("edge boosted").refusal


@pytest.mark.slow
def test_a_file_with_boosts_is_played_hinted_charted_and_replayed(run, table):
    said = run("play boosted --plain --cards 'Tc Ts 9d 6c Kc 5d 9c'", stdin="\nk\nh\ns\n").out
    assert "Bullseye ×3 makes 90" in said
    assert run("hint boosted T9 vs 6 --json").json["ev"]["hit"] == pytest.approx(-0.1294406)
    assert run("chart boosted --json").json["hard"]["16"]["6"] == "Hs3"
    assert "no trip" in run("plan boosted --bet 10 --hours 1").refusal
    edge = run("edge boosted --json").json["house_edge"]
    simulated = run("simulate boosted --rounds 5000 --seed 1 --jobs 1 --json").json
    assert edge == pytest.approx(-1.1045, abs=1e-4)
    assert simulated["house_edge"] == pytest.approx(edge, abs=3 * simulated["standard_error"])
    run("play boosted --plain", stdin="\n" + "n\nk\ns\ns\n\n" * 3)
    table.unlink()
    history = run("history --json").out
    nets = [each["net"] for each in run("replay - --json", stdin=history).json_lines]
    assert nets == [json.loads(line)["net"] for line in history.splitlines()] != []


def test_a_table_without_boosts_keeps_its_keys():
    rules = TABLES["switch"].rules
    assert "boosts" not in rules.to_data()
    assert rules_of("switch", boosts=[]).strategy_key == rules.strategy_key
    named, unnamed = (rules_of("switch", boosts=[LONG | name]) for name in ({"name": "A"}, {}))
    assert named.strategy_key == unnamed.strategy_key != rules.strategy_key


@pytest.mark.parametrize("key", sorted(set(Boost._fields) - {"name", "plus", "times"}))
def test_every_condition_has_words(key):
    values = {type(None): [True, False], int: [4, 5], tuple: [(20,), (21,)]}
    boosts = [Boost(**{key: value}) for value in values[type(Boost._field_defaults[key])]]
    assert len({boost_text(each) for each in (Boost(), *boosts)}) == 3
