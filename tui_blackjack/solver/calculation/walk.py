"""A bankroll's walk over many rounds, followed exactly on a grid of fractions of a bet."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, pi, sqrt
from typing import NamedTuple

import numpy as np

from tui_blackjack.solver.calculation.arrays import Floats

_MAX_DEVIATIONS = 6  # standard deviations
_NEGLIGIBLE = 1e-15
_POINTS = 4_000
_LIKELY = 1 / 6, 5 / 6  # the shares of all trips that end below each end of the likely range
_EXACT_PURSES = 5_000


class WalkResults(NamedTuple):
    """The likely range, mean and chance of a profit over many trips, in bets."""

    low: float
    expected: float
    high: float
    chance_ahead: float


def ruin_chances(levels: Sequence[Mapping[float, float]], rounds: int, ticks: int) -> list[float]:
    """Return the chance of ruin for each bankroll, in ticks beyond the initial bets.

    Ruin is going below those bets. `levels` is a round's results for each number of spare bets, and
    the last holds for any more. The list ends where the chance is nil.
    """
    reach = _reach(levels, ticks)
    *short, usual = (_on_grid(level, ticks, reach) for level in levels)
    nets = np.arange(-reach, reach + 1)
    drift = float(usual @ nets) * rounds
    deviation = sqrt(usual @ nets**2 * rounds)
    size = ceil(max(-drift, 0) + _MAX_DEVIATIONS * deviation) + reach + len(levels) * ticks
    padded = np.concatenate([np.ones(reach), np.zeros(size + reach)])
    for _ in range(rounds):
        before = np.correlate(padded, usual)
        for spare, chances in enumerate(short):
            first = spare * ticks
            end = (spare + 1) * ticks
            before[first:end] = np.correlate(padded[first : end + 2 * reach], chances)
        padded[reach:-reach] = before
    return [float(chance) for chance in padded[reach:-reach]]


def passing_chances(
    results: Mapping[int, float],
    stakes: Sequence[int],
    toll: int,
    rounds: int,
    stops_early: bool,
    history: Sequence[int],
) -> list[float]:
    """Return the chance of ending with at least the toll, from each purse in `history`.

    That has the purse before the first round, and after each one played. All amounts are in one
    unit. `stakes` multiplies the results, for each purse, and its last holds for any more.
    """
    is_safe = toll if stops_early else toll - min(*results, 0) * max(stakes) * rounds
    purses = np.arange(min(is_safe, _EXACT_PURSES) + 1.0)
    if is_safe > _EXACT_PURSES:  # the rest are sampled, so that no toll takes more work
        purses = np.union1d(purses, np.linspace(_EXACT_PURSES, is_safe, _EXACT_PURSES))
    staked = np.interp(purses, range(len(stakes)), stakes) * (purses < is_safe)
    chances = [(purses >= toll).astype(float)]
    for _ in range(rounds):
        after = (p * np.interp(purses + n * staked, purses, chances[0]) for n, p in results.items())
        chances.insert(0, np.asarray(sum(after)))
    return [float(np.interp(purse, purses, chances[n])) for n, purse in enumerate(history)]


def stopped_walks(
    levels: Sequence[Mapping[float, float]], ticks: int, spare: int
) -> Iterator[tuple[Floats, Floats]]:
    """Yield every net result and its chance after each round, stopping at ruin.

    The player starts with `spare` ticks beyond the initial bets.
    """
    reach = _reach(levels, ticks)
    *short, usual = (_on_grid(level, ticks, reach) for level in levels)
    chances = np.zeros(reach + spare + len(levels) * ticks)  # those before `reach` are out
    chances[reach + spare] = 1
    while True:
        after = np.concatenate([chances[:reach], np.zeros(len(chances))])
        for level, results in enumerate([*short, usual]):
            first = level * ticks
            at = chances[reach + first : None if results is usual else reach + first + ticks]
            after[first : first + len(at) + 2 * reach] += np.convolve(at, results)
        chances = after[
            : max(np.flatnonzero(after > _NEGLIGIBLE)[-1] + 1, reach + len(levels) * ticks)
        ]
        yield (np.arange(len(chances)) - reach - spare) / ticks, chances


def stopped_drift(mean: float, deviation: float, fall: float) -> tuple[Floats, Floats]:
    """Return each final net and its chance, for a Brownian motion that stops at `-fall`."""
    ends = (max(mean + side * _MAX_DEVIATIONS * deviation, -fall) for side in (-1, 1))
    nets, step = np.linspace(next(ends), next(ends), _POINTS, retstep=True)
    free = np.exp(-(((nets - mean) / deviation) ** 2) / 2) * step / (deviation * sqrt(2 * pi))
    lasted = free * -np.expm1(-2 * fall * (nets + fall) / deviation**2)
    return np.append(-fall, nets), np.append(1 - lasted.sum(), lasted)


def summarise_walks(nets: Floats, chances: Floats) -> WalkResults:
    """Summarise a distribution of net results, which must be sorted lowest first."""
    low, high = nets[chances.cumsum().searchsorted(_LIKELY)].tolist()
    return WalkResults(low, float(nets @ chances), high, float(chances[nets > 1e-9].sum()))


def sums(results: Mapping[float, float], rounds: int, ticks: int) -> tuple[Floats, Floats]:
    """Return each net result of that many rounds, lowest first, with its cumulative chance."""
    reach = _reach([results], ticks)
    size = 1 << (2 * reach * rounds).bit_length()
    chances = np.fft.irfft(np.fft.rfft(_on_grid(results, ticks, reach), size) ** rounds, size)
    return (np.arange(size) - reach * rounds) / ticks, chances.cumsum().clip(0, 1)


def _reach(levels: Sequence[Mapping[float, float]], ticks: int) -> int:
    return ceil(max(abs(net) for level in levels for net in level) * ticks)


def _on_grid(results: Mapping[float, float], ticks: int, reach: int) -> Floats:
    """Put results on the grid, sharing any between two ticks so as to keep the mean."""
    grid = np.arange(-reach, reach + 1)
    shares = np.maximum(1 - np.abs(grid - np.array(list(results))[:, None] * ticks), 0)
    chances: Floats = np.array(list(results.values())) @ shares
    return chances
