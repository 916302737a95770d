"""Ten tours in a row in a real pseudo-terminal, by a player who gives the solver little time."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tools.benchmark.calculation import Results
from tools.benchmark.screens import key_to_paint
from tools.terminal import GAME, Terminal
from tools.tour_bots.bots import BOTS
from tools.tour_bots.typing_in import lines_for
from tui_blackjack.play.tour.state import HOUSE_STAGES, STOP_STAGES, Stage, TourState
from tui_blackjack.play.tour.steps import apply_step, replay_steps
from tui_blackjack.play.tour.tour_config import config_for
from tui_blackjack.store.database import Database
from tui_blackjack.store.tours import TourStore
from tui_blackjack.ui.held_keys import LONGEST_DELAY

_TOURS = 10
_PAUSE = 0.1  # seconds
_READING = "What each was worth", "reads you"


def ten_tours(folder: Path) -> Results:
    (folder / "settings.toml").write_text('speed = "off"')
    times, most = defaultdict(list), 0.0
    with Terminal([*GAME, "tour"], folder) as terminal:
        terminal.wait_for("Coins")
        with closing(Database(folder / "blackjack.db")) as database:
            for _ in range(_TOURS):
                for kind, seconds in _one_tour(terminal, database):
                    times[kind].append(1000 * seconds)
                    most = max(most, terminal.megabytes())
                terminal.send(" ")
                terminal.wait_for("Score")
                while "Coins" not in terminal.text():  # past any new favours
                    key_to_paint(terminal, "\r", _PAUSE)
                    terminal.settle(LONGEST_DELAY)
    for kind, each in times.items():
        worst = f"99 in 100 within {quantiles(each, n=100, method='inclusive')[-1]:.0f} ms"
        yield kind, f"median {median(each):.0f} ms, {worst}, worst {max(each):.0f} ms"
    yield "most memory", f"{most:.0f} MB"


def _one_tour(terminal: Terminal, database: Database) -> Iterator[tuple[str, float]]:
    def saved() -> TourState:
        *_, last = TourStore(database)
        return replay_steps(config_for(last.seed), last.steps)

    def steps() -> int:
        return len(list(TourStore(database))[-1].steps)

    def press(key: str, is_between_stops: bool) -> float:
        nonlocal last_key
        if is_between_stops and key == last_key:  # or it would be taken for a held key
            terminal.settle(LONGEST_DELAY)
        last_key = key
        return key_to_paint(terminal, key, _PAUSE)

    random, last_key = Random(0), ""
    while not (state := saved()).is_over:
        if state.stage in HOUSE_STAGES:
            terminal.wait_until(lambda j=state: steps() > len(j.steps))
            continue
        terminal.settle(0.03)
        if any(words in terminal.text() for words in _READING):
            kind = "opens a screen" if state.stage in STOP_STAGES else "stays on its screen"
            yield f"a key that {kind}", press(" ", is_between_stops=True)
            continue
        later = apply_step(state, BOTS["much blurred"].step(state, random))
        opens = (state.stage in STOP_STAGES) != (later.stage in (*STOP_STAGES, Stage.OUT))
        kind = "opens a screen" if opens or state.stage is Stage.SHORT else "stays on its screen"
        for line in lines_for([state, later], on_screen=True):
            yield f"a key that {kind}", press(line or " ", state.stage not in STOP_STAGES)
        terminal.wait_until(lambda j=state: steps() > len(j.steps))
