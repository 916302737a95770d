"""Playing a tour and saving each step. A step is shown only once it is saved."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import partial

from tui_blackjack.coach.judging.milestones import Milestone, rare_hand_milestones
from tui_blackjack.coach.judging.prices import Decision, choices_in
from tui_blackjack.engine import Cents, IllegalMove, Move, chips
from tui_blackjack.engine.settlement import HandResult
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.play.common.player import ChangedElsewhere, Player, checked_transaction
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.play.tour.evaluator import BackgroundEvaluator, NotReady
from tui_blackjack.play.tour.house import refusal_to_sell
from tui_blackjack.play.tour.inventory import Ware
from tui_blackjack.play.tour.judging import is_sharp, judge_round
from tui_blackjack.play.tour.state import HOUSE_STAGES, Stage, TourState
from tui_blackjack.play.tour.steps import DRIVE_ON, GIVE_UP, apply_step, replay_steps
from tui_blackjack.play.tour.summary import TourSummary, final_result
from tui_blackjack.play.tour.tour_config import config_for
from tui_blackjack.play.tour.unlocks import Unlock, collect, unlocked
from tui_blackjack.store.preferences import LAST_PLAYED, LAST_TOUR, TOUR_TAUGHT
from tui_blackjack.store.tours import SavedTour, TourResult, TourStore

_STAGE_TOPICS = {Stage.SHOP: "shop", Stage.ROAD: "road", Stage.SHORT: "life"}


class TourController:
    """A tour in progress, which applies and saves each of the player's steps."""

    state: TourState
    counts: bool  # for records and unlocks
    result: TourResult | None  # once it is won or over

    def __init__(self, player: Player, saved: SavedTour) -> None:
        self.player = player
        self.day = saved.day
        self.evaluator = BackgroundEvaluator()
        self.new_milestones: list[Milestone] = []  # from the latest step
        self._tours = TourStore(player.database)
        self._id = saved.id
        self._taught = set(player.preferences[TOUR_TAUGHT].split())
        self._stake_index = 0  # 0 is the lowest stake
        self._load(saved)

    @property
    def stake(self) -> Cents:
        """The stake for the next round."""
        stakes = self.state.attempts[-1].stakes
        return stakes[min(self._stake_index, len(stakes) - 1)]

    @property
    def exists(self) -> bool:
        """Whether the tour is still saved. Another window may have reset the game."""
        return self._tours.numbered(self._id) is not None

    @property
    def lesson(self) -> str:
        """The topic of something that the player is meeting for the first time, or empty."""
        return lesson_for(self.state, self._taught)

    def choose_stake(self, stake: Cents) -> None:
        apply_step(self.state, f"deal {chips(stake)}")  # which refuses one that is not offered
        self._stake_index = self.state.attempts[-1].stakes.index(stake)

    def step_stake(self, direction: int) -> None:
        """Move the stake one step up or down."""
        stakes = self.state.attempts[-1].stakes
        at = stakes.index(self.stake) + direction
        self.choose_stake(stakes[min(max(at, 0), len(stakes) - 1)])

    def go_on(self) -> None:
        """Take the step that needs no choice: deal, pay, leave, or pass up a trick or a card."""
        state, latest = self.state, self.state.latest
        if state.stage is Stage.MOVE and latest and (play := latest.default_play):
            self.take(play)
        elif state.stage is Stage.DEAL:
            self.take(f"deal {chips(self.stake)}")
        else:
            self.take({Stage.SHORT: "go", Stage.SHOP: "done"}.get(state.stage, "pay"))

    def play(self, play: Play) -> None:
        """Make a move or play a trick, recording it as sharp if it is."""
        self.take(f"sharp {play}" if is_sharp(self.state, play) else play)

    def play_trick(self, number: int, numbered: Mapping[int, Trick]) -> None:
        """Play the trick of that number, as a front end has `numbered` them."""
        state = self.state
        if number not in numbered:
            raise IllegalMove(f"you hold no trick with the number {number}")
        if state.stage is Stage.MOVE and state.attempts[-1].place.twist.bars_tricks:
            raise IllegalMove("you can play no tricks here")
        self.take(numbered[number])

    def spend_a_hint(self) -> None:
        if self.state.stage is not Stage.MOVE:
            raise IllegalMove("a hint is for a hand in play")
        if not self.state.shows_hint:
            self.take("hint")

    def take_house_steps(self) -> None:
        """Take the house's steps, as far as the solver has worked them out.

        Another window may take the same steps first.
        """
        with suppress(NotReady):
            while (before := self.state).stage in HOUSE_STAGES:
                try:
                    self.take(self.evaluator.house_step(before))
                except ChangedElsewhere:
                    if self.state.steps == before.steps:
                        raise

    def ending(self) -> TourSummary:
        """Return the summary of the finished tour. Raise NotReady until it is worked out."""
        return self.evaluator.ending(self.state)

    def earlier_results(self) -> list[TourResult]:
        """Return the results of the player's other tours."""
        return [result for number, result in self._tours.results().items() if number != self._id]

    def new_unlocks(self) -> list[Unlock]:
        """Return what this tour's result has unlocked. Driving on unlocks nothing more."""
        if self.state.has_driven_on:
            return []
        before = unlocked(self.earlier_results())
        return [each for each in unlocked(self._tours.results().values()) if each not in before]

    def take(self, step: str) -> None:
        """Apply a step, save it, and start the background work for the next one."""
        if step == "buy restock" and (reason := refusal_to_sell(self.state, Ware("restock"))):
            raise IllegalMove(reason)
        state = apply_step(self.state, step)
        preferences = self.player.preferences
        taught = self._taught | {self.lesson}
        rare = self._rare_hand_milestones(state)
        result = final_result(state) if state.is_over else None
        find_conflict = partial(self._find_conflict, is_reopening=step == DRIVE_ON)
        with checked_transaction(self.player.database, find_conflict, self._catch_up):
            self._tours.add_step(self._id, step)
            if state.has_driven_on:
                self._tours.reopen(self._id)
                self._tours.note_furthest(self._id, state.furthest)
            preferences[LAST_PLAYED] = "tour"
            preferences[LAST_TOUR] = self._id
            preferences[TOUR_TAUGHT] = " ".join(sorted(taught))
            saved = self._tours.numbered(self._id)
            counts = bool(saved and saved.counts)
            new = Achievements(self.player).award(rare) if rare and counts else []
            if result:
                finish(self._tours, self._id, state, result)
        self.state = state
        self._taught = taught
        self.new_milestones = new
        self.counts = counts
        self.result = result or self.result
        self.evaluator.look_ahead(state)

    def _find_conflict(self, is_reopening: bool) -> str:
        saved = self._tours.numbered(self._id)
        if not (saved and (saved.is_open or is_reopening)):
            return "this tour was ended in another window"
        if not saved.is_open and self._tours.unfinished(self.day):
            return "another tour has been started in another window"
        if saved.steps != self.state.steps:
            return "this tour moved on in another window, so nothing was done"
        return ""

    def _rare_hand_milestones(self, state: TourState) -> list[Milestone]:
        """Return the rare-hand milestones earned by a round that has just ended.

        Its moves are judged only if there is a milestone to earn.
        """
        played = state.latest
        if not (self.counts and played and played.round_.outcome) or played is self.state.latest:
            return []
        view = played.round_.view()
        attempt = state.attempts[-1]
        moves = [
            Decision(r.position(), m, m, 0, 0, False) for r, m in choices_in(played.record) if m
        ]
        rare = list(rare_hand_milestones(view, moves))
        if set(rare) <= Achievements(self.player).reached().keys():
            return []
        decisions = [
            each.decision for each in judge_round(state.config, attempt, len(attempt.rounds) - 1)
        ]
        return [] if any(each.is_mistake for each in decisions) else rare

    def _catch_up(self) -> None:
        if saved := self._tours.numbered(self._id):
            self._load(saved)
            self.evaluator.look_ahead(self.state)

    def _load(self, saved: SavedTour) -> None:
        self.state = load_state(self.player, saved)
        self.counts = saved.counts
        if self.state.is_over and saved.is_open:  # a version 1.0.0 file may hold it unscored
            result = final_result(self.state)
            with self.player.database.transaction():
                finish(self._tours, self._id, self.state, result)
        self.result = self._tours.result(self._id)
        if latest := self.state.latest:
            lowest_stake = self.state.attempts[-1].stop.stakes[0]
            self._stake_index = 1 if latest.record.bet > lowest_stake else 0


