"""Strategy drills, which repeat missed positions at growing intervals, and the exam."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from math import floor, isclose
from random import Random

from tui_blackjack.coach.awake_time import monotonic
from tui_blackjack.coach.judging.prices import Decision, price_move
from tui_blackjack.coach.judging.verdicts import Verdict, verdict_on
from tui_blackjack.coach.teaching import topics
from tui_blackjack.engine import CHIP, Move, Phase, Position, Round, shuffled
from tui_blackjack.store.entries import DrillScore, ExamQuestion, MissedPosition
from tui_blackjack.strategy.advisor import Advisor

# The questions until a missed position returns, after each right answer to it. Then it is learnt.
INTERVALS = (5, 8, 20, 50)
_FRESH_TRIES = 10
_ON_MISTAKES = topics.MISTAKES, topics.JUST_MISSED
DRILL_BET = 10 * CHIP

# Saves an answer: the decision, and when its position comes back (None if it does not).
Save = Callable[[Decision, MissedPosition | None], None]
EXAM = topics.Topic("exam", "Exam", length=30)
READY_BELOW = 0.005  # of the bets, given up by mistakes
_CLEAR_MISTAKE = 0.06  # bets lost. A smaller mistake is a close call
_SLIPS_ALLOWED = 1
_ROUNDS_SURVEYED = 1_500
_LEAST_LIKELY_LOSS = 0.002  # so that obvious hands are asked now and then too


class Drill:
    """A run of questions on one topic, mixing new positions with missed ones that are due."""

    def __init__(
        self,
        advisor: Advisor,
        topic: topics.Topic,
        missed_positions: Iterable[MissedPosition],
        clock: int,
        save: Save,
        source: Random,
    ) -> None:
        self.advisor = advisor
        self.topic = topic
        self.missed_positions = {
            each.position.key: each for each in missed_positions if topic.covers(each.position)
        }
        self.decisions: list[Decision] = []
        self.began = monotonic()
        self._clock = clock
        self._save = save
        self._source = source
        self._was_repeat = False

    @property
    def mistakes(self) -> list[Decision]:
        return [decision for decision in self.decisions if decision.is_mistake]

    @property
    def right(self) -> int:
        """The number of right answers so far."""
        return len(self.decisions) - len(self.mistakes)

    @property
    def seconds(self) -> float:
        return monotonic() - self.began

    @property
    def left(self) -> int:
        """The number of questions left, if all of them are answered rightly."""
        left = self.topic.length - len(self.decisions)
        if self.topic != topics.MISTAKES:
            return left
        return min(left, len(self._not_yet_right()))

    def next_position(self) -> Position | None:
        """Return the next position to ask, or None when the drill is over."""
        if not self.left:
            return None
        recent = {similarity_key(each.position) for each in self.decisions[1 - INTERVALS[0] :]}
        is_on_mistakes = self.topic == topics.MISTAKES
        missed = self._not_yet_right() if is_on_mistakes else self.missed_positions.values()
        waiting = [each for each in missed if similarity_key(each.position) not in recent]
        if is_on_mistakes:
            return self._pick_by_weight(waiting)
        # Half the questions at most are repeats, so that a backlog cannot crowd out new ones.
        due = [each for each in waiting if each.due <= self._clock and not self._was_repeat]
        self._was_repeat = bool(due)
        return self._pick_by_weight(due) or self._draw_new_position()

    def answer(self, position: Position, move: Move) -> Verdict:
        """Grade and save an answer, and schedule when its position comes back."""
        decision = price_move(self.advisor, position, move, DRILL_BET)
        missed = self.missed_positions.get(position.key)
        if decision.is_mistake:
            earlier_loss = missed.weight if missed else 0
            missed = self._reschedule(position, decision.loss + earlier_loss, 0)
        elif missed and (missed.due <= self._clock or self.topic in _ON_MISTAKES):
            missed = self._reschedule(position, missed.weight, missed.streak + 1)
        self._save(decision, missed)
        self.missed_positions.pop(position.key, None)
        if missed:
            self.missed_positions[position.key] = missed
        self._clock += 1
        self.decisions.append(decision)
        return verdict_on(self.advisor, decision)

    def score(self) -> DrillScore:
        return DrillScore(self.topic.name, len(self.decisions), self.right, self.seconds)

    def _not_yet_right(self) -> list[MissedPosition]:
        """Return the missed positions that have had no right answer in this drill."""
        known = {each.position.key for each in self.decisions if not each.is_mistake}
        return [each for key, each in self.missed_positions.items() if key not in known]

    def _pick_by_weight(self, missed: list[MissedPosition]) -> Position | None:
        weights = [each.weight for each in missed]
        return self._source.choices(missed, weights)[0].position if missed else None

    def _draw_new_position(self) -> Position:
        asked = Counter(topics.subject_at(each.position) for each in self.decisions)
        keys = {each.position.key for each in self.decisions}
        for _ in range(_FRESH_TRIES):
            position = topics.draw_position(self.advisor, self.topic, asked, self._source)
            if position.key not in keys:
                break
        return position

    def _reschedule(self, position: Position, weight: float, streak: int) -> MissedPosition | None:
        """Return a missed position with its next due time, or None once it is learnt."""
        if streak == len(INTERVALS):
            return None
        return MissedPosition(position, weight, streak, self._clock + INTERVALS[streak])


class MissedDrill(Drill):
    """The one drill after a failed test: the costliest hands missed, until each is put right."""

    def __init__(
        self,
        advisor: Advisor,
        missed_positions: Iterable[MissedPosition],
        clock: int,
        save: Save,
        source: Random,
    ) -> None:
        super().__init__(advisor, topics.JUST_MISSED, missed_positions, clock, save, source)
        wrong = [each.position for each in self.missed_positions.values() if not each.streak]
        self._waiting = wrong[: self.topic.length]

    @property
    def left(self) -> int:
        return len(self._waiting)

    def next_position(self) -> Position | None:
        return next(iter(self._waiting), None)

    def answer(self, position: Position, move: Move) -> Verdict:
        verdict = super().answer(position, move)
        self._waiting.remove(position)
        if verdict.decision.is_mistake:
            self._waiting.append(position)
        return verdict


def similarity_key(position: Position) -> object:
    """Return a key shared by positions that are one question to a player: one chart cell."""
    return position.key if position.phase is Phase.SWITCH else topics.subject_at(position)


class Exam(Drill):
    """A drill with fixed questions, which sample all the decisions met at the table.

    Hard ones are asked more often than they come up, and so count for less each. If one clear
    mistake leaves the result in doubt, as many questions again are asked.
    """

    def __init__(
        self,
        advisor: Advisor,
        paper: list[ExamQuestion],
        missed_positions: Iterable[MissedPosition],
        clock: int,
        save: Save,
        source: Random,
    ) -> None:
        super().__init__(advisor, EXAM, missed_positions, clock, save, source)
        self.paper = paper
        self.decisions = [
            price_move(advisor, q.position, q.move, DRILL_BET) for q in paper if q.move
        ]
        self.began -= max(question.seconds for question in paper)
        self._extend_if_in_doubt()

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
        self._extend_if_in_doubt()
        return verdict

    def score(self) -> DrillScore:
        clear = sum(each.loss >= _CLEAR_MISTAKE for each in self.mistakes)
        return super().score()._replace(given_up=self.given_up, clear_mistakes=clear)

    def _extend_if_in_doubt(self) -> None:
        if self.left or len(self.paper) != EXAM.length:
            return
        score = self.score()
        if score.clear_mistakes and passes(score):
            both = self.paper + new_exam_questions(self.advisor, self._source)
            self.paper = [question._replace(weight=question.weight / 2) for question in both]

    def _was_missed_before(self, miss: Decision) -> bool:
        key = similarity_key(miss.position)
        missed = self.missed_positions.values()
        lost = sum(each.weight for each in missed if similarity_key(each.position) == key)
        return lost > miss.loss and not isclose(lost, miss.loss)


def passes(score: DrillScore) -> bool:
    """Return whether an exam's score shows that the player is ready."""
    return score.given_up <= READY_BELOW and score.clear_mistakes <= _SLIPS_ALLOWED


def new_exam_questions(advisor: Advisor, source: Random) -> list[ExamQuestion]:
    """Draw the questions of an exam, favouring those that are likely to cost a learner most."""
    kinds = list(_survey_decisions(advisor, source).values())
    source.shuffle(kinds)
    sizes = [
        sum(topics.likely_loss(advisor, each) + _LEAST_LIKELY_LOSS for each in kind)
        for kind in kinds
    ]
    chances = _chances_of_being_asked(sizes)
    # One step through the running total of the chances takes each kind with just its chance.
    ends = pairwise(accumulate(chances, initial=source.random()))
    return [
        ExamQuestion(source.choice(kind), len(kind) / chance / _ROUNDS_SURVEYED)
        for kind, chance, (start, end) in zip(kinds, chances, ends, strict=True)
        if floor(end) > floor(start)
    ]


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


def _chances_of_being_asked(sizes: list[float]) -> list[float]:
    """Return chances in proportion to `sizes`, capped at 1, that add up to the exam's length."""
    places = EXAM.length
    left = sum(sizes)
    for size in sorted(sizes, reverse=True):
        if size * places <= left:
            break
        places -= 1
        left -= size
    return [min(size * places / left, 1) for size in sizes]
