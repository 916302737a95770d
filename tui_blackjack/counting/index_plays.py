"""Finding each index and what it gains, with a player's own changes."""

from collections.abc import Iterator
from math import floor
from typing import NamedTuple

from tui_blackjack.counting.analysis import NEVER, Index, Play, best_first
from tui_blackjack.counting.frequencies import Band
from tui_blackjack.counting.solved_shoes import INSURING, Choice, SolvedShoes
from tui_blackjack.counting.systems import OwnIndex, System
from tui_blackjack.engine.moves import Move

_FURTHEST_INSURANCE = 99
_LEAST_GAIN = 1e-7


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
