"""Every set of cards that is not bust, as arrays. The player's hands and the dealer's are these."""

from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_blackjack.engine import VALUES
from tui_blackjack.engine.hands import total_of
from tui_blackjack.solver.ev_table import every_hand

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]

Flags = NDArray[np.bool_]

ONE_CARD: Ints = np.eye(len(VALUES), dtype=np.int64)  # [value, value]
_DIGITS: Ints = 32 ** np.arange(len(VALUES), dtype=np.int64)

# Once glibc has freed a block so large, it keeps smaller ones for reuse. Otherwise the dealer's
# working arrays go back to the system after every few shoes, and a solve takes half as long again.
np.empty(2 << 20, np.uint8)


class AllHands(NamedTuple):
    """Arrays with a row for each hand in `every_hand`."""

    counts: Ints  # [hand, value]
    lengths: Ints
    totals: Ints
    hard_totals: Ints
    after: Ints  # [hand, value]: the hand that one more card makes, or -1 if it busts


@cache
def all_hands() -> AllHands:
    rows = every_hand()
    lengths = np.array(list(map(len, rows)))
    counts = np.zeros((len(rows), len(VALUES)), dtype=np.int64)
    np.add.at(counts, (np.repeat(np.arange(len(rows)), lengths), np.array([*chain(*rows)]) - 1), 1)
    hard_totals = counts @ VALUES
    keys = keys_of(counts)
    order = np.argsort(keys)
    after = order[np.searchsorted(keys, keys[:, None] + _DIGITS, sorter=order) % len(rows)]
    after[hard_totals[:, None] + VALUES > 21] = -1
    totals = np.array([total_of(hand)[0] for hand in rows])
    return AllHands(counts, lengths, totals, hard_totals, after)


def keys_of(counts: Ints) -> Ints:
    """Encode each set of cards [set, value] as one number."""
    return counts @ _DIGITS


def safe_divide(part: Floats, whole: Floats) -> Floats:
    """Return part / whole, or zero where the whole is zero: such a hand cannot be dealt."""
    return part / np.where(whole > 0, whole, np.inf)
