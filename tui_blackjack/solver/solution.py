"""Everything that the solver knows about one set of rules, and its form as a file.

The file is a zip: a JSON summary, and one member for each layer of the EV table. A layer is read
only when a hand needs it.
"""

import io
import json
import struct
from array import array
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tui_blackjack.engine import ACE, TEN, UP_CARDS, Hand, Move, Rules
from tui_blackjack.solver.ev_table import SOLVER_VERSION, EvTable

if TYPE_CHECKING:  # it would slow the first screen
    from zipfile import ZipFile

MOST_POINTS = 20

# The columns of each count: a heading, and the up cards that it covers.
SIMPLE_COLUMNS: dict[str, tuple[int, ...]] = {"any": UP_CARDS}
DEALER_COLUMNS: dict[str, tuple[int, ...]] = {
    "2-6": (2, 3, 4, 5, 6),
    "7-8": (7, 8),
    "9-A": (9, TEN, ACE),
}
_COLUMNS = SIMPLE_COLUMNS | DEALER_COLUMNS
_HARD_RANGES = {"hard 4-7": range(4, 8), "hard 13-14": range(13, 15), "hard 15-16": range(15, 17)}
_WIDTH = 4  # bytes in a stored integer


def kind_of(hand: Hand) -> str:
    """Return the row of the switch points that scores a two-card hand, such as "hard 11"."""
    if hand.total == 21:
        return "blackjack" if hand.blackjack else "plain 21"
    if hand.total >= 18:
        return f"any {hand.total}"
    if hand.values == (ACE, ACE):
        return "A,A"
    if hand.values == (8, 8):
        return "8,8"
    if hand.soft:
        return "soft 13-17"
    ranges = (name for name, totals in _HARD_RANGES.items() if hand.total in totals)
    return next(ranges, f"hard {hand.total}")


class SwitchPoints(NamedTuple):
    """A point system for deciding whether to switch, and its cost against perfect play."""

    points: dict[str, dict[str, int]]  # by column, then by kind of hand
    cost: float  # what it adds to the house edge, beside the best switch

    @property
    def numbers(self) -> int:
        """How many numbers the player has to learn."""
        return sum(map(len, self.points.values()))

    def score(self, hand: Hand, up: int) -> int:
        column = next(name for name in self.points if up in _COLUMNS[name])
        return self.points[column][kind_of(hand)]


class Solution(NamedTuple):
    """A solved table: its EV table, house edge and switch points.

    Edges and costs are per chip of the initial bets.
    """

    key: str
    values: EvTable
    house_edge: float
    switch_rate: float
    never_switch_cost: float
    point_lists: dict[str, SwitchPoints]  # "simple-points" and "points"; none at a one-hand table


def solution_key(rules: Rules) -> str:
    """Return a key for the solver's version and the rules that affect its results."""
    return f"solver={SOLVER_VERSION} {rules.strategy_key}"


def pack(solution: Solution) -> bytes:
    """Serialise a solution as a zip file."""
    import zipfile

    table = solution.values
    buffer = io.BytesIO()
    summary = solution._asdict() | {"values": [list(table.layers), table.long_moves]}
    if table.scale > 1:
        summary["scale"] = table.scale
    layers = {name: _to_byte_planes(table.read(name)) for name in table.layers}
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in ({"summary": json.dumps(summary).encode()} | layers).items():
            # A bare ZipInfo has a fixed date, so an unchanged table is an unchanged file.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unpack(rules: Rules, archive: "ZipFile") -> Solution:
    """Read a solution from its zip file. Each layer is loaded when it is first needed."""
    summary = json.loads(archive.read("summary"))
    layers, long_moves = summary.pop("values")
    read = cache(lambda name: _from_byte_planes(archive.read(name)))
    moves = tuple(map(Move, long_moves))
    scale = summary.pop("scale", 1)
    values = EvTable(rules, dict.fromkeys(layers), read, moves, scale=scale)
    lists = {name: SwitchPoints(*each) for name, each in summary.pop("point_lists").items()}
    return Solution(**summary, values=values, point_lists=lists)


def _to_byte_planes(integers: Sequence[int]) -> bytes:
    """Pack integers as all their lowest bytes, then the next, which compresses better."""
    packed = struct.pack(f"<{len(integers)}i", *integers)
    return b"".join(packed[byte::_WIDTH] for byte in range(_WIDTH))


def _from_byte_planes(planes: bytes) -> Sequence[int]:
    count = len(planes) // _WIDTH
    packed = bytearray(len(planes))
    for byte in range(_WIDTH):
        packed[byte::_WIDTH] = planes[byte * count : (byte + 1) * count]
    return array("i", struct.unpack(f"<{count}i", packed))
