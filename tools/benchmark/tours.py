"""Ten tours in a row in a real pseudo-terminal, by a player who gives the solver little time."""

from contextlib import closing
from pathlib import Path
from statistics import median

from tools.benchmark.calculation import Results
from tools.benchmark.screens import key_to_paint
from tools.terminal import GAME, Terminal
from tools.tour_bots import best_move
from tui_blackjack.config.keys import DEFAULT_KEYS
from tui_blackjack.play.tour.itinerary import read_itinerary
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.store.database import Database
from tui_blackjack.store.tours import SavedTour, Tours

_TOURS = 10
_PAUSE = 0.1  # seconds


def ten_tours(folder: Path) -> Results:
    (folder / "settings.toml").write_text('speed = "off"')
    times: dict[str, list[float]] = {
        "a deal, a move or a pick": [],
        "a key that opens a screen": [],
    }
    same_screen, new_screen = times.values()
    with Terminal([*GAME, "tour"], folder) as terminal:
        terminal.wait_for("Set out")
        with closing(Database(folder / "blackjack.db")) as database:
            most = 0.0
            for _ in range(_TOURS):
                terminal.wait_for("Set out")
                journey = Journey(read_itinerary(Tours(database).unfinished().itinerary))
                same_screen.append(key_to_paint(terminal, " ", _PAUSE))
                while not journey.is_over:
                    stage, key = journey.stage, _key_for(journey)
                    taken = key_to_paint(terminal, key, _PAUSE)
                    (new_screen if stage is Stage.TOLL else same_screen).append(taken)
                    if stage is Stage.PICK:
                        new_screen.append(key_to_paint(terminal, " ", _PAUSE))
                    terminal.wait_until(lambda j=journey: _last(database).steps != j.steps)
                    journey = journey.after(_last(database).steps[-1])
                    most = max(most, terminal.megabytes())
                terminal.send(" ")
                terminal.wait_for("--seed")
                terminal.send("\r")
    for name, each in times.items():
        yield name, f"median {1000 * median(each):.0f} ms, worst {1000 * max(each):.0f} ms"
    yield "most memory", f"{most:.0f} MB"
    files = list((folder / "solved").iterdir())
    yield "solved tables kept", f"{len(files)}, {sum(f.stat().st_size for f in files) / 1e6:.0f} MB"


def _last(database: Database) -> SavedTour:
    return list(Tours(database))[-1]


def _key_for(journey: Journey) -> str:
    if journey.stage is Stage.MOVE:
        return DEFAULT_KEYS[best_move(journey.latest.round_)]
    return "1" if journey.stage is Stage.PICK else " "
