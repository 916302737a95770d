"""How a tour went: its score, its best and worst moments, and luck apart from skill."""

from typing import NamedTuple

from tui_blackjack.coach.judging.prices import Decision
from tui_blackjack.engine.money import CHIP, Cents, Micros, micros, nearest_cent
from tui_blackjack.play.tour.appraisal import Appraisal
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.store.tours import TourResult
from tui_blackjack.strategy.strategies import dealers_move

POINTS_A_DECISION = 5


class Moment(NamedTuple):
    place: str
    decision: Decision
    gain: Micros  # beside the move that a dealer would make
    was_hinted: bool


class Ending(NamedTuple):
    journey: Journey
    moments: list[Moment]
    expected: Cents  # with best play, at the stakes that were chosen
    best_picks: int

    @property
    def right(self) -> list[Moment]:
        """A hinted decision scores nothing."""
        return [each for each in self.moments if not (each.decision.is_mistake or each.was_hinted)]

    @property
    def given_up(self) -> Cents:
        return nearest_cent(sum(each.decision.cost for each in self.moments))

    @property
    def luck(self) -> Cents:
        return self.journey.winnings - self.expected + self.given_up

    @property
    def best(self) -> Moment | None:
        return max((each for each in self.right if each.gain > 0), key=_gain, default=None)

    @property
    def worst(self) -> Moment | None:
        return max(
            (each for each in self.moments if each.decision.is_mistake), key=_cost, default=None
        )

    @property
    def points(self) -> dict[str, int]:
        return {
            "stops": self.journey.passed * self.journey.itinerary.points_a_stop,
            "decisions": len(self.right) * POINTS_A_DECISION,
            "chips": self.journey.purse // CHIP,
        }

    @property
    def result(self) -> TourResult:
        return TourResult(
            level=self.journey.itinerary.level,
            stops=self.journey.passed,
            won=self.journey.stage is Stage.WON,
            decisions=sum(not each.was_hinted for each in self.moments),
            correct=len(self.right),
            score=sum(self.points.values()),
        )


def ending_of(journey: Journey, appraisal: Appraisal) -> Ending:
    moments, expected, best_picks = [], 0, 0
    for number, visit in enumerate(journey.visits):
        advisor, worths = appraisal.advisor(number), appraisal.worths(visit)
        best_picks += worths[visit.offered.index(visit.picked)] == max(worths)
        for played in visit.rounds:
            bet = played.record.bet
            expected -= micros(advisor.solution.house_edge, bet * visit.rules.hands)
            for at, decision in enumerate(appraisal.decisions(number, played)):
                values = advisor.move_values(decision.position)
                untaught = dealers_move(visit.rules, decision.position)
                gain = micros(values[decision.move] - values[untaught], bet)
                moments.append(Moment(visit.stop.name, decision, gain, at in played.hinted))
    return Ending(journey, moments, nearest_cent(expected), best_picks)


def _gain(moment: Moment) -> Micros:
    return moment.gain


def _cost(moment: Moment) -> Micros:
    return moment.decision.cost
