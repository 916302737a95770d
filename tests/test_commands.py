import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT, TABLES
from tui_blackjack import __version__
from tui_blackjack.cli.parser import STYLES
from tui_blackjack.play.player import Style

COMMANDS = [
    "play",
    "drill",
    "hint",
    "chart",
    "edge",
    "simulate",
    "replay",
    "stats",
    "history",
    "tables",
    "reset",
    "completion",
]


def test_hint_ranks_legal_moves_only(run):
    answer = run('hint single-deck --hand "8 3 4 A" --dealer K --json').json
    assert answer["best"] == "stand"
    assert answer["ev"] == pytest.approx({"stand": -0.56544269, "hit": -0.58979321}, abs=1e-6)


def test_hint_takes_seen_cards_out(run):
    answer = run('hint switch --hand T,2 --dealer 4 --seen "5 5" --json').json
    assert answer["ev"]["hit"] == pytest.approx(-0.27463591, abs=1e-6)


def test_hint_for_the_switch_has_four_values_and_two_sums(run):
    answer = run('hint switch --hand "5 T" --hand "T 6" --dealer 6 --json').json
    assert answer["best"] == "switch"
    assert [hand["ev"] for hand in answer["hands"]["switch"]] == pytest.approx(
        [0.5041035, 0.5871195]
    )
    for move, hands in answer["hands"].items():
        assert answer["ev"][move] == pytest.approx(sum(hand["ev"] for hand in hands), abs=1e-6)


def test_a_pair_made_by_the_switch_is_split_by_the_live_solver(run):
    both = run('hint switch --hand "8 2" --hand "3 8" --dealer 6 --seen 9 --json').json
    alone = run('hint switch --hand "8 8" --dealer 6 --seen 9 --json').json
    assert both["hands"]["switch"][0]["ev"] == alone["ev"]["split"] > 0


def test_a_switched_21_is_worth_less_where_it_is_no_blackjack(run):
    answer = run('hint switch-vegas --hand "A K" --hand "A Q" --dealer 6 --json').json
    assert answer["ev"]["keep"] == 2 > answer["ev"]["switch"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play swich", "did you mean 'switch'"),
        ("play switch --cards 5x", "cannot read the card '5x'"),
        ('play single-deck --cards "As As"', "one deck holds only 1"),
        ("play switch", "--plain"),
        ("", "--plain"),
        ("edge nowhere.toml", "no table file nowhere.toml"),
        ('hint single-deck --hand "A A A" --dealer A --seen A', "one deck holds only 4"),
        ('hint switch --hand "K Q 5" --dealer 2', "bust at 25"),
        ('hint single-deck --hand "2 3" --hand "4 5" --dealer 2', "deals one hand"),
        ('hint switch --hand "2 3 4" --hand "4 5" --dealer 2', "each hand has two cards"),
        ("hint switch --hand 5 --dealer 2", "at least two cards"),
        ('hint switch --hand "5 5" --dealer "2 3"', "one card, not 2"),
        (
            f'hint single-deck --hand "2 3" --dealer 2 --seen "{"5 6 7 8 9 T J Q K " * 4}"',
            "run out",
        ),
        ("simulate switch --rounds 0", "--rounds: must be a whole number from 1"),
        ("simulate switch --rounds 5 --jobs -1", "--jobs"),
        ("simulate switch --rounds 5 --strategy luck", "luck"),
        ("chart single-deck --points", "deals one hand"),
        ("replay nowhere.jsonl", "cannot read nowhere.jsonl"),
        ("shuffle", "invalid choice"),
    ],
)
def test_bad_input_gets_one_line(run, command, cause):
    ran = run(command)
    assert cause in ran.refusal
    assert not ran.out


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


@pytest.mark.parametrize("table", TABLES)
def test_simulation_agrees_with_the_calculation(run, table):
    result = run(f"simulate {table} --rounds 100000 --seed 1 --json").json
    assert 0.002 < result["standard_error"] < 0.004
    assert abs(result["house_edge"] - result["calculated_edge"]) < 3.5 * result["standard_error"]
    assert result["strategy_cost"] == 0
    expected_switches = run(f"edge {table} --json").json.get("switch_rate", 0)
    assert result["switch_rate"] == pytest.approx(expected_switches, abs=0.005)


def test_a_seed_gives_the_same_result_for_any_number_of_jobs(run):
    one, three = (
        run(f"simulate switch --rounds 12345 --seed 5 --strategy chart --jobs {jobs} --json").json
        for jobs in (1, 3)
    )
    del one["rounds_per_second"], three["rounds_per_second"]
    assert one == three
    assert one["rounds"] == 12345


def test_strategies_cost_what_was_calculated(run):
    def cost(strategy):
        command = f"simulate switch --rounds 20000 --seed 2 --strategy {strategy} --json"
        return run(command).json["strategy_cost"]

    counts = run("chart switch --points --json").json["counts"]
    assert cost("points") == pytest.approx(counts["points"]["cost"], rel=0.15)
    assert cost("simple-points") == pytest.approx(counts["simple-points"]["cost"], rel=0.15)
    assert cost("never-switch") == pytest.approx(0.099, rel=0.05)
    assert cost("mimic-dealer") > 0.12


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(run, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        run(f"{command} --help")
    assert f"example:\n  tui-blackjack {command}" in capsys.readouterr().out


def test_version_and_completion(run, capsys):
    with pytest.raises(SystemExit, match="0"):
        run("--version")
    assert capsys.readouterr().out == f"tui-blackjack {__version__}\n"
    assert all("switch-vegas" in run("completion", shell).out for shell in ("bash", "zsh", "fish"))


def test_the_parser_offers_every_practice_style():
    assert tuple(Style) == STYLES


def test_a_crash_leaves_a_log_and_a_short_message(run, home, monkeypatch):
    monkeypatch.setattr("tui_blackjack.cli.commands.edge.solution_for", lambda rules: 1 / 0)
    ran = run("edge switch")
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert str(home / "crash.log") in ran.err
    assert "ZeroDivisionError: division by zero" in (home / "crash.log").read_text()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_no_crash(home):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "tui_blackjack", "edge", "switch"]
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert "cannot write the output" in ran.stderr
    assert not (home / "crash.log").exists()


def test_commands_and_plain_play_import_neither_textual_nor_numpy():
    script = """
import sys
from tui_blackjack.cli.main import main
for command in ["hint switch --hand 8,8 --dealer 6", "chart switch", "edge switch", "stats",
                "history", "play switch --plain --practice --seed 1", "simulate switch --rounds 9"]:
    assert main(command.split()) == 0
assert not {"textual", "numpy"} & set(sys.modules)
import tui_blackjack.ui.app, tui_blackjack.ui.screens.table, tui_blackjack.ui.screens.stats
assert "numpy" not in sys.modules
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], input=b"\nk\ns\ns\n", cwd=ROOT, capture_output=True
    )
    assert ran.returncode == 0, ran.stderr
