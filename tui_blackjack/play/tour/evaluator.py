"""The solver's work for a tour, done in the background so that no key waits for it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from tui_blackjack.engine import Rules
from tui_blackjack.play.common.background import in_background
from tui_blackjack.play.common.gc_control import freeze_gc
from tui_blackjack.play.tour import valuing
from tui_blackjack.play.tour.house import house_step
from tui_blackjack.play.tour.judging import (
    JudgedMove,
    TourHint,
    best_changed_play,
    hint_for,
    judge_round,
    round_play_values,
)
from tui_blackjack.play.tour.state import HOUSE_STAGES, STOP_STAGES, Stage, TourState
from tui_blackjack.play.tour.summary import TourSummary, summarise_tour
from tui_blackjack.play.tour.valuing import pass_chances

_Answer = TypeVar("_Answer")


class NotReady(Exception):
    """The background solver has not yet finished the answer that was asked for."""


class BackgroundEvaluator:
    """The solver's answers for a tour, worked out in the background and cached.

    Asking for an answer starts the work. Until it is done the method raises NotReady, or blocks if
    `waits` is set.
    """

    def __init__(self) -> None:
        self.waits = False
        self.on_progress: Callable[[], object] = lambda: None  # called in the solver's thread
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._prefetched: dict[Hashable, Future[object]] = {}
        self._is_closed = False

    def look_ahead(self, state: TourState) -> None:
        """Start the work that the next key press will need, and cancel what it will not."""
        if self.waits or self._is_closed:
            return
        if state.stage in HOUSE_STAGES:
            with suppress(NotReady):
                self.house_step(state)
        # Telling whether a move is sharp needs the values of the moves.
        attempts = state.attempts[-1:] if state.stage in STOP_STAGES else ()
        if state.stage is Stage.ROAD:
            attempts = tuple(map(state.attempt_at, state.roads(state.number)))
        wanted: dict[Hashable, Callable[[], object]] = {
            attempt.rules: partial(_solve, attempt.rules) for attempt in attempts
        }
        if state.stage is Stage.MOVE and state.latest:
            wanted[len(state.steps)] = partial(round_play_values, state.latest.round_)
        for key in self._prefetched.keys() - wanted:  # such as the road not taken
            self._prefetched.pop(key).cancel()
        for key, work in wanted.items():
            if key not in self._prefetched:
                self._prefetched[key] = in_background(work, is_urgent=True)

    def close(self) -> None:
        """Cancel all waiting work, and start no more."""
        self.on_progress = lambda: None
        self._is_closed = True
        for job in (*self._jobs.values(), *self._prefetched.values()):
            job.cancel()

    def house_step(self, state: TourState) -> str:
        """Return the step that the house takes next."""
        return self._result_of(("house", state.steps), partial(house_step, state))

    def worths(self, state: TourState) -> list[valuing.OfferValue]:
        """Return the value of each offer at the latest pick."""
        work = partial(valuing.pick_values, state, state.picks[-1])
        return self._result_of(("worths", len(state.picks)), work)

    def purchase_value(self, state: TourState) -> valuing.OfferValue:
        """Return the value of the favour that has just been bought."""
        assert state.purchase
        work = partial(valuing.pick_values, state, state.purchase)
        return self._result_of(("purchase", len(state.steps)), work)[0]

    def roads(self, state: TourState) -> list[valuing.RoadOutlook]:
        """Return the outlook for each road of the fork."""
        return self._result_of(
            ("roads", len(state.attempts)), partial(valuing.road_outlooks, state)
        )

    def overruled(self, state: TourState) -> set[str]:
        """Return the names of the favours that the latest stop's twist disables."""
        work = partial(valuing.disabled_favours, state.config, state.attempts[-1])
        return self._result_of(("overruled", len(state.attempts)), work)

    def favours_boss_disables(self, state: TourState) -> set[str]:
        """Return the names of the favours that the boss will disable, if its stop is next."""
        if not (state.aim and state.number == state.config.last_stop):
            return set()
        attempt = state.attempt_at(state.roads(state.number)[0])
        return self._result_of(
            ("boss", len(state.steps)), partial(valuing.disabled_favours, state.config, attempt)
        )

    def tip(self, state: TourState) -> str:
        """Return the most valuable change from the ordinary chart at the latest stop."""
        if not state.held.favours:  # a newcomer has yet to see an ordinary round
            return ""
        return self._result_of(
            ("tip", len(state.attempts)), partial(best_changed_play, state.attempts[-1].rules)
        )

    def chance(self, state: TourState) -> float:
        """Return the chance of passing the latest stop, as of its last finished round."""
        attempt = state.attempts[-1]
        finished = sum(bool(each.round_.outcome) for each in attempt.rounds)
        work = partial(pass_chances, attempt, state.config.pays_early)
        chance = self._result_of(("chance", len(state.attempts), finished), work)[-1]
        with suppress(NotReady):
            self._result_of("freeze", freeze_gc)
        return chance

    def hint(self, state: TourState) -> TourHint:
        return self._result_of(("hint", len(state.steps)), partial(hint_for, state))

    def judged(self, state: TourState) -> list[JudgedMove]:
        """Return the judged moves of the latest round, which must be over."""
        config, attempt = state.config, state.attempts[-1]
        key = "judged", len(state.attempts), len(attempt.rounds)
        return self._result_of(
            key, lambda: list(judge_round(config, attempt, len(attempt.rounds) - 1))
        )

    def ending(self, state: TourState) -> TourSummary:
        """Return the summary of a finished tour."""
        return self._result_of(("ending", len(state.steps)), partial(summarise_tour, state))

    def _result_of(self, key: Hashable, work: Callable[[], _Answer]) -> _Answer:
        if self._is_closed:
            raise NotReady
        is_new = key not in self._jobs
        if is_new:
            self._jobs[key] = in_background(work)
        job: Future[_Answer] = self._jobs[key]
        if is_new:
            job.add_done_callback(lambda _: self.on_progress())
        if not (self.waits or job.done()):
            raise NotReady
        return job.result()


def _solve(rules: Rules) -> None:
    valuing.advisor_at(rules)
