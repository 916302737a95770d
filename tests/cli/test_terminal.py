"""The game as a process in a real pseudo-terminal."""

import os
import re
import shlex
import shutil
import signal
import sys

import pytest

from tests.helpers import on_disk, sit
from tests.ui.terminals import DEALT, SEATED, WON, compiled_once  # noqa: F401

pytest.importorskip("termios")
from tools.terminal import GAME, Terminal

TABLE = (*GAME, "play", "single-deck")


def assert_restored(terminal):
    assert terminal.modes() == terminal.modes_at_start
    for on, off in (("?1049h", "?1049l"), ("?25l", "?25h"), ("?1000h", "?1000l")):
        assert terminal.output.rindex(off.encode()) > terminal.output.rindex(on.encode())


def deal_until_a_choice(terminal):
    def saved():
        sitting = sit(player=on_disk())
        return sitting.rounds.in_round, sitting.purse.rounds()

    terminal.wait_for(SEATED)
    while not (before := saved())[0]:
        terminal.send(" ")
        terminal.wait_until(lambda: saved() != before)
    return sit(player=on_disk()).rounds.view


def test_a_round_of_switch_typed_before_the_first_screen_is_drawn(home):
    with Terminal(
        [*GAME, "play", "switch", "--cards", "5h Tc 6d Ts 6c 9h 7s Kd"], home
    ) as terminal:
        terminal.wait_until(lambda: b"?1049h" in terminal.output)
        terminal.send(" WDS")
        terminal.wait_for("1,030")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert b"1 round, +30" in terminal.output
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("way_out", "status"), [("q", 0), ("\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_every_way_out_restores_the_terminal_and_keeps_the_round(home, way_out, status):
    with Terminal(TABLE, home) as terminal:
        view = deal_until_a_choice(terminal)
        if isinstance(way_out, str):
            terminal.send(way_out)
        else:
            terminal.process.send_signal(way_out)
        assert terminal.wait_for_exit() == status
        assert_restored(terminal)
    assert sit(player=on_disk()).rounds.view == view


def test_closing_the_terminal_ends_the_game_and_keeps_the_round(home):
    script = (  # a short queue is soon full of output that can no longer be written
        "from textual.drivers import _writer_thread; _writer_thread.MAX_QUEUED_WRITES = 2\n"
        "from tui_blackjack.cli.main import main; raise SystemExit(main(['play', 'single-deck']))"
    )
    with Terminal([sys.executable, "-c", script], home) as terminal:
        view = deal_until_a_choice(terminal)
        terminal.hang_up()
        assert terminal.process.wait(30) == 129
    assert sit(player=on_disk()).rounds.view == view
    assert not (home / "crash.log").exists()


def test_a_crash_gives_a_short_message_a_log_and_a_status(home):
    script = (
        "from tui_blackjack.play.sitting import Sitting; Sitting.deal = lambda self: 1 / 0\n"
        "from tui_blackjack.cli.main import main; raise SystemExit(main(['play', 'switch']))"
    )
    with Terminal([sys.executable, "-c", script], home) as terminal:
        terminal.wait_for(SEATED)
        terminal.send(" ")
        assert terminal.wait_for_exit() == 1
        assert_restored(terminal)
        assert b"hit a fault (ZeroDivisionError)" in terminal.output
        assert b"Traceback" not in terminal.output
    assert "Traceback" in (home / "crash.log").read_text()


def test_ctrl_c_prints_a_simulation_so_far(home):
    with Terminal(
        [*GAME, "simulate", "single-deck", "--rounds", "3000000", "--jobs", "2"], home
    ) as terminal:
        terminal.wait_until(lambda: re.search(r" [1-9]\d?%", terminal.text()))
        os.killpg(terminal.process.pid, signal.SIGINT)
        assert terminal.wait_for_exit() == 130
        assert "the result so far" in terminal.text()
        assert b"Traceback" not in terminal.output


@pytest.mark.parametrize("way_out", [signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_simulation_gives_the_cursor_back(home, way_out):
    with Terminal([*GAME, "simulate", "switch", "--rounds", "9999999"], home) as terminal:
        terminal.wait_for("Playing")
        terminal.process.send_signal(way_out)
        assert terminal.wait_for_exit() == 128 + way_out
        assert terminal.output.rindex(b"?25h") > terminal.output.rindex(b"?25l")
        assert b"Traceback" not in terminal.output


@pytest.mark.parametrize(
    ("command", "words"),
    [("play switch --plain", "chips"), ("simulate switch --rounds 9999999", "Playing")],
)
def test_closing_the_terminal_ends_a_command(home, command, words):
    with Terminal([*GAME, *command.split()], home) as terminal:
        terminal.wait_for(words)
        terminal.hang_up()
        assert terminal.process.wait(30) == 129
    assert not (home / "crash.log").exists()


@pytest.mark.skipif(not shutil.which("bash"), reason="it needs a shell with job control")
@pytest.mark.parametrize("detour", ["", "bg; wait; "])
def test_ctrl_z_stops_the_parent_too_and_fg_draws_the_game_again(home, detour):
    (home / "settings.toml").write_text('speed = "off"')
    parent = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])"]
    shell = ["bash", "--norc", "--noediting", "-i"]
    with Terminal(shell, home, PS1="ready> ", HISTFILE=os.devnull) as terminal:
        terminal.send(shlex.join([*parent, *TABLE, "--cards", "T 7 8 K"]) + "\n")
        terminal.wait_for(SEATED)
        terminal.send(" ")
        terminal.wait_for(DEALT)
        terminal.wait_until(lambda: "H " in terminal.text().splitlines()[-1])  # the key to hit
        table = terminal.text()
        for _ in range(2):
            terminal.send("\x1a")
            terminal.wait_for("ready>")
            assert_restored(terminal)
            terminal.send(f"{detour}printf '\\033[2J'; fg\n")
            terminal.wait_until(lambda: terminal.text() == table)
        terminal.send("s")
        terminal.wait_for(WON)
        terminal.send("q")
        terminal.wait_for("ready>")
        assert_restored(terminal)
