"""Which tour a player goes on: the one in hand, a new one, a typed seed's, or the day's."""

from datetime import date

from tui_blackjack.play.common.player import Player
from tui_blackjack.play.tour.ending import result_of
from tui_blackjack.play.tour.keeper import TourKeeper, finish, saved_journey
from tui_blackjack.play.tour.seeds import Kit, new_seed, seed_of_the_day
from tui_blackjack.play.tour.steps import GIVE_UP, after
from tui_blackjack.play.tour.unlocks import Unlock, unlocked
from tui_blackjack.store.preferences import LAST_TOUR, TOUR_LEVEL, TOUR_PERK
from tui_blackjack.store.tours import SavedTour, Tours

Wanted = int | date | None  # a seed, a day, or whichever comes next


def tour_in_hand(player: Player) -> SavedTour | None:
    """The unfinished one that was last played, or else the ordinary one."""
    tours = Tours(player.database)
    last = tours.numbered(player.preferences[LAST_TOUR])
    return last if last and last.is_open else tours.unfinished()


def open_tour(player: Player, wanted: Wanted = None) -> TourKeeper:
    """A seed of another tour gives the unfinished one up."""
    tours = Tours(player.database)
    with player.database.transaction():
        if isinstance(wanted, date):
            seed = seed_of_the_day(wanted)
            counts = not tours.first_with(seed)
            saved = tours.unfinished(wanted) or tours.start(seed, counts, wanted)
        elif wanted is None:
            saved = tour_in_hand(player) or tours.start(_unplayed_seed(player), counts=True)
        else:
            if old := would_give_up(player, wanted):
                _give_up(player, old)
            saved = tours.unfinished() or tours.start(wanted, counts=False)
    return TourKeeper(player, saved)


def would_give_up(player: Player, wanted: Wanted) -> SavedTour | None:
    saved = Tours(player.database).unfinished()
    return saved if saved and isinstance(wanted, int) and wanted != saved.seed else None


def ways_to_start(player: Player) -> dict[str, list[Unlock]]:
    """The levels and the perks, where there is more than one to choose from."""
    ways = {kind: _unlocked(player, kind) for kind in ("levels", "perks")}
    return {kind: each for kind, each in ways.items() if len(each) > 1}


def chosen_way(player: Player, kind: str) -> int:
    """The level or the perk that they last chose, if it is unlocked."""
    number = player.preferences[TOUR_LEVEL if kind == "levels" else TOUR_PERK]
    return number if any(way.number == number for way in _unlocked(player, kind)) else 0


def choose_way(player: Player, way: Unlock) -> None:
    player.preferences[TOUR_LEVEL if way.kind == "levels" else TOUR_PERK] = way.number


def _unlocked(player: Player, kind: str) -> list[Unlock]:
    results = Tours(player.database).results().values()
    return [each for each in unlocked(results) if each.kind == kind]


def _unplayed_seed(player: Player) -> int:
    packs = sum(1 << pack.number for pack in _unlocked(player, "packs"))
    kit = Kit(chosen_way(player, "levels"), chosen_way(player, "perks"), packs)
    while Tours(player.database).first_with(seed := new_seed(kit, player.source)):
        pass
    return seed


def _give_up(player: Player, saved: SavedTour) -> None:
    """It counts as a loss, unless it was over and had only to be scored."""
    tours, journey = Tours(player.database), saved_journey(player, saved)
    if not journey.is_over:
        tours.add_step(saved.id, GIVE_UP)
        journey = after(journey, GIVE_UP)
    finish(tours, saved.id, journey, result_of(journey))
