"""One player's journey, joined to what is saved. A step is shown only once it is saved."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from tui_blackjack.coach.judging.milestones import Milestone, for_rare_hands
from tui_blackjack.coach.judging.prices import Decision, choices_in
from tui_blackjack.engine import Cents, IllegalMove, Move, chips
from tui_blackjack.engine.settlement import Result
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.play.common.player import PlayedElsewhere, Player, unless_moved_on
from tui_blackjack.play.records.honours import Honours
from tui_blackjack.play.tour.appraisal import Appraisal, NotYet
from tui_blackjack.play.tour.ending import Ending, final_result
from tui_blackjack.play.tour.holdings import Ware
from tui_blackjack.play.tour.house import refusal_to_sell
from tui_blackjack.play.tour.journey import THE_HOUSES, Journey, Stage
from tui_blackjack.play.tour.judging import is_sharp, judged
from tui_blackjack.play.tour.rulebook import rulebook_for
from tui_blackjack.play.tour.steps import GIVE_UP, after, journey_of
from tui_blackjack.play.tour.unlocks import Unlock, collect, unlocked
from tui_blackjack.store.preferences import LAST_PLAYED, LAST_TOUR, TOUR_TAUGHT
from tui_blackjack.store.tours import SavedTour, TourResult, Tours

_OF_A_STAGE = {Stage.SHOP: "shop", Stage.ROAD: "road", Stage.SHORT: "life"}


class TourKeeper:
    journey: Journey
    counts: bool  # for records and unlocks
    result: TourResult | None  # once it is over

    def __init__(self, player: Player, saved: SavedTour) -> None:
        self.player = player
        self.day = saved.day
        self.appraisal = Appraisal()
        self.new_milestones: list[Milestone] = []  # from the latest step
        self._tours, self._id = Tours(player.database), saved.id
        self._taught = set(player.preferences[TOUR_TAUGHT].split())
        self._raises = 0  # from the lowest stake
        self._go_on_from(saved)

    @property
    def stake(self) -> Cents:
        """For the next round."""
        stakes = self.journey.visits[-1].stakes
        return stakes[min(self._raises, len(stakes) - 1)]

    @property
    def exists(self) -> bool:
        """Another window may have started afresh."""
        return self._tours.numbered(self._id) is not None

    @property
    def lesson(self) -> str:
        """The topic of something that the player is meeting for the first time; or empty."""
        return lesson_for(self.journey, self._taught)

    def choose_stake(self, stake: Cents) -> None:
        after(self.journey, f"deal {chips(stake)}")  # which refuses one that is not offered
        self._raises = self.journey.visits[-1].stakes.index(stake)

    def step_stake(self, direction: int) -> None:
        stakes = self.journey.visits[-1].stakes
        at = stakes.index(self.stake) + direction
        self.choose_stake(stakes[min(max(at, 0), len(stakes) - 1)])

    def go_on(self) -> None:
        """Whichever step needs no choice: deal, pay, leave, or let a trick or a card go."""
        journey, latest = self.journey, self.journey.latest
        if journey.stage is Stage.MOVE and latest and (play := latest.letting_go):
            self.take(play)
        elif journey.stage is Stage.DEAL:
            self.take(f"deal {chips(self.stake)}")
        else:
            self.take({Stage.SHORT: "go", Stage.SHOP: "done"}.get(journey.stage, "pay"))

    def play(self, play: Play) -> None:
        self.take(f"sharp {play}" if is_sharp(self.journey, play) else play)

    def play_trick(self, number: int, numbered: Mapping[int, Trick]) -> None:
        """Play the trick of that number, as a front end has `numbered` them."""
        journey = self.journey
        if number not in numbered:
            raise IllegalMove(f"you hold no trick with the number {number}")
        if journey.stage is Stage.MOVE and journey.visits[-1].place.twist.bars_tricks:
            raise IllegalMove("you can play no tricks here")
        self.take(numbered[number])

    def spend_a_hint(self) -> None:
        if self.journey.stage is not Stage.MOVE:
            raise IllegalMove("a hint is for a hand in play")
        if not self.journey.shows_hint:
            self.take("hint")

    def let_the_house_move(self) -> None:
        """As far as the solver has got. Another window may take the same steps first."""
        with suppress(NotYet):
            while (before := self.journey).stage in THE_HOUSES:
                try:
                    self.take(self.appraisal.house_step(before))
                except PlayedElsewhere:
                    if self.journey.steps == before.steps:
                        raise

    def ending(self) -> Ending:
        """How the tour went, once it is over. It may raise NotYet."""
        return self.appraisal.ending(self.journey)

    def earlier_results(self) -> list[TourResult]:
        return [result for number, result in self._tours.results().items() if number != self._id]

    def new_unlocks(self) -> list[Unlock]:
        before = unlocked(self.earlier_results())
        return [each for each in unlocked(self._tours.results().values()) if each not in before]

    def take(self, step: str) -> None:
        if step == "buy restock" and (reason := refusal_to_sell(self.journey, Ware("restock"))):
            raise IllegalMove(reason)
        journey, preferences = after(self.journey, step), self.player.preferences
        taught, rare = self._taught | {self.lesson}, self._rare_hands(journey)
        result = final_result(journey) if journey.is_over else None
        with unless_moved_on(self.player.database, self._news, self._catch_up):
            self._tours.add_step(self._id, step)
            preferences[LAST_PLAYED], preferences[LAST_TOUR] = "tour", self._id
            preferences[TOUR_TAUGHT] = " ".join(sorted(taught))
            counts = bool((saved := self._tours.numbered(self._id)) and saved.counts)
            new = Honours(self.player).award(rare) if rare and counts else []
            if result:
                finish(self._tours, self._id, journey, result)
        self.journey, self._taught, self.new_milestones = journey, taught, new
        self.counts, self.result = counts, result
        self.appraisal.look_ahead(journey)

    def _news(self) -> str:
        saved = self._tours.numbered(self._id)
        if not (saved and saved.is_open):
            return "this tour was ended in another window"
        is_ahead = saved.steps != self.journey.steps
        return "this tour moved on in another window, so nothing was done" * is_ahead

    def _rare_hands(self, journey: Journey) -> list[Milestone]:
        """Of a round that has just ended. Its moves are judged only if there is one to earn."""
        played = journey.latest
        if not (self.counts and played and played.round_.outcome) or played is self.journey.latest:
            return []
        view, visit = played.round_.view(), journey.visits[-1]
        moves = [
            Decision(r.position(), m, m, 0, 0, False) for r, m in choices_in(played.record) if m
        ]
        rare = list(for_rare_hands(view, moves))
        if set(rare) <= Honours(self.player).reached().keys():
            return []
        decisions = [each.decision for each in judged(journey.book, visit, len(visit.rounds) - 1)]
        return [] if any(each.is_mistake for each in decisions) else rare

    def _catch_up(self) -> None:
        if saved := self._tours.numbered(self._id):
            self._go_on_from(saved)
            self.appraisal.look_ahead(self.journey)

    def _go_on_from(self, saved: SavedTour) -> None:
        self.journey, self.counts = saved_journey(self.player, saved), saved.counts
        if self.journey.is_over and saved.is_open:  # version 1.0.0 scored it only at its ending
            result = final_result(self.journey)
            with self.player.database.transaction():
                finish(self._tours, self._id, self.journey, result)
        self.result = self._tours.result(self._id)
        if latest := self.journey.latest:
            self._raises = int(latest.record.bet > self.journey.visits[-1].stop.stakes[0])


def saved_journey(player: Player, saved: SavedTour) -> Journey:
    with player.database.decoding():
        return journey_of(rulebook_for(saved.seed), saved.steps)


def finish(tours: Tours, number: int, journey: Journey, result: TourResult) -> None:
    saved = tours.numbered(number)
    collect(tours, journey, bool(result.won and saved and saved.counts))
    tours.finish(number, result, was_given_up=journey.steps[-1:] == (GIVE_UP,))


def lesson_for(journey: Journey, taught: Collection[str]) -> str:
    """One topic of assets/tour/words.toml, or none. They are written for the newest edition."""
    topics = _topics(journey) if journey.book.pays_early else ()
    return next((topic for topic in topics if topic not in taught), "")


def _topics(journey: Journey) -> Iterator[str]:
    stage, played = journey.stage, journey.latest
    if stage is Stage.PICK:
        yield "tour"
        yield from ["soft"] * any("soft " in each.sentence for each in journey.offers)
        yield "together"
        yield from ["full"] * journey.held.is_full(journey.book)
    elif stage in _OF_A_STAGE:
        yield _OF_A_STAGE[stage]
    elif stage is Stage.DEAL and not played:
        yield "toll"
    elif played and stage in (Stage.DEAL, Stage.MOVE, Stage.TOLL):
        round_ = played.round_
        appearing = {
            "switch": Move.SWITCH in round_.moves,
            "trick": bool(round_.tricks),
            "lit": Move.HIT in round_.moves,
            "double": Move.DOUBLE in round_.moves,
            "split": Move.SPLIT in round_.moves,
            "22": any(each.result is Result.DEALER_22 for each in round_.hands),
            "sharp": bool(played.sharp),
            "coins": stage is Stage.TOLL,
            "chart": Move.HIT in round_.moves,
        }
        yield from (topic for topic, is_here in appearing.items() if is_here)
