"""One frame of the table."""

from math import pi, sin
from typing import NamedTuple

from tui_blackjack.engine import Card, Move
from tui_blackjack.engine.hands import Stake
from tui_blackjack.ui.felt import fittings
from tui_blackjack.ui.felt.announcements import draw_ribbon
from tui_blackjack.ui.felt.art.card_faces import draw_card
from tui_blackjack.ui.felt.art.pixels import EMBLEM_WIDTH, emblem_sprite
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.felt.layout import DEALER_LABEL, Layout, arrange
from tui_blackjack.ui.felt.lettering import draw_lettering, stack_at
from tui_blackjack.ui.felt.motion import Keyframe
from tui_blackjack.ui.felt.scene import DEALER, NO_STAKE, Scene

_DEALER_HAS_PAID = 0.6  # of the way through paying; then the player gathers what is left


class FeltOptions(NamedTuple):
    """What is drawn on the felt besides the scene, and stays the same during an animation."""

    cloth: tuple[str, ...] = ()
    buttons: tuple[fittings.FeltButton, ...] = ()
    pixels: bool = False
    trays: fittings.Trays | None = None
    emblem: str = ""  # of a place on the Tour
    has_a_pot: bool = False  # beside the felt, at the top: the chips are gathered to there
    hides_totals: bool = False  # of the player's hands, while they are in play
    advised: Move | None = None  # at the switch, the side to mark


def paint(
    width: int,
    height: int,
    scene: Scene,
    options: FeltOptions,
    keyframe: Keyframe | None = None,
    progress: float = 0.0,
) -> Canvas:
    """Draw one frame: the scene, with its cards `progress` (0 to 1) of the way to the keyframe.

    The text changes only once the cards have landed.
    """
    canvas = Canvas(width, height, "felt.plain")
    keyframe = keyframe or Keyframe(scene)
    rows = fittings.button_rows(height, options.pixels)
    trays_width = fittings.TRAYS_WIDTH if options.trays else 0
    room = width, height - rows, options.pixels, trays_width
    start, end = arrange(scene, *room), arrange(keyframe.scene, *room)
    sides = [(0, 1), (2, 3)] if scene.if_switched and len(options.buttons) == 2 else []
    middles = [(start.seats[a].middle + start.seats[b].middle) // 2 for a, b in sides]
    fittings.draw_buttons(canvas, options.buttons, rows, middles)
    if keyframe.pays:
        scene = scene._replace(spots=tuple(spot._replace(stake=NO_STAKE) for spot in scene.spots))
    if options.emblem and options.pixels:
        _draw_emblem(canvas, options.emblem, scene, start)
    draw_lettering(canvas, scene, start, options.cloth, options.hides_totals, options.advised)
    if (
        options.trays
        and max(map(len, scene.welcome), default=0) <= width - 2 * fittings.TRAYS_WIDTH
    ):
        _place_trays(canvas, options.trays, start, height - rows)
    _draw_cards(canvas, scene, start, keyframe, end, _ease_out(progress))
    if scene.in_sight:
        _draw_next_card(canvas, scene.in_sight, start)
    if keyframe.pays:
        _draw_payout(canvas, keyframe.scene, end, progress, options.has_a_pot)
    if keyframe.announcement:
        draw_ribbon(canvas, end.band.stop, keyframe.announcement, progress, options.pixels)
    return canvas


def _draw_emblem(canvas: Canvas, emblem: str, scene: Scene, layout: Layout) -> None:
    """Draw a place's emblem in the corner, as large as the dealer's cards leave room for."""
    room = layout.seats[DEALER].left - DEALER_LABEL
    if scene.welcome:
        room = (canvas.width - max(map(len, scene.welcome))) // 2 - 1
    largest_scale = 2 if layout.size.height > 9 else 1
    if scale := min(room // EMBLEM_WIDTH, largest_scale):
        canvas.stamp(scale, 1, emblem_sprite(emblem, "ink.felt", scale))


def _draw_next_card(canvas: Canvas, card: Card, layout: Layout) -> None:
    dealer, size = layout.seats[DEALER], layout.dealers_size
    left = canvas.width - size.width - 2
    draw_card(canvas, left, dealer.top, card, size)
    canvas.put(left - len("Next "), dealer.top + size.height // 2, ("Next", "felt.accent"))


def _place_trays(canvas: Canvas, trays: fittings.Trays, layout: Layout, bottom: int) -> None:
    """Draw the trays beside the dealer's cards or, if they are large, in the player's place."""
    if trays.is_large:
        top = layout.band.stop
        fittings.draw_trays(canvas, trays, canvas.width // 2 - 6, top, bottom - top - 1, width=11)
    else:
        dealer = layout.seats[DEALER]
        left = canvas.width - fittings.TRAYS_WIDTH + 1
        fittings.draw_trays(canvas, trays, left, dealer.top, max(dealer.fan.height - 1, 1))


def _draw_cards(
    canvas: Canvas, scene: Scene, start: Layout, keyframe: Keyframe, end: Layout, eased: float
) -> None:
    on_top = []
    for seat in end.seats:
        cards = keyframe.scene.cards(seat)
        for place, card in enumerate(cards):
            slot = seat, place
            origin = keyframe.origins.get(slot, slot)
            is_new = origin[0] not in start.seats or origin[1] >= len(scene.cards(origin[0]))
            from_x, from_y = (canvas.width - end.size.width, -1) if is_new else start.place(origin)
            to_x, to_y = end.place(slot)
            x, y = from_x + (to_x - from_x) * eased, from_y + (to_y - from_y) * eased
            if keyframe.arcs and origin != slot:
                y += (2 if to_x < from_x else -2) * sin(pi * eased)
            if is_new or (keyframe.arcs and origin != slot):
                on_top.append((round(x), round(y), card, end.size_at(seat)))
            else:
                covered = place + 1 < len(cards) and end.is_covered(slot)
                draw_card(canvas, round(x), round(y), card, end.size_at(seat), covered)
    for sliding in on_top:
        draw_card(canvas, *sliding)


def _draw_payout(
    canvas: Canvas, scene: Scene, layout: Layout, progress: float, to_a_pot: bool
) -> None:
    """Draw the chips as they are paid.

    Lost bets go to the dealer and winnings come from there. Then the player takes theirs.
    """
    paid = _ease_out(min(progress / _DEALER_HAS_PAID, 1))
    gathered = max(progress - _DEALER_HAS_PAID, 0) / (1 - _DEALER_HAS_PAID)
    dealer = layout.seats[DEALER]
    for seat, spot in enumerate(scene.spots):
        x, y, _ = stack_at(layout, seat, spot.stake)
        if to_a_pot:
            x += round(gathered * (canvas.width - x))
            y -= round(gathered * y)
        else:
            y += round(gathered * (canvas.height - y))
        kept = spot.stake.own + min(spot.net, 0)
        if kept:
            _, _, bet = stack_at(layout, seat, Stake(kept))
            canvas.stamp(x, y, bet)
            x += len(bet[0]) + 1
        if spot.net > 0 or (spot.net and paid < 1):
            away = 1 - paid if spot.net > 0 else paid
            left, top = x + (dealer.middle - x) * away, y + (dealer.bottom - y) * away
            canvas.stamp(round(left), round(top), stack_at(layout, seat, Stake(abs(spot.net)))[2])


def _ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 2
