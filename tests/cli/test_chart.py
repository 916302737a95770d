import csv
import io
import re

import pytest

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


def test_surrender_in_the_chart(run):
    chart = run("chart '6D H17 DAS LS' --json").json
    cells = chart["hard"]["16"]["10"], chart["hard"]["17"]["A"], chart["pair"]["8,8"]["A"]
    assert cells == ("Rh", "Rs", "Rp")
    assert "surrender or hit against 9 to A" in run("play '6D LS' --plain --seed 1", stdin="c").out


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
