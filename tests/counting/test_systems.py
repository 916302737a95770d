import pytest

from tests.helpers import DECK, rules_of
from tui_blackjack.counting.ramps import read_ramp
from tui_blackjack.counting.systems import Count, all_systems, find_system
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.figures import signed


def test_half_a_shoe_seen_at_six_is_exactly_two():
    count = find_system("hi-lo").count_of(
        rules_of("six-deck", decks=6), (12, 18, 12, 12, 12, 12, 6, 12, 12, 48)
    )
    assert (count, count.decks_left, count.true) == ((6, 156, 52, 0), 3, 2)
    assert Count(6, 157, 52).true == 1


@pytest.mark.parametrize(
    ("running", "unseen", "true"), [(-1, 311, "-1"), (0, 52, "0"), (1, 311, "0"), (-6, 156, "-2")]
)
def test_the_true_count_is_rounded_down_and_never_minus_zero(running, unseen, true):
    assert signed(Count(running, unseen, 52).true) == true


@pytest.mark.parametrize("system", all_systems().values(), ids=all_systems())
def test_a_system_is_balanced_and_its_average_shoe_has_the_count(system):
    assert system.tags_of(card.value for card in DECK) == 0
    shoe = system.shoe_at(rules_of("six-deck", decks=6), 3)
    assert sum(shoe) == pytest.approx(312)
    assert -sum(n * tag for n, tag in zip(shoe, system.tags, strict=True)) == pytest.approx(18)


def test_systems_as_people_write_them():
    assert {find_system(name).name for name in ("HiLo", "hi lo", "Hi-Lo")} == {"hi-lo"}
    assert find_system("Omega II").name == "omega-2"
    with pytest.raises(BadInput, match="did you mean 'zen'"):
        find_system("zenn")


def test_a_ramp():
    ramp = read_ramp("1, 2,4 8  12")
    assert [ramp.units(count) for count in (-5, 0, 1, 3, 4, 20)] == [1, 1, 2, 8, 12, 12]


@pytest.mark.parametrize("text", ["", "1 x", "0 1", "1.5", "-1", "1 " * 31, "1001", "²"])
def test_a_bad_ramp(text):
    with pytest.raises(BadInput, match="a ramp is"):
        read_ramp(text)
