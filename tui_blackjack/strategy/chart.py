"""The strategy chart: the best play when only a hand's total is looked at."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from tui_blackjack.engine.cards import UP_CARDS, card_valued, value_name
from tui_blackjack.engine.hands import Hand, hand_of
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.playing import after_switch
from tui_blackjack.engine.position import Position, play_position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.strategy.advisor import Advisor


class Row(NamedTuple):
    section: str  # "hard", "soft" or "pair"
    number: int  # the total, or the value of one of a pair's cards

    def __str__(self) -> str:
        return f"{self.section} {self.number}" if self.section != "pair" else self.label

    @property
    def label(self) -> str:
        if self.section == "pair":
            return f"{value_name(self.number)},{value_name(self.number)}"
        return str(self.number)


SECTIONS = {
    "hard": [Row("hard", total) for total in range(5, 21)],
    "soft": [Row("soft", total) for total in range(13, 21)],
    "pair": [Row("pair", value) for value in UP_CARDS],
}
ROWS = [row for rows in SECTIONS.values() for row in rows]
Cell = tuple[Row, int]


class Departure(NamedTuple):
    """A two-card hand whose exact cards call for another move than its row does."""

    hand: Hand
    up: int
    move: Move
    chart_move: Move


class Chart(NamedTuple):
    ranked: dict[Cell, tuple[Move, ...]]  # best first
    departures: list[Departure]

    def code(self, row: Row, up: int, without: Collection[Move] = ()) -> str:
        """S, H or P; or D or R, with what to do when that is not allowed."""
        ranked = [move for move in self.ranked[row, up] if move not in without]
        otherwise = next(m for m in ranked if m in (Move.HIT, Move.STAND, Move.SPLIT))
        if (best := ranked[0]) is Move.DOUBLE:
            return "Dh" if ranked.index(Move.HIT) < ranked.index(Move.STAND) else "Ds"
        return best.letter.upper() + ("" if best is otherwise else otherwise.letter)


def cell_of(position: Position) -> Cell:
    """A pair that cannot be split is read by its total, if the chart has a row for that."""
    hand = position.hands[0]
    by_total = Row("soft" if hand.soft else "hard", hand.total)
    as_pair = Move.SPLIT in position.moves or by_total not in SECTIONS[by_total.section]
    return Row("pair", hand.cards[0].value) if as_pair else by_total, position.up.value


def two_card_hands() -> Iterator[Hand]:
    """Each once, with the higher card first: an ace, then ten down to two."""
    for values in combinations_with_replacement(UP_CARDS[::-1], 2):
        yield hand_of(*map(card_valued, values))


def starting_positions(rules: Rules) -> Iterator[Position]:
    """Every two cards that leave a choice, against every up card."""
    for hand in two_card_hands():
        if not hand.blackjack:
            yield from (play_position(rules, hand, card_valued(up)) for up in UP_CARDS)


def hands_in(row: Row) -> list[Hand]:
    """The two-card hands that a row stands for."""
    if row.section == "pair":
        return [hand_of(card_valued(row.number), card_valued(row.number))]
    soft = row.section == "soft"
    hands = [hand for hand in two_card_hands() if (hand.total, hand.soft) == (row.number, soft)]
    return [hand for hand in hands if len(set(hand.values)) == 2] or hands


def deal_chance(rules: Rules, hand: Hand, up: int) -> float:
    """The chance of being dealt these two values, given the up card."""
    shoe = cards_by_value(rules, [up])
    size = sum(shoe.values())
    low, high = hand.values
    ways = shoe[low] * (shoe[high] - 1) if low == high else 2 * shoe[low] * shoe[high]
    return ways / (size * (size - 1))


@lru_cache(maxsize=16)
def chart_for(advisor: Advisor) -> Chart:
    cells = {(row, up): _cell(advisor, row, up) for row in ROWS for up in UP_CARDS}
    departures = [each for _, in_cell in cells.values() for each in in_cell]
    return Chart({cell: ranked for cell, (ranked, _) in cells.items()}, departures)


@lru_cache(maxsize=4096)
def _cell(advisor: Advisor, row: Row, up: int) -> tuple[tuple[Move, ...], list[Departure]]:
    """Its moves, best first, and the hands that would play otherwise."""
    totals: dict[Move, float] = defaultdict(float)
    bests = {}
    for hand in hands_in(row):
        values = dict(advisor.move_values(play_position(advisor.rules, hand, card_valued(up))))
        if row.section != "pair":
            values.pop(Move.SPLIT, None)
        bests[hand] = next(iter(values))
        for move, value in values.items():
            totals[move] += deal_chance(advisor.rules, hand, up) * value
    ranked = tuple(sorted(totals, key=lambda move: -totals[move]))
    others = [
        Departure(h, up, best, ranked[0]) for h, best in bests.items() if best is not ranked[0]
    ]
    return ranked, others


def taught_move(advisor: Advisor, position: Position) -> Move:
    """What a player does who has learnt the chart and the points, and never insures."""
    if position.phase is Phase.PLAY:
        ranked, _ = _cell(advisor, *cell_of(position))
        return next(move for move in ranked if move in position.moves)
    return advisor.points_choice(position) if position.phase is Phase.SWITCH else Move.DECLINE


def starting_hand_values(advisor: Advisor) -> dict[str, dict[int, float]]:
    """The EV of every starting hand against every up card: the table for deciding a switch."""
    rules = advisor.rules
    hands = sorted(two_card_hands(), key=lambda h: (len(set(h.values)) == 1, h.soft, h.total))
    named = {hand_name(hand): hand for hand in hands}
    if rules.can_switch and not rules.switched_blackjack:
        named["A,10 switched"] = hand_of(*named["A,10"].cards, past=after_switch(rules))
    return {
        name: {up: advisor.values.starting_value(hand, up) for up in UP_CARDS}
        for name, hand in named.items()
    }


def hand_name(hand: Hand) -> str:
    """The higher card first."""
    return ",".join(map(value_name, sorted(hand.values, key=UP_CARDS.index, reverse=True)))
