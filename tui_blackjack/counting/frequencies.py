"""How often a round starts at each true count."""

from collections import defaultdict
from math import ceil, exp, sqrt
from typing import NamedTuple

from tui_blackjack.counting.systems import Count, System
from tui_blackjack.engine.rules import Rules

_REACH = 5  # standard deviations


class Band(NamedTuple):
    frequency: float
    mean: float  # of the true counts before they are rounded down


def count_bands(
    system: System,
    rules: Rules,
    cards_a_round: float,
    furthest: int,
    lean: float = 0.0,
) -> dict[int, Band]:
    """By true count. At each depth, the running count is as good as normally distributed.

    It leans one way where a round ends, since high cards end rounds: the cut card's effect.
    """
    size, deck, squares = rules.shoe_size, len(rules.cards), system.squares(rules)
    rounds: dict[int, float] = defaultdict(float, {0: 1.0})  # the first of the shoe
    sums: dict[int, float] = defaultdict(float)
    for depth in range(round(cards_a_round / 2), ceil(size * rules.penetration / 100)):
        variance = depth * (size - depth) / (size - 1) * squares / deck
        reach = ceil(_REACH * sqrt(variance))
        surplus = system.surplus(rules) * depth
        mean = lean * (size - depth) / size + surplus / deck
        near = range(round(surplus / deck) - reach, round(surplus / deck) + reach + 1)
        chances = {n: exp(-((n - mean) ** 2) / variance / 2) for n in near}
        whole = sum(chances.values()) * cards_a_round
        for running, chance in chances.items():
            count = Count(running, size - depth, deck, surplus)
            band = min(max(count.true, -furthest), furthest)
            rounds[band] += chance / whole
            sums[band] += chance / whole * (running - surplus / deck) / count.decks_left
    a_shoe = sum(rounds.values())
    return {band: Band(n / a_shoe, sums[band] / n) for band, n in sorted(rounds.items())}
