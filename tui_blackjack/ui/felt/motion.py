"""The scenes that show a round's events, a card at a time.

The move has already been played and saved; this only decides how to show it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, assert_never

from tui_blackjack.config.boost_words import boost_effect_text
from tui_blackjack.engine import Hand
from tui_blackjack.engine import events as told
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.tricks import Trick, VisibleCards
from tui_blackjack.engine.view import RoundView
from tui_blackjack.ui.felt.announcements import (
    Announcement,
    big_win_announcement,
    boost_announcement,
    hand_announcement,
    result_announcement,
)
from tui_blackjack.ui.felt.scene import DEALER, OtherPlayer, Scene, Slot, Spot, scene_of

# In seconds.
_SLIDE = 0.12
_CROSS = 0.4
_DEALERS_PAUSE = 0.22
_NEIGHBOURS_MOVE = 0.45
_ANNOUNCEMENT = 0.75
_BOOST = 0.4
_PAYING = 0.4

_SWITCH_ORIGINS: dict[Slot, Slot] = {(0, 1): (1, 1), (1, 1): (0, 1)}
_PREVIEW_ORIGINS: dict[Slot, Slot] = {
    (2, 0): (0, 0),
    (2, 1): (1, 1),
    (3, 0): (1, 0),
    (3, 1): (0, 1),
}


class Keyframe(NamedTuple):
    """One step of an animation: the scene that it ends on, and how it gets there."""

    scene: Scene
    origins: Mapping[Slot, Slot] = {}  # where a card was, if not in the same slot
    seconds: float = _SLIDE
    arcs: bool = False  # cards pass above and below each other
    announcement: Announcement | None = None
    pays: bool = False  # the chips go to whoever has won them


def keyframes_to(
    view: RoundView, events: Sequence[told.Event], start: Scene, last: Announcement | None = None
) -> Iterator[Keyframe]:
    """Yield the keyframes that show `events`, from the scene `start` to that of `view`.

    `last` is an announcement to end with.
    """
    scene = start._replace(headline="", if_switched=(), in_sight=None)
    end = scene_of(view)
    yield Keyframe(scene, seconds=_SLIDE if start.if_switched else 0)
    boosts = [event for event in events if isinstance(event, told.BoostFired)]
    dealers_turn = [event for event in events if isinstance(event, told.DealerShowed)]
    players_turn = events[: len(events) - len(dealers_turn) - len(boosts)]
    for turn, announcement in (
        (players_turn, hand_announcement(view, events)),
        (dealers_turn, None if boosts else result_announcement(view)),
        (boosts, big_win_announcement(view)),
    ):
        for event in turn:
            for keyframe in _event_keyframes(event, scene):
                yield keyframe
                scene = keyframe.scene
        if announcement:
            yield Keyframe(scene, seconds=_ANNOUNCEMENT, announcement=announcement)
    if view.outcome and view.hands:
        yield Keyframe(end, seconds=_PAYING, pays=True)
    if last:
        yield Keyframe(end, seconds=_ANNOUNCEMENT, announcement=last)
    yield (
        Keyframe(end, _PREVIEW_ORIGINS, 2 * _SLIDE) if end.if_switched else Keyframe(end, seconds=0)
    )


def _event_keyframes(event: told.Event, scene: Scene) -> list[Keyframe]:
    match event:
        case told.CardDealt(seat, hand):
            return [Keyframe(_with_spot(scene, seat, hand=hand))]
        case told.UpCardDealt(dealer):
            return [Keyframe(scene._replace(dealer=dealer))]
        case told.HoleCardDealt():
            return [Keyframe(scene._replace(face_down=True))]
        case told.DealerShowed(dealer):
            waiting = scene._replace(active=None)
            shown = waiting._replace(dealer=dealer, face_down=False)
            return [*_pause_on(waiting, _DEALERS_PAUSE), Keyframe(shown)]
        case told.CardsSwitched(hands, _):
            for seat, hand in enumerate(hands):
                scene = _with_spot(scene, seat, hand=hand)
            return [Keyframe(scene, _SWITCH_ORIGINS, _CROSS, arcs=True)]
        case told.BetDoubled(seat, stake):
            return [Keyframe(_with_spot(scene, seat, stake=stake), seconds=0)]
        case told.PairSplit(seat, halves):
            return [_split_keyframe(scene, seat, halves)]
        case told.HandSurrendered():
            return [Keyframe(scene._replace(active=None), seconds=0)]
        case told.TrickPlayed(trick, before, after):
            return _trick_keyframes(scene, trick, before, after)
        case told.BoostFired(seat, fired):
            scene = _with_spot(scene, seat, result=boost_effect_text(fired.boost), net=fired.after)
            return _pause_on(
                scene._replace(firing=fired.boost.name), _BOOST, boost_announcement(fired)
            )
        case told.NeighbourPlayed(number, hands, move):
            others = [each._replace(move=None) for each in scene.others]
            others[number] = OtherPlayer(hands, move)
            scene = scene._replace(others=tuple(others), active=None)
            return _pause_on(scene, _NEIGHBOURS_MOVE if move else _SLIDE)
        case _:
            assert_never(event)


def _pause_on(
    scene: Scene, seconds: float, announcement: Announcement | None = None
) -> list[Keyframe]:
    """Return keyframes that show a scene at once, and then pause on it."""
    return [Keyframe(scene, seconds=0), Keyframe(scene, seconds=seconds, announcement=announcement)]


def _trick_keyframes(
    scene: Scene, trick: Trick, before: VisibleCards, after: VisibleCards
) -> list[Keyframe]:
    """Return the keyframes for a trick.

    Two cards that trade places cross. A discarded card leaves before its replacement arrives.
    """
    seat = before.turn
    last = [(at, len(hand.cards) - 1) for at, hand in enumerate(before.hands)]
    bet = scene.spots[seat].stake.total // before.hand.past.stake.total
    spots = tuple(Spot(hand, hand.past.stake.of(bet)) for hand in after.hands)
    end = scene._replace(spots=spots, dealer=hand_of(after.up), in_sight=after.in_sight)
    if trick is Trick.REDRAW:
        return [
            Keyframe(_with_spot(scene, seat, hand=hand_of(before.hand.cards[0]))),
            Keyframe(end),
        ]
    if trick in (Trick.TRADE, Trick.SWAP):
        one, other = last if trick is Trick.SWAP else (last[seat], (DEALER, 0))
        return [Keyframe(end, {one: other, other: one}, _CROSS, arcs=True)]
    return [Keyframe(end)]


def _with_spot(scene: Scene, seat: int, **changes: Any) -> Scene:
    spots = list(scene.spots)
    spots[seat] = spots[seat]._replace(**changes)
    return scene._replace(spots=tuple(spots))


def _split_keyframe(scene: Scene, seat: int, halves: Iterable[Hand]) -> Keyframe:
    """Return the keyframe for a split.

    The pair's second card takes the next seat, and the hands to its right move along.
    """
    spots, bet = list(scene.spots), scene.spots[seat].stake.total
    spots[seat : seat + 1] = [Spot(half, half.past.stake.of(bet)) for half in halves]
    origins = {(seat + 1, 0): (seat, 1)}
    for later in range(seat + 1, len(scene.spots)):
        for place in range(len(scene.cards(later))):
            origins[later + 1, place] = later, place
    return Keyframe(scene._replace(spots=tuple(spots)), origins, 2 * _SLIDE)
