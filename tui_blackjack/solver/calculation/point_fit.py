"""Finding the points that lose the least, by search over the exact cost."""

from collections.abc import Mapping

import numpy as np

from tui_blackjack.engine import VALUES
from tui_blackjack.solver.calculation.arrays import Floats, Ints
from tui_blackjack.solver.calculation.deals import (
    Deals,
    starting_hands,
    starting_values,
    switching_cost,
)
from tui_blackjack.solver.ev_table import EvTable
from tui_blackjack.solver.solution import MOST_POINTS, SwitchPoints, kind_of

_MIN_GAIN = 1e-10  # well above rounding error, so that every machine finds the same points


def fit_points(
    table: EvTable, deals: Deals, columns: Mapping[str, tuple[int, ...]]
) -> SwitchPoints:
    """Find the switch points that lose the least, for each column of up cards."""
    hands = starting_hands(table.rules)
    values = starting_values(table)
    names, kind = np.unique(list(map(kind_of, hands)), return_inverse=True)
    gains = (deals.played * deals.gain).reshape(len(VALUES), -1)  # [up card, four cards]
    kept, traded = (kind[each[:, : gains.shape[1]]] for each in (deals.kept, deals.traded))
    # Deals that trade the same kinds of hand for the same are one choice, whatever the points.
    digits = 5 ** np.arange(len(names), dtype=np.int64)
    keys = digits[traded].sum(axis=0) - digits[kept].sum(axis=0)
    _, firsts, choice = np.unique(keys, return_index=True, return_inverse=True)
    one_of = np.eye(len(names), dtype=np.float32)
    lead = one_of[traded[:, firsts]].sum(axis=0) - one_of[kept[:, firsts]].sum(axis=0)

    points = {}
    switches = np.zeros(gains.shape, dtype=np.bool_)
    for column, ups in columns.items():
        here = [up - 1 for up in ups]
        worth = np.bincount(kind, values[:, here].mean(axis=1)) / np.bincount(kind)
        fitted = _fit(worth, lead, np.bincount(choice, gains[here].sum(axis=0)).astype(float))
        switches[here] = (lead @ fitted > 0)[choice]
        points[column] = {str(names[k]): int(fitted[k]) for k in np.argsort(-worth)}
    return SwitchPoints(points, switching_cost(deals, switches.ravel()))


def _fit(worth: Floats, lead: Floats, gains: Floats) -> Ints:
    """Hill-climb one point at a time, starting from each kind's mean value at several scales.

    `lead` is [choice, kind]: how many more such hands there are after switching.
    """
    one_of = np.eye(len(worth), dtype=lead.dtype)
    steps = np.vstack([0 * one_of[0], one_of, -one_of])
    # [points ahead and choice, step]: what the step gains. One point can turn no other choice.
    close = np.arange(-1, 3, dtype=lead.dtype)[:, None]
    turned = (close[:, :, None] + lead @ steps.T > 0) * 1.0 - (close > 0)[:, :, None]
    step_gains = (turned * gains[:, None]).reshape(-1, len(steps))

    spread = (worth - worth.min()) / (np.ptp(worth) or 1)  # with some decks, all are alike
    scales = np.arange(0.7, 1.3, 0.025) * MOST_POINTS
    climbing = np.minimum(np.rint(scales[:, None] * spread), MOST_POINTS).astype(lead.dtype)
    tops = []
    while len(climbing):
        ahead = climbing @ lead.T
        tried = climbing[:, None] + steps
        won = np.rint((ahead[:, None] == close).reshape(len(ahead), -1) @ step_gains / _MIN_GAIN)
        best = np.where(np.ptp(tried, axis=2) > MOST_POINTS, -np.inf, won).argmax(axis=1)
        for points, switches in zip(climbing[best == 0], ahead[best == 0] > 0, strict=True):
            tops.append((round(gains @ switches / _MIN_GAIN), (points - points.min()).tolist()))
        climbing = (climbing + steps[best])[best > 0]
    return np.array(max(tops)[1], dtype=np.int64)
