"""How a tour went: its score, its best and worst moments, and luck apart from skill."""

from typing import NamedTuple

from tui_blackjack.engine.money import CHIP, Cents, Micros, nearest_cent
from tui_blackjack.play.tour.appraisal import Appraisal, Moment
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.store.tours import TourResult

POINTS_A_DECISION = 5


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
    reviews = [appraisal.review(number) for number in range(len(journey.visits))]
    worths = [(visit, appraisal.worths(visit)) for visit in journey.visits]
    return Ending(
        journey,
        moments=[moment for review in reviews for moment in review.moments],
        expected=nearest_cent(sum(review.expected for review in reviews)),
        best_picks=sum(
            each[visit.offered.index(visit.picked)] == max(each) for visit, each in worths
        ),
    )


def _gain(moment: Moment) -> Micros:
    return moment.gain


def _cost(moment: Moment) -> Micros:
    return moment.decision.cost
