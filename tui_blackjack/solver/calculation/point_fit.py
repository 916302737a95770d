"""Finding the points that lose the least, by search over the exact cost."""

from collections.abc import Mapping

import numpy as np

from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.calculation.dealer import Counts, Floats
from tui_blackjack.solver.calculation.deals import Deals, starting_hands, switching_cost
from tui_blackjack.solver.points import MOST_POINTS, PointCount, kind_of

_WORTH_A_STEP = 1e-10  # well above rounding error, so that every machine finds the same points


def fit_count(
    rules: Rules, values: Floats, deals: Deals, columns: Mapping[str, tuple[int, ...]]
) -> PointCount:
    names, kind = np.unique([kind_of(hand) for hand in starting_hands(rules)], return_inverse=True)
    # Sorted, since left and right score alike: that leaves a quarter as many choices to weigh.
    kept, traded = np.sort(kind[deals.kept], axis=0), np.sort(kind[deals.traded], axis=0)
    points = {}
    switches = np.zeros(len(deals.up), dtype=np.bool_)
    for column, ups in columns.items():
        indexes = [up - 1 for up in ups]
        here = np.isin(deals.up + 1, ups)
        worth = np.bincount(kind, values[:, indexes].mean(axis=1)) / np.bincount(kind)
        fitted = _fit(worth, np.vstack([kept, traded])[:, here], (deals.played * deals.gain)[here])
        switches |= here & (fitted[traded].sum(axis=0) > fitted[kept].sum(axis=0))
        points[column] = {str(names[k]): int(fitted[k]) for k in np.argsort(-worth)}
    return PointCount(points, switching_cost(deals, switches))


def _fit(worth: Floats, kinds: Counts, gains: Floats) -> Counts:
    """Start from each kind's mean value at several scales; move one point at a time from each."""
    shape = [len(worth)] * len(kinds)
    choices, which = np.unique(np.ravel_multi_index(tuple(kinds), shape), return_inverse=True)
    gains = np.bincount(which, gains).astype(np.float64)
    one_of = np.eye(len(worth))
    kept_a, kept_b, traded_a, traded_b = one_of[np.array(np.unravel_index(choices, shape))]
    lead = traded_a + traded_b - kept_a - kept_b
    steps = np.vstack([np.zeros(len(worth)), one_of, -one_of])

    def climb(points: Floats) -> tuple[int, list[float]]:
        while True:
            tried = points + steps
            won = np.rint((tried @ lead.T > 0) @ gains / _WORTH_A_STEP)
            won[np.ptp(tried, axis=1) > MOST_POINTS] = -np.inf
            if won.argmax() == 0:
                return int(won[0]), list(points - points.min())
            points = tried[won.argmax()]

    spread = (worth - worth.min()) / np.ptp(worth)
    scales = np.arange(0.7, 1.3, 0.025) * MOST_POINTS
    _, best = max(climb(np.minimum(np.rint(spread * scale), MOST_POINTS)) for scale in scales)
    return np.array(best, dtype=np.int64)
