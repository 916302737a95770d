import numpy as np
import pytest

from tests.helpers import ROOT, TABLES, rules_of
from tui_blackjack.solver.calculation.build import build_solution
from tui_blackjack.solver.edges import known_edge
from tui_blackjack.solver.solution_cache import solution_for


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_the_shipped_table_is_what_the_solver_gives(name):
    rules = TABLES[name].rules
    shipped, solved = solution_for(rules), build_solution(rules)
    assert shipped.key == solved.key
    assert known_edge(rules) == pytest.approx(shipped.house_edge, abs=1e-12)
    assert list(shipped.values.layers) == list(solved.values.layers)
    for layer in solved.values.layers:
        # One unit allows for rounding that falls the other way on another processor.
        assert np.abs(np.subtract(shipped.values.read(layer), solved.values.read(layer))).max() <= 1
    for figure in ("house_edge", "switch_rate", "never_switch_cost"):
        assert getattr(shipped, figure) == pytest.approx(getattr(solved, figure), abs=1e-7)
    assert shipped.point_lists.keys() == solved.point_lists.keys()
    for kind, count in solved.point_lists.items():
        assert shipped.point_lists[kind] == (count.points, pytest.approx(count.cost, abs=1e-7))


def test_the_shipped_tables_are_small():
    assert sum(path.stat().st_size for path in (ROOT / "assets").rglob("*")) < 8_000_000


@pytest.mark.parametrize(
    ("rules", "percent", "allowed"),
    [
        (rules_of("switch"), 0.024, 0.005),
        (rules_of("switch-s17"), -0.358, 0.005),
        (rules_of("switch-22"), 0.576, 0.005),
        (rules_of("switch-taj"), 2.689, 0.01),
        (rules_of("switch-vegas"), 0.541, 0.005),
        (rules_of("single-deck"), -0.094, 0.005),
        (rules_of("single-deck-peek"), -0.183, 0.005),
        (rules_of("six-deck"), 0.615, 0.002),
        (rules_of("double-deck"), 0.380, 0.002),
        (rules_of("european"), 0.661, 0.002),
        (rules_of("free-bet"), 1.014, 0.001),
        (rules_of("spanish-21"), 0.777, 0.001),
        (rules_of("six-five"), 1.975, 0.001),
        (rules_of("single-deck", split_to=2), -0.066, 0.005),
        (rules_of("single-deck-peek", split_to=2), -0.154, 0.005),
    ],
)
def test_house_edges(rules, percent, allowed):
    assert 100 * solution_for(rules).house_edge == pytest.approx(percent, abs=allowed)


def test_switching_figures():
    solution = solution_for(rules_of("switch"))
    assert solution.switch_rate == pytest.approx(0.36, abs=0.01)
    assert solution.never_switch_cost == pytest.approx(0.099, abs=0.0005)
    simple, by_dealer = solution.point_lists["simple-points"], solution.point_lists["points"]
    assert (simple.numbers, by_dealer.numbers) == (16, 48)
    assert simple.cost < 0.00149
    assert by_dealer.cost < 0.00068
