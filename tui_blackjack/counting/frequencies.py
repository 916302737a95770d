"""How often a round starts at each true count."""

from collections import defaultdict
from math import ceil, exp, sqrt
from typing import NamedTuple

from tui_blackjack.counting.systems import Count, System
from tui_blackjack.engine.rules import Rules

_FURTHEST = 10
_LEVEL_ONE_SQUARES = 40
_REACH = 5  # standard deviations


class Band(NamedTuple):
    frequency: float
    mean: float  # of the true counts before they are rounded down


def stretch_of(system: System, rules: Rules) -> float:
    """How much wider its counts run than those of a system whose tags are all -1, 0 or 1."""
    return sqrt(system.squares(rules) / _LEVEL_ONE_SQUARES)


def range_of_counts(system: System, rules: Rules) -> tuple[int, int]:
    """A running count goes from a little below its start to well beyond its end."""
    furthest = round(_FURTHEST * stretch_of(system, rules))
    if system.is_balanced:
        return -furthest, furthest
    ends = (
        system.first_count(rules),
        system.first_count(rules) + system.surplus(rules) * rules.decks,
    )
    return round(min(ends)) - furthest // 2, round(max(ends)) + furthest


def count_bands(
    system: System,
    rules: Rules,
    cards_a_round: float,
    lean: float = 0.0,
) -> dict[int, Band]:
    """By count. At each depth, the running count is as good as normally distributed.

    It leans one way where a round ends, since high cards end rounds: the cut card's effect.
    """
    size, deck, squares = rules.shoe_size, len(rules.cards), system.squares(rules)
    start, step = (
        system.first_count(rules),
        0.5 if any(system.tag(card) % 1 for card in rules.cards) else 1,
    )
    lowest, highest = range_of_counts(system, rules)
    rounds: dict[int, float] = defaultdict(float, {Count(system, rules, start, size).true: 1.0})
    sums: dict[int, float] = defaultdict(float)
    for depth in range(round(cards_a_round / 2), ceil(size * rules.penetration / 100)):
        variance = depth * (size - depth) / (size - 1) * squares / deck
        reach, drift = ceil(_REACH * sqrt(variance) / step), system.surplus(rules) * depth / deck
        mean = lean * (size - depth) / size + drift
        near = range(round(drift / step) - reach, round(drift / step) + reach + 1)
        chances = {n * step: exp(-((n * step - mean) ** 2) / variance / 2) for n in near}
        whole = sum(chances.values()) * cards_a_round
        for tags, chance in chances.items():
            count = Count(system, rules, start + tags, size - depth)
            band = min(max(count.true, lowest), highest)
            rounds[band] += chance / whole
            sums[band] += chance / whole * (tags - drift) / count.decks_left
    a_shoe = sum(rounds.values())
    return {band: Band(n / a_shoe, sums[band] / n) for band, n in sorted(rounds.items())}
