import json

import pytest

from tests.helpers import DATA, cases

ROUND = {"table": "single-deck", "bet": 10, "cards": "Tc 7s 8h Kc", "moves": "stand"}


def replay(run, **changes):
    (answer,) = run("replay - --json", stdin=json.dumps(ROUND | changes)).json_lines
    return answer


@pytest.mark.parametrize(
    "case",
    [case for kind in ("", "casino-", "game-", "seat-") for case in cases(f"{kind}rounds.jsonl")],
    ids=lambda case: case["why"],
)
def test_recorded_rounds(run, case):
    ran = run("replay - --json", stdin=json.dumps(case))
    (answer,) = ran.json_lines
    if case["expected"] == "error":
        assert answer["error"] in ran.refusal
    else:
        assert [each["move"] for each in answer.pop("decisions")] == case["moves"].split()
        assert (ran.status, answer) == (0, case["expected"])


def test_a_bad_line_does_not_stop_the_others(run):
    ran = run("replay --json", DATA / "rounds.jsonl")
    bad = [n for n, case in enumerate(cases("rounds.jsonl"), 1) if case["expected"] == "error"]
    assert [answer["line"] for answer in ran.json_lines if "error" in answer] == bad
    assert len(ran.json_lines) == len(cases("rounds.jsonl"))
    assert f"{len(bad)} lines could not be played" in ran.refusal


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"cards": "T 7 8"}, "too few cards"),
        ({"moves": ""}, "too few moves"),
        ({"moves": "stand stand"}, "moves left over"),
        ({"moves": "stnad"}, "did you mean 'stand'"),
        ({"moves": "switch"}, "cannot switch now"),
        ({"moves": ["stand"]}, '"moves" must be a string'),
        ({"first_choices": "split"}, "only two cards of equal value"),
        ({"first_choices": "hit hit"}, "one word for each"),
        ({"table": "singel-deck"}, "did you mean 'single-deck'"),
        ({"table": "a\0b"}, "unknown table"),
        ({"table": "~\0"}, "unknown table"),
        ({"table": "~\ud800"}, "unknown table"),
        ({"table": "x" * 5000}, "unknown table"),
        ({"table": None}, 'no "table"'),
        ({"bet": True}, "must be a number"),
        ({"bet": float("nan")}, "must be a number"),
        ({"bet": 7.5}, "whole chips"),
        ({"bankroll": 9.99}, "you have 9.99"),
        ({"super_match": 5}, "has no Super Match"),
        ({"table": "switch", "super_match": 501}, "from 1 to 500"),
        ({"rules": {"decks": 1}}, "the rules lack hands"),
        ({"note": "x" * 66_000}, "limit of 64 KB"),
    ],
)
def test_what_is_wrong_with_a_line_is_named(run, changes, cause):
    assert cause in replay(run, **changes)["error"]


@pytest.mark.parametrize(
    "line",
    ["{", "[1]", "[" * 60_000, '{"bet": 1e99999999999999999999}', "9" * 9000],
    ids=lambda line: line[:12],
)
def test_a_line_that_is_no_round_is_refused(run, line):
    first, second = run("replay - --json", stdin=f"{line}\n{json.dumps(ROUND)}").json_lines
    assert (first["line"], second["net"]) == (1, 10)


def test_the_line_after_one_that_is_too_long_keeps_its_number(run):
    answers = run("replay - --json", stdin="x" * 300_000 + "\n{\n").json_lines
    assert [answer["line"] for answer in answers] == [1, 2]


def test_a_file_as_people_save_it(run, tmp_path):
    shouted = json.dumps(ROUND).upper()
    (tmp_path / "r.jsonl").write_bytes(f"\ufeff{shouted}\r\n\r\n  \r\n{shouted}".encode())
    assert run("replay --json", tmp_path / "r.jsonl").json_lines == [replay(run)] * 2


def test_unused_cards_are_ignored(run):
    assert replay(run, cards="Tc 7s 8h Kc As As")["net"] == 10


def test_decisions_are_priced_in_chips(run):
    answer = replay(run, table="switch", bet=20, cards="T T T 6 T 9 9", moves="keep stand stand")
    keep, stand_on_16, stand_on_20 = answer["decisions"]
    assert keep == {"move": "keep", "best": "keep", "cost": 0}
    assert stand_on_16 == {
        "move": "stand",
        "best": "hit",
        "cost": pytest.approx(20 * (0.62876283 - 0.59104006), abs=1e-5),
    }
    assert stand_on_20["cost"] == 0


def test_insurance_is_priced(run):
    insure, _ = replay(run, cards="9 A 9 7", moves="insure stand")["decisions"]
    assert insure == {"move": "insure", "best": "decline", "cost": pytest.approx(5 / 49, abs=1e-6)}


def test_a_move_that_cannot_be_paid_for_is_never_the_best(run):
    answer = replay(run, cards="6 6 5 T T T", moves="hit", bankroll=10)
    assert answer["decisions"] == [{"move": "hit", "best": "hit", "cost": 0}]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_that_is_not_utf_8_is_told_so_once(run, tmp_path, encoding):
    (tmp_path / "r.jsonl").write_text(f"{json.dumps(ROUND)}\r\n" * 3, encoding)
    ran = run("replay", tmp_path / "r.jsonl")
    assert (ran.out, "save it as UTF-8" in ran.refusal) == ("", True)


def test_a_move_may_be_its_letter(run):
    answer = replay(run, table="6D LS", cards="T A 6 5", moves="N r")
    assert [each["move"] for each in answer["decisions"]] == ["decline", "surrender"]
