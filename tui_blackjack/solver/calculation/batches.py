"""A table's hands, laid out a part at a time, so that no rules take much more memory than others.

The first part has the hands that were not split. All that one pair can become is in one part,
which is laid out for a few up cards at a time if it is large.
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
    """For tables that differ only in boosts. With any, a table of one part is kept."""
    rules, for_boosts = tables[0].unboosted, any(each.boosts for each in tables)
    parts = _parts(bare(rules), tuple(pairs))
    if for_boosts and len(parts) == 1:
        yield cached_state_index(rules, tuple(counts), tuple(pairs))
        return
    forget_places()
    for cases in parts:
        turns = 1 if cases is parts[0] else min(ceil(_hands_in(cases) / _IN_EACH_OF_SEVERAL), 5)
        for ups in np.array_split(_UPS, turns):
            yield StateIndex(rules, np.array(counts, float), tuple(ups.tolist()), cases, for_boosts)


def splittable_pairs(places: StateIndex) -> list[int]:
    return list(dict.fromkeys(name[0] for name, _ in places.cases if name != UNSPLIT))


@lru_cache(maxsize=1)  # about 9 MB
def cached_state_index(
    rules: Rules, counts: tuple[float, ...], pairs: tuple[int, ...]
) -> StateIndex:
    forget_places()
    (cases,) = _parts(bare(rules), pairs)
    return StateIndex(rules, np.array(counts, dtype=float), _UPS, cases, True)


forget_places = cached_state_index.cache_clear  # first, or they would be held beside the next ones


@lru_cache(maxsize=2)
def _parts(rules: Rules, pairs: tuple[int, ...]) -> list[list[HandGroup]]:
    rulings, wanted = rulings_for(rules), all_hands().lengths > 1
    unsplit = (past for past in rulings.pasts if not (past.split or past.doubled))
    first = with_doubles(rulings, (HandGroup(UNSPLIT, p, wanted, 0 * ONE_CARD[0]) for p in unsplit))
    split = (pair for pair in pairs if most_split_hands(rules, pair) > 1)
    parts, others = [first], [with_doubles(rulings, halves_of(rules, pair, 1)) for pair in split]
    most = _IN_ONE_PART if _hands_in(first, *others) <= _IN_ONE_PART else _IN_EACH_OF_SEVERAL
    for halves in others:
        if _hands_in(parts[-1], halves) > most:
            parts.append([])
        parts[-1] += halves
    return parts


def _hands_in(*groups: list[HandGroup]) -> int:
    return sum(int(np.count_nonzero(case.wanted)) for cases in groups for case in cases)
