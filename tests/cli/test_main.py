import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT
from tui_blackjack import __version__
from tui_blackjack.cli.parser import STYLES
from tui_blackjack.play.common.player import PracticeStyle

COMMANDS = [
    "play",
    "drill",
    "learn",
    "hint",
    "chart",
    "edge",
    "plan",
    "simulate",
    "replay",
    "stats",
    "history",
    "tables",
    "reset",
    "restore",
    "completion",
]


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
        ("hint switch --hand K --dealer 2", "at least two cards"),
        ("hint switch A7", "HAND vs CARD"),
        ("hint switch 'soft 9' vs 2", "a soft total is from 12 to 21"),
        ("hint switch A1 vs 2", "cannot read the card 'a1'"),
        ("hint switch --hand 16 --hand 12 --dealer 2", "the very cards"),
        ("hint switch 16 vs 2 --split", "the very cards"),
        (f"hint single-deck TT vs T --seen {'T' * 14}", "holds only 16"),
        ("edge '6D XYZ'", "unknown rule 'XYZ'"),
        ("edge '6D DASS'", "did you mean 'DAS'"),
        ("edge 'H17 S17'", "H17 and S17 contradict"),
        ("edge 'ENHC LS'", "no hole card"),
        ("edge '6D ES'", "this dealer peeks"),
        ("edge 'switch LS'", "only at one-hand tables"),
        ("edge 'swich 8D'", "did you mean 'switch'"),
        ("edge '6D 7.5%'", "from 10 to 90"),
        ("edge 9D", "from 1 to 8"),
        ("edge 6D S17", "in quotes"),
        ("plan switch --bet 501 --hours 4", "from 5 to 500"),
        ("plan switch --bet 10 --hours 0", "the hours must be a number above 0"),
        ("plan switch --bet 10 --hours nan", "the hours must be"),
        ("plan switch --bet 10 --hours 0.001", "too short"),
        ("plan switch --bet 10 --hours 4 --risk 0", "the risk must be"),
        ("plan switch --bet 10 --hours 4 --bankroll 15", "two bets of 10"),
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
    assert tuple(PracticeStyle)[:-1] == STYLES


def test_a_crash_leaves_a_log_and_a_short_message(run, home, monkeypatch):
    monkeypatch.setattr(
        "tui_blackjack.cli.commands.table_commands.advisor_for", lambda rules: 1 / 0
    )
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


@pytest.mark.slow
def test_commands_and_plain_play_import_neither_textual_nor_numpy():
    script = """
import sys
from tui_blackjack.cli.main import main
for command in ["hint switch --hand 8,8 --dealer 6", "chart switch", "edge switch", "stats",
                "history", "play switch --plain --practice --seed 1", "simulate switch --rounds 9"]:
    assert main(command.split()) == 0
assert not {"textual", "numpy"} & set(sys.modules)
import tui_blackjack.ui.app, tui_blackjack.ui.screens.table.table_screen
import tui_blackjack.ui.screens.records.review_screen
assert "numpy" not in sys.modules
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], input=b"\nk\ns\ns\n", cwd=ROOT, capture_output=True
    )
    assert ran.returncode == 0, ran.stderr


@pytest.mark.slow
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "command", ["--help", "chart switch", "stats", "edge switch", "play switch --plain"]
)
def test_a_closed_pipe_is_quiet_and_gives_141(command, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run(
        [sys.executable, "-m", "tui_blackjack", *command.split()],
        input=b"",
        stdout=writer,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
    )
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


@pytest.mark.parametrize(
    "interrupt",
    [
        "raise KeyboardInterrupt",
        "class Field:\n  def __set_name__(*_): raise KeyboardInterrupt\nclass Made: it = Field()",
        "class Dropped:\n  def __del__(self): raise KeyboardInterrupt\nDropped()",
    ],
    ids=["plain", "wrapped", "dropped"],
)
def test_ctrl_c_while_the_game_is_being_imported_is_quiet(tmp_path, interrupt):
    (tmp_path / "tomllib.py").write_text(interrupt)
    command = [sys.executable, "-m", "tui_blackjack", "edge", "switch"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    ran = subprocess.run(command, capture_output=True, cwd=ROOT, env=env)
    assert (ran.returncode, ran.stderr) == (130, b"")
