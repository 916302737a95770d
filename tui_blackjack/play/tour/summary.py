"""How a tour went: its score, its best moments, and luck apart from skill."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tui_blackjack.engine import CHIP, Cents
from tui_blackjack.engine.amounts import nearest_cent
from tui_blackjack.engine.view import HandInPlay
from tui_blackjack.play.tour.judging import JudgedMove, gained_by_tricks, judge_round
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.play.tour.stop_attempt import StopAttempt
from tui_blackjack.play.tour.valuing import edge_added_by, expected_win, pass_chances
from tui_blackjack.store.tours import TourResult


class TurningPoint(NamedTuple):
    """A round, with the chance of passing its stop before and after it."""

    attempt: StopAttempt
    number: int
    before: float
    after: float


class TourSummary(NamedTuple):
    """A finished tour's judged moves, expected win, earnings by favour and turning point."""

    state: TourState
    moves: list[JudgedMove]
    expected: Cents  # with best play, in the rounds that were played
    from_tricks: Cents
    earned: Counter[str]  # by each favour
    turning_point: TurningPoint | None

    @property
    def given_up(self) -> Cents:
        """The expected value lost by the player's moves."""
        return nearest_cent(sum(each.decision.cost for each in self.moves))

    @property
    def luck(self) -> Cents:
        """The part of the result that best play, tricks and mistakes do not explain."""
        won = sum(each.net for each in self.state.rounds)
        return won - self.expected - self.from_tricks + self.given_up

    @property
    def sharpest(self) -> JudgedMove | None:
        """The unhinted best move that gained most over the chart, preferring sharp ones."""
        unaided = (each for each in self.moves if not each.was_hinted)
        found = (each for each in unaided if each.over_the_chart and not each.decision.loss)
        return max(found, key=lambda m: (m.was_sharp, m.over_the_chart), default=None)

    @property
    def biggest(self) -> tuple[StopAttempt, HandInPlay] | None:
        """The hand that won most, with the attempt that it was in."""
        hands = ((v, h) for v in self.state.attempts for r in v.rounds for h in r.round_.hands)
        won = ((attempt, hand) for attempt, hand in hands if hand.net > 0)
        return max(won, key=lambda each: each[1].net, default=None)


def score_counts(state: TourState, moves: Sequence[JudgedMove] = ()) -> dict[str, int]:
    """Return how many there are of each thing that scores points."""
    counted = {
        "stops": state.passed,
        "decisions": _count_right(moves),
        "sharp": sum(len(each.sharp) for each in state.rounds),
        "spare": sum(attempt.rounds_left for attempt in state.attempts if attempt.is_paid),
        "lives": state.held.lives if state.stage is Stage.WON else 0,
        "chips": state.purse // CHIP,
    }
    return {name: number for name, number in counted.items() if name in state.config.points}


def tour_result(state: TourState, moves: Sequence[JudgedMove] = ()) -> TourResult:
    """Return a tour's result and score. Without `moves`, right decisions score nothing."""
    config = state.config
    counted = score_counts(state, moves)
    return TourResult(
        level=config.level,
        stops=state.passed,
        won=state.stage is Stage.WON,
        decisions=sum(not each.was_hinted for each in moves),
        correct=_count_right(moves),
        score=sum(number * config.points[name] for name, number in counted.items()),
        edition=config.edition,
        sharp=counted.get("sharp", 0),
    )


def final_result(state: TourState) -> TourResult:
    """Return the result to save.

    Judging moves is slow, so it is done only in an edition that scores them.
    """
    if "decisions" not in state.config.points:
        return tour_result(state)
    return tour_result(
        state, [move for attempt in state.attempts for move in _judge_attempt(state, attempt)]
    )


def _judge_attempt(state: TourState, attempt: StopAttempt) -> Iterator[JudgedMove]:
    for number, played in enumerate(attempt.rounds):
        if played.round_.outcome:
            yield from judge_round(state.config, attempt, number)


def summarise_tour(state: TourState) -> TourSummary:
    moves: list[JudgedMove] = []
    expected = 0.0
    earned: Counter[str] = Counter()
    turns: list[TurningPoint] = []
    for attempt in state.attempts:
        finished = [each for each in attempt.rounds if each.round_.outcome]
        moves += _judge_attempt(state, attempt)
        expected += sum(expected_win(attempt.rules, played.record.bet) for played in finished)
        earned.update(dict(_earned_at(state, attempt)))
        chances = pass_chances(attempt, state.config.pays_early) if finished else []
        turns += (
            TurningPoint(attempt, number, *each) for number, each in enumerate(pairwise(chances))
        )
    direction = 1 if state.stage is Stage.WON else -1
    # Of two rounds that turned a stop about as much, the later mattered more.
    turn = max(
        turns, key=lambda t: direction * (t.after - t.before) + t.attempt.number / 50, default=None
    )
    tricks = sum(gained_by_tricks(each) for each in state.rounds if each.round_.outcome)
    return TourSummary(state, moves, round(expected), nearest_cent(tricks), earned, turn)


def _count_right(moves: Sequence[JudgedMove]) -> int:
    return sum(not (each.decision.is_mistake or each.was_hinted) for each in moves)


def _earned_at(state: TourState, attempt: StopAttempt) -> Iterator[tuple[str, Cents]]:
    """Yield what each favour's boost paid at a stop, or its average gain if it has no boost."""
    fired = [f for each in attempt.rounds for hand in each.round_.hands for f in hand.fired]
    staked = sum(each.record.bet for each in attempt.rounds) * attempt.rules.hands
    for favour in attempt.held.favours:
        if favour.boost:
            yield favour.name, sum(f.after - f.before for f in fired if f.boost.name == favour.name)
        else:
            yield favour.name, round(edge_added_by(state, attempt, favour) * staked)
