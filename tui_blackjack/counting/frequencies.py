"""How often a round starts at each true count."""

from collections import defaultdict
from math import ceil, exp, sqrt
from typing import NamedTuple

from tui_blackjack.counting.systems import Count, System
from tui_blackjack.engine.cards import DECK

_REACH = 5  # standard deviations


class Band(NamedTuple):
    frequency: float
    mean: float  # of the true counts before they are rounded down


def count_bands(
    system: System,
    decks: int,
    penetration: int,
    cards_a_round: float,
    furthest: int,
    lean: float = 0.0,
) -> dict[int, Band]:
    """By true count. At each depth, the running count is as good as normally distributed.

    It leans one way where a round ends, since high cards end rounds: the cut card's effect.
    """
    size = decks * len(DECK)
    rounds: dict[int, float] = defaultdict(float, {0: 1.0})  # the first of the shoe
    sums: dict[int, float] = defaultdict(float)
    for depth in range(round(cards_a_round / 2), ceil(size * penetration / 100)):
        variance = depth * (size - depth) / (size - 1) * system.squares / len(DECK)
        reach = ceil(_REACH * sqrt(variance))
        mean = lean * (size - depth) / size
        chances = {n: exp(-((n - mean) ** 2) / variance / 2) for n in range(-reach, reach + 1)}
        whole = sum(chances.values()) * cards_a_round
        for running, chance in chances.items():
            count = Count(running, size - depth)
            band = min(max(count.true, -furthest), furthest)
            rounds[band] += chance / whole
            sums[band] += chance / whole * running / count.decks_left
    a_shoe = sum(rounds.values())
    return {band: Band(n / a_shoe, sums[band] / n) for band, n in sorted(rounds.items())}
