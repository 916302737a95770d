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

pytestmark = pytest.mark.slow

TABLE = (*GAME, "play", "single-deck")


def assert_restored(terminal):
    assert terminal.modes() == terminal.modes_at_start
    for on, off in (("?1049h", "?1049l"), ("?25l", "?25h"), ("?1000h", "?1000l")):
        assert terminal.output.rindex(off.encode()) > terminal.output.rindex(on.encode())


def deal_until_a_choice(terminal):
    def saved():
        session = sit(player=on_disk())
        return session.rounds.in_round, session.purse.rounds()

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
        assert b"won 30 chips in 1 round" in terminal.output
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


@pytest.mark.parametrize(
    "fault",
    ["1 / 0", "textual.app.active_app.get().run_worker(lambda: 1 / 0, thread=True) and deal(self)"],
)
def test_a_crash_gives_a_short_message_a_log_and_a_status(home, fault):
    script = (  # highlighting a traceback is slow, so it is made to end the game with status 9
        "import os, rich.traceback, textual.app\n"
        "rich.traceback.Traceback.__rich_console__ = lambda *_: os._exit(9)\n"
        "from tui_blackjack.play.table.session import TableSession\n"
        f"deal, TableSession.deal = TableSession.deal, lambda self: {fault}\n"
        "from tui_blackjack.cli.main import main; raise SystemExit(main(['play', 'switch']))"
    )
    with Terminal([sys.executable, "-c", script], home) as terminal:
        terminal.wait_for(SEATED)
        terminal.send(" ")
        assert terminal.wait_for_exit() == 1
        assert_restored(terminal)
        assert b"hit a fault (ZeroDivisionError)" in terminal.output
        assert b"Traceback" not in terminal.output
    assert "in <lambda>" in (home / "crash.log").read_text()


@pytest.mark.parametrize("elsewhere", ['2>"$TUI_BLACKJACK_HOME/log"', "2>/dev/null", "2>&-"])
def test_screens_that_would_be_drawn_unseen_are_refused_in_view(home, elsewhere):
    with Terminal(["sh", "-c", f"exec {shlex.join(GAME)} {elsewhere}"], home) as terminal:
        assert terminal.wait_for_exit() == 2
        assert terminal.output.count(b"drawn on standard error") == 1
    assert [len(log.read_text().splitlines()) for log in home.glob("log")] in ([], [1])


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
        terminal.wait_for("H Hit  S Stand  D Double  T Hints  C Chart  ? Rules  Esc Back  Q Quit")
        terminal.settle(0.3)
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


@pytest.mark.parametrize("parent", [(), ("sh", "-c", '"$@"; exit $?', "sh")])
def test_ctrl_z_with_no_shell_to_go_back_to_is_refused(home, parent):
    with Terminal([*parent, *TABLE, "--cards", "T 7 8 K"], home) as terminal:
        terminal.wait_for(SEATED)
        terminal.send("\x1a")
        terminal.wait_for("no shell")
        terminal.send(" sq")
        assert terminal.wait_for_exit() == 0
        assert b"won 10 chips in 1 round" in terminal.output


@pytest.mark.skipif(not shutil.which("bash"), reason="it needs a shell with job control")
@pytest.mark.parametrize(
    ("mode", "deal", "dealt", "stand"),
    [([], " ", "to decide", "s"), (["--plain"], "10\n", "18", "s\n")],
)
@pytest.mark.parametrize("is_suspended", [True, False])
def test_time_spent_suspended_is_not_on_the_clock(home, mode, deal, dealt, stand, is_suspended):
    (home / "settings.toml").write_text('speed = "off"\nclock = "10 seconds"')
    later = home / "an-hour-later"
    script = (  # the game's time moves only when that file is made
        "import os, types; from tui_blackjack.coach import awake_time; "
        f"hour = lambda: 3600 * os.path.exists({str(later)!r}); "
        "awake_time.time = types.SimpleNamespace(monotonic=hour); "
        "from tui_blackjack.cli.main import main; main()"
    )
    command = [sys.executable, "-c", script, "play", "single-deck", "--cards", "T 7 8 K", *mode]
    shell = ["bash", "--norc", "--noediting", "-i"]
    with Terminal(shell, home, PS1="ready> ", HISTFILE=os.devnull) as terminal:
        terminal.send(shlex.join(command) + "\n")
        terminal.wait_for(SEATED)
        terminal.forget_output()
        terminal.send(deal)
        terminal.wait_until(lambda: dealt.encode() in terminal.output)
        if is_suspended:
            terminal.send("\x1a")
            terminal.wait_until(lambda: b"ready>" in terminal.output)
        later.touch()
        if is_suspended:
            terminal.forget_output()
            terminal.send("fg\n")
            terminal.wait_until(lambda: (b"--plain" if mode else b"to decide") in terminal.output)
        terminal.send(stand)
        terminal.wait_for(WON)
        terminal.forget_output()
        terminal.send("q\n" if mode else "q")
        terminal.wait_until(lambda: b"ready>" in terminal.output)
        assert (b"hesitated" in terminal.output) is not is_suspended
