"""What the solver says of a tour. It is worked out ahead, and no step of the tour waits for it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

from tui_blackjack.coach.judging.changed_plays import new_play
from tui_blackjack.coach.judging.prices import Decision, priced_replay
from tui_blackjack.engine.money import Micros, micros
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.background import in_background
from tui_blackjack.play.tour.favours import Favour
from tui_blackjack.play.tour.journey import Journey, TourRound, Visit
from tui_blackjack.solver.edges import known_edge
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.strategy.strategies import dealers_move


class NotYet(Exception):
    """The solver has yet to get to it."""


class Moment(NamedTuple):
    decision: Decision
    gain: Micros  # beside the move that a dealer would make
    was_hinted: bool


class StopReview(NamedTuple):
    moments: list[Moment]
    expected: Micros  # with best play, at the stakes that were chosen


class Appraisal:
    """Until an answer is ready it raises NotYet, unless it `waits`. Edges are the player's."""

    def __init__(self) -> None:
        self.waits = False
        self.on_progress: Callable[[], object] = lambda: None  # called in the solver's thread
        self._jobs: dict[Hashable, Future[Any]] = {}

    def look_ahead(self, journey: Journey) -> None:
        """In the order in which the player will want them."""
        plan, visits, is_over = journey.itinerary, journey.visits, journey.is_over
        for visit in visits[-1:]:
            self._start_edges(visit.before, visit.offered)
        rules = plan.rules
        self._start(("favoured", 0), partial(advisor_for, rules))
        for held, favour in enumerate(journey.held, 1):
            rules = favour.applied_to(rules)
            self._start(("favoured", held), partial(self._solved, rules, favour.name, held - 1))
        if visits:
            self._jobs.pop(("here", len(visits) - 2), None)  # to spare the memory
            at_stop = partial(self._at_stop, visits[-1], len(journey.held))
            self._start(("here", len(visits) - 1), at_stop)
            self._start(
                ("tips", len(visits) - 1), partial(_tips, self._jobs["here", len(visits) - 1])
            )
        if not is_over:
            self._start_edges(rules, journey.offers())
        for number, visit in enumerate(visits if is_over else visits[: journey.passed]):
            self._start_edges(visit.before, visit.offered)
            held = len(plan.starts_with) + number + 1
            self._start(("review", number), partial(self._review, visit, held))

    def close(self) -> None:
        self.on_progress = lambda: None
        for job in self._jobs.values():
            job.cancel()
        self._jobs.clear()

    def edge(self, rules: Rules) -> float:
        edge: float = self._answer(rules)
        return edge

    def worths(self, visit: Visit) -> list[float]:
        """What each favour that was offered would add to the edge."""
        before = self.edge(visit.before)
        return [self.edge(each.applied_to(visit.before)) - before for each in visit.offered]

    def advisor(self, number: int) -> Advisor:
        """For the rules in force at the latest stop, which has that number."""
        advisor: Advisor = self._answer(("here", number))
        return advisor

    def review(self, number: int) -> StopReview:
        review: StopReview = self._answer(("review", number))
        return review

    def tips(self, number: int) -> tuple[str, str]:
        """A play that the stop's favour changes, and one that its twist does; each may be empty."""
        tips: tuple[str, str] = self._answer(("tips", number))
        return tips

    def decisions(self, number: int, played: TourRound) -> list[Decision]:
        return priced_replay(played.record, self.advisor(number))[1]

    def _start_edges(self, rules: Rules, offers: list[Favour]) -> None:
        for each in (rules, *(favour.applied_to(rules) for favour in offers)):
            self._start(each, partial(_players_edge, each))

    def _start(self, key: Hashable, work: Callable[[], object]) -> None:
        if key not in self._jobs:
            self._jobs[key] = in_background(work)
            self._jobs[key].add_done_callback(lambda _: self.on_progress())

    def _answer(self, key: Hashable) -> Any:
        if not (self.waits or self._jobs[key].done()):
            raise NotYet
        return self._jobs[key].result()

    def _solved(self, rules: Rules, change: str, held: int) -> Advisor:
        """A change of the table with so many favours. Unshared, it goes with the tour."""
        advisor = Advisor(rules)
        advisor.made_by = change, self._jobs["favoured", held].result()
        advisor.solve()
        return advisor

    def _at_stop(self, visit: Visit, held: int) -> Advisor:
        return self._solved(visit.rules, visit.stop.name, held)

    def _review(self, visit: Visit, held: int) -> StopReview:
        advisor, moments = self._at_stop(visit, held), []
        for record, _, hinted in visit.rounds:
            for at, decision in enumerate(priced_replay(record, advisor)[1]):
                values = advisor.move_values(decision.position)
                gain = values[decision.move] - values[dealers_move(visit.rules, decision.position)]
                moments.append(Moment(decision, micros(gain, record.bet), at in hinted))
        staked = sum(each.record.bet for each in visit.rounds) * visit.rules.hands
        return StopReview(moments, -micros(advisor.solution.house_edge, staked))


def _tips(solved: Future[Advisor]) -> tuple[str, str]:
    in_force = solved.result()
    assert in_force.made_by
    favoured = in_force.made_by[1]
    assert favoured.made_by
    # Copies, since an advisor remembers what it is asked, and most of this is never asked again.
    before, after, here = (Advisor(a.rules) for a in (favoured.made_by[1], favoured, in_force))
    return new_play(before, after, here), new_play(after, here, here)


def _players_edge(rules: Rules) -> float:
    if (house_edge := known_edge(rules)) is None:
        from tui_blackjack.solver.calculation.build import solve_edge

        house_edge = solve_edge(rules)
    return -house_edge
