"""Strategy drills, which repeat missed positions at growing intervals."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from tui_blackjack.coach.awake_time import monotonic
from tui_blackjack.coach.judging.prices import Decision, price_move
from tui_blackjack.coach.judging.verdicts import Verdict, verdict_on
from tui_blackjack.coach.teaching import topics
from tui_blackjack.engine import CHIP, Move, Phase, Position
from tui_blackjack.store.entries import DrillScore, MissedPosition
from tui_blackjack.strategy.advisor import Advisor

# The questions until a missed position returns, after each right answer to it. Then it is learnt.
INTERVALS = (5, 8, 20, 50)
_FRESH_TRIES = 10
DRILL_BET = 10 * CHIP

# Saves an answer: the decision, and when its position comes back (None if it does not).
Save = Callable[[Decision, MissedPosition | None], None]


class DrillContext(NamedTuple):
    """What any drill needs: the right answers, the player's misses, and a way to save."""

    advisor: Advisor
    missed_positions: Iterable[MissedPosition]
    clock: int  # the questions answered so far, by which repeats are scheduled
    save: Save
    source: Random


class Drill:
    """A run of questions on one topic, mixing new positions with missed ones that are due."""

    def __init__(self, context: DrillContext, topic: topics.Topic) -> None:
        self.advisor, missed_positions, self._clock, self._save, self._source = context
        self.topic = topic
        self.missed_positions = {
            each.position.key: each for each in missed_positions if topic.covers(each.position)
        }
        self.decisions: list[Decision] = []
        self.began = monotonic()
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
        elif missed and (missed.due <= self._clock or self.topic.repeats_misses):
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

    def __init__(self, context: DrillContext) -> None:
        super().__init__(context, topics.JUST_MISSED)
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
