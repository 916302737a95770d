"""How much to bet at each true count."""

import re
from typing import NamedTuple

from tui_blackjack.engine.bets import OutsideLimits
from tui_blackjack.engine.errors import BadInput, quoted
from tui_blackjack.engine.money import CHIP, Cents, chips
from tui_blackjack.engine.rules import Rules

_MOST_STEPS = 30
_MOST_UNITS = 1_000


class Ramp(NamedTuple):
    steps: tuple[int, ...]  # the units at a true count of 0 or less, of 1, of 2 and so on

    def __str__(self) -> str:
        return " ".join(map(str, self.steps))

    def units(self, true_count: int) -> int:
        return self.steps[min(max(true_count, 0), len(self.steps) - 1)]


def check_ramp(rules: Rules, ramp: Ramp, unit: Cents) -> None:
    if (top := max(ramp.steps) * unit) > rules.max_bet * CHIP:
        over = f"which is over this table's limit of {rules.max_bet:,}"
        raise OutsideLimits(f"the ramp's highest bet would be {chips(top)}, {over}", unit, top)


def read_ramp(text: str) -> Ramp:
    words = text.replace(",", " ").split()
    steps = [int(word) if re.fullmatch("[0-9]{1,4}", word) else 0 for word in words]
    if not (1 <= len(steps) <= _MOST_STEPS and all(1 <= n <= _MOST_UNITS for n in steps)):
        raise BadInput(
            f"a ramp is up to {_MOST_STEPS} whole numbers from 1 to {_MOST_UNITS:,}, "
            f'such as "1 2 4 8 12", not {quoted(text)}'
        )
    return Ramp(tuple(steps))
