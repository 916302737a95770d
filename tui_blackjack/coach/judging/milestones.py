"""Milestones, for skill or for a rare hand. None depends on a bet, or on how long one plays."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import TYPE_CHECKING

from tui_blackjack.engine import ACE, Move
from tui_blackjack.engine.view import RoundView

if TYPE_CHECKING:  # it would slow the first screen
    from tui_blackjack.coach.judging.prices import Decision

_RUNS = 25, 100


class Milestone(Enum):
    """An achievement, with its title and description. It is saved by its member name."""

    STEADY = "Steady hand", f"{_RUNS[0]} right decisions in a row"
    SHARP = "Card sharp", f"{_RUNS[1]} right decisions in a row"
    FLAWLESS = "Flawless day", "a daily deal with no mistake"
    READY = "Table ready", "pass the exam"
    SOFT = "Soft touch", "rightly hit or double a soft 18"
    NERVE = "Nerve", "rightly split eights against a 9, 10 or ace"
    SACRIFICE = "Sacrifice", "rightly switch a blackjack away"
    ALCHEMY = "Alchemy", "switch into a blackjack"
    TWINS = "Twins", "two blackjacks in one round"
    LONG_WAY = "The long way", "21 with six cards or more"
    SEVENS = "Three sevens", "21 with 7, 7 and 7"
    QUADS = "Quads", "be dealt four of a kind"

    def __init__(self, title: str, about: str) -> None:
        self.title = title
        self.about = about


RUNS = dict(zip((Milestone.STEADY, Milestone.SHARP), _RUNS, strict=True))


def streak_milestones(run: int) -> list[Milestone]:
    """Return the milestones earned by `run` right decisions in a row."""
    return [milestone for milestone, needed in RUNS.items() if run >= needed]


def skill_milestones(view: RoundView, decisions: Sequence["Decision"]) -> Iterator[Milestone]:
    """Yield the milestones for skill earned in a finished round played with no hint."""
    for position, move in ((each.position, each.move) for each in decisions if not each.loss):
        hand = position.hands[0]
        if move in (Move.HIT, Move.DOUBLE) and (hand.total, hand.soft) == (18, True):
            yield Milestone.SOFT
        if move is Move.SPLIT and hand.drawn == (8, 8) and position.up.value in (9, 10, ACE):
            yield Milestone.NERVE
        if move is Move.SWITCH and _count_blackjacks(view) < sum(
            h.blackjack for h in position.hands
        ):
            yield Milestone.SACRIFICE


def rare_hand_milestones(view: RoundView, decisions: Sequence["Decision"]) -> Iterator[Milestone]:
    """Yield the milestones for rare hands earned in a finished round.

    A round with a mistake earns none, so that nobody draws badly to get one.
    """
    if any(decision.is_mistake for decision in decisions):
        return
    for position, move in ((each.position, each.move) for each in decisions):
        if move is Move.SWITCH and _count_blackjacks(view) > sum(
            h.blackjack for h in position.hands
        ):
            yield Milestone.ALCHEMY
        if len(position.hands) == 2 and len({c.rank for h in position.hands for c in h.cards}) == 1:
            yield Milestone.QUADS
    if _count_blackjacks(view) == 2:
        yield Milestone.TWINS
    for hand in (each.hand for each in view.hands):
        if hand.total == 21 and len(hand.cards) >= 6:
            yield Milestone.LONG_WAY
        if hand.drawn == (7, 7, 7):
            yield Milestone.SEVENS


def _count_blackjacks(view: RoundView) -> int:
    return sum(each.hand.blackjack for each in view.hands)
