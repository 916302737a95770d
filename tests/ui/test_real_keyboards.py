"""Bytes, as terminals really send them, to the game in a pseudo-terminal."""

import io
import re
import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random

import psutil
import pytest
import textual

from tests.helpers import on_disk
from tests.ui.terminals import DEALT, SEATED, WON, compiled_once  # noqa: F401
from tui_blackjack.config.settings import load_settings
from tui_blackjack.store.history import RoundHistory
from tui_blackjack.store.purse import STARTING_CHIPS
from tui_blackjack.ui.patched_app import _WindowsWriter

pytest.importorskip("termios")
from tools.terminal import GAME, Terminal

pytestmark = pytest.mark.slow

SHIFT, ALT = "\x1b[57441;2u", "\x1b[57443;3u"
# It starts the game as a shell does, since Ctrl+Z does nothing without one.
AS_A_JOB = """
import os, signal, subprocess, sys
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
in_front = lambda: os.tcsetpgrp(0, os.getpid())
sys.exit(subprocess.call(sys.argv[1:], process_group=0, preexec_fn=in_front))
"""


@pytest.fixture
def start(home):
    (home / "settings.toml").write_text('speed = "off"')
    with ExitStack() as terminals:

        def start(*arguments, as_a_job=False):
            shell = [sys.executable, "-c", AS_A_JOB] * as_a_job
            terminal = terminals.enter_context(Terminal([*shell, *GAME, *arguments], home))
            terminal.wait_for(SEATED)
            return terminal

        yield start


def after(terminal, keys, words):
    terminal.send(keys)
    terminal.wait_for(words)
    return terminal.text()


def test_no_key_joins_the_digits_on_either_side_of_it(start):
    terminal = start("play", "single-deck", "--cards", "T 7 8 K")
    assert b"\x1b[>0u" in terminal.output
    for keys, refusal in {
        b"\x1b[57406u\x1b[57409u\x1b[57404u": "7.50",
        b"1x5": "'1?5'",
        b"2\xa35": "'2?5'",
        b"3\x1b[15~5": "'3?5'",
        b"4h5": "'4?5'",
        b"\x1b[200~1e2\x1b[201~": "'1e2'",
        b"\x1b[200~5\n0\x1b[201~": "'5?0'",
    }.items():
        assert SEATED in after(terminal, keys + b" ", refusal)
    after(terminal, f"5{SHIFT}0x ", "950")


def test_a_pasted_bet_is_the_bet(start):
    after(start("play", "single-deck", "--cards", "T 7 8 K"), "\x1b[200~50\r\x1b[201~ ", "950")


def test_bytes_that_mean_nothing_do_no_harm(start, home):
    terminal = start("play", "single-deck", "--cards", "T 7 8 K")
    after(terminal, b" \xa3\x1b[M \x84+\x1b[99999999999u\x1b[:us", WON)
    terminal.send("q")
    assert terminal.wait_for_exit() == 0


def test_a_modifier_alone_is_no_key(start):
    """Any key between two digits would keep them apart."""
    after(start("play", "single-deck", "--cards", "T 7 8 K"), f"5{ALT}{SHIFT}0 ", "950")


def test_a_shifted_key_and_a_cyrillic_letter_can_be_bound(start):
    terminal = start()
    terminal.send(f"o\x1b[Z\r{SHIFT}\x1b[47;2;63u")
    terminal.wait_until(lambda: load_settings().keys["deal"] == "?")
    terminal.send("\x1b[B\rР")
    terminal.wait_until(lambda: load_settings().keys["hit"] == "р")
    terminal.wait_for("Р")
    assert load_settings().keys["deal"] == "?"


def test_a_cyrillic_layout_is_named_and_can_play_and_quit(start):
    terminal = start("play", "single-deck", "--cards", "T 7 8 K")
    after(terminal, " р", "Cyrillic")
    after(terminal, "\x1b[C\x1b[C\r", WON)
    terminal.send("\x1b[1089;5u")
    assert terminal.wait_for_exit() == 0


