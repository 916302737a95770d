"""What a decision cost: the best legal move's EV, less the chosen one's."""

from typing import NamedTuple

from tui_blackjack.engine.money import Cents, Micros, micros
from tui_blackjack.engine.moves import Move, Phase, Position
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.library import solution_for
from tui_blackjack.strategy.advice import move_values
from tui_blackjack.strategy.chart import cell_of

NEAR_TIE = 0.005  # of a bet


class Decision(NamedTuple):
    position: Position
    move: Move
    best: Move
    loss: float  # in bets
    cost: Micros

    @property
    def is_mistake(self) -> bool:
        return self.loss >= NEAR_TIE


def price(rules: Rules, position: Position, move: Move, bet: Cents) -> Decision:
    values = move_values(rules, solution_for(rules).values, position)
    best = next(iter(values))
    loss = values[best] - values[move]
    return Decision(position, move, best if loss else move, loss, micros(loss, bet))


def priced_replay(record: Record) -> tuple[Round, list[Decision]]:
    """Play a record, and price each move. After a second try, the first choice counts."""
    positions = []
    for round_ in record.steps():
        positions.append(round_.position())
    chosen = zip(positions, record.first_choices, strict=False)
    return round_, [price(record.rules, position, move, record.bet) for position, move in chosen]


def subject_of(position: Position) -> str:
    """What a decision is about: "insurance", "switch", or its row of the chart."""
    return str(cell_of(position)[0] if position.phase is Phase.PLAY else position.phase)


class MistakeSum(NamedTuple):
    """All of a player's mistakes of one sort."""

    subject: str
    best: Move
    move: Move
    up: int
    times: int
    cost: Micros


class Lesson(NamedTuple):
    """A position that a player got wrong, and has yet to learn."""

    position: Position
    weight: float  # the bets lost on it so far
    streak: int = 0  # right answers since
    due: int = 0  # when it comes back, counted in questions answered
