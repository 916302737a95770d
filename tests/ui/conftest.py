import pytest

from tui_blackjack.solver.calculation import build

_build_solution = build.build_solution
_solved = {}


@pytest.fixture(autouse=True)
def no_key_is_held(monkeypatch):
    """Tests press keys faster than any keyboard repeats them."""
    monkeypatch.setattr("tui_blackjack.ui.held_keys.QUICK_SUCCESSION", 0)


@pytest.fixture(autouse=True)
def solved_once(monkeypatch):
    """Each test has an empty cache of its own, but none of these is about the solver."""

    def build_solution(rules):
        if rules.strategy_key not in _solved:
            _solved[rules.strategy_key] = _build_solution(rules)
        return _solved[rules.strategy_key]

    monkeypatch.setattr(build, "build_solution", build_solution)
