"""Splitting a table's hands into batches, so that any rules take about the same memory.

The first batch has the hands that were not split. All the hands from one pair are in one batch,
which is indexed for a few up cards at a time if it is large.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from math import ceil

import numpy as np

from tui_blackjack.engine import VALUES, Rules
from tui_blackjack.engine.playing import most_split_hands
from tui_blackjack.solver.calculation.arrays import ONE_CARD, all_hands
from tui_blackjack.solver.calculation.rulings import bare, rulings_for
from tui_blackjack.solver.calculation.splits import halves_of
from tui_blackjack.solver.calculation.state_index import HandGroup, StateIndex, with_doubles

UNSPLIT = 0, 1  # in place of a pair, and how many of its cards are gone
_UPS = tuple(VALUES)
_IN_ONE_PART = 15_000  # hands: all of Switch's
_IN_EACH_OF_SEVERAL = 10_000  # which leaves room for the values of those before


def build_batches(
    tables: Sequence[Rules], counts: Sequence[float], pairs: Collection[int] = VALUES
) -> Iterator[StateIndex]:
    """Yield a state index for each batch, for tables that differ only in their boosts.

    If they have boosts and fit in one batch, its index is cached.
    """
    rules = tables[0].unboosted
    for_boosts = any(each.boosts for each in tables)
    batches = _parts(bare(rules), tuple(pairs))
    if for_boosts and len(batches) == 1:
        yield cached_state_index(rules, tuple(counts), tuple(pairs))
        return
    clear_state_index_cache()
    for cases in batches:
        if cases is batches[0]:
            passes = 1
        else:
            passes = min(ceil(_count_hands(cases) / _IN_EACH_OF_SEVERAL), 5)
        for ups in np.array_split(_UPS, passes):
            yield StateIndex(rules, np.array(counts, float), tuple(ups.tolist()), cases, for_boosts)


def splittable_pairs(places: StateIndex) -> list[int]:
    """List the pairs whose split hands are in this batch."""
    return list(dict.fromkeys(name[0] for name, _ in places.cases if name != UNSPLIT))


@lru_cache(maxsize=1)  # about 9 MB
def cached_state_index(
    rules: Rules, counts: tuple[float, ...], pairs: tuple[int, ...]
) -> StateIndex:
    """Return the state index of a table that fits in one batch, for use with any boosts."""
    clear_state_index_cache()
    (cases,) = _parts(bare(rules), pairs)
    return StateIndex(rules, np.array(counts, dtype=float), _UPS, cases, True)


# Call this before building an index, or the old one stays in memory beside it.
clear_state_index_cache = cached_state_index.cache_clear


@lru_cache(maxsize=2)
def _parts(rules: Rules, pairs: tuple[int, ...]) -> list[list[HandGroup]]:
    rulings = rulings_for(rules)
    wanted = all_hands().lengths > 1
    unsplit = (past for past in rulings.pasts if not (past.split or past.doubled))
    first = with_doubles(rulings, (HandGroup(UNSPLIT, p, wanted, 0 * ONE_CARD[0]) for p in unsplit))
    split = (pair for pair in pairs if most_split_hands(rules, pair) > 1)
    batches = [first]
    others = [with_doubles(rulings, halves_of(rules, pair, 1)) for pair in split]
    most = _IN_ONE_PART if _count_hands(first, *others) <= _IN_ONE_PART else _IN_EACH_OF_SEVERAL
    for halves in others:
        if _count_hands(batches[-1], halves) > most:
            batches.append([])
        batches[-1] += halves
    return batches


def _count_hands(*groups: list[HandGroup]) -> int:
    return sum(int(np.count_nonzero(case.wanted)) for cases in groups for case in cases)
