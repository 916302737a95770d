"""What is written on the felt: totals, bets, results, and the print on the cloth."""

from collections.abc import Sequence

from tui_blackjack.coach.judging.phrases import hand_label
from tui_blackjack.engine import Cents, Move, signed_chips
from tui_blackjack.engine.hands import Stake
from tui_blackjack.reports.common.rounds import dealer_text, stake_text, total_text
from tui_blackjack.ui.felt.art.card_faces import TINY, draw_outline
from tui_blackjack.ui.felt.art.chip_stacks import stake_sprite
from tui_blackjack.ui.felt.art.pixels import clickable_sprite
from tui_blackjack.ui.felt.canvas import Canvas, Run, Sprite, width_of
from tui_blackjack.ui.felt.layout import Layout
from tui_blackjack.ui.felt.scene import DEALER, Scene

_SPACE = (" ", "felt.plain")
_SIDES = {Move.KEEP: ("As dealt", 0), Move.SWITCH: ("If switched", 2)}  # with their first seats


def draw_lettering(
    canvas: Canvas,
    scene: Scene,
    layout: Layout,
    cloth: Sequence[str],
    hides_totals: bool,
    advised: Move | None,
) -> None:
    """Draw all the felt's text, with the chips under each hand. `cloth` is the printed rules."""
    _draw_dealer_label(canvas, scene, layout)
    if scene.if_switched:
        _draw_switch_choice(canvas, scene, layout, advised)
        return
    _draw_band(canvas, scene, layout, cloth)
    if scene.has_totals:
        for seat in range(len(scene.spots)):
            _draw_hand_caption(canvas, scene, layout, seat, hides_totals)


def stack_at(layout: Layout, seat: int, stake: Stake) -> tuple[int, int, Sprite]:
    """Return the position and sprite of a hand's chips, which leave room for the amount."""
    stack = stake_sprite(stake, layout.caption_rows - 1, layout.size.pixels)
    width = len(stack[-1]) + 1 + len(stake_text(stake))
    return layout.seats[seat].middle - width // 2, layout.seats[seat].bottom + 1, stack


def _draw_dealer_label(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    seat = layout.seats[DEALER]
    middle = seat.top + seat.fan.height // 2
    for row, line in enumerate(scene.welcome, middle - len(scene.welcome) // 2):
        canvas.centre(canvas.width // 2, row, (line, "felt.heading"))
    if not scene.dealer.cards:
        return
    total = dealer_text(scene.dealer)
    if seat.fan.height == 1:
        short = "BJ" if scene.dealer.blackjack else total.split()[-1]
        label = f"Dealer {short}"
        canvas.put(seat.left - len(label) - 1, middle, (label, "felt.heading"))
    else:
        canvas.put(seat.left - len("Dealer") - 2, middle - 1, ("Dealer", "felt.print"))
        canvas.put(seat.left - len(total) - 2, middle, (total, "felt.heading"))
        if dealer_result := scene.dealer_result:
            badge = f" {dealer_result} ", "lost" if dealer_result == "bust" else "even"
            canvas.put(seat.left - width_of([badge]) - 1, middle + 1, badge)


def _draw_band(canvas: Canvas, scene: Scene, layout: Layout, cloth: Sequence[str]) -> None:
    """Draw the headline and the printed rules, between the dealer and the player."""
    middle, band = canvas.width // 2, layout.band
    y = band[len(band) // 2]
    if scene.net is None:
        canvas.centre(middle, y, (scene.headline, "felt.accent"))
    else:
        canvas.centre(middle, y, (f"  {scene.headline.rstrip('.')}  ", _badge_style(scene.net)))
    if len(band) > 1:
        printed = (" · ".join(cloth[:count]) for count in range(len(cloth), -1, -1))
        text = next((text for text in printed if len(text) < canvas.width), "")
        canvas.centre(middle, y - (2 if len(band) > 4 else 1), (text, "felt.print"))


def _draw_hand_caption(
    canvas: Canvas, scene: Scene, layout: Layout, index: int, hides_total: bool
) -> None:
    spot, seat = scene.spots[index], layout.seats[index]
    hand = spot.hand
    if not hand.cards and layout.size != TINY:
        draw_outline(canvas, seat.left, seat.top, seat.fan.width, seat.fan.height, "felt.print")
    shows_total = spot.result or hand.total > 21 or not hides_total
    total = total_text(hand) if hand.cards and shows_total else ""
    line: list[Run] = [(total, "felt.heading")]
    if index == scene.active:
        line = [(f" ▶ {total} " if total else " ▲ ", "chosen")]
    elif hand.blackjack:
        line = [(total, "felt.accent")]
    lines = [line]
    if spot.result:
        won = (
            (f" {signed_chips(spot.net)} ", _badge_style(spot.net))
            if spot.net
            else ("±0", "felt.plain")
        )
        lines = [[*line, _SPACE, won], [(spot.result, "felt.plain")]]
    elif spot.stake.total:
        x, y, stack = stack_at(layout, index, spot.stake)
        action = "" if hand.cards else "step_bet(1)"
        canvas.stamp(x, y, clickable_sprite(stack, action) if action else stack)
        amount = f" {stake_text(spot.stake)}", "felt.heading"
        canvas.put(x + len(stack[-1]), y + len(stack) - 1, amount, action=action)
    for y, runs in enumerate(lines, seat.bottom):
        canvas.centre(seat.middle, y, *runs)


def _draw_switch_choice(canvas: Canvas, scene: Scene, layout: Layout, advised: Move | None) -> None:
    """Label the hands as dealt and as switched, and join the two cards that would swap."""
    seats = layout.seats
    top, below = layout.band.stop - 1, seats[0].bottom
    if len(layout.band) > 1:
        row = top - (2 if len(layout.band) > 3 else 1)
        canvas.centre(canvas.width // 2, row, (scene.headline, "felt.accent"))
    for move, (heading, first) in _SIDES.items():
        runs = [(heading, "felt.heading")]
        if move is advised:
            runs += [_SPACE, (" ★ best ", "won")]
        canvas.centre((seats[first].middle + seats[first + 1].middle) // 2, top, *runs)
    left, right = (layout.place((seat, 1))[0] + layout.size.width // 2 for seat in (0, 1))
    canvas.put(left, below, (f"▲{' swap '.center(right - left - 1, '─')}▲", "felt.accent"))
    for seat, hand in enumerate(scene.hands):
        if seat >= 2:
            moved = layout.place((seat, 1))[0] + layout.size_at(seat).width // 2
            canvas.put(moved, below, ("▲", "felt.accent"))
        style = "felt.accent" if hand.blackjack else "felt.heading"
        canvas.centre(seats[seat].middle, below + 1, (hand_label(hand), style))
    for y in range(top, below + 2):
        canvas.put(layout.divider, y, ("│", "felt.print"))


def _badge_style(net: Cents) -> str:
    if not net:
        return "even"
    return "won" if net > 0 else "lost"
