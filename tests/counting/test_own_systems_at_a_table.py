"""A player's file means the same at any table, and what a table cannot do with it is said."""

import pytest

from tests.helpers import TABLES, rules_of, sit
from tui_blackjack.coach.judging.phrases import index_rule
from tui_blackjack.counting.analysis_cache import analysis_for
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.counting.ramp_stats import rotated_tags
from tui_blackjack.counting.system_files import all_systems, find_system
from tui_blackjack.reports.counting.analysis_report import cell_name, play_lines
from tui_blackjack.reports.counting.count_text import counter_greeting

HI_LO = 'base = "hi-lo"\n[indices]\n'
UNPLAYABLE = HI_LO + '"15 vs 10" = ["surrender 0", "stand 6"]\n"19 vs 2" = 3\ninsurance = false'
SKIPPED = (
    "Index skipped, as this table cannot play it: surrender hard 15 against 10.",
    'Index skipped until you name its move, as "stand 2": hard 19 against 2.',
)
SPANISH = "tags = [-1, 1, 1, 1, 1, 0, 0, 0, 0, -1]"


@pytest.fixture
def written(home):
    def write(text):
        (file := home / "mine.toml").write_text(text)
        return str(file)

    return write


def plays_of(file, rules):
    chart = index_chart_for(rules, find_system(file))
    return {cell_name(play.cell): play_lines(play) for play in chart.plays()}


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "count six-deck --system",
        "count six-deck --json --system",
        "plan six-deck --count",
        "plan six-deck --json --count",
        "simulate six-deck --rounds 9 --jobs 1 --count",
        "chart six-deck --html --count",
        "play six-deck --plain --seed 1 --count",
    ],
)
def test_an_index_that_cannot_be_played_is_skipped_and_said_to_be(run, written, command):
    status, out, err = run(command, written(UNPLAYABLE))
    said = " ".join((out + err).split())
    assert (status, *map(said.count, SKIPPED)) == (0, 1, 1)


@pytest.mark.slow
def test_the_table_says_what_is_skipped_and_plays_the_rest(written):
    file = written(UNPLAYABLE)
    plays = plays_of(file, rules_of("six-deck"))
    assert plays["hard 15 against 10"] == ["stand from +6, else hit"]
    assert "hard 19 against 2" not in plays
    assert counter_greeting(sit("six-deck", count=file)) == " ".join(SKIPPED)


@pytest.mark.slow
def test_a_bare_number_is_for_playing_the_hand_and_surrender_is_named(written):
    lines = '"15 vs 10" = 6\n"15 vs 9" = ["surrender 1", 7]\n"16 vs A" = "stand 8"\n'
    lines += '"16 vs 10" = ["surrender 3", "stand 0"]'
    plays = plays_of(written(HI_LO + lines), rules_of("six-deck", surrender="any"))
    assert plays["hard 15 against 10"] == [
        "surrender from 0, else hit",
        "if you cannot: stand from +6, else hit",
    ]
    assert plays["hard 15 against 9"] == [
        "surrender from +1, else hit",
        "if you cannot: stand from +7, else hit",
    ]
    assert plays["hard 16 against A"][1] == "if you cannot: stand from +8, else hit"
    assert plays["hard 16 against 10"][0] == "surrender from +3, else stand from 0, else hit"


@pytest.mark.slow
def test_no_insurance_is_never(run, written):
    file = written(UNPLAYABLE)
    assert run("count six-deck --json --system", file).json["insurance"] is None
    assert "Never insure." in run("count six-deck --system", file).out
    insurance = analysis_for(rules_of("six-deck"), find_system(file)).insurance
    assert index_rule(insurance) == "Never insure"


@pytest.mark.slow
def test_tags_from_the_two_to_the_ace_are_warned_of(run, written):
    file = written("tags = [1, 1, 1, 1, 1, 0, 0, 0, -1, -1]")
    warning = "The ace comes first: [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]."
    assert warning in run("plan six-deck --count", file).out


@pytest.mark.parametrize("table", ["six-deck", "single-deck", "spanish-21", "switch"])
@pytest.mark.parametrize("system", all_systems().values(), ids=all_systems())
def test_the_order_of_any_known_systems_tags_is_told(table, system):
    analysis = analysis_for(rules := TABLES[table].rules, system)
    turned = system._replace(tags=(*system.tags[1:], system.tags[0]))
    assert rotated_tags(rules, analysis) is None
    assert rotated_tags(rules, analysis._replace(system=turned)) == system.tags


@pytest.mark.slow
def test_tags_that_add_up_to_nothing_on_the_tables_deck_are_balanced_there(run, written):
    file = written(f"{SPANISH}\nstart = 4")
    count = run("count spanish-21 --json --system", file).json
    assert (count["start"], "true_count" in count["edge_by_count"][0]) == (0, True)
    assert "true_count" in run("plan spanish-21 --json --count", file).json["bets"][0]
    assert sit("spanish-21", count=file).counter.system.is_balanced
    seen = (0, 12, 0, 0, 0, 0, 0, 0, 0, 0)
    there = find_system(file).count_of(rules_of("spanish-21"), seen)
    elsewhere = there.system.count_of(rules_of("six-deck"), seen)
    assert (there.running, there.true, elsewhere.running, elsewhere.true) == (12, 2, 16, 16)
