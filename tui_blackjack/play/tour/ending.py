"""How a tour went: its score, its best moments, and luck apart from skill."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tui_blackjack.engine import CHIP, Cents
from tui_blackjack.engine.amounts import nearest_cent
from tui_blackjack.engine.view import HandInPlay
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.play.tour.judging import Judged, gained_by_tricks, judged
from tui_blackjack.play.tour.valuing import a_round, added_by, chances_at
from tui_blackjack.play.tour.visit import Visit
from tui_blackjack.store.tours import TourResult


class Turn(NamedTuple):
    """A round, with the chance of passing its stop before it and after."""

    visit: Visit
    number: int
    before: float
    after: float


class Ending(NamedTuple):
    journey: Journey
    moves: list[Judged]
    expected: Cents  # with best play, in the rounds that were played
    from_tricks: Cents
    earned: Counter[str]  # by each favour
    turning_point: Turn | None

    @property
    def given_up(self) -> Cents:
        return nearest_cent(sum(each.decision.cost for each in self.moves))

    @property
    def luck(self) -> Cents:
        won = sum(each.net for each in self.journey.rounds)
        return won - self.expected - self.from_tricks + self.given_up

    @property
    def sharpest(self) -> Judged | None:
        unaided = (each for each in self.moves if not each.was_hinted)
        found = (each for each in unaided if each.over_the_chart and not each.decision.loss)
        return max(found, key=lambda m: (m.was_sharp, m.over_the_chart), default=None)

    @property
    def biggest(self) -> tuple[Visit, HandInPlay] | None:
        hands = ((v, h) for v in self.journey.visits for r in v.rounds for h in r.round_.hands)
        won = ((visit, hand) for visit, hand in hands if hand.net > 0)
        return max(won, key=lambda each: each[1].net, default=None)


def tally(journey: Journey, moves: Sequence[Judged] = ()) -> dict[str, int]:
    """How many there are of each thing that scores."""
    counted = {
        "stops": journey.passed,
        "decisions": _right(moves),
        "sharp": sum(len(each.sharp) for each in journey.rounds),
        "spare": sum(visit.rounds_left for visit in journey.visits if visit.is_paid),
        "lives": journey.held.lives * (journey.stage is Stage.WON),
        "chips": journey.purse // CHIP,
    }
    return {name: number for name, number in counted.items() if name in journey.book.points}


def result_of(journey: Journey, moves: Sequence[Judged] = ()) -> TourResult:
    """Without its moves judged, a tour scores nothing for right decisions."""
    book, counted = journey.book, tally(journey, moves)
    return TourResult(
        level=book.level,
        stops=journey.passed,
        won=journey.stage is Stage.WON,
        decisions=sum(not each.was_hinted for each in moves),
        correct=_right(moves),
        score=sum(number * book.points[name] for name, number in counted.items()),
        edition=book.edition,
        sharp=counted.get("sharp", 0),
    )


def final_result(journey: Journey) -> TourResult:
    """The result to save. Moves are judged, which is slow, only in an edition that scores them."""
    if "decisions" not in journey.book.points:
        return result_of(journey)
    return result_of(journey, [move for visit in journey.visits for move in _moves(journey, visit)])


def _moves(journey: Journey, visit: Visit) -> Iterator[Judged]:
    for number, played in enumerate(visit.rounds):
        if played.round_.outcome:
            yield from judged(journey.book, visit, number)


def ending_of(journey: Journey) -> Ending:
    moves: list[Judged] = []
    expected, earned, turns = 0.0, Counter[str](), list[Turn]()
    for visit in journey.visits:
        finished = [each for each in visit.rounds if each.round_.outcome]
        moves += _moves(journey, visit)
        expected += sum(a_round(visit.rules, played.record.bet) for played in finished)
        earned.update(dict(_earned_at(journey, visit)))
        chances = chances_at(visit, journey.book.pays_early) if finished else []
        turns += (Turn(visit, number, *each) for number, each in enumerate(pairwise(chances)))
    way = 1 if journey.stage is Stage.WON else -1
    # Of two rounds that turned a stop about as much, the later mattered more.
    turn = max(turns, key=lambda t: way * (t.after - t.before) + t.visit.number / 50, default=None)
    tricks = sum(gained_by_tricks(each) for each in journey.rounds if each.round_.outcome)
    return Ending(journey, moves, round(expected), nearest_cent(tricks), earned, turn)


def _right(moves: Sequence[Judged]) -> int:
    return sum(not (each.decision.is_mistake or each.was_hinted) for each in moves)


def _earned_at(journey: Journey, visit: Visit) -> Iterator[tuple[str, Cents]]:
    """What a favour's boost paid. One that has none is credited with what it added on average."""
    fired = [f for each in visit.rounds for hand in each.round_.hands for f in hand.fired]
    staked = sum(each.record.bet for each in visit.rounds) * visit.rules.hands
    for favour in visit.held.favours:
        if favour.boost:
            yield favour.name, sum(f.after - f.before for f in fired if f.boost.name == favour.name)
        else:
            yield favour.name, round(added_by(journey, visit, favour) * staked)
