"""What is worked out once for some tags at a table, whichever indices are then learnt."""

import json
import zlib
from base64 import b85decode, b85encode
from collections import defaultdict
from typing import Any, NamedTuple

from tui_blackjack.counting.analysis import AtCount, Index, Play
from tui_blackjack.engine.moves import Move
from tui_blackjack.strategy.chart_rows import EVERY_ROW

_GAIN_UNIT = 1e-8


class Study(NamedTuple):
    effects: list[float]  # of removing one card of each value from a full shoe
    by_count: list[AtCount]  # with the chart alone
    results: dict[float, float]  # of the rounds that were surveyed, in bets, with their shares
    insurance: Play
    plays: list[Play]  # the best first
    own: list[Play | None]  # for each of the player's own indices that has a count

    def packed(self) -> str:
        """Most of it is each play's gain at each count, which would take megabytes to ship."""

        def written(play: Play | None) -> object:
            if not play:
                return None
            cell, *rule = play.rule
            gains = [round(play.gains[at.true_count] / _GAIN_UNIT) for at in self.by_count]
            return [cell and [EVERY_ROW.index(cell[0]), cell[1]], *rule, gains]

        plays = [list(map(written, each)) for each in ([self.insurance], self.plays, self.own)]
        data = [self.effects, self.by_count, list(self.results.items()), plays]
        return b85encode(
            zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
        ).decode()


def unpacked(text: str) -> Study:
    try:
        effects, counts, results, plays = json.loads(zlib.decompress(b85decode(text)))
    except zlib.error as damage:
        raise ValueError(damage) from None
    by_count = [AtCount(*each) for each in counts]

    def read(cell: Any, move: str, other: str, count: int, gain: float, gains: list[int]) -> Play:
        rule = Index(cell and (EVERY_ROW[cell[0]], cell[1]), Move(move), Move(other), count, gain)
        at_each = ((at.true_count, n * _GAIN_UNIT) for at, n in zip(by_count, gains, strict=True))
        return Play(rule, defaultdict(float, at_each))

    (insurance,), derived, own = ([each and read(*each) for each in kind] for kind in plays)
    return Study(effects, by_count, dict(results), insurance, derived, own)