def load_state(player: Player, saved: SavedTour) -> TourState:
    """Rebuild a saved tour's state by replaying its steps."""
    with player.database.decoding():
        return replay_steps(config_for(saved.seed), saved.steps)


def finish(tours: TourStore, number: int, state: TourState, result: TourResult) -> None:
    """Save a tour's result, and add what was met in it to the player's collection."""
    saved = tours.numbered(number)
    collect(tours, state, state.stage is Stage.WON and bool(saved and saved.counts))
    tours.finish(number, result, was_given_up=state.steps[-1:] == (GIVE_UP,) and not result.won)


def lesson_for(state: TourState, taught: Collection[str]) -> str:
    """Return the first topic that applies and has not been taught, or an empty string.

    The topics are in assets/tour/words.toml, and are written for the newest edition.
    """
    topics = _topics(state) if state.config.pays_early else ()
    return next((topic for topic in topics if topic not in taught), "")


def _topics(state: TourState) -> Iterator[str]:
    stage, played = state.stage, state.latest
    if stage is Stage.PICK:
        yield "favours"
        if any("soft " in each.sentence for each in state.offers):
            yield "soft"
        yield "together"
        if state.held.is_full(state.config):
            yield "full"
    elif stage in _STAGE_TOPICS:
        yield _STAGE_TOPICS[stage]
    elif stage is Stage.DEAL and not played:
        yield "toll"
    elif played and stage in (Stage.DEAL, Stage.MOVE, Stage.TOLL):
        has_favours = bool(state.held.favours)
        round_ = played.round_
        appearing = {
            "switch": Move.SWITCH in round_.moves,
            "trick": bool(round_.tricks),
            "lit": has_favours and Move.HIT in round_.moves,
            "double": Move.DOUBLE in round_.moves,
            "split": Move.SPLIT in round_.moves,
            "22": any(each.result is HandResult.DEALER_22 for each in round_.hands),
            "sharp": bool(played.sharp),
            "coins": stage is Stage.TOLL,
            "chart": has_favours and Move.HIT in round_.moves,
        }
        yield from (topic for topic, is_here in appearing.items() if is_here)
