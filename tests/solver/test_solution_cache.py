import os

import pytest

from tests.helpers import SIX_TO_FIVE, rules_of
from tui_blackjack.config.tables import find_table
from tui_blackjack.solver import solution
from tui_blackjack.solver import solution_cache as library
from tui_blackjack.solver.ev_table import Layer
from tui_blackjack.strategy.advisor import shared_advisor


def test_a_changed_rule_never_shows_an_old_hint(run, file):
    command = 'hint mine --hand "A K" --dealer 6 --json'
    assert run(command).json["ev"] == {"stand": 1.2}
    file.write_text(SIX_TO_FIVE.replace("6:5", "2:1"))
    assert run(command).json["ev"] == {"stand": 2}


def test_the_cache_is_by_rules_and_solver_version(file, home, monkeypatch):
    rules = find_table("mine").rules
    assert library.ready_solution(rules) is None
    edge = library.solution_for(rules).house_edge
    assert library.ready_solution(rules._replace(max_bet=9)).house_edge == edge
    monkeypatch.setattr(solution, "SOLVER_VERSION", solution.SOLVER_VERSION + 1)
    assert library.ready_solution(rules) is None


def test_a_damaged_cache_is_solved_again(run, file, home):
    edge = run("edge mine --json").json
    (cached,) = (home / "solved").iterdir()
    content = cached.read_bytes()
    cached.write_bytes(content[:5000] + bytes(100) + content[5100:])
    shared_advisor.cache_clear()
    assert run("edge mine --json").json == edge
    assert cached.read_bytes() == content


@pytest.mark.slow
def test_no_flipped_bit_in_a_caches_directory_gets_past(file, home):
    rules = find_table("mine").rules
    value = library.solution_for(rules).values.values((6, 10), 10, Layer())
    (cached,) = (home / "solved").iterdir()
    content, refused = cached.read_bytes(), 0
    for at in range(content.index(b"PK\x01\x02", len(content) - 200), len(content)):
        for bit in (0, 5, 7):
            cached.write_bytes(content[:at] + bytes([content[at] ^ 1 << bit]) + content[at + 1 :])
            found = library.ready_solution(rules)
            refused += found is None
            assert found is None or found.values.values((6, 10), 10, Layer()) == value
    assert refused > 100


def test_the_cache_keeps_only_the_tables_that_were_used_last(home, monkeypatch):
    monkeypatch.setattr(library, "MOST_CACHED", 2)
    first, second, third = (rules_of("single-deck", split_to=1, decks=n) for n in (1, 2, 3))
    for age, rules in enumerate((first, second)):
        library.solution_for(rules)
        os.utime(library.cache_file(rules), (age, age))
    assert library.ready_solution(first)
    library.solution_for(third)
    assert {*(home / "solved").iterdir()} == {*map(library.cache_file, (first, third))}
