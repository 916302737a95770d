"""What can be drilled, and drawing positions by how much they matter."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from math import erfc, sqrt
from random import Random
from typing import NamedTuple

from tui_blackjack.engine import (
    CHIP,
    UP_CARDS,
    BadInput,
    Card,
    Move,
    Phase,
    Position,
    Round,
    Rules,
    shuffled,
    value_name,
)
from tui_blackjack.engine.hands import hand_of, trio_card
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.engine.view import play_position
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import CellMarks, in_suit, is_marked, marks_in
from tui_blackjack.strategy.chart_rows import (
    DOUBLED_ROWS,
    FREE_ROWS,
    SECTIONS,
    Cell,
    ChartRow,
    cell_of,
    positions_in,
)

# How far a learner's feel for the gap between two moves is taken to be off, in bets (one
# standard deviation). The switch compares two sums, and is harder.
_MISJUDGED_BY = {Phase.PLAY: 0.07, Phase.INSURANCE: 0.07, Phase.SWITCH: 0.15}
_MOST_LIKELY_LOSS = 0.2  # of that; a single wrong move peaks at 0.17
_THREE_CARDS = 0.25  # the share of hands from 13 up that are dealt as three cards
_NEAR_A_MARK = 0.6
_SELDOM = 0.1  # a hand is split or doubled
_NO_MARKS = CellMarks()
_TRIES = 20
_MOST_DEALS = 200  # with some decks, no choice is ever close
_CLEAR_GAP = 0.2  # bets, between switching and keeping
QUESTIONS = 20

# What a question is about: a cell of the chart, the switch, or insurance.
Subject = Cell | Phase


class Topic(NamedTuple):
    """What a drill or a lesson asks about, and how many questions it has."""

    name: str  # under which its scores are saved
    title: str
    cells: tuple[Cell, ...] = ()
    phase: Phase | None = None  # asked about besides the cells
    length: int = QUESTIONS
    is_lesson: bool = False
    asks_marks: bool = True  # also the hands that a mark in the chart applies to

    @property
    def repeats_misses(self) -> bool:
        """Whether a missed hand comes back at once, so that its answer is fresh in mind."""
        return self.is_lesson or self in (MISTAKES, JUST_MISSED)

    def covers(self, position: Position) -> bool:
        """Return whether the position is on this topic. One that names no subject covers all."""
        return not (self.cells or self.phase) or subject_at(position) in (*self.cells, self.phase)


SWITCHES = Topic("switch", "Switch decisions", phase=Phase.SWITCH)
MISTAKES = Topic("mistakes", "My mistakes")
JUST_MISSED = Topic("missed", "What you missed")


def subject_at(position: Position) -> Subject:
    """Return a position's chart cell, or its phase if it is insurance or the switch."""
    return cell_of(position) if position.phase is Phase.PLAY else position.phase


def cells_of(rules: Rules, rows: Iterable[ChartRow]) -> tuple[Cell, ...]:
    """Return the cells of these rows that can be dealt.

    Two cards make a hard 20 only as a pair, which has its own row.
    """
    cells = ((row, up) for row in rows if row[:2] != ("hard", 20) for up in UP_CARDS)
    return tuple(cell for cell in cells if positions_in(rules, cell))


@lru_cache(maxsize=8)
def topics_for(rules: Rules) -> list[Topic]:
    sections = [
        Topic("hard", "Hard totals", cells_of(rules, SECTIONS["hard"])),
        Topic("soft", "Soft totals", cells_of(rules, SECTIONS["soft"])),
        Topic("pair", "Pairs", cells_of(rules, SECTIONS["pair"] if rules.split_to > 1 else ())),
        Topic("free", "Free hands", cells_of(rules, FREE_ROWS)),
    ]
    every_cell = sum((topic.cells for topic in sections), cells_of(rules, DOUBLED_ROWS))
    phase = Phase.SWITCH if rules.can_switch else None
    mixed = Topic("mixed", "A bit of everything", every_cell, phase)
    dealt = [each for each in sections if each.cells]
    switches = [SWITCHES] if rules.can_switch else []
    return [*switches, *dealt, MISTAKES, mixed]


def cell_topic(cell: Cell) -> Topic:
    row, up = cell
    return Topic("cell", f"{str(row).capitalize()} against {value_name(up)}", (cell,), length=5)


def topic_like(position: Position) -> Topic:
    """Return a short drill topic on positions like this one."""
    if position.phase is Phase.PLAY:
        return cell_topic(cell_of(position))
    return Topic("cell", f"{position.phase.title()} decisions", phase=position.phase, length=5)


