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

_BEST_LOSER = 16  # every lower total fares just as this one does


class ChartRow(NamedTuple):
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
        return f"{self.number}{' or less' if self[:2] == ('doubled', _BEST_LOSER) else ''}"


SECTIONS = {
    "hard": [ChartRow("hard", total) for total in range(5, 21)],
    "soft": [ChartRow("soft", total) for total in range(13, 21)],
    "pair": [ChartRow("pair", value) for value in UP_CARDS],
}
ROWS = [row for rows in SECTIONS.values() for row in rows]
FREE_ROWS = [row._replace(free=True) for row in ROWS]
DOUBLED_ROWS = [
    ChartRow("doubled", n, free) for free in (False, True) for n in range(_BEST_LOSER, 21)
]
EVERY_ROW = ROWS + FREE_ROWS + DOUBLED_ROWS
Cell = tuple[ChartRow, int]


def cell_of(position: Position) -> Cell:
    """A pair that cannot be split is read by its total, if the chart has a row for that."""
    hand, up = position.hands[0], position.up.value
    free = hand.past.is_free
    if hand.past.doubled:
        return ChartRow("doubled", max(hand.total, _BEST_LOSER), free), up
    if Move.SPLIT in position.moves or hand.total < (13 if hand.soft else 5):
        return ChartRow("pair", hand.drawn[0], free), up
    return ChartRow("soft" if hand.soft else "hard", hand.total, free), up


def two_card_hands() -> Iterator[Hand]:
    """Each once, with the higher card first: an ace, then ten down to two."""
    for values in combinations_with_replacement(UP_CARDS[::-1], 2):
        yield hand_of(*map(card_of_value, values))


def starting_positions(rules: Rules) -> Iterator[Position]:
    """Every two cards that leave a choice, against every up card that the deck can deal them."""
    for hand in two_card_hands():
        ups = () if hand.blackjack else (up for up in UP_CARDS if deal_chance(rules, hand, up))
        yield from (play_position(rules, hand, card_of_value(up)) for up in ups)


def positions_in(rules: Rules, cell: Cell, cards: int = 0) -> dict[Position, float]:
    """With the chance of each. By default they have the fewest cards that make the row."""
    row, up = cell
    for length in (cards,) if cards else (2, 3, 4):
        found = {
            position: chance
            for hand in _hands_in(rules.unboosted, row, length)
            if (chance := deal_chance(rules, hand, up))
            and len((position := _position_in(rules, row, hand, up)).moves) > 1
        }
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
        return [hand for hand in doubled if max(hand.total, _BEST_LOSER) == row.number]
    pair = [(row.number,) * cards] if cards == 2 else []
    values = pair if row.section == "pair" else _by_total(cards)[row.number, row.section == "soft"]
    hands = [
        hand_of(*map(card_of_value, sorted(each, key=UP_CARDS.index)[::-1])) for each in values
    ]
    return [free for hand in hands for free in _made_free(rules, hand)] if row.free else hands


def _made_free(rules: Rules, hand: Hand) -> Iterator[Hand]:
    """With each of its cards first that a free split can have given it."""
    for first in dict.fromkeys(hand.cards):
        past = after_split(rules, facts_of((first.value,) * 2))[1]
        if past.is_free and most_split_hands(rules, first.value) > 1:
            (others := list(hand.cards)).remove(first)
            if len(others) == 1 or Move.HIT in moves_on(rules, facts_of((first.value, 2), past)):
                yield hand_of(first, *others, past=past)


@lru_cache(maxsize=8)
def _doubled_hands(rules: Rules, free: bool) -> list[Hand]:
    hands = list(two_card_hands()) if rules.rescue else []
    hands = [each for hand in hands for each in _made_free(rules, hand)] if free else hands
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
    """The chance that the next cards have these values, in any order, given the up card."""
    shoe = cards_by_value(rules, [up])
    if shoe[up] < 0:
        return 0.0
    ways = prod(comb(shoe[value], cards) for value, cards in Counter(hand.drawn).items())
    return ways / comb(rules.shoe_size - 1, len(hand.drawn))
