"""The rows of a strategy chart, and the hands that each stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from tui_blackjack.engine import UP_CARDS, VALUES, Hand, Move, Position, Rules, value_name
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.hands import facts_of, hand_of, total_of
from tui_blackjack.engine.playing import after_double, after_split, most_split_hands, moves_on
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.engine.view import play_position

_HIGHEST_STIFF = 16  # every lower total fares just as this one does


class ChartRow(NamedTuple):
    """One row of the strategy chart, such as hard 16 or 8,8."""

    section: str  # "hard", "soft", "pair" or "doubled"
    number: int  # the total, or the value of one of a pair's cards
    free: bool = False  # the house put up the hand's bet

    def __str__(self) -> str:
        name = f"{self.section} {self.label}" if self.section != "pair" else self.label
        return f"free {name}" if self.free else name

    @property
    def label(self) -> str:
        if self.section == "pair":
            return f"{value_name(self.number)},{value_name(self.number)}"
        return f"{self.number}{' or less' if self[:2] == ('doubled', _HIGHEST_STIFF) else ''}"


SECTIONS = {
    "hard": [ChartRow("hard", total) for total in range(5, 21)],
    "soft": [ChartRow("soft", total) for total in range(13, 21)],
    "pair": [ChartRow("pair", value) for value in UP_CARDS],
}
ROWS = [row for rows in SECTIONS.values() for row in rows]
FREE_ROWS = [row._replace(free=True) for row in ROWS]
DOUBLED_ROWS = [
    ChartRow("doubled", n, free) for free in (False, True) for n in range(_HIGHEST_STIFF, 21)
]
EVERY_ROW = ROWS + FREE_ROWS + DOUBLED_ROWS
Cell = tuple[ChartRow, int]


def cell_of(position: Position) -> Cell:
    """Return the chart's cell for a position.

    A pair that cannot be split is read by its total, if the chart has a row for that.
    """
    hand = position.hands[0]
    up = position.up.value
    free = hand.past.is_free
    if hand.past.doubled:
        return ChartRow("doubled", max(hand.total, _HIGHEST_STIFF), free), up
    if Move.SPLIT in position.moves or hand.total < (13 if hand.soft else 5):
        return ChartRow("pair", hand.drawn[0], free), up
    return ChartRow("soft" if hand.soft else "hard", hand.total, free), up


def two_card_hands() -> Iterator[Hand]:
    """Yield each two-card hand once, with the higher card first and aces high."""
    for values in combinations_with_replacement(UP_CARDS[::-1], 2):
        yield hand_of(*map(card_of_value, values))


def starting_positions(rules: Rules) -> Iterator[Position]:
    """Yield every two-card hand with a choice, against every up card that is possible."""
    for hand in two_card_hands():
        if hand.blackjack:
            continue
        ups = (up for up in UP_CARDS if deal_chance(rules, hand, up))
        yield from (play_position(rules, hand, card_of_value(up)) for up in ups)


def positions_in(rules: Rules, cell: Cell, cards: int = 0) -> dict[Position, float]:
    """Return the positions that a cell stands for, with the chance of each.

    By default their hands have the fewest cards that make the row.
    """
    row, up = cell
    for length in (cards,) if cards else (2, 3, 4):
        found = {}
        for hand in _hands_in(rules.unboosted, row, length):
            if chance := deal_chance(rules, hand, up):
                position = _position_in(rules, row, hand, up)
                if len(position.moves) > 1:
                    found[position] = chance
        unpaired = {each: chance for each, chance in found.items() if not each.hands[0].facts.pair}
        if found:
            return unpaired or found
    return {}


def _position_in(rules: Rules, row: ChartRow, hand: Hand, up: int) -> Position:
    position = play_position(rules, hand, card_of_value(up))
    return position if row.section == "pair" else position.without(Move.SPLIT)


@lru_cache(maxsize=256)
def _hands_in(rules: Rules, row: ChartRow, cards: int) -> list[Hand]:
    if row.section == "doubled":
        doubled = _doubled_hands(rules, row.free) if cards == 3 else []
        return [hand for hand in doubled if max(hand.total, _HIGHEST_STIFF) == row.number]
    if row.section != "pair":
        values = _by_total(cards)[row.number, row.section == "soft"]
    else:
        values = [(row.number, row.number)] if cards == 2 else []
    hands = [
        hand_of(*map(card_of_value, sorted(each, key=UP_CARDS.index)[::-1])) for each in values
    ]
    return (
        [free for hand in hands for free in _as_free_split_hands(rules, hand)]
        if row.free
        else hands
    )


def _as_free_split_hands(rules: Rules, hand: Hand) -> Iterator[Hand]:
    """Yield the hand as the free half of a split, once for each card that it could start from."""
    for first in dict.fromkeys(hand.cards):
        past = after_split(rules, facts_of((first.value,) * 2))[1]
        if past.is_free and most_split_hands(rules, first.value) > 1:
            others = list(hand.cards)
            others.remove(first)
            if len(others) == 1 or Move.HIT in moves_on(rules, facts_of((first.value, 2), past)):
                yield hand_of(first, *others, past=past)


@lru_cache(maxsize=8)
def _doubled_hands(rules: Rules, free: bool) -> list[Hand]:
    hands = list(two_card_hands()) if rules.rescue else []
    hands = (
        [each for hand in hands for each in _as_free_split_hands(rules, hand)] if free else hands
    )
    return [
        hand.with_past(after_double(rules, hand.facts)).plus(card_of_value(value))
        for hand in hands
        if Move.DOUBLE in moves_on(rules, hand.facts)
        for value in VALUES
    ]


@cache
def _by_total(cards: int) -> dict[tuple[int, bool], list[tuple[int, ...]]]:
    hands = defaultdict(list)
    for values in combinations_with_replacement(VALUES, cards):
        hands[total_of(values)].append(values)
    return hands


def deal_chance(rules: Rules, hand: Hand, up: int) -> float:
    """Return the chance of being dealt these values, in any order, given the up card."""
    shoe = cards_by_value(rules, [up])
    if shoe[up] < 0:
        return 0.0
    ways = prod(comb(shoe[value], cards) for value, cards in Counter(hand.drawn).items())
    return ways / comb(rules.shoe_size - 1, len(hand.drawn))
