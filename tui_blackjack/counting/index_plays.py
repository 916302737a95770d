"""Finding each index and what it gains, with a player's own changes."""

from collections.abc import Iterator
from math import floor
from typing import NamedTuple

from tui_blackjack.counting.analysis import LEARNT, NEVER, Index
from tui_blackjack.counting.frequencies import Band
from tui_blackjack.counting.solved_shoes import INSURING, Choice, SolvedShoes
from tui_blackjack.counting.systems import OwnIndex, System
from tui_blackjack.engine.moves import Move

_FURTHEST_INSURANCE = 99
_LEAST_GAIN = 1e-7


class Play(NamedTuple):
    rule: Index
    gains: dict[int, float]  # in a round that starts at each count


class Plays(NamedTuple):
    insurance: Play
    learnt: list[Play]  # the best first
    others: list[Play]


class PlayFinder(NamedTuple):
    system: System
    shoes: SolvedShoes
    bands: dict[int, Band]
    furthest: int  # count at which a play is looked for

    def as_the_player_has_them(self) -> Plays:
        insurance, plays = self._insurance(), _best_first(list(self._derived()))
        learnt, others = plays[:LEARNT], plays[LEARNT:]
        for own in (own for own in self.system.own_indices if own.cell):
            found = [play.rule for play in plays if play.rule.cell == own.cell]
            changed = [] if own.true_count is None else self._own_plays(own, found)[:1]
            if own.true_count is not None and not changed:
                continue  # the analysis lists it as skipped
            learnt = _without(learnt, own, changed) + changed
            others = _without(others, own, changed)
        return Plays(insurance, _best_first(learnt), others)

    def _insurance(self) -> Play:
        """With few tens, it pays at no count."""
        never = Index(None, INSURING.other, INSURING.chart, NEVER, 0.0)
        found = self._index(INSURING, _FURTHEST_INSURANCE)
        index = found if found and found.move is Move.INSURE else never
        for own in (own for own in self.system.own_indices if own.cell is None):
            index = never if own.true_count is None else index._replace(true_count=own.true_count)
        return self._priced(index, INSURING)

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


def _best_first(plays: list[Play]) -> list[Play]:
    return sorted(plays, key=lambda play: -play.rule.gain)


def _without(plays: list[Play], own: OwnIndex, changed: list[Play]) -> list[Play]:
    """Less those of its cell that it replaces: all of them, if it drops the index."""
    moves = {move for play in changed for move in (play.rule.move, play.rule.instead_of)}
    return [
        play
        for play in plays
        if play.rule.cell != own.cell or not {play.rule.move, play.rule.instead_of} >= moves
    ]
