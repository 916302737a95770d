"""One player's tour, joined to what is saved. A step is shown only once it is saved."""

from collections.abc import Iterator

from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.money import Cents, chips
from tui_blackjack.engine.moves import Move
from tui_blackjack.play.player import PlayedElsewhere, Player
from tui_blackjack.play.tour.appraisal import Appraisal
from tui_blackjack.play.tour.ending import Ending, ending_of
from tui_blackjack.play.tour.itinerary import DEALS, Kit, itinerary_for, read_itinerary
from tui_blackjack.play.tour.journey import Journey, Stage, journey_of
from tui_blackjack.play.tour.unlocks import Unlock, all_unlocks, unlocked
from tui_blackjack.store.preferences import TOUR_LEVEL, TOUR_PERK
from tui_blackjack.store.tours import SavedTour, TourResult, Tours


class Tour:
    journey: Journey
    ending: Ending | None = None  # once it has been scored

    def __init__(self, player: Player, saved: SavedTour) -> None:
        self.player = player
        self.appraisal = Appraisal()
        self._tours, self._id = Tours(player.database), saved.id
        self._raises = 0  # from the lowest stake
        self._catch_up(saved)

    @property
    def stake(self) -> Cents:
        """For the next round."""
        stakes = self.journey.stakes
        return stakes[min(self._raises, len(stakes) - 1)]

    def choose_stake(self, stake: Cents) -> None:
        self.journey.after(f"deal {chips(stake)}")  # which refuses one that is not offered
        self._raises = self.journey.stakes.index(stake)

    def step_stake(self, direction: int) -> None:
        stakes = self.journey.stakes
        self.choose_stake(
            stakes[min(max(stakes.index(self.stake) + direction, 0), len(stakes) - 1)]
        )

    def pick(self, number: int) -> None:
        """They are numbered from one."""
        offers = self.journey.offers()
        if not 1 <= number <= len(offers):
            raise IllegalMove(f"pick a favour by its number, from 1 to {len(offers)}")
        self._take(f"pick {offers[number - 1].name}")

    def deal(self) -> None:
        self._take(f"deal {chips(self.stake)}")

    def play(self, move: Move) -> None:
        self._take(move)

    def spend_a_hint(self) -> None:
        if self.journey.stage is not Stage.MOVE:
            raise IllegalMove("a hint is for a hand in play")
        if not self.journey.shows_hint:
            self._take("hint")

    def pay(self) -> None:
        self._take("pay")

    def score(self) -> Ending:
        """Call it once the tour is over. It may raise NotYet."""
        if not self.ending:
            ending = ending_of(self.journey, self.appraisal)
            self._tours.finish(self._id, ending.result)
            self.ending = ending
        return self.ending

    def earlier_results(self) -> list[TourResult]:
        return [result for number, result in self._tours.results().items() if number < self._id]

    def new_unlocks(self) -> list[Unlock]:
        before, result = self.earlier_results(), self.score().result
        return [each for each in all_unlocks() if each.is_open([result]) > each.is_open(before)]

    def _take(self, step: str) -> None:
        after = self.journey.after(step)
        with self.player.database.transaction():
            saved = self._tours.numbered(self._id)
            if saved and saved.is_open and saved.steps == self.journey.steps:
                self._tours.add_step(self._id, step)
            elif saved and saved.steps != self.journey.steps:
                self._catch_up(saved)
                raise PlayedElsewhere("this tour moved on in another window, so nothing was done")
            else:
                raise PlayedElsewhere("this tour was given up in another window")
        self.journey = after
        if after.is_over or not after.latest or after.stage is Stage.PICK:
            self.appraisal.look_ahead(after)

    def _catch_up(self, saved: SavedTour) -> None:
        self.journey = _journey(self.player, saved)
        if self.journey.latest:
            self._raises = int(
                self.journey.latest.record.bet > self.journey.visits[-1].stop.stakes[0]
            )
        self.appraisal.look_ahead(self.journey)


def open_tour(player: Player, seed: int | None = None) -> Tour:
    """The unfinished one, or else a new one. A seed of another tour gives the unfinished one up."""
    tours = Tours(player.database)
    with player.database.transaction():
        saved = tours.unfinished()
        if not saved or would_give_up(player, seed):
            seed = _kit_of(player).seed(player.source.randrange(DEALS)) if seed is None else seed
            saved = tours.start(itinerary_for(seed).to_text())
    return Tour(player, saved)


def would_give_up(player: Player, seed: int | None) -> bool:
    """Whether the tour of that seed would take the place of an unfinished one."""
    saved = Tours(player.database).unfinished()
    with player.database.decoding():
        return bool(saved and seed not in (None, read_itinerary(saved.itinerary).seed))


def ways_to_start(player: Player) -> dict[str, list[Unlock]]:
    """The levels and the perks, where there is more than one to choose from."""
    results = Tours(player.database).results().values()
    ways = {kind: unlocked(results, kind) for kind in ("levels", "perks")}
    return {kind: each for kind, each in ways.items() if len(each) > 1}


def chosen_way(player: Player, kind: str) -> int:
    """The level or the perk that they last chose, if it is unlocked."""
    number = player.preferences[TOUR_LEVEL if kind == "levels" else TOUR_PERK]
    return number if any(way.number == number for way in ways_to_start(player).get(kind, ())) else 0


def choose_way(player: Player, way: Unlock) -> None:
    player.preferences[TOUR_LEVEL if way.kind == "levels" else TOUR_PERK] = way.number


def all_journeys(player: Player) -> Iterator[Journey]:
    return (_journey(player, saved) for saved in Tours(player.database))


def _kit_of(player: Player) -> Kit:
    packs = unlocked(Tours(player.database).results().values(), "packs")
    bits = sum(1 << pack.number for pack in packs)
    return Kit(chosen_way(player, "levels"), chosen_way(player, "perks"), bits)


def _journey(player: Player, saved: SavedTour) -> Journey:
    with player.database.decoding():
        return journey_of(read_itinerary(saved.itinerary), saved.steps)
