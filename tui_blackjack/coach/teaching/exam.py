"""The exam: its questions, and the rule for passing it."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from math import floor, isclose
from random import Random

from tui_blackjack.coach.judging.prices import Decision, price_move
from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.coach.teaching import topics
from tui_blackjack.coach.teaching.drills import DRILL_BET, Drill, DrillContext, similarity_key
from tui_blackjack.engine import CHIP, Move, Position, Round, shuffled
from tui_blackjack.store.entries import DrillScore, ExamQuestion
from tui_blackjack.store.progress import RECENT_ANSWERS
from tui_blackjack.strategy.advisor import Advisor

EXAM = topics.Topic("exam", "Exam", length=30)
READY_BELOW = 0.005  # of the bets, given up by mistakes
_SLIPS_ALLOWED = 1
_ROUNDS_SURVEYED = 1_500
_LEAST_LIKELY_LOSS = 0.002  # so that obvious hands are asked now and then too


class Exam(Drill):
    """A drill with fixed questions, which sample all the decisions met at the table.

    Hard ones are asked more often than they come up, and so count for less each. A clear mistake
    passes as a slip if it is the only one in the recent unaided answers, wherever those were
    given. The exam asks as many more questions as that takes.
    """

    def __init__(
        self,
        context: DrillContext,
        paper: list[ExamQuestion],
        recent_answers: Callable[[], Sequence[bool]],
    ) -> None:
        super().__init__(context, EXAM)
        self.paper, self._recent_answers = paper, recent_answers
        self.decisions = [
            price_move(self.advisor, q.position, q.move, DRILL_BET) for q in paper if q.move
        ]
        self.began -= max(question.seconds for question in paper)
        self._fit_length()

    @property
    def left(self) -> int:
        return len(self.paper) - len(self.decisions)

    @property
    def costs(self) -> list[tuple[Decision, float]]:
        """Each miss with what it would add to the house edge, the costliest first."""
        hands = self.advisor.rules.hands
        answered = zip(self.decisions, self.paper, strict=False)
        costs = [(each, each.loss * q.weight / hands) for each, q in answered if each.is_mistake]
        return sorted(costs, key=lambda each: -each[1])

    @property
    def total_cost(self) -> float:
        """An estimate of what this player's mistakes add to the house edge."""
        return sum(cost for _, cost in self.costs)

    @property
    def given_up(self) -> float:
        """The cost that the exam judges by.

        One miss is let off as a slip, unless recent drills or play show that hand missed before.
        """
        slips = (cost for miss, cost in self.costs if not self._was_missed_before(miss))
        return self.total_cost - max(slips, default=0)

    def next_position(self) -> Position | None:
        return next((each.position for each in self.paper[len(self.decisions) :]), None)

    def answer(self, position: Position, move: Move) -> Verdict:
        verdict = super().answer(position, move)
        self._fit_length()
        return verdict

    def score(self) -> DrillScore:
        clear = sum(each.is_clear_mistake for each in self.mistakes)
        return super().score()._replace(given_up=self.given_up, clear_mistakes=clear)

    def _fit_length(self) -> None:
        """Add questions to settle a slip, and drop them again once it proves to be no slip."""
        answered = len(self.decisions)
        if answered < EXAM.length:
            return
        score = self.score()
        if score.clear_mistakes > _SLIPS_ALLOWED:
            self.paper = self.paper[:answered]
        elif score.clear_mistakes and len(self.paper) == EXAM.length and passes(score):
            self._add_questions(RECENT_ANSWERS - _run_with_one_slip(self._recent_answers()))

    def _add_questions(self, count: int) -> None:
        """Lengthen the paper. Its two parts each estimate the cost, and count by their length."""
        count = min(count, EXAM.length)
        parts = self.paper, new_exam_questions(self.advisor, self._source, count) if count else []
        self.paper = [
            question._replace(weight=question.weight * len(part) / (EXAM.length + count))
            for part in parts
            for question in part
        ]

    def _was_missed_before(self, miss: Decision) -> bool:
        key = similarity_key(miss.position)
        missed = self.missed_positions.values()
        lost = sum(each.weight for each in missed if similarity_key(each.position) == key)
        return lost > miss.loss and not isclose(lost, miss.loss)


def passes(score: DrillScore) -> bool:
    """Return whether an exam's score shows that the player is ready."""
    return score.given_up <= READY_BELOW and score.clear_mistakes <= _SLIPS_ALLOWED


def new_exam_questions(
    advisor: Advisor, source: Random, count: int = EXAM.length
) -> list[ExamQuestion]:
    """Draw the questions of an exam, favouring those that are likely to cost a learner most."""
    kinds = list(_survey_decisions(advisor, source).values())
    source.shuffle(kinds)
    sizes = [
        sum(topics.likely_loss(advisor, each) + _LEAST_LIKELY_LOSS for each in kind)
        for kind in kinds
    ]
    chances = _chances_of_being_asked(sizes, count)
    # One step through the running total of the chances takes each kind with just its chance.
    ends = pairwise(accumulate(chances, initial=source.random()))
    return [
        ExamQuestion(source.choice(kind), len(kind) / chance / _ROUNDS_SURVEYED)
        for kind, chance, (start, end) in zip(kinds, chances, ends, strict=True)
        if floor(end) > floor(start)
    ]


def _run_with_one_slip(answers: Sequence[bool]) -> int:
    """Return how many of the latest answers hold no more than one clear mistake."""
    mistakes = accumulate(not is_right for is_right in reversed(answers))
    return sum(so_far <= _SLIPS_ALLOWED for so_far in mistakes)


def _survey_decisions(advisor: Advisor, source: Random) -> dict[object, list[Position]]:
    rules = advisor.rules
    met: dict[object, list[Position]] = {}
    for _ in range(_ROUNDS_SURVEYED):
        round_ = Round(rules, rules.min_bet * CHIP, shuffled(rules, source))
        while not round_.outcome:
            position = round_.position()
            met.setdefault(similarity_key(position), []).append(position)
            round_.play(advisor.best_move(position))
    return met


def _chances_of_being_asked(sizes: list[float], places: int) -> list[float]:
    """Return chances in proportion to `sizes`, capped at 1, that add up to `places`."""
    left = sum(sizes)
    for size in sorted(sizes, reverse=True):
        if size * places <= left:
            break
        places -= 1
        left -= size
    return [min(size * places / left, 1) for size in sizes]
