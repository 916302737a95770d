import json

import pytest

from tests.helpers import on_disk, play, rules_of, sit
from tui_blackjack.config.tables import find_table, own_tables
from tui_blackjack.solver import library, solution

SIX_TO_FIVE = 'base = "single-deck"\nblackjack_pays = "6:5"\nsplit_to = 1\n'


@pytest.fixture
def file(home):
    (home / "mine.toml").write_text(SIX_TO_FIVE)
    return home / "mine.toml"


def test_a_file_as_people_save_it(file):
    file.write_bytes(b'\xef\xbb\xbf# mine\r\n\r\nBase = "Switch"\r\nPEEK = "Ace"\r\n')
    assert find_table(str(file)).rules == rules_of("switch", peek="ace")
    assert find_table("Mine").rules == rules_of("switch", peek="ace")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('base = "switch"\ndeks = 2', "unknown key 'deks': did you mean 'decks'?"),
        ('bsae = "switch"', "did you mean 'base'?"),
        ('base = "swich"', "did you mean 'switch'?"),
        ("decks = 2", "base is missing"),
        ('base = "switch"\ndecks = 9', "decks must be a whole number from 1 to 8, not '9'"),
        ('base = "switch"\ndecks = "2"', "from 1 to 8, not the text '2'"),
        ('base = "switch"\ndecks = true', "decks must be a whole number"),
        ('base = "switch"\nties_lose = "no"', "ties_lose must be true or false"),
        ('base = "switch"\npeek = "ten"', '"never", "ace" or "ace-or-ten"'),
        ('base = "switch"\nblackjack_pays = "3:0"', "blackjack_pays must be a ratio"),
        ('base = "switch"\nmin_bet = 600', "min_bet (600) must be at most max_bet (500)"),
        ('base = "switch"\ndecks = 1\nDecks = 2', "given twice"),
        ("base = switch", "line 1"),
        ("#" * 70_000, "limit of 64 KB"),
    ],
)
def test_what_is_wrong_with_a_file_is_named(run, file, text, cause):
    file.write_text(text)
    refusal = run("edge", file).refusal
    assert "mine.toml: " in refusal
    assert cause in refusal


def test_a_broken_file_does_not_hide_the_others(file, home):
    (home / "broken.toml").write_bytes(b"\xff\xfe")
    (home / "settings.toml").write_text('theme = "light"')
    (home / "switch.toml").write_text(SIX_TO_FIVE)
    tables, faults = own_tables()
    assert [table.name for table in tables] == ["mine", "switch.toml"]
    assert [str(fault) for fault in faults] == [
        "broken.toml: the file is not UTF-8 text: save it as UTF-8"
    ]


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
    library.solution_for.cache_clear()
    assert run("edge mine --json").json == edge
    assert cached.read_bytes() == content


def test_a_round_replays_after_its_table_is_gone(run, file):
    play(sit("mine", "A 9 K 7", player=on_disk()))
    file.unlink()
    record = run("history --json").json
    assert run("replay - --json", stdin=json.dumps(record)).json["net"] == 12


def test_an_unfinished_round_keeps_the_rules_it_was_dealt_under(file):
    play(sit("mine", "8 9 8 7", player=on_disk()))
    file.write_text('base = "single-deck"')
    assert "split" not in sit("mine", player=on_disk()).view.moves


def test_new_chips_cover_a_high_minimum(file):
    file.write_text('base = "switch"\nmin_bet = 2000\nmax_bet = 5000')
    sitting = sit("mine")
    sitting.take_new_chips()
    assert (sitting.bankroll, sitting.bet, sitting.broke) == (400_000, 200_000, False)
