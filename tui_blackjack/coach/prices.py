"""What a decision cost: the best legal move's EV, less the chosen one's."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tui_blackjack.engine.money import MICROS_A_CENT, Cents, Micros, micros
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.super_match import super_match_edge
from tui_blackjack.store.records import Account, Mistake
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.strategy.chart import cell_of, taught_move

NEAR_TIE = 0.005  # of a bet


class Decision(NamedTuple):
    position: Position
    move: Move
    best: Move
    loss: float  # in bets
    cost: Micros
    as_taught: bool  # it lost something, but follows the chart or the player's points

    @property
    def is_mistake(self) -> bool:
        return self.loss >= NEAR_TIE and not self.as_taught


def price(advisor: Advisor, position: Position, move: Move, bet: Cents) -> Decision:
    values = advisor.move_values(position)
    best = next(iter(values))
    loss = values[best] - values[move]
    as_taught = loss > 0 and move is taught_move(advisor, position)
    return Decision(position, move, best if loss else move, loss, micros(loss, bet), as_taught)


def priced_replay(record: Record, points: str) -> tuple[Round, list[Decision]]:
    """Play a record, and price each move. After a second try, the first choice counts."""
    positions = []
    for round_ in record.steps():
        positions.append(round_.position())
    advisor = advisor_for(record.rules, points)
    chosen = zip(positions, record.first_choices, strict=False)
    return round_, [price(advisor, position, move, record.bet) for position, move in chosen]


def subject_of(position: Position) -> str:
    """What a decision is about: "insurance", "switch", or its row of the chart."""
    return str(cell_of(position)[0] if position.phase is Phase.PLAY else position.phase)


def mistakes_among(decisions: Iterable[Decision]) -> list[Mistake]:
    return [
        Mistake(subject_of(d.position), d.position, d.move, d.best, d.loss, d.cost)
        for d in decisions
        if d.is_mistake
    ]


def account_of(record: Record, net: Cents, decisions: Sequence[Decision]) -> Account:
    rules = record.rules
    bets = record.bet * rules.hands
    edge_cost = micros(advisor_for(rules).solution.house_edge, bets)
    edge_cost += micros(super_match_edge(rules.decks), record.super_match)
    mistake_cost = sum(decision.cost for decision in decisions)
    return Account(
        rounds=1,
        wagered=bets + record.super_match,
        net=net,
        edge_cost=edge_cost,
        mistake_cost=mistake_cost,
        decisions=len(decisions),
        mistakes=sum(decision.is_mistake for decision in decisions),
        luck_squares=(net + (edge_cost + mistake_cost) / MICROS_A_CENT) ** 2,
    )
