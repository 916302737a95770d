"""A study, which is derived once for some tags at a table, and a player's analysis from it."""

import json
import zlib
from base64 import b85decode, b85encode
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from math import inf, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from tui_blackjack.counting.analysis import (
    NEVER,
    CountAnalysis,
    CountIndex,
    EdgeAtCount,
    IndexPlay,
    sort_by_gain,
)
from tui_blackjack.counting.frequencies import cards_a_round, count_bands
from tui_blackjack.counting.systems import CountingSystem, CustomIndex
from tui_blackjack.engine import ACE, TEN, Move, Rules
from tui_blackjack.strategy.chart_rows import EVERY_ROW, ChartRow

_GAIN_UNIT = 1e-8
PLAYS_TO_SUGGEST = 5  # plays, that a plan says the worth of
# Don Schlesinger's lists, by the player's total and the dealer's card. The first has insurance too.
_ILLUSTRIOUS_18 = {(ChartRow("pair", TEN), up) for up in (5, 6)} | {
    (ChartRow("hard", total), up)
    for total, ups in {
        **{9: (2, 7), 10: (TEN, ACE), 11: (ACE,)},
        **{12: (2, 3, 4, 5, 6), 13: (2, 3), 15: (TEN,), 16: (9, TEN)},
    }.items()
    for up in ups
}
_FAB_4 = {(ChartRow("hard", 14), TEN), *((ChartRow("hard", 15), up) for up in (9, TEN, ACE))}


class CountStudy(NamedTuple):
    """The cached edges and index plays of one counting system at one table."""

    effects: list[float]  # of removing one card of each value from a full shoe
    by_count: list[EdgeAtCount]  # with the chart alone
    results: dict[float, float]  # of the rounds that were surveyed, in bets, with their shares
    insurance: IndexPlay
    plays: list[IndexPlay]  # the best first
    own: list[IndexPlay | None]  # for each of the player's own indices that has a count

    def packed(self) -> str:
        """Return the study as compressed text.

        Most of it is each play's gain at each count, which would otherwise take megabytes to ship.
        """

        def written(play: IndexPlay | None) -> object:
            if not play:
                return None
            cell, *rule = play.rule
            gains = [round(play.gains[at.true_count] / _GAIN_UNIT) for at in self.by_count]
            return [cell and [EVERY_ROW.index(cell[0]), cell[1]], *rule, gains]

        plays = [list(map(written, each)) for each in ([self.insurance], self.plays, self.own)]
        data = [self.effects, self.by_count, list(self.results.items()), plays]
        text = json.dumps(data, separators=(",", ":"))
        return b85encode(zlib.compress(text.encode(), 9)).decode()


def unpack_study(text: str) -> CountStudy:
    try:
        effects, counts, results, plays = json.loads(zlib.decompress(b85decode(text)))
    except zlib.error as damage:
        raise ValueError(damage) from None
    by_count = [EdgeAtCount(*each) for each in counts]

    def read(
        cell: Any, move: str, other: str, count: int, gain: float, gains: list[int]
    ) -> IndexPlay:
        rule = CountIndex(
            cell and (EVERY_ROW[cell[0]], cell[1]), Move(move), Move(other), count, gain
        )
        at_each = ((at.true_count, n * _GAIN_UNIT) for at, n in zip(by_count, gains, strict=True))
        return IndexPlay(rule, defaultdict(float, at_each))

    (insurance,), derived, own = ([each and read(*each) for each in kind] for kind in plays)
    return CountStudy(effects, by_count, dict(results), insurance, derived, own)


def analysis_of(
    rules: Rules, system: CountingSystem, study: CountStudy, betting: CountStudy
) -> CountAnalysis:
    """Build the analysis for the indices that the player has chosen.

    `betting` is the study of the count that the bets go by.
    """
    insurance, learnt, others = _split_by_learnt(system, study)
    to_come = sort_by_gain(others)[:PLAYS_TO_SUGGEST]
    in_betting_terms = _by_betting_count(rules, system, study) if system.ace_count else lambda p: p
    known = [in_betting_terms(play).gains for play in (insurance, *learnt)]
    by_count = [
        at._replace(edge=round(at.edge + sum(each[at[0]] for each in known) / rules.hands, 6))
        for at in betting.by_count
    ]
    return CountAnalysis(
        system,
        rules.penetration,
        study.effects,
        insurance.rule,
        [play.rule for play in (*learnt, *others) if play.rule.cell],
        by_count,
        study.results,
        list(map(in_betting_terms, to_come)),
        len(learnt),
    )


