"""Running a program in a real pseudo-terminal, and reading its screen. Unix only."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil
import pyte

GAME = (sys.executable, "-m", "tui_blackjack")
_ROOT = Path(__file__).parent.parent


class Terminal:
    def __init__(
        self, command: Sequence[str], home: Path, size: tuple[int, int] = (80, 24), **env: str
    ) -> None:
        self.output = b""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._shown = 0
        self._keyboard, self._line = os.openpty()
        fcntl.ioctl(self._line, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.modes_at_start = self.modes()
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self._line,
            stdout=self._line,
            stderr=self._line,
            cwd=_ROOT,
            env=inherited | {"TUI_BLACKJACK_HOME": str(home), "TERM": "xterm-256color"} | env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()
        os.close(self._line)

    def modes(self) -> list[object]:
        return termios.tcgetattr(self._keyboard)

    def send(self, keys: str | bytes) -> None:
        os.write(self._keyboard, keys.encode() if isinstance(keys, str) else keys)

    def hang_up(self) -> None:
        """Close the terminal's window."""
        if self._keyboard >= 0:
            os.close(self._keyboard)
        self._keyboard = -1

    def read(self, wait: float) -> bool:
        ready = self._keyboard >= 0 and select.select([self._keyboard], [], [], wait)[0]
        if ready:
            self.output += os.read(self._keyboard, 1 << 16)
        return bool(ready)

    def settle(self, quiet: float = 0.1) -> float:
        """Read until nothing has come for `quiet` seconds. Gives the time of the last output."""
        last = time.perf_counter()
        while self.read(quiet):
            last = time.perf_counter()
        return last

    def forget_output(self) -> None:
        self.text()  # or the screen would miss part of an escape sequence
        self.output, self._shown = b"", 0

    def text(self) -> str:
        self._stream.feed(self.output[self._shown :])
        self._shown = len(self.output)
        return "\n".join(self._screen.display)

    def wait_until(self, condition: Callable[[], bool], patience: float = 60) -> None:
        deadline = time.monotonic() + patience
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"the screen shows:\n{self.text()}")
            self.read(0.02)

    def wait_for(self, words: str) -> None:
        self.wait_until(lambda: words in self.text())

    def wait_for_exit(self) -> int:
        self.wait_until(lambda: self.process.poll() is not None)
        self.settle(0)
        return self.process.returncode

    def megabytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def cpu_seconds(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])