def test_ctrl_z_gives_the_terminal_back_and_the_game_goes_on_afterwards(start):
    terminal = start("play", "single-deck", "--cards", "T 7 8 K", as_a_job=True)
    (game,) = psutil.Process(terminal.process.pid).children()
    after(terminal, " ", DEALT)
    terminal.send("\x1a")
    terminal.wait_until(lambda: game.status() == "stopped")
    assert terminal.modes() == terminal.modes_at_start
    terminal.settle(0)
    terminal.forget_output()
    game.resume()
    terminal.wait_until(lambda: DEALT.encode() in terminal.output)
    after(terminal, "s", WON)


def test_a_failure_in_the_input_thread_is_a_crash_like_another(home):
    script = (
        "from textual._xterm_parser import XTermParser\n"
        "XTermParser.parse_mouse_code = lambda *_: 1 / 0\n"
        "from tui_blackjack.cli.main import main; raise SystemExit(main(['play', 'switch']))"
    )
    with Terminal([sys.executable, "-c", script], home) as terminal:
        terminal.wait_for(SEATED)
        terminal.send("\x1b[<0;5;5M")
        assert terminal.wait_for_exit() == 1
        assert terminal.modes() == terminal.modes_at_start
        assert b"hit a fault" in terminal.output
        assert b"Traceback" not in terminal.output
    assert "ZeroDivisionError" in (home / "crash.log").read_text("utf-8")


def random_bytes(random):
    """Never those that quit or suspend, or that start a paste which may not end."""
    allowed = bytes(set(range(256)) - set(b"qQ\x03\x11\x1a\x10"))
    match random.randrange(6):
        case 0:
            return bytes(random.choices(allowed, k=random.randint(1, 8))).replace(b"\x1b", b"\x1b[")
        case 1:
            numbers = bytes(random.choices(b"0123456789;;:<", k=random.randint(0, 9)))
            return b"\x1b[9" + numbers + bytes(random.choices(b"u~ABCDHMmt"))
        case 2:
            return b"\x1b[M" + bytes(random.choices(allowed[40:], k=3))
    return bytes(random.choices(b"   \r\rhsssdpwkkynmt15", k=6))


@pytest.mark.parametrize("seed", range(2))
def test_random_bytes_cause_no_crash_and_the_chips_add_up(start, home, seed):
    random, terminal = Random(seed), start("play", ("switch", "single-deck")[seed], as_a_job=True)
    (game,) = psutil.Process(terminal.process.pid).children()
    for _ in range(60):
        terminal.send(b"".join(random_bytes(random) for _ in range(6)))
        terminal.read(0)
    terminal.send("    \x1a")  # keys wait their turn, so it stops after them all
    terminal.wait_until(lambda: terminal.process.poll() is not None or game.status() == "stopped")
    assert terminal.process.poll() is None, terminal.text()
    game.resume()
    terminal.wait_until(lambda: terminal.output.count(b"?1049h") > 1)
    terminal.wait_until(lambda: terminal.modes() != terminal.modes_at_start)  # or it is a signal
    terminal.send("\x03")
    assert terminal.wait_for_exit() == 0
    assert not (home / "crash.log").exists()
    purse = on_disk().purse()
    nets = [past.replay().outcome.net for past in RoundHistory(purse)]
    assert len(nets) > 5
    assert purse.bankroll() == STARTING_CHIPS + purse.new_chips() + sum(nets)


def test_the_windows_driver_is_kept_from_turning_the_kitty_protocol_on():
    driver = Path(textual.__file__).parent / "drivers" / "windows_driver.py"
    (request,) = re.findall(r'write\("\\x1b(\[>\d+u)"\)', driver.read_text("utf-8"))
    writer = _WindowsWriter(written := io.StringIO())
    writer.start()
    writer.write(f"\x1b{request}")
    writer.stop()
    assert written.getvalue() == "\x1b[>0u"
