"""How a tour went: its score, and its best and worst moments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_blackjack.coach.judging.prices import Decision
from tui_blackjack.engine import CHIP, Cents, Micros
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.engine.view import HandInPlay
from tui_blackjack.play.tour.judging import JudgedMove, judge_round, tricks_played
from tui_blackjack.play.tour.state import TourState
from tui_blackjack.play.tour.stop_attempt import StopAttempt
from tui_blackjack.play.tour.valuing import edge_added_by
from tui_blackjack.store.tours import TourResult


class PlayedTrick(NamedTuple):
    """A trick that was played, with its expected gain."""

    gain: Micros
    trick: Trick
    place: str


class TourSummary(NamedTuple):
    """A finished tour's judged moves, earnings by favour, best trick and costliest move."""

    state: TourState
    moves: list[JudgedMove]
    earned: Counter[str]  # by each favour
    best_trick: PlayedTrick | None
    costliest: tuple[Decision, str] | None  # with its place

    @property
    def biggest(self) -> tuple[StopAttempt, HandInPlay] | None:
        """The hand that won most, with the attempt that it was in."""
        hands = ((v, h) for v in self.state.attempts for r in v.rounds for h in r.round_.hands)
        won = ((attempt, hand) for attempt, hand in hands if hand.net > 0)
        return max(won, key=lambda each: each[1].net, default=None)


def score_counts(state: TourState, moves: Sequence[JudgedMove] = ()) -> dict[str, int]:
    """Return how many there are of each thing that scores points."""
    # Driving on changes no score.
    attempts = [each for each in state.attempts if each.number <= state.config.last_stop]
    passed = [each for each in attempts if each.is_paid]
    counted = {
        "win": int(state.has_won),
        "stops": len(passed),
        "decisions": _count_right(moves),
        "sharp": sum(len(each.sharp) for attempt in attempts for each in attempt.rounds),
        "spare": sum(each.rounds_left for each in passed),
        "big_win": sum(each.doublings for each in passed),
        "lives": passed[-1].held.lives if state.has_won else 0,
        "chips": state.purse // CHIP,
    }
    return {name: number for name, number in counted.items() if name in state.config.points}


def tour_result(state: TourState, moves: Sequence[JudgedMove] = ()) -> TourResult:
    """Return a tour's result and score. Without `moves`, right decisions score nothing."""
    config = state.config
    counted = score_counts(state, moves)
    score = sum(number * config.points[name] for name, number in counted.items())
    if "win" in config.points and not state.has_won:
        score = min(score, config.points["win"] - 1)
    return TourResult(
        level=config.level,
        stops=counted["stops"],
        won=state.has_won,
        decisions=sum(not each.was_hinted for each in moves),
        correct=_count_right(moves),
        score=score,
        edition=config.edition,
        sharp=counted.get("sharp", 0),
        furthest=state.furthest,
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
    judged = [(m, each.place.name) for each in state.attempts for m in _judge_attempt(state, each)]
    earned: Counter[str] = Counter()
    tricks: list[PlayedTrick] = []
    for attempt in state.attempts:
        earned.update(dict(_earned_at(state, attempt)))
        played = (each for round_ in attempt.rounds for each in tricks_played(round_))
        tricks += (
            PlayedTrick(gain, trick, attempt.place.name) for trick, gain in played if gain > 0
        )
    plain = [(move.decision, place) for move, place in judged if not move.may_be_tactical]
    costliest = max(
        (each for each in plain if each[0].cost), key=lambda each: each[0].cost, default=None
    )
    moves = [move for move, _ in judged]
    return TourSummary(state, moves, earned, max(tricks, default=None), costliest)


def _count_right(moves: Sequence[JudgedMove]) -> int:
    return sum(not (each.decision.is_mistake or each.was_hinted) for each in moves)


def _earned_at(state: TourState, attempt: StopAttempt) -> Iterator[tuple[str, Cents]]:
    """Yield what each favour's boost paid at a stop, or the average gain from its rules."""
    paid = attempt.paid_by_favours
    staked = sum(each.record.bet for each in attempt.rounds) * attempt.rules.hands
    for favour in attempt.held.favours:
        if favour.gives and not favour.boost:
            yield favour.name, round(edge_added_by(state, attempt, favour) * staked)
        else:
            yield favour.name, paid[favour.name]
