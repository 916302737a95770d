"""What can be drilled, and drawing positions by how much they matter."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import erfc, sqrt
from random import Random
from typing import NamedTuple

from tui_blackjack.engine.cards import UP_CARDS, Card, card_valued, value_name
from tui_blackjack.engine.hands import Hand, hand_of
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.moves import MOVES_OF, Phase
from tui_blackjack.engine.position import Position, play_position
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import cards_by_value, shuffled
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import SECTIONS, Cell, Row, cell_of, deal_chance, hands_in
from tui_blackjack.strategy.question import hands_totalling
from tui_blackjack.strategy.spelling import Total

# How far a learner's feel for the gap between two moves is taken to be off, in bets (one
# standard deviation). The switch compares two sums, and is harder.
_MISJUDGED_BY = {Phase.PLAY: 0.07, Phase.INSURANCE: 0.07, Phase.SWITCH: 0.15}
_MOST_LIKELY_LOSS = 0.2  # of that; a single wrong move peaks at 0.17
_THREE_CARDS = 0.25  # the share of hands from 13 up that are dealt as three cards
QUESTIONS = 20

# What a question is about: a cell of the chart, the switch, or insurance.
Subject = Cell | Phase


class Topic(NamedTuple):
    name: str  # under which its scores are saved
    title: str
    cells: tuple[Cell, ...] = ()
    phase: Phase | None = None  # asked about besides the cells
    length: int = QUESTIONS
    is_lesson: bool = False  # it has a pass mark

    def covers(self, position: Position) -> bool:
        return self == MISTAKES or subject_at(position) in (*self.cells, self.phase)


SWITCHES = Topic("switch", "Switch decisions", phase=Phase.SWITCH)
MISTAKES = Topic("mistakes", "My mistakes")


def subject_at(position: Position) -> Subject:
    return cell_of(position) if position.phase is Phase.PLAY else position.phase


def cells_of(rows: Iterable[Row]) -> tuple[Cell, ...]:
    """Two cards make a hard 20 only as a pair, which has a row of its own."""
    return tuple((row, up) for row in rows if row != Row("hard", 20) for up in UP_CARDS)


def topics_for(rules: Rules) -> list[Topic]:
    titles = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}
    sections = [
        Topic(name, title, cells_of(SECTIONS[name]))
        for name, title in titles.items()
        if name != "pair" or rules.split_to > 1
    ]
    every_cell = tuple(cell for topic in sections for cell in topic.cells)
    if not rules.can_switch:
        return [*sections, MISTAKES, Topic("mixed", "A bit of everything", every_cell)]
    mixed = Topic("mixed", "A bit of everything", every_cell, Phase.SWITCH)
    return [SWITCHES, *sections, MISTAKES, mixed]


def cell_topic(cell: Cell) -> Topic:
    row, up = cell
    return Topic("cell", f"{str(row).capitalize()} against {value_name(up)}", (cell,), length=5)


def fresh_position(
    advisor: Advisor, topic: Topic, asked: Counter[Subject], source: Random
) -> Position:
    """No cell comes twice until every other has come. Close and common ones come first."""
    if topic.phase and (not topic.cells or source.random() < 0.4):
        return _before_play(advisor, topic.phase, source)
    fewest = min(asked[cell] for cell in topic.cells)
    cells = [cell for cell in topic.cells if asked[cell] == fewest]
    (cell,) = source.choices(cells, [_importance(advisor, cell) for cell in cells])
    return in_cell(advisor.rules, cell, source)


def likely_loss(advisor: Advisor, position: Position) -> float:
    """Each wrong move's loss, times the chance that a learner takes it for the better one."""
    best, *others = advisor.move_values(position).values()
    spread = _MISJUDGED_BY[position.phase] * sqrt(2)
    return sum((best - value) * erfc((best - value) / spread) / 2 for value in others)


@lru_cache(maxsize=2048)
def _importance(advisor: Advisor, cell: Cell) -> float:
    rules, (row, up) = advisor.rules, cell
    return 1e-9 + cards_by_value(rules)[up] / rules.decks * sum(
        deal_chance(rules, hand, up)
        * likely_loss(advisor, play_position(rules, hand, card_valued(up)))
        for hand in hands_in(row)
    )


def _before_play(advisor: Advisor, phase: Phase, source: Random) -> Position:
    """Real deals supply how often a position comes up, and `likely_loss` thins them."""
    rules, most = advisor.rules, _MOST_LIKELY_LOSS * _MISJUDGED_BY[phase]
    while True:
        position = Round(rules, rules.min_bet * CHIP, shuffled(rules, source)).position()
        if phase is Phase.SWITCH and position.phase is Phase.INSURANCE:
            position = position._replace(phase=phase, moves=MOVES_OF[phase])
        if position.phase is phase and source.random() * most < likely_loss(advisor, position):
            return position


def in_cell(rules: Rules, cell: Cell, source: Random) -> Position:
    row, up = cell
    ways: Mapping[Hand, float] = {hand: deal_chance(rules, hand, up) for hand in hands_in(row)}
    if row.section != "pair" and row.number >= 13 and source.random() < _THREE_CARDS:
        total = Total(row.number, row.section == "soft")
        ways = hands_totalling(total, 3, cards_by_value(rules, [up]))
    (hand,) = source.choices(list(ways), list(ways.values()))
    dealt: list[Card] = []
    for value in (up, *source.sample(hand.drawn, len(hand.drawn))):
        alike = [card for card in rules.cards if card.value == value]
        dealt.append(source.choice([card for card in alike if card not in dealt] or alike))
    return play_position(rules, hand_of(*dealt[1:]), dealt[0])
