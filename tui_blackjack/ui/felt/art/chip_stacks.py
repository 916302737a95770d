"""Stacks of chips, in a casino's colours."""

from functools import lru_cache
from math import ceil

from tui_blackjack.engine import CHIP, Cents
from tui_blackjack.engine.hands import Stake
from tui_blackjack.ui.felt.art.pixels import Pixels
from tui_blackjack.ui.felt.canvas import Sprite, cells_from_runs
from tui_blackjack.ui.themes import CHIP_COLOURS

_MOST_STACKS = 2
_MOST_IN_A_ROW = 5
# Each chip is turned a little from the one beneath: its colour, a shade of it, and its edge spots.
_THIN = (["cwccwc"], ["sswwss"])
_THICK = (["cwccwccwc", "swsswssws"], ["ccwcccwcc", "sswssswss"])


@lru_cache(maxsize=64)
def stake_of(stake: Stake, rows: int, pixels: bool) -> Sprite:
    """The house's chips stand to the right: as a token of another shape and colour."""
    own = stack_of(stake.own, rows, pixels) if stake.own else [cells_from_runs()]
    if not stake.house:
        return own
    token = cells_from_runs(
        (" " * bool(stake.own), "felt.plain"), ("◆" if rows == 1 else " ◆ ", "token")
    )
    return [*own[:-1], [*own[-1], *token]]


@lru_cache(maxsize=64)
def stack_of(amount: Cents, rows: int, pixels: bool) -> Sprite:
    """As many of the chips as fit, the largest at the bottom. The amount is written beside it."""
    worths, left = [], max(amount // CHIP, 1)
    for worth in CHIP_COLOURS:
        count, left = divmod(left, worth)
        worths += [worth] * min(count, 2 * rows * _MOST_STACKS)
    if not pixels or rows == 1:
        shown = worths[: _MOST_IN_A_ROW if rows > 1 else 1]
        return [cells_from_runs(*(("●", f"felt.chip{worth}") for worth in shown))]
    chip = _THICK if rows > 2 and len(worths) <= rows * _MOST_STACKS else _THIN
    thickness, width = len(chip[0]), len(chip[0][0]) + 1
    high = 2 * rows // thickness
    worths = worths[: high * _MOST_STACKS]
    rows = ceil(min(len(worths), high) * thickness / 2)
    picture = Pixels(ceil(len(worths) / high) * width - 1, rows, "ink.felt")
    for number, worth in enumerate(worths):
        stack, level = divmod(number, high)
        inks = {"c": f"ink.chip{worth}", "s": f"ink.shade{worth}", "w": "ink.card"}
        picture.draw(stack * width, picture.height - (level + 1) * thickness, chip[level % 2], inks)
    return picture.sprite()
