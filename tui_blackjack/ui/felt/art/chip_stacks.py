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
def stake_sprite(stake: Stake, rows: int, pixels: bool) -> Sprite:
    """Return the sprite of a stake: the player's chips, then a token for any free bet."""
    own = stack_sprite(stake.own, rows, pixels) if stake.own else [cells_from_runs()]
    if not stake.house:
        return own
    gap = " " if stake.own else ""
    token = cells_from_runs((gap, "felt.plain"), ("◆" if rows == 1 else " ◆ ", "token"))
    return [*own[:-1], [*own[-1], *token]]


@lru_cache(maxsize=64)
def stack_sprite(amount: Cents, rows: int, pixels: bool) -> Sprite:
    """Return the sprite of an amount in chips: as many as fit, with the largest at the bottom."""
    denominations, left = [], max(amount // CHIP, 1)
    for denomination in CHIP_COLOURS:
        count, left = divmod(left, denomination)
        denominations += [denomination] * min(count, 2 * rows * _MOST_STACKS)
    if not pixels or rows == 1:
        shown = denominations[: _MOST_IN_A_ROW if rows > 1 else 1]
        return [cells_from_runs(*(("●", f"felt.chip{denomination}") for denomination in shown))]
    chip = _THICK if rows > 2 and len(denominations) <= rows * _MOST_STACKS else _THIN
    thickness, width = len(chip[0]), len(chip[0][0]) + 1
    per_stack = 2 * rows // thickness
    denominations = denominations[: per_stack * _MOST_STACKS]
    rows = ceil(min(len(denominations), per_stack) * thickness / 2)
    picture = Pixels(ceil(len(denominations) / per_stack) * width - 1, rows, "ink.felt")
    for number, denomination in enumerate(denominations):
        stack, level = divmod(number, per_stack)
        inks = {"c": f"ink.chip{denomination}", "s": f"ink.shade{denomination}", "w": "ink.card"}
        picture.draw(stack * width, picture.height - (level + 1) * thickness, chip[level % 2], inks)
    return picture.sprite()