def _split_by_learnt(
    system: CountingSystem, study: CountStudy
) -> tuple[IndexPlay, list[IndexPlay], list[IndexPlay]]:
    """Return the insurance play, the plays that the player has learnt, and the others.

    Dropping an index does not bring in the next best.
    """
    every = [study.insurance, *study.plays]
    learnt = [play for rank, play in enumerate(every) if _is_chosen(system.use, rank, play)]
    others = [play for play in every if play not in learnt]
    priced = iter(study.own)
    for own in system.own_indices:
        changed = [] if own.true_count is None else list(filter(None, [next(priced)]))
        if own.true_count is None or changed:  # else the analysis lists it as skipped
            learnt = _remove_replaced(learnt, own, changed)
            others = _remove_replaced(others, own, changed)
            if system.use == "none":
                others.extend(changed)
            else:
                learnt.extend(changed)
    never = IndexPlay(study.insurance.rule._replace(true_count=NEVER, gain=0.0), defaultdict(float))
    insurance = next((play for play in learnt if not play.rule.cell), never)
    others = [play for play in others if not play.rule.is_never]
    return insurance, sort_by_gain([play for play in learnt if play.rule.cell]), others


def _is_chosen(use: str, rank: int, play: IndexPlay) -> bool:
    """Return whether `use` selects this play. Insurance has the rank 0."""
    if use.isdigit():
        return rank <= int(use)
    cell = play.rule.cell
    gives_up = Move.SURRENDER in (play.rule.move, play.rule.instead_of)
    is_illustrious = not cell or (cell in _ILLUSTRIOUS_18 and not gives_up)
    lists = {"all": True, "i18": is_illustrious, "fab4": cell in _FAB_4 and gives_up}
    return any(lists.get(name) for name in use.split("+"))


def _remove_replaced(
    plays: list[IndexPlay], own: CustomIndex, changed: list[IndexPlay]
) -> list[IndexPlay]:
    """Return the plays less those that `own` replaces: all in its cell, if it drops the index."""
    moves = {move for play in changed for move in (play.rule.move, play.rule.instead_of)}
    in_its_cell = (play for play in plays if play.rule.cell == own.cell)
    replaced = [play for play in in_its_cell if {play.rule.move, play.rule.instead_of} >= moves]
    return [play for play in plays if play not in replaced]


def _by_betting_count(
    rules: Rules, system: CountingSystem, study: CountStudy
) -> Callable[[IndexPlay], IndexPlay]:
    """Return a function that restates a play's gains by the betting count.

    At each betting count, the playing count is normally distributed about a share of it.
    """
    betting = system.for_betting
    counts = [at.true_count for at in study.by_count]
    plays_by, bets_by = system.balanced(rules), betting.balanced(rules)
    shared = sum(plays_by[card.value - 1] * bets_by[card.value - 1] for card in rules.cards)
    share = shared / betting.squares(rules)
    apart = system.squares(rules) - share * shared
    between = (sum(map(system.middle_of, two)) / 2 for two in pairwise(counts))
    ends = (-inf, *between, inf)
    chances = {}
    bands = count_bands(betting, rules, lambda _: cards_a_round(rules, 1))
    for count, band in bands.items():
        curve = NormalDist(share * band.mean, sqrt(max(apart * band.thinness, 1e-9)))
        chances[count] = [high - low for low, high in pairwise(map(curve.cdf, ends))]

    def spread(play: IndexPlay) -> IndexPlay:
        def mean(each: list[float]) -> float:
            return sum(chance * play.gains[n] for n, chance in zip(counts, each, strict=True))

        return play._replace(gains=defaultdict(float, {n: mean(c) for n, c in chances.items()}))

    return spread
