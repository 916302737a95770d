"""What a decision cost: the best legal move's EV, less the chosen one's."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tui_blackjack.counting.analysis import CountIndex
from tui_blackjack.counting.index_chart import IndexChart, index_chart_for
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.engine import Cents, Micros, Move, Phase, Position, Round, Seen, micros
from tui_blackjack.engine.moves import resolve_move
from tui_blackjack.engine.playing import is_empty_switch
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.engine.trick_round import TrickRound
from tui_blackjack.store.entries import Mistake
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.chart_rows import cell_of
from tui_blackjack.strategy.exact import exact_for, play_values, trick_position

NEAR_TIE = 0.005  # of a bet
CLEAR_MISTAKE = 0.06  # bets lost. A smaller mistake is a close call
INDEX_PLAY = "index play"  # it begins the subject of a mistake that only the count makes one


class CountAdvice(NamedTuple):
    """The move that a counter should make, with the count and the index behind it."""

    move: Move
    true_count: int
    rule: CountIndex | None
    overrules_chart: bool
    rough_move: Move  # by the decks left to the nearest half, which is right too


class Decision(NamedTuple):
    """A move that the player chose, with the best move and what the choice cost."""

    position: Position
    move: Move
    best: Move
    loss: float  # in bets
    cost: Micros
    as_taught: bool  # it lost something, but follows the chart or the player's points
    counted: CountAdvice | None = None
    missed_index: bool = False  # a mistake even if it lost nothing on the exact cards left
    is_empty: bool = False  # a switch that could make no difference, so it shows no skill

    @property
    def is_mistake(self) -> bool:
        return self.missed_index or (self.loss >= NEAR_TIE and not self.as_taught)

    @property
    def is_clear_mistake(self) -> bool:
        return self.is_mistake and self.loss >= CLEAR_MISTAKE

    @property
    def is_index_play(self) -> bool:
        return self.missed_index or bool(self.counted and self.counted.overrules_chart)


def price_from_values(
    values: Mapping[Any, float], position: Position, move: Move, bet: Cents
) -> Decision:
    """Price a move against the best legal one in `values`."""
    best = max((each for each in values if each in position.moves), key=values.__getitem__)
    loss = values[best] - values[move]
    return Decision(position, move, best if loss else move, loss, micros(loss, bet), False)


def price_move(advisor: Advisor, position: Position, move: Move, bet: Cents) -> Decision:
    """Price a move by the values for a full shoe, noting if the chart teaches it."""
    decision = price_from_values(advisor.move_values(position), position, move, bet)
    # A chart sees only totals, so it is no excuse where boosts ask for more.
    may_be_taught = decision.loss > 0 and not advisor.rules.boosts
    return decision._replace(as_taught=may_be_taught and move is taught_move(advisor, position))


def count_advice(
    advisor: Advisor, index_chart: IndexChart, position: Position, seen: Seen
) -> CountAdvice:
    """Return what a counter who has seen these cards should do."""
    count = index_chart.count(seen)
    chart = taught_move(advisor, position)

    def play_at(true_count: int) -> tuple[Move, CountIndex | None]:
        index = index_chart.index_for(position, true_count)
        move = index.move_at(true_count) if index else chart
        return move, index

    move, index = play_at(count.true)
    return CountAdvice(move, count.true, index, move is not chart, play_at(count.rough)[0])


def follows_strategy(
    advisor: Advisor, position: Position, counted: CountAdvice, move: Move
) -> bool:
    """Return whether a move is right for a counter.

    Where no index overrules the chart, the best move from a full shoe is right too.
    """
    if move in (counted.move, counted.rough_move) or counted.overrules_chart:
        return move in (counted.move, counted.rough_move)
    values = advisor.move_values(position)
    return values[move] == max(values.values())


def price_in_round(record: RecordedRound, advisor: Advisor, round_: Round, move: Move) -> Decision:
    """Price a move in a round, allowing for any tricks and counting.

    A counter's move loses only what it gives up against the taught move, on the cards left.
    """
    position = round_.position()
    if isinstance(round_, TrickRound) and round_.has_tricked:
        return price_from_values(play_values(trick_position(round_)), position, move, record.bet)
    if position.phase is Phase.SWITCH and is_empty_switch(record.rules, position.hands):
        return Decision(position, move, move, 0.0, 0, False, is_empty=True)
    if not record.system:
        return price_move(advisor, position, move, record.bet)
    seen = round_.seen(record.seen or NONE_SEEN)
    counted = count_advice(advisor, index_chart_of(record), position, seen)
    loss, missed = 0.0, False
    if not follows_strategy(advisor, position, counted, move):
        exact = exact_for(record.rules, position, seen).values()
        loss = max(exact[counted.move] - exact[move], 0.0)
        missed = bool(counted.rule and move in (counted.rule.move, counted.rule.instead_of))
    best = counted.move if loss or missed else move
    return Decision(position, move, best, loss, micros(loss, record.bet), False, counted, missed)


def index_chart_of(record: RecordedRound) -> IndexChart:
    """Return the index chart for the system that a round was counted with."""
    return index_chart_for(record.rules, find_system(record.system))


def replay_and_price(record: RecordedRound, advisor: Advisor) -> tuple[Round, list[Decision]]:
    """Play a record, and price each move. After a second try, the first choice counts."""
    decisions = []
    for round_, move in choices_in(record):
        if move:
            decisions.append(price_in_round(record, advisor, round_, move))
    return round_, decisions


def choices_in(record: RecordedRound) -> Iterator[tuple[Round, Move | None]]:
    """Yield the round at each step, with the move that the player first chose there.

    The move is None for a trick or a forced stand.
    """
    chosen = iter(record.first_choices)
    for round_ in record.steps():
        written = next(chosen, None)
        move = resolve_move(written, round_.moves) if written else None
        # One that is not legal is left for the record's next step to refuse.
        is_choice = move in round_.moves and len(round_.moves) > 1
        yield round_, move if is_choice and isinstance(move, Move) else None


def real_decisions(decisions: Iterable[Decision]) -> list[Decision]:
    """Return the decisions, without the switches that could make no difference."""
    return [each for each in decisions if not each.is_empty]


def subject_of(position: Position) -> str:
    """Return what a decision is about: "insurance", "switch", or its row of the chart."""
    return str(cell_of(position)[0] if position.phase is Phase.PLAY else position.phase)


def progress_mark(decision: Decision) -> tuple[str, int, bool]:
    """Return a decision's subject, its up card and whether it was right, to save as progress."""
    return subject_of(decision.position), decision.position.up.value, not decision.is_mistake


def mistakes_among(decisions: Iterable[Decision]) -> Iterator[Mistake]:
    for each in decisions:
        if each.is_mistake:
            subject = subject_of(each.position)
            if each.is_index_play:
                subject = f"{INDEX_PLAY}: {subject}"
            yield Mistake(subject, each.position, each.move, each.best, each.loss, each.cost)
