"""Finding the points that lose the least, by search over the exact cost."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from tui_blackjack.engine.cards import VALUES
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.all_hands import Floats, Ints
from tui_blackjack.solver.calculation.deals import Deals, starting_hands, switching_cost
from tui_blackjack.solver.switch_points import MOST_POINTS, SwitchPoints, kind_of

_WORTH_A_STEP = 1e-10  # well above rounding error, so that every machine finds the same points


def fit_points(
    rules: Rules, values: Floats, deals: Deals, columns: Mapping[str, tuple[int, ...]]
) -> SwitchPoints:
    names, kind = np.unique([kind_of(hand) for hand in starting_hands(rules)], return_inverse=True)
    gains = (deals.played * deals.gain).reshape(len(VALUES), -1)  # [up card, four cards]
    kept, traded = (kind[hands[:, : gains.shape[1]]] for hands in (deals.kept, deals.traded))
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
    """Start from each kind's mean value at several scales; move one point at a time from each.

    `lead` is [choice, kind]: how many more such hands there are after switching.
    """
    one_of = np.eye(len(worth), dtype=lead.dtype)
    steps = np.vstack([0 * one_of[0], one_of, -one_of])

    @cache  # the climbs soon join each other's paths
    def climb(points: tuple[float, ...]) -> tuple[int, list[float]]:
        tried = steps + np.array(points, dtype=lead.dtype)
        ahead = lead @ tried[0]
        close = np.flatnonzero(np.abs(ahead - 0.5) < 2)  # one point can turn no other choice
        won = gains @ (ahead > 2) + gains[close] @ (lead.take(close, axis=0) @ tried.T > 0)
        won = np.where(np.ptp(tried, axis=1) > MOST_POINTS, -np.inf, np.rint(won / _WORTH_A_STEP))
        if (best := won.argmax()) == 0:
            return int(won[0]), [each - min(points) for each in points]
        return climb(tuple(tried[best].tolist()))

    spread = (worth - worth.min()) / np.ptp(worth)
    scales = np.arange(0.7, 1.3, 0.025) * MOST_POINTS
    starts = np.minimum(np.rint(scales[:, None] * spread), MOST_POINTS)
    return np.array(max(map(climb, map(tuple, starts.tolist())))[1], dtype=np.int64)
