"""How often a round starts at each true count."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from math import ceil, exp, sqrt
from typing import NamedTuple

from tui_blackjack.counting.systems import Count, CountingSystem
from tui_blackjack.engine import Rules

_CARDS_A_HAND = 2.72  # the dealer's too
_FURTHEST = 10
_LEVEL_ONE_SQUARES = 40
_REACH = 5  # standard deviations
_DEPTHS = 104  # of a shoe that are looked at, at the most


class CountBand(NamedTuple):
    """The rounds that start at one count."""

    frequency: float
    mean: float  # of their true counts, before those are rounded
    thinness: float  # the mean of 1 / decks left, beyond that of a full shoe


def cards_a_round(rules: Rules, seats: int) -> float:
    """Return the average number of cards that a round uses, with so many seats taken."""
    return _CARDS_A_HAND * (rules.hands * seats + 1)


def count_scale(system: CountingSystem, rules: Rules) -> float:
    """Return how much wider a system's counts run than those of one with tags of -1, 0 and 1."""
    return sqrt(system.squares(rules) / _LEVEL_ONE_SQUARES)


def range_of_counts(system: CountingSystem, rules: Rules) -> tuple[int, int]:
    """Return the lowest and the highest count to analyse.

    A running count goes from a little below its start to well beyond its end.
    """
    furthest = round(_FURTHEST * count_scale(system, rules))
    if system.is_balanced:
        return -furthest, furthest
    start = system.first_count(rules)
    end = start + system.surplus(rules) * rules.decks
    return round(min(start, end)) - furthest // 2, round(max(start, end)) + furthest


def count_bands(
    system: CountingSystem, rules: Rules, cards_at: Callable[[int], float], lean: float = 0.0
) -> dict[int, CountBand]:
    """Return how often a round starts at each count, with the average shoe there.

    `cards_at` gives the cards used by a round that starts at a count. Rounds start most often where
    they are short. What matters is the length of the round before, whose count was one round's
    swing away.
    """
    lowest, highest = range_of_counts(system, rules)
    first = Count(system, rules, system.first_count(rules), rules.shoe_size)
    cards_at = cache(cards_at)
    stride = ceil(rules.shoe_size / _DEPTHS)
    usual = cards_at(first.true)
    cut = ceil(rules.shoe_size * rules.penetration / 100)
    swing = round(sqrt(usual * system.squares(rules) / len(rules.cards)) / _count_step(first))
    rounds = defaultdict(float, {first.true: 1.0})
    sums: dict[int, float] = defaultdict(float)
    thinness = defaultdict(float, {first.true: 1 / rules.decks})
    for depth in range(round(usual / 2), cut, stride):
        cards = min(stride, cut - depth)
        met = list(_counts_at(depth + (cards - 1) // 2, first, lean))
        bands = [min(max(count.true, lowest), highest) for count, _ in met]
        for at, (count, chance) in enumerate(met):
            before = bands[max(at - swing, 0)], bands[min(at + swing, len(bands) - 1)]
            often = chance * cards * sum(1 / cards_at(band) for band in before) / 2
            rounds[bands[at]] += often
            sums[bands[at]] += often * count.excess / count.decks_left
            thinness[bands[at]] += often / count.decks_left
    a_shoe = sum(rounds.values())
    return {
        band: CountBand(
            often / a_shoe, sums[band] / often, thinness[band] / often - 1 / rules.decks
        )
        for band, often in sorted(rounds.items())
    }


def _count_step(count: Count) -> float:
    return 0.5 if any(tag % 1 for tag in (*count.system.tags, count.system.red_seven)) else 1


def _counts_at(depth: int, first: Count, lean: float) -> Iterator[tuple[Count, float]]:
    """Yield each count that can occur `depth` cards into the shoe, with its chance.

    The running count is close to normally distributed. It leans one way where a round ends, since
    high cards end rounds: the cut card effect.
    """
    system, rules, start, size, _ = first
    deck = len(rules.cards)
    step = _count_step(first)
    variance = depth * (size - depth) / (size - 1) * system.squares(rules) / deck
    drift = system.surplus(rules) * depth / deck
    reach = ceil(_REACH * sqrt(variance) / step)
    mean = drift + lean * (size - depth) / size
    middle = round(drift / step)
    near = (steps * step for steps in range(middle - reach, middle + reach + 1))
    chances = {tags: exp(-((tags - mean) ** 2) / variance / 2) for tags in near}
    whole = sum(chances.values())
    for tags, chance in chances.items():
        yield Count(system, rules, start + tags, size - depth), chance / whole
