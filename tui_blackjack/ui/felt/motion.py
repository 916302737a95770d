"""The scenes that lead from one view of a round to the next, a card at a time.

The move has already been played and saved; this only decides how to show it.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tui_blackjack.engine.hands import Hand, hand_of
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.view import View
from tui_blackjack.ui.felt.scene import DEALER, Scene, Slot, scene_of

_SLIDE, _CROSS, _DEALERS_PAUSE = 0.12, 0.4, 0.22  # seconds
_CROSSED: dict[Slot, Slot] = {(0, 1): (1, 1), (1, 1): (0, 1)}
_COPIED: dict[Slot, Slot] = {(2, 0): (0, 0), (2, 1): (1, 1), (3, 0): (1, 0), (3, 1): (0, 1)}


class Step(NamedTuple):
    scene: Scene
    origins: Mapping[Slot, Slot] = {}  # where a card was, if not in the same slot
    seconds: float = _SLIDE
    arcs: bool = False  # cards pass above and below each other


def deal_steps(view: View) -> Iterator[Step]:
    scene = _unsettled(view)._replace(hands=(Hand(),) * len(view.hands), dealer=Hand())
    yield Step(scene, seconds=0)
    for seat in (*range(len(view.hands)), DEALER, *range(len(view.hands))):
        scene = _one_more(scene, view, seat)
        yield Step(scene)
    if view.has_hole_card:
        scene = scene._replace(face_down=True)
        yield Step(scene)
    yield from _the_rest(scene, view)


def move_steps(before: View, move: Move, view: View) -> Iterator[Step]:
    scene = _unsettled(before)._replace(face_down=before.has_hole_card, active=before.active)
    if before.if_switched:
        yield Step(scene)
    if move is Move.SWITCH:
        scene = scene._replace(hands=before.if_switched)
        yield Step(scene, _CROSSED, _CROSS, arcs=True)
    elif move is Move.SPLIT and (at := before.active) is not None:
        halves = tuple(map(hand_of, before.hands[at].cards))
        hands = before.hands[:at] + halves + before.hands[at + 1 :]
        origins: dict[Slot, Slot] = {
            (seat, place): (seat - 1, 1 if seat == at + 1 else place)
            for seat in range(at + 1, len(hands))
            for place in range(len(hands[seat].cards))
        }
        scene = scene._replace(hands=hands, stakes=view.stakes)
        yield Step(scene, origins, 2 * _SLIDE)
    yield from _the_rest(scene._replace(stakes=view.stakes), view)


def _the_rest(scene: Scene, view: View) -> Iterator[Step]:
    for seat, hand in enumerate(view.hands):
        while len(scene.hands[seat].cards) < len(hand.cards):
            scene = _one_more(scene, view, seat)
            yield Step(scene)
    while len(scene.dealer.cards) < len(view.dealer.cards):
        yield Step(scene._replace(active=None), seconds=0)
        yield Step(scene._replace(active=None), seconds=_DEALERS_PAUSE)
        scene = _one_more(scene, view, DEALER)._replace(face_down=False, active=None)
        yield Step(scene)
    yield (
        Step(scene_of(view), _COPIED, 2 * _SLIDE)
        if view.if_switched
        else Step(scene_of(view), seconds=0)
    )


def _unsettled(view: View) -> Scene:
    return Scene(view.hands, view.stakes, view.dealer)


def _one_more(scene: Scene, view: View, seat: int) -> Scene:
    shown, whole = (
        (scene.dealer, view.dealer) if seat == DEALER else (scene.hands[seat], view.hands[seat])
    )
    cards = whole.cards[: len(shown.cards) + 1]
    hand = whole if cards == whole.cards else hand_of(*cards)
    if seat == DEALER:
        return scene._replace(dealer=hand)
    return scene._replace(hands=(*scene.hands[:seat], hand, *scene.hands[seat + 1 :]))
