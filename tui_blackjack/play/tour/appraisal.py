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
from tui_blackjack.play.tour.ending import Ending, ending_of
from tui_blackjack.play.tour.house import house_step
from tui_blackjack.play.tour.journey import AT_A_STOP, THE_HOUSES, Journey, Stage
from tui_blackjack.play.tour.judging import Hint, Judged, hint_for, judged, new_play, values_in
from tui_blackjack.play.tour.valuing import chances_at

_Answer = TypeVar("_Answer")


class NotYet(Exception):
    """The solver has yet to get to it."""


class Appraisal:
    """To ask is to start the work. Until an answer is ready it raises NotYet, unless it `waits`."""

    def __init__(self) -> None:
        self.waits = False
        self.on_progress: Callable[[], object] = lambda: None  # called in the solver's thread
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._ahead: dict[Hashable, Future[object]] = {}
        self._is_closed = False

    def look_ahead(self, journey: Journey) -> None:
        """What the next key will need."""
        if self.waits or self._is_closed:
            return
        if journey.stage in THE_HOUSES:
            with suppress(NotYet):
                self.house_step(journey)
        # A sharp move cannot be told without its values.
        visits = journey.visits[-1:] if journey.stage in AT_A_STOP else ()
        if journey.stage is Stage.ROAD:
            visits = tuple(map(journey.arriving_at, journey.roads(journey.number)))
        wanted: dict[Hashable, Callable[[], object]] = {
            visit.rules: partial(_solve, visit.rules) for visit in visits
        }
        if journey.stage is Stage.MOVE and journey.latest:
            wanted[len(journey.steps)] = partial(values_in, journey.latest.round_)
        for key in self._ahead.keys() - wanted:  # such as the road not taken
            self._ahead.pop(key).cancel()
        for key, work in wanted.items():
            if key not in self._ahead:
                self._ahead[key] = in_background(work, is_urgent=True)

    def close(self) -> None:
        self.on_progress, self._is_closed = lambda: None, True
        for job in (*self._jobs.values(), *self._ahead.values()):
            job.cancel()

    def house_step(self, journey: Journey) -> str:
        return self._ask(("house", journey.steps), partial(house_step, journey))

    def worths(self, journey: Journey) -> list[valuing.Worth]:
        """Of the offers at the latest pick."""
        work = partial(valuing.worths_at, journey, journey.picks[-1])
        return self._ask(("worths", len(journey.picks)), work)

    def overruled(self, journey: Journey) -> set[str]:
        """The favours that the latest stop's twist leaves with nothing to do."""
        work = partial(valuing.overruled, journey.book, journey.visits[-1])
        return self._ask(("overruled", len(journey.visits)), work)

    def overruled_by_the_boss(self, journey: Journey) -> set[str]:
        """The same for the last stop, between stops. Empty unless that stop is next."""
        if not (journey.aim and journey.number == len(journey.book.stops) - 1):
            return set()
        visit = journey.arriving_at(journey.roads(journey.number)[0])
        return self._ask(
            ("boss", len(journey.steps)), partial(valuing.overruled, journey.book, visit)
        )

    def tip(self, journey: Journey) -> str:
        return self._ask(("tip", len(journey.visits)), partial(new_play, journey.visits[-1].rules))

    def chance(self, journey: Journey) -> float:
        """Of passing the latest stop, as of its last finished round."""
        visit = journey.visits[-1]
        finished = sum(bool(each.round_.outcome) for each in visit.rounds)
        work = partial(chances_at, visit, journey.book.pays_early)
        chance = self._ask(("chance", len(journey.visits), finished), work)[-1]
        with suppress(NotYet):
            self._ask("freeze", freeze_gc)
        return chance

    def hint(self, journey: Journey) -> Hint:
        assert journey.latest
        return self._ask(("hint", len(journey.steps)), partial(hint_for, journey.latest.round_))

    def judged(self, journey: Journey) -> list[Judged]:
        """The moves of the latest round, which is over."""
        book, visit = journey.book, journey.visits[-1]
        key = "judged", len(journey.visits), len(visit.rounds)
        return self._ask(key, lambda: list(judged(book, visit, len(visit.rounds) - 1)))

    def ending(self, journey: Journey) -> Ending:
        return self._ask("ending", partial(ending_of, journey))

    def _ask(self, key: Hashable, work: Callable[[], _Answer]) -> _Answer:
        if self._is_closed:
            raise NotYet
        if is_new := key not in self._jobs:
            self._jobs[key] = in_background(work)
        job: Future[_Answer] = self._jobs[key]
        if is_new:
            job.add_done_callback(lambda _: self.on_progress())
        if not (self.waits or job.done()):
            raise NotYet
        return job.result()


def _solve(rules: Rules) -> None:
    valuing.advisor_at(rules)
