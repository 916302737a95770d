"""A finished round's result, split into its parts; and mistakes, gathered into habits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tui_blackjack.coach.judging.prices import Decision, index_chart_of, real_decisions
from tui_blackjack.engine import UP_CARDS, Cents, Micros, Move, micros
from tui_blackjack.engine.amounts import MICROS_A_CENT
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.engine.side_bets import side_bet_edge
from tui_blackjack.engine.view import RoundOutcome
from tui_blackjack.store.entries import MistakeSum, ResultTotals
from tui_blackjack.strategy.advisor import advisor_for


def totals_for_round(
    record: RecordedRound,
    outcome: RoundOutcome,
    decisions: Sequence[Decision],
    ramps_bet: Cents = 0,
) -> ResultTotals:
    """Split a finished round's result into house edge, mistakes, counting and luck.

    `ramps_bet` is what the ramp would bet on all the spots together. A bet off the ramp costs the
    difference in EV. If its EV is higher, the gain is credited to the count.
    """
    rules = record.rules
    bets = record.bet * record.hands
    house_edge = advisor_for(rules).solution.house_edge
    side_cost = micros(side_bet_edge(rules), record.side_stake) if record.side_stake else 0
    edge_cost = micros(house_edge, bets) + side_cost
    net = outcome.net
    mistake_cost = sum(decision.cost for decision in decisions)
    count_gain = bet_cost = 0
    if record.system:
        index_chart = index_chart_of(record)
        true_count = index_chart.betting_count(record.seen or NONE_SEEN)
        edge = index_chart.analysis.edge_at(true_count) if rules.penetration else -house_edge
        bet_cost = max(micros(edge, ramps_bet * rules.hands - bets), 0)
        count_gain = micros(edge + house_edge, bets) + bet_cost
    expected = count_gain - edge_cost - mistake_cost - bet_cost
    return ResultTotals(
        rounds=1,
        wagered=bets + record.side_stake,
        net=net,
        edge_cost=edge_cost,
        mistake_cost=mistake_cost,
        decisions=len(real_decisions(decisions)),
        mistakes=sum(decision.is_mistake for decision in decisions),
        luck_squares=(net - expected / MICROS_A_CENT) ** 2,
        counted=1 if record.system else 0,
        count_gain=count_gain,
        bet_cost=bet_cost,
        side_wagered=record.side_stake,
        side_net=outcome.side_net,
        side_cost=side_cost,
    )


class Habit(NamedTuple):
    """A repeated mistake: the same best move missed on the same subject."""

    subject: str
    ups: list[int]
    moves: list[Move]  # that were made instead, the most often first
    best: Move
    times: int
    cost: Micros


def habits_in(sums: Iterable[MistakeSum]) -> list[Habit]:
    """Group mistakes into habits by subject and best move, the costliest first."""
    groups: dict[tuple[str, Move], list[MistakeSum]] = defaultdict(list)
    for each in sums:
        groups[each.subject, each.best].append(each)
    habits = []
    for (subject, best), group in groups.items():
        moves: Counter[Move] = Counter()
        for each in group:
            moves[each.move] += each.times
        ups = [up for up in UP_CARDS if any(each.up == up for each in group)]
        cost = sum(each.cost for each in group)
        made = [move for move, _ in moves.most_common()]
        habits.append(Habit(subject, ups, made, best, moves.total(), cost))
    return sorted(habits, key=lambda habit: -habit.cost)
