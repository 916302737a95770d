import pytest

from tests.helpers import DECK, rules_of
from tui_blackjack.counting.ramps import read_ramp
from tui_blackjack.counting.system_files import all_systems, find_system
from tui_blackjack.counting.systems import Count
from tui_blackjack.engine import BadInput, signed

SIX_DECKS = rules_of("six-deck")


def test_half_a_shoe_seen_at_six_is_exactly_two():
    count = find_system("hi-lo").count_of(
        rules_of("six-deck", decks=6), (12, 18, 12, 12, 12, 12, 6, 12, 12, 48)
    )
    assert (count.running, count.unseen, count.decks_left, count.true) == (6, 156, 3, 2)
    assert (count._replace(unseen=157).true, count._replace(unseen=157).rough) == (1, 2)


@pytest.mark.parametrize(
    ("running", "unseen", "true"), [(-1, 311, "-1"), (0, 52, "0"), (1, 311, "0"), (-6, 156, "-2")]
)
def test_the_true_count_is_rounded_down_and_never_minus_zero(running, unseen, true):
    assert signed(Count(find_system("hi-lo"), SIX_DECKS, running, unseen).true) == true


@pytest.mark.parametrize("system", all_systems().values(), ids=all_systems())
def test_a_systems_average_shoe_has_the_count(system):
    assert system.tags_of(DECK) == {"ko": 4, "red-7": 2}.get(system.name, 0)
    shoe = system.shoe_at(rules_of("six-deck", decks=6), 3)
    assert sum(shoe) == pytest.approx(312)
    tags = system.balanced(SIX_DECKS)
    assert -sum(n * tag for n, tag in zip(shoe, tags, strict=True)) == pytest.approx(
        18,
        rel=0.03 if system.red_seven else None,  # the colours carry the rest
    )


def test_systems_as_people_write_them():
    assert {find_system(name).name for name in ("HiLo", "hi lo", "Hi-Lo")} == {"hi-lo"}
    assert find_system("Omega II").name == "omega-2"
    with pytest.raises(BadInput, match="did you mean 'zen'"):
        find_system("zenn")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("1-2-4-8", "1 2 4 8"),
        ("1 - 1.5 - 2", "1 1.5 2"),
        ("$25, $50, $1,000", "25 50 1000"),
        ("0 2 2 X 3", "0 2 2x3"),
        ("-2: 0, 0:1, +2:2x4", "-2:0 0:1 2:2x4"),
        ("1:12", "1-12"),
        ("1 to 12", "1-12"),
        ("[1, 2, 4, 8]", "1 2 4 8"),
        ("TC1=2, TC2=4", "0:1 1:2 2:4"),
        ("1=2 2=4", "0:1 1:2 2:4"),
        ("TC+1: 1 unit; TC +2: 2 units; TC5+: 2 x 6", "1:1 2:2 5:2x6"),
        ("tc ≤ 1 = 2, tc 2-3 = 4, tc > 3 = 8", "1:2 2:4 4:8"),
        ("TC<0=0\nTC0=1\nTC 3 or more = 6", "-1:0 0:1 3:6"),
        ("TC1=$25, TC2=$1,000", "1:25 2:1000"),
        ("RC-4=2, RC0=8", "-5:1 -4:2 0:8"),
    ],
)
def test_ramps_as_counters_write_them(text, read):
    assert str(read_ramp(text)) == read


def test_each_bet_holds_from_its_count_up_and_the_first_also_below():
    ramp = read_ramp("-2:0 0:1 2:2x4")
    bets = [(ramp.units(count), ramp.spots(count)) for count in (-9, -1, 0, 1, 2, 9)]
    assert bets == [(0, 0), (0, 0), (1, 1), (1, 1), (4, 2), (4, 2)]


def test_a_ramp():
    ramp = read_ramp("1, 2,4 8  12")
    assert [ramp.units(count) for count in (-5, 0, 1, 3, 4, 20)] == [1, 1, 2, 8, 12, 12]


@pytest.mark.parametrize("text", ["", "1 x", "0 0", "1.555", "3x2", "-1", "1 " * 31, "1001", "²"])
def test_a_bad_ramp(text):
    with pytest.raises(BadInput, match="a ramp is"):
        read_ramp(text)
