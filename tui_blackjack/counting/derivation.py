"""Deriving a study from solves of richer and poorer shoes. docs/mathematics.md has the method."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import floor
from typing import NamedTuple

from tui_blackjack.counting.analysis import NEVER, AtCount, Index, Play, best_first
from tui_blackjack.counting.frequencies import Band, count_bands, range_of_counts
from tui_blackjack.counting.solved_shoes import INSURING, SOLVED_AT, Choice, SolvedShoes, survey
from tui_blackjack.counting.study import Study
from tui_blackjack.counting.systems import OwnIndex, System
from tui_blackjack.engine.cards import VALUES
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.solver.calculation.build import solve_edge
from tui_blackjack.strategy.advisor import advisor_for

Progress = Callable[[float], None]  # is told the share that is done

_SURVEY_STEPS = 6  # it takes about as long as so many solves
_STEPS = len(VALUES) + _SURVEY_STEPS + len(SOLVED_AT)
_FURTHEST_INSURANCE = 99
_LEAST_GAIN = 1e-7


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


class PlayFinder(NamedTuple):
    system: System
    shoes: SolvedShoes
    bands: dict[int, Band]
    furthest: int  # count at which a play is looked for

    def plays(self) -> list[Play]:
        return best_first(self._derived())

    def insurance(self) -> Play:
        """With few tens, it pays at no count."""
        never = Index(None, INSURING.other, INSURING.chart, NEVER, 0.0)
        found = self._index(INSURING, _FURTHEST_INSURANCE)
        return self._priced(found if found and found.move is Move.INSURE else never, INSURING)

    def own_play(self, own: OwnIndex, plays: list[Play]) -> Play | None:
        """None if it cannot be played here."""
        assert own.true_count is not None
        if not own.cell:
            return self._priced(self.insurance().rule._replace(true_count=own.true_count), INSURING)
        found = [play.rule for play in plays if play.rule.cell == own.cell]
        return next(iter(self._own_plays(own, found)), None)

    def _derived(self) -> Iterator[Play]:
        for choice in self.shoes.choices:
            is_wanted = choice.cell and choice in self.shoes.ever_best
            if is_wanted and (index := self._index(choice, self.furthest)):
                play = self._priced(index, choice)
                if play.rule.gain > _LEAST_GAIN:
                    yield play

    def _own_plays(self, own: OwnIndex, found: list[Index]) -> list[Play]:
        """What it can mean here, the likeliest first: a derived index moved, or else a new one."""
        assert own.true_count is not None
        choices = [each for each in self.shoes.choices if each.cell == own.cell]
        choices.sort(key=lambda each: (Move.SURRENDER in each, -self.shoes.gain_at(each, 0)))
        ways = [(index.move, index.instead_of) for index in found]
        for _, chart, other in choices if own.move else ():
            ways += [(chart, other), (other, chart)]
        return [
            self._priced(Index(own.cell, *way, own.true_count, 0.0), choice)
            for way in ways
            for choice in choices
            if own.can_mean(*way) and {choice.chart, choice.other} == set(way)
        ]

    def _index(self, choice: Choice, furthest: int) -> Index | None:
        """Where the better move changes, judged in the middle of each count."""
        middles = self._middles(furthest)
        better = {n: self.shoes.gain_at(choice, middle) > 0 for n, middle in middles.items()}
        for count in sorted(middles, key=lambda count: abs(floor(middles[count]))):
            if better[count] != better.get(count - 1, better[count]):
                cell, chart, other = choice
                move, instead_of = (other, chart) if better[count] else (chart, other)
                return Index(cell, move, instead_of, count, 0.0)
        return None

    def _middles(self, furthest: int) -> dict[int, float]:
        """The exact true count that each of the player's counts stands for."""
        if self.system.is_balanced:
            return {n: self.system.middle_of(n) for n in range(-furthest - 1, furthest + 1)}
        return {count: band.mean for count, band in self.bands.items()}

    def _priced(self, index: Index, choice: Choice) -> Play:
        gains, gain = {}, 0.0
        for count, band in self.bands.items():
            gains[count] = self.shoes.gain_from(index, choice, count, band.mean)
            units = self.system.ramp.units(count if self.system.is_balanced else floor(band.mean))
            gain += band.frequency * units * gains[count]
        return Play(index._replace(gain=round(gain, 8)), gains)
