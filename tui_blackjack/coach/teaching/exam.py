"""The exam: sixty decisions with no help, which stand for all that a player meets at the table."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from math import floor
from random import Random

from tui_blackjack.coach.judging.prices import price
from tui_blackjack.coach.teaching.drills import DRILL_BET, Drill, Save, sameness
from tui_blackjack.coach.teaching.topics import Topic, likely_loss
from tui_blackjack.engine.amounts import CHIP
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.shoe import shuffled
from tui_blackjack.store.entries import ExamQuestion, MissedPosition
from tui_blackjack.strategy.advisor import Advisor

EXAM = Topic("exam", "Exam", length=60)
READY_BELOW = 0.005  # of the bets, given up by mistakes
EXAM_PASS_MARK = 90  # of 100: what giving up that much comes to
_ROUNDS_SURVEYED = 1_500
_LEAST_LIKELY_LOSS = 0.002  # so that obvious hands are asked now and then too


class Exam(Drill):
    """Hard decisions are asked more often than they come up, and so count for less each."""

    def __init__(
        self,
        advisor: Advisor,
        paper: list[ExamQuestion],
        missed_positions: Iterable[MissedPosition],
        clock: int,
        save: Save,
        source: Random,
    ) -> None:
        super().__init__(advisor, EXAM, (), clock, save, source)
        self.missed_positions = {each.position.key: each for each in missed_positions}
        self.paper = paper
        self.decisions = [price(advisor, q.position, q.move, DRILL_BET) for q in paper if q.move]
        self.began -= max(question.seconds for question in paper)

    @property
    def given_up(self) -> float:
        """An estimate of what this player's mistakes add to the house edge."""
        answered = zip(self.decisions, self.paper, strict=False)
        lost = sum(each.loss * question.weight for each, question in answered if each.is_mistake)
        return lost / self.advisor.rules.hands

    def next_position(self) -> Position | None:
        return next((each.position for each in self.paper[len(self.decisions) :]), None)


def exam_mark(given_up: float) -> int:
    """Of 100. A mistake counts by what it would cost at the table."""
    return max(floor(100 - (100 - EXAM_PASS_MARK) * given_up / READY_BELOW), 0)


def new_paper(advisor: Advisor, source: Random) -> list[ExamQuestion]:
    kinds = list(_decisions_met(advisor, source).values())
    source.shuffle(kinds)
    sizes = [
        sum(likely_loss(advisor, each) + _LEAST_LIKELY_LOSS for each in kind) for kind in kinds
    ]
    chances = _chances_of_being_asked(sizes)
    # One step through the running total of the chances takes each kind with just its chance.
    ends = pairwise(accumulate(chances, initial=source.random()))
    return [
        ExamQuestion(source.choice(kind), len(kind) / chance / _ROUNDS_SURVEYED)
        for kind, chance, (start, end) in zip(kinds, chances, ends, strict=True)
        if floor(end) > floor(start)
    ]


def _decisions_met(advisor: Advisor, source: Random) -> dict[object, list[Position]]:
    rules = advisor.rules
    met: dict[object, list[Position]] = {}
    for _ in range(_ROUNDS_SURVEYED):
        round_ = Round(rules, rules.min_bet * CHIP, shuffled(rules, source))
        while not round_.outcome:
            position = round_.position()
            met.setdefault(sameness(position), []).append(position)
            round_.play(advisor.best_move(position))
    return met


def _chances_of_being_asked(sizes: list[float]) -> list[float]:
    """In proportion to size, but for the largest, which are certain. They add up to the length."""
    places, left = EXAM.length, sum(sizes)
    for size in sorted(sizes, reverse=True):
        if size * places <= left:
            break
        places, left = places - 1, left - size
    return [min(size * places / left, 1) for size in sizes]