def draw_position(
    advisor: Advisor, topic: Topic, asked: Counter[Subject], source: Random
) -> Position:
    """Draw a new position on a topic.

    No cell comes twice until every other has come. Close and common ones come first.
    """
    if topic.phase and (not topic.cells or source.random() < 0.4):
        return _draw_opening_position(advisor, topic.phase, source)
    fewest = min(asked[cell] for cell in topic.cells)
    cells = [cell for cell in topic.cells if asked[cell] == fewest]
    (cell,) = source.choices(cells, [_importance(advisor, cell) for cell in cells])
    marks = marks_in(advisor, cell) if topic.asks_marks else _NO_MARKS
    for _ in range(_TRIES):
        position = deal_in_cell(advisor.rules, cell, source, marks)
        if topic.asks_marks or not is_marked(advisor, position):
            break
    return position


def likely_loss(advisor: Advisor, position: Position) -> float:
    """Return what a learner is expected to lose in a position, in bets.

    It is the sum of each wrong move's loss, times the chance of taking it for the better move.
    """
    best, *others = advisor.move_values(position).values()
    spread = _MISJUDGED_BY[position.phase] * sqrt(2)
    return sum((best - value) * erfc((best - value) / spread) / 2 for value in others)


@lru_cache(maxsize=2048)
def _importance(advisor: Advisor, cell: Cell) -> float:
    rules = advisor.rules
    row, up = cell
    loss = sum(n * likely_loss(advisor, each) for each, n in positions_in(rules, cell).items())
    often = _SELDOM if row.free or row.section == "doubled" else 1
    return 1e-9 + often * cards_by_value(rules)[up] / rules.decks * loss


def draw_clear_switch(advisor: Advisor, move: Move, source: Random) -> Position:
    """Draw a real deal in which `move`, to switch or to keep, is plainly the better one."""
    for position in islice(_opening_positions(advisor.rules, Phase.SWITCH, source), _MOST_DEALS):
        values = advisor.move_values(position)
        if values[move] - min(values.values()) >= _CLEAR_GAP:
            break
    return position


def _draw_opening_position(advisor: Advisor, phase: Phase, source: Random) -> Position:
    """Draw an insurance or switch position from real deals, weighted by `likely_loss`."""
    most = _MOST_LIKELY_LOSS * _MISJUDGED_BY[phase]
    for position in islice(_opening_positions(advisor.rules, phase, source), _MOST_DEALS):
        if source.random() * most < likely_loss(advisor, position):
            break
    return position


def _opening_positions(rules: Rules, phase: Phase, source: Random) -> Iterator[Position]:
    while True:
        position = Round(rules, rules.min_bet * CHIP, shuffled(rules, source)).position()
        if phase is Phase.SWITCH and position.phase is Phase.INSURANCE:
            position = position._replace(phase=phase, moves=MOVES_OF[phase])
        if position.phase is phase:
            yield position


def deal_in_cell(
    rules: Rules, cell: Cell, source: Random, marks: CellMarks = _NO_MARKS
) -> Position:
    """Deal a random position in a chart cell.

    If `marks` are given, most hands are just inside or outside one of those exceptions.
    """
    cards = 3 if cell[0].number >= 13 and source.random() < _THREE_CARDS else 0
    if marks.cards and source.random() < _NEAR_A_MARK:
        cards = marks.cards - source.randint(0, 1)
    ways = positions_in(rules, cell, cards) or positions_in(rules, cell)
    if not ways:
        raise BadInput("this table never deals such a hand")
    trios = {each: n for each, n in ways.items() if marks.trio and trio_card(each.hands[0].drawn)}
    if trios and source.random() < _NEAR_A_MARK:
        ways = trios
    (hand,) = source.choices(list(ways), list(ways.values()))[0].hands
    in_order = hand.past.split or hand.past.doubled
    dealt: list[Card] = []
    drawn = hand.drawn if in_order else source.sample(hand.drawn, len(hand.drawn))
    for value in (cell[1], *drawn):
        alike = [card for card in rules.cards if card.value == value]
        dealt.append(source.choice([card for card in alike if card not in dealt] or alike))
    position = play_position(rules, hand_of(*dealt[1:], past=hand.past), dealt[0])
    is_suited = ways is trios and rules.decks > 2 and source.random() < _NEAR_A_MARK
    return in_suit(position, source.choice("sh")) if is_suited else position
