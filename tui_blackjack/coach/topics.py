"""What can be drilled, and drawing positions by how much they matter."""

from collections.abc import Iterator
from math import erfc, sqrt
from random import Random
from typing import NamedTuple

from tui_blackjack.engine.cards import DECK, Card, value_name
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.moves import Phase
from tui_blackjack.engine.position import Position, play_position
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import shuffled
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import Cell, cell_of, deal_chance, hands_in

# How far a learner's feel for the gap between two moves is taken to be off, in bets (one
# standard deviation). The switch compares two sums, and is harder.
_MISJUDGED_BY = {Phase.PLAY: 0.07, Phase.SWITCH: 0.15}
_MOST_LIKELY_LOSS = 0.2  # of that; a single wrong move peaks at 0.17


class Topic(NamedTuple):
    name: str
    title: str
    cell: Cell | None = None

    def covers(self, position: Position) -> bool:
        if self == MISTAKES:
            return True
        if position.phase is not Phase.PLAY:
            return self == SWITCHES and position.phase is Phase.SWITCH
        cell = cell_of(position)
        return cell == self.cell if self.cell else cell[0].section == self.name


SWITCHES = Topic("switch", "Switch decisions")
PAIRS = Topic("pair", "Pairs")
MISTAKES = Topic("mistakes", "My mistakes")


def topics_for(rules: Rules) -> list[Topic]:
    return [
        *([SWITCHES] if rules.can_switch else []),
        Topic("hard", "Hard totals"),
        Topic("soft", "Soft totals"),
        *([PAIRS] if rules.split_to > 1 else []),
        MISTAKES,
    ]


def cell_topic(cell: Cell) -> Topic:
    row, up = cell
    return Topic("cell", f"{str(row).capitalize()} against {value_name(up)}", cell)


def fresh_positions(advisor: Advisor, topic: Topic, source: Random) -> Iterator[Position]:
    """Endless. Real rounds supply how often a position comes up, and `likely_loss` thins them."""
    rules = advisor.rules
    while topic.cell:
        yield _in_cell(rules, topic.cell, source)
    while True:
        round_ = Round(rules, rules.min_bet * CHIP, shuffled(rules.decks, source))
        while not round_.outcome:
            position = round_.position()
            if position.split_hands == 1 and topic.covers(position):
                most = _MOST_LIKELY_LOSS * _MISJUDGED_BY[position.phase]
                if source.random() * most < likely_loss(advisor, position):
                    yield position
            round_.play(advisor.best_move(position))


def likely_loss(advisor: Advisor, position: Position) -> float:
    """Each wrong move's loss, times the chance that a learner takes it for the better one."""
    best, *others = advisor.move_values(position).values()
    spread = _MISJUDGED_BY[position.phase] * sqrt(2)
    return sum((best - value) * erfc((best - value) / spread) / 2 for value in others)


def _in_cell(rules: Rules, cell: Cell, source: Random) -> Position:
    row, up = cell
    hands = hands_in(row)
    (hand,) = source.choices(hands, [deal_chance(rules, hand, up) for hand in hands])
    dealt: list[Card] = []
    for value in (up, *source.sample(hand.values, 2)):
        dealt.append(source.choice([c for c in DECK if c.value == value and c not in dealt]))
    return play_position(rules, hand_of(*dealt[1:]), dealt[0])
