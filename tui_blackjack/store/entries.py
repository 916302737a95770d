"""The plain records that are saved, besides the rounds themselves."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from tui_blackjack.engine import Cents, Micros, Move, Position, Table
from tui_blackjack.engine.amounts import MICROS_A_CENT, nearest_cent


class ResultTotals(NamedTuple):
    """The result of some rounds. The parts named `from_`, and `luck`, add up to `net`."""

    rounds: int = 0
    wagered: Cents = 0  # first bets and side bets
    net: Cents = 0
    edge_cost: Micros = 0
    mistake_cost: Micros = 0
    decisions: int = 0
    mistakes: int = 0
    luck_squares: float = 0.0  # each round's luck in cents, squared: an estimate of the variance
    counted: int = 0  # rounds played as a counter
    count_gain: Micros = 0  # beside the table's edge, had every bet been the ramp's
    bet_cost: Micros = 0  # of the bets that were not
    side_wagered: Cents = 0  # these three are the side bets' share of those above
    side_net: Cents = 0
    side_cost: Micros = 0
    strays: int = 0  # rounds in which another player strayed from the chart
    strays_helped: int = 0  # how many of those went better for it, and how many worse
    strays_hurt: int = 0
    strays_net: Cents = 0
    hesitations: int = 0
    wrong_bets: int = 0  # a counter's, off their ramp

    @property
    def from_edge(self) -> Cents:
        return -nearest_cent(self.edge_cost)

    @property
    def from_mistakes(self) -> Cents:
        return -nearest_cent(self.mistake_cost)

    @property
    def from_count(self) -> Cents:
        return nearest_cent(self.count_gain)

    @property
    def from_betting(self) -> Cents:
        return -nearest_cent(self.bet_cost)

    @property
    def expected(self) -> Cents:
        return self.from_edge + self.from_count + self.from_mistakes + self.from_betting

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
    def given_up(self) -> float:
        """The amount that mistakes add to the house edge."""
        return self.mistake_cost / MICROS_A_CENT / max(self.wagered, 1)

    @property
    def own_edge(self) -> float:
        """The house edge against this player, with their mistakes and any counting."""
        cost = self.edge_cost - self.count_gain + self.mistake_cost + self.bet_cost
        return cost / MICROS_A_CENT / max(self.wagered, 1)


def sum_totals(accounts: Iterable[ResultTotals]) -> ResultTotals:
    return ResultTotals._make(map(sum, zip(ResultTotals(), *accounts, strict=True)))


class Mistake(NamedTuple):
    """A wrong move, with the best one and what the difference cost."""

    subject: str  # "insurance", "switch", "index play", or a row of the chart
    position: Position
    move: Move
    best: Move
    loss: float  # in bets
    cost: Micros

    def as_sum(self) -> "MistakeSum":
        return MistakeSum(self.subject, self.best, self.move, self.position.up.value, 1, self.cost)


class PastMistake(NamedTuple):
    """A saved mistake, with the round, the table and the bet that it was made at."""

    number: int  # of its round
    table: Table
    bet: Cents
    mistake: Mistake


class WrongBet(NamedTuple):
    """A counter's bet that did not follow their ramp."""

    number: int  # of its round
    bet: Cents
    cost: Micros


class MistakeSum(NamedTuple):
    """The number and the total cost of the mistakes of one kind."""

    subject: str
    best: Move
    move: Move
    up: int
    times: int
    cost: Micros


class MissedPosition(NamedTuple):
    """A position that a player got wrong, and has yet to learn."""

    position: Position
    weight: float  # the bets lost on it so far
    streak: int = 0  # right answers since
    due: int = 0  # when it comes back, counted in questions answered


class DrillScore(NamedTuple):
    """The score of a finished drill, lesson or exam."""

    topic: str
    asked: int
    correct: int
    seconds: float
    given_up: float = 0.0  # in an exam, what the mistakes would add to the house edge
    clear_mistakes: int = 0  # in an exam, those that were not close calls


class ExamQuestion(NamedTuple):
    """One question of an exam, with its answer once that is given."""

    position: Position
    weight: float  # how many such decisions a round it stands for
    move: Move | None = None  # once it is answered
    seconds: float = 0.0  # on the clock by then
