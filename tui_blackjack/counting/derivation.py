"""Deriving a study from solves of richer and poorer shoes. docs/mathematics.md has the method."""

from collections.abc import Callable
from functools import lru_cache, partial

from tui_blackjack.counting.analysis import AtCount
from tui_blackjack.counting.frequencies import count_bands, range_of_counts
from tui_blackjack.counting.index_plays import PlayFinder
from tui_blackjack.counting.solved_shoes import SOLVED_AT, SolvedShoes
from tui_blackjack.counting.study import Study
from tui_blackjack.counting.survey import survey
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.cards import VALUES
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.build import solve_edge
from tui_blackjack.strategy.advisor import advisor_for

Progress = Callable[[float], None]  # is told the share that is done

_SURVEY_STEPS = 6  # it takes about as long as so many solves
_STEPS = len(VALUES) + _SURVEY_STEPS + len(SOLVED_AT)


def derive(rules: Rules, system: System, surveyed_rounds: int, progress: Progress) -> Study:
    if system.squares(rules) < 1:
        raise BadInput(f"{system.title} gives every card of this deck the same tag")
    system, effects = system.at(rules), []
    for value in VALUES:
        effects.append(_effect_of_removal(rules, value))
        progress(value / _STEPS)
    met = _survey(rules, surveyed_rounds)
    shoes = SolvedShoes(rules, system)
    for done, true_count in enumerate(shoes.true_counts, len(VALUES) + _SURVEY_STEPS):
        progress(done / _STEPS)
        shoes.solve(true_count, met)

    _, furthest = range_of_counts(system, rules)
    bands_with = partial(count_bands, system, rules, lambda count: met.cards)
    bands = bands_with(-sum(shoes.tags[value - 1] * n for value, n in met.in_long_rounds.items()))
    finder = PlayFinder(system, shoes, bands, furthest)
    plays = finder.plays()
    # But for the cut card, rounds played by the chart are together worth what a shoe's first is.
    # What their average shoes lack of that is won deep in the shoe: the floating advantage.
    uncut = bands_with().values()
    lacking = shoes.chart_edge(0) - sum(b.frequency * shoes.chart_edge(b.mean) for b in uncut)
    floating = lacking / (sum(band.frequency * band.thinness for band in uncut) or 1)
    by_count = []
    for count, band in bands.items():
        edge = shoes.chart_edge(band.mean) + floating * band.thinness
        by_count.append(AtCount(count, round(band.frequency, 7), round(edge, 9)))
    own_plays = [finder.own_play(each, plays) for each in system.listed]
    return Study(effects, by_count, met.results, finder.insurance(), plays, own_plays)


@lru_cache(maxsize=2 * len(VALUES))
def _effect_of_removal(rules: Rules, value: int) -> float:
    if not cards_by_value(rules)[value]:
        return 0.0
    return round(advisor_for(rules).solution.house_edge - solve_edge(rules, [value]), 8)


_survey = lru_cache(maxsize=1)(survey)  # it serves every system
