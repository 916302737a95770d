"""The app in a real pseudo-terminal, with a saved game on disk."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tools.benchmark.calculation import Results
from tools.players import best, play_rounds
from tools.terminal import GAME, Terminal
from tui_blackjack.config.settings import DEFAULT_KEYS
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import Move
from tui_blackjack.play.common.player import Player, PracticeStyle
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.store.database import Database
from tui_blackjack.store.preferences import SHOWS_HINTS

_EMPTY = (sys.executable, "-m", "tools.benchmark.empty_app")
_TABLE = (*GAME, "play", "switch")
_COUNTING = (*GAME, "play", "switch 75%", "--count", "--style", "hints")
_LAST_ROW = "and the settings"
_STARTS = 41
_END_OF_FRAME = b"\x1b[1;1H"  # Textual puts the cursor back in the corner


def beside_an_empty_app(folder: Path) -> Results:
    _fill(folder, 0)
    # Taken in turn, so that a busy moment on the machine slows all of them alike.
    hint = [*GAME, "hint", "switch", "--hand", "T 6", "--dealer", "9"]
    runs = [
        (
            _first_screen(_EMPTY, folder, "Ready"),
            _first_screen(GAME, folder, _LAST_ROW),
            _first_screen(GAME, folder, "Practise"),
            _first_screen(_TABLE, folder, "Rules"),
            _seconds(hint),
        )
        for _ in range(_STARTS)
    ]
    empty, *ours = zip(*runs, strict=True)
    yield "empty app: first screen", f"{median(empty):.3f} s"
    for name, times in zip(
        ("home", "the same, with its footer", "play switch", "hint, to its exit"),
        ours,
        strict=True,
    ):
        yield name, _beside(times, empty)

    with Terminal(_EMPTY, folder) as terminal:
        terminal.wait_for("Ready")
        paints = [key_to_paint(terminal, "x") for _ in range(100)]
        yield "empty app: key to paint", f"{_spread(paints)}, {terminal.megabytes():.0f} MB"
    for speed in ("normal", "off"):
        (folder / "settings.toml").write_text(f'speed = "{speed}"')
        for size in ((80, 24), (140, 40)):
            with Terminal(_TABLE, folder, size) as terminal:
                label = f"key to paint, {size[0]}x{size[1]}, animation {speed}"
                yield (
                    label,
                    _spread(_move_times(terminal, folder, 0.02 if speed == "off" else 0.8)),
                )
    with Terminal(_COUNTING, folder, (140, 40)) as terminal:
        yield (
            "the same, counting",
            _spread(_move_times(terminal, folder, 0.05, PracticeStyle.HINTS)),
        )
    with Terminal((*_TABLE, "--players", "5"), folder) as terminal:
        yield "80x24, with five other players", _spread(_move_times(terminal, folder, 0.05))
    (folder / "settings.toml").unlink()
    for name, command, ready in (("empty app", _EMPTY, "Ready"), ("ours", _TABLE, "Rules")):
        with Terminal(command, folder) as terminal:
            terminal.wait_for(ready)
            terminal.send(next(_keys(folder)))
            terminal.settle(1)
            before = terminal.cpu_seconds()
            time.sleep(10)
            yield (
                f"{name}: processor time in 10 idle seconds",
                f"{terminal.cpu_seconds() - before:.2f} s",
            )


def memory_over_rounds(folder: Path) -> Results:
    _fill(folder, 0)
    with (
        Terminal(_COUNTING, folder) as terminal,
        closing(Database(folder / "blackjack.db")) as saved,
    ):
        terminal.wait_for("Rules")
        keys, purse = _keys(folder, PracticeStyle.HINTS), Player(saved).purse(practice=True)
        for rounds in (100, 500, 1_000, 1_500, 2_000):
            while purse.rounds() < rounds:
                key_to_paint(terminal, next(keys), pause=0.004)
            yield f"after {rounds:,} rounds of counting", f"{terminal.megabytes():.1f} MB"


def with_a_long_history(folder: Path) -> Results:
    for rounds in (0, 10_000, 100_000):
        home = folder / str(rounds)
        _fill(home, rounds)
        starts = [
            (_first_screen(GAME, home, _LAST_ROW), _first_screen(_EMPTY, home, "Ready"))
            for _ in range(_STARTS)
        ]
        yield f"{rounds:,} rounds: start-up", _beside(*zip(*starts, strict=True))
        with Terminal(GAME, home) as terminal:
            terminal.wait_for("Practise")
            yield "  stats screen", f"{_opening(terminal, 's'):.3f} s"
            yield (
                "  its slowest other tab",
                f"{max(_opening(terminal, chr(9)) for _ in range(4)):.3f} s",
            )
            _opening(terminal, "\x1b")
            yield "  history screen", f"{_opening(terminal, 'h'):.3f} s"
            _opening(terminal, "\x1b")
            terminal.send("1")
            yield "  key to paint", _spread(_move_times(terminal, home))
            yield "  memory after all that", f"{terminal.megabytes():.0f} MB"


def _fill(home: Path, rounds: int) -> None:
    """A saved game with hints on, by a player who makes one move in five at random."""
    random = Random(1)

    def careless(session: TableSession) -> Move:
        return (
            random.choice(session.advisor.hint(session.rounds.position)).move
            if random.random() < 0.2
            else best(session)
        )

    with closing(Database(home / "blackjack.db")) as database, database.transaction():
        player = Player(database, seed=1)
        player.preferences[SHOWS_HINTS] = True
        for table in ("single-deck", "switch"):
            play_rounds(TableSession(player, find_table(table)), rounds // 2, careless)


def _keys(home: Path, style: PracticeStyle | None = None) -> Iterator[str]:
    """The best key for whatever the saved file says is on the table."""
    with closing(Database(home / "blackjack.db")) as database:
        while True:
            session = TableSession(Player(database), find_table("switch"), style)
            yield (
                DEFAULT_KEYS[best(session)]
                if session.rounds.in_round
                else "y"
                if session.chips.broke
                else " "
            )


def _first_screen(command: Sequence[str], home: Path, last_words: str) -> float:
    with Terminal(command, home) as terminal:
        terminal.wait_until(lambda: last_words.encode() in terminal.output)
        return time.perf_counter() - terminal.started


def _seconds(command: Sequence[str]) -> float:
    started = time.perf_counter()
    subprocess.check_output(command)
    return time.perf_counter() - started


def key_to_paint(terminal: Terminal, key: str, pause: float = 0.05) -> float:
    """To the last byte of the first frame after the key, which is pressed on a still screen."""
    terminal.settle(pause)
    terminal.forget_output()
    pressed = time.perf_counter()
    terminal.send(key)
    terminal.wait_until(lambda: terminal.output.endswith(_END_OF_FRAME))
    return time.perf_counter() - pressed


def _move_times(
    terminal: Terminal, home: Path, pause: float = 0.8, style: PracticeStyle | None = None
) -> list[float]:
    """The default pause outlasts any in an animation, so that it has ended."""
    terminal.wait_for("In play")
    keys = _keys(home, style)
    times = []
    for _ in range(100):
        terminal.settle(pause)
        times.append(key_to_paint(terminal, next(keys)))
    return times


def _opening(terminal: Terminal, key: str) -> float:
    """To the end of all the painting that the key causes."""
    terminal.settle(0.3)
    pressed = time.perf_counter()
    terminal.send(key)
    terminal.read(2)
    return terminal.settle(0.5) - pressed


def _beside(ours: Sequence[float], empty: Sequence[float]) -> str:
    """Each start is set against its neighbour, since a shared machine's speed drifts."""
    ratio = median(mine / theirs for mine, theirs in zip(ours, empty, strict=True))
    return f"{median(ours):.3f} s, {ratio:.2f} times the empty app"


def _spread(times: list[float]) -> str:
    middle, high = 1000 * median(times), 1000 * quantiles(times, n=10)[-1]
    return f"median {middle:.1f} ms, 9 in 10 under {high:.1f} ms"
