import csv
import io
import re

import pytest

from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import UP_CARDS
from tui_blackjack.reports.learning.chart_tables import chart_grid
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import chart_for
from tui_blackjack.strategy.chart_rows import SECTIONS


def test_the_chart_and_its_exceptions(run):
    chart = run("chart single-deck-peek --json").json
    assert list(chart["hard"]["12"].values()) == list("HHSSSHHHHH")
    assert list(chart["soft"]["18"].values()) == [
        "S",
        "Ds",
        "Ds",
        "Ds",
        "Ds",
        "S",
        "S",
        "H",
        "H",
        "S",
    ]
    assert (chart["hard"]["11"]["A"], chart["pair"]["7,7"]["10"]) == ("Dh", "S")
    assert {"hand": "10,2", "dealer": "4", "best": "hit", "chart": "stand"} in chart["exceptions"]
    assert "10,2 against 4, 6: hit, not stand" in run("chart single-deck-peek").out


def test_chart_values_as_csv(run):
    rows = {
        row["hand"]: row
        for row in csv.DictReader(io.StringIO(run("chart switch --values --csv").out))
    }
    assert len(rows) == 55
    assert float(rows["6,5"]["6"]) == pytest.approx(0.50410354, abs=1e-6)
    assert float(rows["A,10"]["10"]) == pytest.approx(0.92556634, abs=1e-6)


def test_edge_shows_the_published_figure_for_the_same_rules(run, home):
    assert "Published: 0.58%" in run("edge switch-vegas").out
    assert "published" not in run("edge switch-taj --json").json
    (home / "two.toml").write_text('base = "single-deck-peek"\nsplit_to = 2')
    assert run("edge two --json").json["published"]["house_edge"] == -0.00154


@pytest.mark.slow
def test_surrender_in_the_chart(run):
    chart = run("chart '6D H17 DAS LS' --json").json
    cells = chart["hard"]["16"]["10"], chart["hard"]["17"]["A"], chart["pair"]["8,8"]["A"]
    assert cells == ("Rh", "Rs", "Rp")
    assert "surrender or hit against 9 to A" in run("play '6D LS' --plain --seed 1", stdin="c").out


@pytest.mark.slow
def test_edge_with_a_whole_deck_gone_is_that_of_one_deck_fewer(run):
    gone = run("edge double-deck --json --seen", "A23456789TJQK " * 4).json
    assert gone["house_edge"] == pytest.approx(run("edge 1D --json").json["house_edge"], abs=1e-7)


def test_the_pocket_card_is_the_chart_and_needs_no_other_file(run, home):
    (home / "mine.toml").write_text('title = "<script>é"\nbase = "switch"', "utf-8")
    page, chart = run("chart mine --html").out, run("chart switch --json").json
    codes = [code for name in SECTIONS for row in chart[name].values() for code in row.values()]
    assert re.findall(r'<td class="\w">(\w+)', page) == codes
    assert page.isascii()
    assert not re.search("<script|src=|href=|url\\(", page)


@pytest.mark.slow
@pytest.mark.parametrize("room", [60, 77, 80, 120])
@pytest.mark.parametrize("table", ["spanish-21", "spanish-21 S17 2D"])
def test_long_marks_stand_apart_and_the_chart_fits(table, room):
    advisor = advisor_for(find_table(table).rules)
    lines = chart_grid(advisor, room=room).plain.splitlines()
    assert max(map(len, lines)) <= room
    for row in SECTIONS["hard"]:
        marks = [chart_for(advisor).marked(row, up) for up in UP_CARDS]
        assert [row.label, *marks] in [line.split()[:11] for line in lines]


def test_the_printed_chart_keeps_its_marks_apart_in_two_halves(run):
    assert re.search(r"""14  H +H +S4\* S5' S6" H .* 2,2  P""", run("chart spanish-21").out)
    in_a_screen = chart_grid(advisor_for(find_table("spanish-21").rules), room=77)
    assert len(in_a_screen.split()) == 20
