"""What the solver says of a tour. It is worked out ahead, and no step of the tour waits for it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

from tui_blackjack.coach.judging.changed_plays import new_play
from tui_blackjack.coach.judging.prices import Decision, priced_replay
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.background import in_background
from tui_blackjack.play.tour.favours import Favour
from tui_blackjack.play.tour.journey import Journey, TourRound, Visit
from tui_blackjack.solver.edges import known_edge
from tui_blackjack.strategy.advisor import Advisor, advisor_for


class NotYet(Exception):
    """The solver has yet to get to it."""


class Tables(NamedTuple):
    """Of one stop."""

    favoured: Advisor
    in_force: Advisor  # with the twist


class Appraisal:
    """Until an answer is ready it raises NotYet, unless it `waits`. Edges are the player's."""

    def __init__(self) -> None:
        self.waits = False
        self.on_progress: Callable[[], object] = lambda: None  # called in the solver's thread
        self._jobs: dict[Hashable, Future[Any]] = {}

    def look_ahead(self, journey: Journey) -> None:
        """In the order in which the player will want them."""
        for number, visit in enumerate(journey.visits):
            self._start_edges(visit.before, visit.offered)
            self._start(("tables", number), partial(self._solve_tables, journey, number))
        if journey.visits and not journey.is_over:
            number = len(journey.visits) - 1
            self._start(("tips", number), partial(self._find_tips, number))
        if not journey.is_over:
            self._start_edges(journey.favoured_rules, journey.offers())

    def close(self) -> None:
        self.on_progress = lambda: None
        for job in self._jobs.values():
            job.cancel()

    def edge(self, rules: Rules) -> float:
        edge: float = self._answer(rules)
        return edge

    def worths(self, visit: Visit) -> list[float]:
        """What each favour that was offered would add to the edge."""
        before = self.edge(visit.before)
        return [self.edge(each.applied_to(visit.before)) - before for each in visit.offered]

    def advisor(self, number: int) -> Advisor:
        """For the rules in force at that stop."""
        tables: Tables = self._answer(("tables", number))
        return tables.in_force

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

    def _solve_tables(self, journey: Journey, number: int) -> Tables:
        visit, plan = journey.visits[number], journey.itinerary
        if number:
            before = self._jobs["tables", number - 1].result().favoured
        else:
            before = advisor_for(plan.rules)
            for favour in plan.starts_with:
                before = _solved(favour.applied_to(before.rules), favour.name, before)
        favoured = _solved(visit.picked.applied_to(visit.before), visit.picked.name, before)
        return Tables(favoured, _solved(visit.rules, visit.stop.name, favoured))

    def _find_tips(self, number: int) -> tuple[str, str]:
        favoured, in_force = self._jobs["tables", number].result()
        return new_play(favoured, in_force), new_play(in_force, in_force)


def _solved(rules: Rules, change: str, before: Advisor) -> Advisor:
    """Not a shared one, so that it goes when the tour does."""
    advisor = Advisor(rules)
    advisor.made_by = change, before
    advisor.solve()
    return advisor


def _players_edge(rules: Rules) -> float:
    if (house_edge := known_edge(rules)) is None:
        from tui_blackjack.solver.calculation.build import solve_edge

        house_edge = solve_edge(rules)
    return -house_edge
