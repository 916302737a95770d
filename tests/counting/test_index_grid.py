from tests.helpers import rules_of
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.reports.counting.analysis_report import index_grid


def grid_at(table):
    return index_grid(index_chart_for(rules_of(table), find_system("hi-lo"))).plain


def row(text, label):
    line = next(line.strip() for line in text.splitlines() if line.strip().startswith(label))
    return line.removeprefix(label).split()[:10]


def test_surrender_is_told_from_standing_without_colour():
    playing, surrender = grid_at("spanish-21").split("\nSurrender  ")
    assert row(playing, "16 ")[-2:] == ["h", "h"]
    assert row(surrender, "hard 16")[-3:] == [".", "+2", "r"]
    assert (row(playing, "17 ")[-1], row(surrender, "hard 17")[-1]) == ("+3", "r")
    assert "Surrender from that true count up" in surrender


def test_a_table_with_no_surrender_has_no_grid_for_it():
    assert "urrender" not in grid_at("six-deck")
