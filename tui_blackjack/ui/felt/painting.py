"""One frame of the table."""

from collections.abc import Mapping, Sequence
from math import pi, sin

from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.felt.cards import draw_card
from tui_blackjack.ui.felt.layout import arrange
from tui_blackjack.ui.felt.lettering import draw_lettering
from tui_blackjack.ui.felt.motion import Step
from tui_blackjack.ui.felt.scene import Scene


def paint(
    width: int,
    height: int,
    scene: Scene,
    cloth: Sequence[str],
    keys: Mapping[str, str],
    step: Step | None = None,
    progress: float = 0.0,
) -> Canvas:
    """The scene, with its cards part of the way through a step. Words change when they land."""
    canvas = Canvas(width, height, "felt.plain")
    start = arrange(scene, width, height)
    draw_lettering(canvas, scene, start, cloth, keys)
    end = arrange(step.scene, width, height) if step else start
    step = step or Step(scene)
    eased = 1 - (1 - progress) ** 2
    on_top = []
    for seat in end.seats:
        for place, card in enumerate(step.scene.cards(seat)):
            slot = seat, place
            origin = step.origins.get(slot, slot)
            is_new = origin[0] not in start.seats or origin[1] >= len(scene.cards(origin[0]))
            from_x, from_y = (width - end.size.width, -1) if is_new else start.place(origin)
            to_x, to_y = end.place(slot)
            x, y = from_x + (to_x - from_x) * eased, from_y + (to_y - from_y) * eased
            if step.arcs and origin != slot:
                y += (2 if to_x < from_x else -2) * sin(pi * eased)
            if is_new or (step.arcs and origin != slot):
                on_top.append((round(x), round(y), card))
            else:
                draw_card(canvas, round(x), round(y), card, end.size)
    for left, top, card in on_top:
        draw_card(canvas, left, top, card, end.size)
    return canvas
