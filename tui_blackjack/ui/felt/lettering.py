"""All that is on the felt but the cards: totals, chips, results, and the print on the cloth."""

from collections.abc import Mapping, Sequence

from tui_blackjack.engine.money import CHIP, Cents, chips, signed_chips
from tui_blackjack.reports.rounds import dealer_text, total_text
from tui_blackjack.ui.felt.canvas import Canvas, Run
from tui_blackjack.ui.felt.cards import TINY, draw_outline
from tui_blackjack.ui.felt.layout import Layout
from tui_blackjack.ui.felt.scene import DEALER, Scene
from tui_blackjack.ui.look import CHIP_COLOURS

_MOST_CHIPS_DRAWN = 6
_SPACE = (" ", "felt.plain")


def draw_lettering(
    canvas: Canvas, scene: Scene, layout: Layout, cloth: Sequence[str], keys: Mapping[str, str]
) -> None:
    _dealer(canvas, scene, layout)
    _band(canvas, scene, layout, cloth)
    if scene.if_switched:
        _switch_choice(canvas, scene, layout, keys)
    else:
        for seat in range(len(scene.spots)):
            _hand(canvas, scene, layout, seat)


def _dealer(canvas: Canvas, scene: Scene, layout: Layout) -> None:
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


def _band(canvas: Canvas, scene: Scene, layout: Layout, cloth: Sequence[str]) -> None:
    middle, band = canvas.width // 2, layout.band
    y = band[len(band) // 2]
    if scene.net is None:
        canvas.centre(middle, y, (scene.headline, "felt.accent"))
    else:
        canvas.centre(middle, y, (f"  {scene.headline.rstrip('.')}  ", _badge(scene.net)))
    if len(band) > 1:
        printed = (" · ".join(cloth[:count]) for count in range(len(cloth), -1, -1))
        text = next((text for text in printed if len(text) < canvas.width), "")
        canvas.centre(middle, y - (2 if len(band) > 4 else 1), (text, "felt.print"))


def _hand(canvas: Canvas, scene: Scene, layout: Layout, index: int) -> None:
    spot, seat = scene.spots[index], layout.seats[index]
    hand = spot.hand
    if not hand.cards and layout.size != TINY:
        draw_outline(canvas, seat.left, seat.top, seat.fan.width, seat.fan.height, "felt.print")
    total = total_text(hand) if hand.cards else ""
    rows: list[list[Run]] = [
        [(f" ▶ {total} ", "chosen") if index == scene.active else (total, "felt.heading")]
    ]
    if spot.result:
        won = (f" {signed_chips(spot.net)} ", _badge(spot.net))
        rows += [[won if spot.net else ("±0", "felt.plain")], [(spot.result, "felt.plain")]]
    elif spot.stake:
        rows.append(_chips(spot.stake, _MOST_CHIPS_DRAWN if layout.caption_rows > 2 else 1))
    if layout.caption_rows == 2 and len(rows) > 1:
        rows[:2] = [[*rows[0], _SPACE, *rows[1]]]
    for y, runs in enumerate(rows, seat.top + seat.fan.height):
        canvas.centre(seat.middle, y, *runs)


def _switch_choice(canvas: Canvas, scene: Scene, layout: Layout, keys: Mapping[str, str]) -> None:
    seats = layout.seats
    top, below = seats[0].top, seats[0].top + seats[0].fan.height
    for index, hand in enumerate(scene.hands):
        canvas.centre(seats[index].middle, below, (total_text(hand), "felt.heading"))
    for y in range(top, below + 2):
        canvas.put(canvas.width // 2, y, ("│", "felt.print"))
    for first, move in ((0, "keep"), (2, "switch")):
        middle = (seats[first].middle + seats[first + 1].middle) // 2
        if move in keys:
            button = f"  {keys[move]} {move.title()}  ", "chosen"
            canvas.centre(middle, below + 1, button, action=f"move('{move}')")
        else:
            canvas.centre(middle, below + 1, (move.title(), "felt.print"))


def _badge(net: Cents) -> str:
    return "won" if net > 0 else "lost" if net else "even"


def _chips(stake: Cents, most: int) -> list[Run]:
    stack, left = [], stake // CHIP
    for worth in CHIP_COLOURS:
        count, left = divmod(left, worth)
        stack += [("●", f"felt.chip{worth}")] * min(count, most)
    return [*stack[:most], (f" {chips(stake)}", "felt.plain")]
