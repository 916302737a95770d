"""A result, split into what the table took, what mistakes cost, and luck."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from tui_blackjack.coach.prices import Decision
from tui_blackjack.engine.money import MICROS_A_CENT, Cents, Micros, micros, nearest_cent
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.super_match import super_match_edge
from tui_blackjack.solver.library import solution_for


class Account(NamedTuple):
    """Sums over some rounds. `from_edge`, `from_mistakes` and `luck` add up to `net` exactly."""

    rounds: int = 0
    wagered: Cents = 0  # first bets and side bets
    net: Cents = 0
    edge_cost: Micros = 0
    mistake_cost: Micros = 0
    decisions: int = 0
    mistakes: int = 0
    luck_squares: float = 0.0  # each round's luck in cents, squared: an estimate of the variance

    @property
    def from_edge(self) -> Cents:
        return -nearest_cent(self.edge_cost)

    @property
    def from_mistakes(self) -> Cents:
        return -nearest_cent(self.mistake_cost)

    @property
    def expected(self) -> Cents:
        return self.from_edge + self.from_mistakes

    @property
    def luck(self) -> Cents:
        return self.net - self.expected

    @property
    def normal_luck(self) -> Cents:
        """Two standard deviations: luck stays within this, either way, 19 times in 20."""
        return round(2 * sqrt(self.luck_squares))

    @property
    def table_edge(self) -> float:
        return self.edge_cost / MICROS_A_CENT / max(self.wagered, 1)

    @property
    def own_edge(self) -> float:
        """The house edge against this player, mistakes and all."""
        return (self.edge_cost + self.mistake_cost) / MICROS_A_CENT / max(self.wagered, 1)


def total(accounts: Iterable[Account]) -> Account:
    return Account._make(map(sum, zip(Account(), *accounts, strict=True)))


def account_of(record: Record, net: Cents, decisions: Sequence[Decision]) -> Account:
    rules = record.rules
    bets = record.bet * rules.hands
    edge_cost = micros(solution_for(rules).house_edge, bets)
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
