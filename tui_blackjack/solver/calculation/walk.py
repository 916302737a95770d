"""A bankroll's walk over many rounds, followed exactly on a grid of fractions of a bet."""

from collections.abc import Mapping, Sequence
from math import ceil, sqrt

import numpy as np

from tui_blackjack.solver.calculation.arrays import Floats

_OUT_OF_REACH = 6  # standard deviations


def ruin_chances(levels: Sequence[Mapping[float, float]], rounds: int, ticks: int) -> list[float]:
    """For each bankroll beyond the first bets, in ticks, the chance of going below those bets.

    `levels` is a round's results for each number of spare bets, and the last holds for any more.
    The list ends where the chance is nil.
    """
    reach = _reach(levels, ticks)
    *short, usual = (_on_grid(level, ticks, reach) for level in levels)
    nets = np.arange(-reach, reach + 1)
    drift, deviation = float(usual @ nets) * rounds, sqrt(usual @ nets**2 * rounds)
    size = ceil(max(-drift, 0) + _OUT_OF_REACH * deviation) + reach + len(levels) * ticks
    padded = np.concatenate([np.ones(reach), np.zeros(size + reach)])
    for _ in range(rounds):
        before = np.correlate(padded, usual)
        for spare, chances in enumerate(short):
            first, end = spare * ticks, (spare + 1) * ticks
            before[first:end] = np.correlate(padded[first : end + 2 * reach], chances)
        padded[reach:-reach] = before
    return [float(chance) for chance in padded[reach:-reach]]


def sums(results: Mapping[float, float], rounds: int, ticks: int) -> tuple[Floats, Floats]:
    """Each net result of so many rounds, lowest first, and the chance of that or less."""
    reach = _reach([results], ticks)
    size = 1 << (2 * reach * rounds).bit_length()
    chances = np.fft.irfft(np.fft.rfft(_on_grid(results, ticks, reach), size) ** rounds, size)
    return (np.arange(size) - reach * rounds) / ticks, chances.cumsum().clip(0, 1)


def _reach(levels: Sequence[Mapping[float, float]], ticks: int) -> int:
    return ceil(max(abs(net) for level in levels for net in level) * ticks)


def _on_grid(results: Mapping[float, float], ticks: int, reach: int) -> Floats:
    """A result between two ticks is shared between them, so that the mean stays."""
    grid = np.arange(-reach, reach + 1)
    shares = np.maximum(1 - np.abs(grid - np.array(list(results))[:, None] * ticks), 0)
    chances: Floats = np.array(list(results.values())) @ shares
    return chances
