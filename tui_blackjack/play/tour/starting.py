"""Opening a tour: the unfinished one, a new one, a typed seed's, or the day's."""

import re
from contextlib import suppress
from datetime import date

from tui_blackjack.engine import BadInput, quoted
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.tour.controller import TourController, finish, load_state
from tui_blackjack.play.tour.seeds import (
    Loadout,
    corrected_code,
    new_seed,
    read_seed,
    seed_of_the_day,
)
from tui_blackjack.play.tour.steps import GIVE_UP, apply_step
from tui_blackjack.play.tour.summary import tour_result
from tui_blackjack.play.tour.tour_config import config_for
from tui_blackjack.play.tour.unlocks import Unlock, unlocked
from tui_blackjack.store.preferences import LAST_TOUR, TOUR_LEVEL, TOUR_PERK
from tui_blackjack.store.tours import SavedTour, TourStore

TourRequest = int | date | None  # a seed, a day, or whichever comes next


def unfinished_tour(player: Player) -> SavedTour | None:
    """Return the unfinished ordinary tour, if any. A day's tour is asked for by its date."""
    return TourStore(player.database).unfinished()


def tour_to_continue(player: Player) -> TourRequest:
    """Return the request that continues the Tour.

    It is None for the ordinary tour. If none is begun and the last one played was a day's tour that
    is still open, it is that date.
    """
    last = TourStore(player.database).numbered(player.preferences[LAST_TOUR])
    return last.day if last and last.is_open and not unfinished_tour(player) else None


def parse_tour_request(player: Player, text: str) -> int | date:
    """Parse a seed or a date from a typed code, or from the lines that a friend shared."""
    if shared := re.search(r"--date[ =]+(\S+)", text):
        with suppress(ValueError):
            return date.fromisoformat(shared[1])
        raise BadInput(f"{quoted(shared[1])} is no date: write it as YYYY-MM-DD")
    shared = re.search(r"--seed[ =]+(\S+)", text)
    code = shared[1] if shared else text.strip()
    seed = read_seed(code)
    meant = corrected_code(code)
    if meant and not TourStore(player.database).first_with(seed):
        raise BadInput(f"a code's second character is a digit: did you mean {meant}?")
    return seed


def open_tour(player: Player, wanted: TourRequest = None) -> TourController:
    """Resume or start the requested tour. Another tour's seed gives up the unfinished one."""
    tours = TourStore(player.database)
    with player.database.transaction():
        if isinstance(wanted, date):
            seed = seed_of_the_day(wanted)
            counts = not tours.first_with(seed)
            saved = tours.unfinished(wanted) or tours.start(seed, counts, wanted)
        elif wanted is None:
            saved = tours.unfinished() or tours.start(_unplayed_seed(player), counts=True)
        else:
            if old := would_give_up(player, wanted):
                _give_up(player, old)
            saved = tours.unfinished() or tours.start(wanted, counts=False)
    return TourController(player, saved)


def would_give_up(player: Player, wanted: TourRequest) -> SavedTour | None:
    """Return the unfinished tour that opening `wanted` would give up, if any."""
    saved = TourStore(player.database).unfinished()
    return saved if saved and isinstance(wanted, int) and wanted != saved.seed else None


def start_options(player: Player) -> dict[str, list[Unlock]]:
    """Return the unlocked levels and perks, where there is more than one to choose from."""
    options = {kind: _unlocked(player, kind) for kind in ("levels", "perks")}
    return {kind: each for kind, each in options.items() if len(each) > 1}


def chosen_option(player: Player, kind: str) -> int:
    """Return the number of the level or perk last chosen, or 0 if it is not unlocked."""
    number = player.preferences[TOUR_LEVEL if kind == "levels" else TOUR_PERK]
    return number if any(option.number == number for option in _unlocked(player, kind)) else 0


def choose_option(player: Player, option: Unlock) -> None:
    """Save a level or a perk as the choice for the next tour."""
    player.preferences[TOUR_LEVEL if option.kind == "levels" else TOUR_PERK] = option.number


def _unlocked(player: Player, kind: str) -> list[Unlock]:
    results = TourStore(player.database).results().values()
    return [each for each in unlocked(results) if each.kind == kind]


def _unplayed_seed(player: Player) -> int:
    packs = sum(1 << pack.number for pack in _unlocked(player, "packs"))
    loadout = Loadout(chosen_option(player, "levels"), chosen_option(player, "perks"), packs)
    seed = new_seed(loadout, player.source)
    tours = TourStore(player.database)
    last = tours.latest()
    while tours.first_with(seed) or (last and _boss_of(seed) == _boss_of(last.seed)):
        seed = new_seed(loadout, player.source)
    return seed


def _boss_of(seed: int) -> str:
    return config_for(seed).stops[-1].roads[0].name


def _give_up(player: Player, saved: SavedTour) -> None:
    """End a tour. It is a loss, unless it was already won."""
    tours = TourStore(player.database)
    state = load_state(player, saved)
    if not state.is_over:
        tours.add_step(saved.id, GIVE_UP)
        state = apply_step(state, GIVE_UP)
    finish(tours, saved.id, state, tour_result(state))
