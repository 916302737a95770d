"""The editions' data, and their seeds."""

from collections import Counter
from datetime import date
from itertools import product
from random import Random
from string import ascii_uppercase, digits

import pytest

from tests.play.tour.touring import BOOK, FAVOURS, PLACES, holding
from tui_blackjack.config.files import read_asset
from tui_blackjack.engine import BadInput
from tui_blackjack.play.tour import seeds
from tui_blackjack.play.tour.editions import edition_data
from tui_blackjack.play.tour.favours import is_compatible, with_favours
from tui_blackjack.play.tour.seeds import Loadout, code_of, loadout_of, new_seed, read_seed
from tui_blackjack.play.tour.state import BossChoice
from tui_blackjack.play.tour.steps import aim_twist
from tui_blackjack.play.tour.tour_config import config_for, favours_of, places_of
from tui_blackjack.play.tour.valuing import edge
from tui_blackjack.reports.tour.choices import favour_card, tour_text
from tui_blackjack.reports.tour.stop_text import aim_text
from tui_blackjack.ui.felt.art.pixels import text_drawing


def test_there_is_enough_of_everything():
    families = Counter(each.family for each in BOOK.favours.values())
    assert len(BOOK.favours) >= 45
    assert sum(number >= 5 for number in families.values()) >= 6
    assert {each.family for each in favours_of(3).values()} == set(tour_text("families"))
    assert sum(not each.boss for each in PLACES.values()) >= 24
    assert 25 <= BOOK.stops[-1].toll / BOOK.stops[0].toll <= 35
    assert any(each.grows for each in BOOK.favours.values())
    assert not FAVOURS.keys() & PLACES.keys()  # the collection keeps both by name


@pytest.mark.slow
def test_every_favour_gains_by_itself():
    for favour in FAVOURS.values():
        assert is_compatible(favour, [], BOOK.rules, [{}])
        assert edge(with_favours(BOOK.rules, [favour])) > 0.05, favour.name


@pytest.mark.parametrize("edition", seeds.EDITIONS)
def test_all_of_it_can_be_drawn(edition):
    for favour in favours_of(edition).values():
        assert len(text_drawing(favour_card(favour).sign)[0]) <= 17
        assert len(favour.name) <= 15
        assert len(favour.brief) <= 14
    for place in places_of(edition).values():
        assert list(map(len, place.emblem.split())) == [9] * 8


def test_no_place_comes_up_twice():
    for number in range(20):
        config = config_for(read_seed(f"B00T{number}"))
        assert [len(stop.roads) for stop in config.stops] == [2] * 7 + [1]
        assert len({road.name for stop in config.stops for road in stop.roads}) == 15


def test_each_harder_road_keeps_the_handicaps_before_it_and_adds_one():
    def shape(config):
        return (
            config.stops[-1].toll,
            config.prices,
            config.lives,
            config.rounds,
            config.most_favours,
        )

    levels = range(len(edition_data(2)["levels"]))
    shapes = [shape(config_for(new_seed(Loadout(level), Random(0)))) for level in levels]
    unlike = [sum(a != b for a, b in zip(shapes[0], each, strict=True)) for each in shapes]
    assert unlike == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("kit", [Loadout(), Loadout(5, 3, 7), Loadout(2, 1, 4)])
def test_a_code_holds_its_kit_and_reads_in_any_case(kit):
    seed = new_seed(kit, Random(1))
    code = code_of(seed)
    assert (code[0], len(code), loadout_of(seed), seeds.edition_of(seed)) == ("C", 9, kit, 3)
    assert read_seed(f" {code.lower()} ") == read_seed(str(seed)) == seed > 10**18


def test_numbers_stay_with_the_first_edition():
    assert [seeds.edition_of(read_seed(text)) for text in ("0", "5", str(10**18))] == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("D00AAAAA", "no code of this version"),
        ("C00AAAAA", "mistyped"),
        ("B0000000000", "up to ten letters"),
        ("B-1", "up to ten letters"),
        ("-1", "up to ten letters"),
        (str(10**18 + 1), "from 0 to"),
    ],
)
def test_a_bad_seed_is_refused(run, text, why):
    with pytest.raises(BadInput, match=why):
        read_seed(text)
    assert why in run(f"tour --plain --seed={text}").refusal


def test_a_day_has_one_seed_in_every_release():
    assert code_of(seeds.seed_of_the_day(date(2027, 1, 1))) == "B00MJ5DTK"
    last, first = (seeds.seed_of_the_day(day) for day in (date(2027, 1, 31), date(2027, 2, 1)))
    assert (seeds.edition_of(last), seeds.edition_of(first), len(code_of(first))) == (2, 3, 10)


@pytest.mark.parametrize(
    "seed", [new_seed(Loadout(5, 3, 7), Random(2)), seeds.seed_of_the_day(date(2027, 6, 1))]
)
def test_any_one_mistyped_character_is_refused(seed):
    code = code_of(seed)
    assert read_seed(code) == seed and not set(code) & set("0O1ILSZGBU")
    for place, typed in product(range(len(code)), ascii_uppercase + digits):
        if typed != code[place]:
            with pytest.raises(BadInput):
                read_seed(code[:place] + typed + code[place + 1 :])


def test_the_third_edition_says_only_what_differs():
    second, third = favours_of(2), favours_of(3)
    assert second.keys() - third.keys() == set(read_asset("tour/third")["retires"])
    assert all(third[name] == second[name] for name in second.keys() & third.keys())
    assert len(third.keys() - second.keys()) >= 10
    assert edition_data(3)["prices"]["hints"] == edition_data(2)["prices"]["hints"]


def test_what_any_boss_aims_at_fits_one_line():
    longest = max(FAVOURS, key=len)
    twists = [twist for each in PLACES.values() if each.boss for twist in each.boss.twists]
    for aim in (BossChoice(aim_twist(twist, longest), longest) for twist in twists):
        held, dropped = (aim_text(each._replace(aim=aim)) for each in (holding(longest), holding()))
        assert f"aims at {longest}" in held
        assert "aims at" not in dropped
        assert max(len(held), len(dropped)) <= 76
