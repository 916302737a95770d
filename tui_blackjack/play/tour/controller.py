"""One player's journey, joined to what is saved. A step is shown only once it is saved."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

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
from tui_blackjack.play.tour.state import THE_HOUSES, Stage, TourState
from tui_blackjack.play.tour.steps import GIVE_UP, apply_step, replay_steps
from tui_blackjack.play.tour.summary import TourSummary, final_result
from tui_blackjack.play.tour.tour_config import config_for
from tui_blackjack.play.tour.unlocks import Unlock, collect, unlocked
from tui_blackjack.store.preferences import LAST_PLAYED, LAST_TOUR, TOUR_TAUGHT
from tui_blackjack.store.tours import SavedTour, TourResult, TourStore

_OF_A_STAGE = {Stage.SHOP: "shop", Stage.ROAD: "road", Stage.SHORT: "life"}


class TourController:
    state: TourState
    counts: bool  # for records and unlocks
    result: TourResult | None  # once it is over

    def __init__(self, player: Player, saved: SavedTour) -> None:
        self.player = player
        self.day = saved.day
        self.evaluator = BackgroundEvaluator()
        self.new_milestones: list[Milestone] = []  # from the latest step
        self._tours, self._id = TourStore(player.database), saved.id
        self._taught = set(player.preferences[TOUR_TAUGHT].split())
        self._raises = 0  # from the lowest stake
        self._go_on_from(saved)

    @property
    def stake(self) -> Cents:
        """For the next round."""
        stakes = self.state.attempts[-1].stakes
        return stakes[min(self._raises, len(stakes) - 1)]

    @property
    def exists(self) -> bool:
        """Another window may have started afresh."""
        return self._tours.numbered(self._id) is not None

    @property
    def lesson(self) -> str:
        """The topic of something that the player is meeting for the first time; or empty."""
        return lesson_for(self.state, self._taught)

    def choose_stake(self, stake: Cents) -> None:
        apply_step(self.state, f"deal {chips(stake)}")  # which refuses one that is not offered
        self._raises = self.state.attempts[-1].stakes.index(stake)

    def step_stake(self, direction: int) -> None:
        stakes = self.state.attempts[-1].stakes
        at = stakes.index(self.stake) + direction
        self.choose_stake(stakes[min(max(at, 0), len(stakes) - 1)])

    def go_on(self) -> None:
        """Whichever step needs no choice: deal, pay, leave, or let a trick or a card go."""
        state, latest = self.state, self.state.latest
        if state.stage is Stage.MOVE and latest and (play := latest.default_play):
            self.take(play)
        elif state.stage is Stage.DEAL:
            self.take(f"deal {chips(self.stake)}")
        else:
            self.take({Stage.SHORT: "go", Stage.SHOP: "done"}.get(state.stage, "pay"))

    def play(self, play: Play) -> None:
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
        """As far as the solver has got. Another window may take the same steps first."""
        with suppress(NotReady):
            while (before := self.state).stage in THE_HOUSES:
                try:
                    self.take(self.evaluator.house_step(before))
                except ChangedElsewhere:
                    if self.state.steps == before.steps:
                        raise

    def ending(self) -> TourSummary:
        """How the tour went, once it is over. It may raise NotYet."""
        return self.evaluator.ending(self.state)

    def earlier_results(self) -> list[TourResult]:
        return [result for number, result in self._tours.results().items() if number != self._id]

    def new_unlocks(self) -> list[Unlock]:
        before = unlocked(self.earlier_results())
        return [each for each in unlocked(self._tours.results().values()) if each not in before]

    def take(self, step: str) -> None:
        if step == "buy restock" and (reason := refusal_to_sell(self.state, Ware("restock"))):
            raise IllegalMove(reason)
        state, preferences = apply_step(self.state, step), self.player.preferences
        taught, rare = self._taught | {self.lesson}, self._rare_hands(state)
        result = final_result(state) if state.is_over else None
        with checked_transaction(self.player.database, self._news, self._catch_up):
            self._tours.add_step(self._id, step)
            preferences[LAST_PLAYED], preferences[LAST_TOUR] = "tour", self._id
            preferences[TOUR_TAUGHT] = " ".join(sorted(taught))
            counts = bool((saved := self._tours.numbered(self._id)) and saved.counts)
            new = Achievements(self.player).award(rare) if rare and counts else []
            if result:
                finish(self._tours, self._id, state, result)
        self.state, self._taught, self.new_milestones = state, taught, new
        self.counts, self.result = counts, result
        self.evaluator.look_ahead(state)

    def _news(self) -> str:
        saved = self._tours.numbered(self._id)
        if not (saved and saved.is_open):
            return "this tour was ended in another window"
        is_ahead = saved.steps != self.state.steps
        return "this tour moved on in another window, so nothing was done" * is_ahead

    def _rare_hands(self, state: TourState) -> list[Milestone]:
        """Of a round that has just ended. Its moves are judged only if there is one to earn."""
        played = state.latest
        if not (self.counts and played and played.round_.outcome) or played is self.state.latest:
            return []
        view, attempt = played.round_.view(), state.attempts[-1]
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
            self._go_on_from(saved)
            self.evaluator.look_ahead(self.state)

    def _go_on_from(self, saved: SavedTour) -> None:
        self.state, self.counts = load_state(self.player, saved), saved.counts
        if self.state.is_over and saved.is_open:  # version 1.0.0 scored it only at its ending
            result = final_result(self.state)
            with self.player.database.transaction():
                finish(self._tours, self._id, self.state, result)
        self.result = self._tours.result(self._id)
        if latest := self.state.latest:
            self._raises = int(latest.record.bet > self.state.attempts[-1].stop.stakes[0])


def load_state(player: Player, saved: SavedTour) -> TourState:
    with player.database.decoding():
        return replay_steps(config_for(saved.seed), saved.steps)


def finish(tours: TourStore, number: int, state: TourState, result: TourResult) -> None:
    saved = tours.numbered(number)
    collect(tours, state, bool(result.won and saved and saved.counts))
    tours.finish(number, result, was_given_up=state.steps[-1:] == (GIVE_UP,))


def lesson_for(state: TourState, taught: Collection[str]) -> str:
    """One topic of assets/tour/words.toml, or none. They are written for the newest edition."""
    topics = _topics(state) if state.config.pays_early else ()
    return next((topic for topic in topics if topic not in taught), "")


def _topics(state: TourState) -> Iterator[str]:
    stage, played = state.stage, state.latest
    if stage is Stage.PICK:
        yield "tour"
        yield from ["soft"] * any("soft " in each.sentence for each in state.offers)
        yield "together"
        yield from ["full"] * state.held.is_full(state.config)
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
            "22": any(each.result is HandResult.DEALER_22 for each in round_.hands),
            "sharp": bool(played.sharp),
            "coins": stage is Stage.TOLL,
            "chart": Move.HIT in round_.moves,
        }
        yield from (topic for topic, is_here in appearing.items() if is_here)
