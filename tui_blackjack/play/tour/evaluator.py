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
    values_in,
)
from tui_blackjack.play.tour.state import AT_A_STOP, THE_HOUSES, Stage, TourState
from tui_blackjack.play.tour.summary import TourSummary, summarise_tour
from tui_blackjack.play.tour.valuing import chances_at

_Answer = TypeVar("_Answer")


class NotReady(Exception):
    """The solver has yet to get to it."""


class BackgroundEvaluator:
    """To ask is to start the work. Until an answer is ready it raises NotYet, unless it `waits`."""

    def __init__(self) -> None:
        self.waits = False
        self.on_progress: Callable[[], object] = lambda: None  # called in the solver's thread
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._ahead: dict[Hashable, Future[object]] = {}
        self._is_closed = False

    def look_ahead(self, state: TourState) -> None:
        """What the next key will need."""
        if self.waits or self._is_closed:
            return
        if state.stage in THE_HOUSES:
            with suppress(NotReady):
                self.house_step(state)
        # A sharp move cannot be told without its values.
        attempts = state.attempts[-1:] if state.stage in AT_A_STOP else ()
        if state.stage is Stage.ROAD:
            attempts = tuple(map(state.attempt_at, state.roads(state.number)))
        wanted: dict[Hashable, Callable[[], object]] = {
            attempt.rules: partial(_solve, attempt.rules) for attempt in attempts
        }
        if state.stage is Stage.MOVE and state.latest:
            wanted[len(state.steps)] = partial(values_in, state.latest.round_)
        for key in self._ahead.keys() - wanted:  # such as the road not taken
            self._ahead.pop(key).cancel()
        for key, work in wanted.items():
            if key not in self._ahead:
                self._ahead[key] = in_background(work, is_urgent=True)

    def close(self) -> None:
        self.on_progress, self._is_closed = lambda: None, True
        for job in (*self._jobs.values(), *self._ahead.values()):
            job.cancel()

    def house_step(self, state: TourState) -> str:
        return self._ask(("house", state.steps), partial(house_step, state))

    def worths(self, state: TourState) -> list[valuing.OfferValue]:
        """Of the offers at the latest pick."""
        work = partial(valuing.pick_values, state, state.picks[-1])
        return self._ask(("worths", len(state.picks)), work)

    def overruled(self, state: TourState) -> set[str]:
        """The favours that the latest stop's twist leaves with nothing to do."""
        work = partial(valuing.disabled_favours, state.config, state.attempts[-1])
        return self._ask(("overruled", len(state.attempts)), work)

    def overruled_by_the_boss(self, state: TourState) -> set[str]:
        """The same for the last stop, between stops. Empty unless that stop is next."""
        if not (state.aim and state.number == len(state.config.stops) - 1):
            return set()
        attempt = state.attempt_at(state.roads(state.number)[0])
        return self._ask(
            ("boss", len(state.steps)), partial(valuing.disabled_favours, state.config, attempt)
        )

    def tip(self, state: TourState) -> str:
        return self._ask(
            ("tip", len(state.attempts)), partial(best_changed_play, state.attempts[-1].rules)
        )

    def chance(self, state: TourState) -> float:
        """Of passing the latest stop, as of its last finished round."""
        attempt = state.attempts[-1]
        finished = sum(bool(each.round_.outcome) for each in attempt.rounds)
        work = partial(chances_at, attempt, state.config.pays_early)
        chance = self._ask(("chance", len(state.attempts), finished), work)[-1]
        with suppress(NotReady):
            self._ask("freeze", freeze_gc)
        return chance

    def hint(self, state: TourState) -> TourHint:
        assert state.latest
        return self._ask(("hint", len(state.steps)), partial(hint_for, state.latest.round_))

    def judged(self, state: TourState) -> list[JudgedMove]:
        """The moves of the latest round, which is over."""
        config, attempt = state.config, state.attempts[-1]
        key = "judged", len(state.attempts), len(attempt.rounds)
        return self._ask(key, lambda: list(judge_round(config, attempt, len(attempt.rounds) - 1)))

    def ending(self, state: TourState) -> TourSummary:
        return self._ask("ending", partial(summarise_tour, state))

    def _ask(self, key: Hashable, work: Callable[[], _Answer]) -> _Answer:
        if self._is_closed:
            raise NotReady
        if is_new := key not in self._jobs:
            self._jobs[key] = in_background(work)
        job: Future[_Answer] = self._jobs[key]
        if is_new:
            job.add_done_callback(lambda _: self.on_progress())
        if not (self.waits or job.done()):
            raise NotReady
        return job.result()


def _solve(rules: Rules) -> None:
    valuing.advisor_at(rules)
