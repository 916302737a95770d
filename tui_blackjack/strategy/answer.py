"""The answer to a question: every move's value, insurance, and how the dealer may end."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from tui_blackjack.engine import ACE, TEN, VALUES, BadInput, Card, Hand, Move, Position, Rules
from tui_blackjack.engine.rules import most_points_used
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.engine.view import pairs_in, play_position
from tui_blackjack.strategy.advisor import Advisor, HintRow, advisor_for, hint_rows, solved_advisor
from tui_blackjack.strategy.exact import Exact
from tui_blackjack.strategy.odds import Odds, insurance_value, odds_of, ten_chance
from tui_blackjack.strategy.question import (
    Question,
    hands_totalling,
    no_value_for,
    shoe_without,
    too_few,
)
from tui_blackjack.strategy.spelling import Total

_Key = TypeVar("_Key")


class Answer(NamedTuple):
    rows: list[HintRow]
    dealer: dict[str, float]  # the chance of each total, given that any peek found no blackjack
    tens: float  # their share of the unseen cards
    insurance: float | None  # its EV, under an ace
    exceptions: dict[Hand, Move]  # for a total, the hands whose own best move is another


def answer(question: Question, shoe: Sequence[float] = ()) -> Answer:
    """`shoe` stands in for the unseen cards, as the average one at some count does."""
    rules, position, seen = question.rules, question.position, question.seen

    def mean(of: Callable[[Position], Mapping[_Key, float]]) -> dict[_Key, float]:
        sums: dict[_Key, float] = defaultdict(float)
        for each, chance in question.chances.items():
            for key, value in of(each).items():
                sums[key] += chance * value
        return dict(sums)

    exceptions = {}
    if shoe and question.total:
        rows = hint_rows(mean(lambda each: Exact(rules, each, (), shoe).values()))
    elif shoe:
        rows = Exact(rules, position, (), shoe).solve()
    elif question.total:
        advisor = _advisor(rules, seen, set())
        rows = hint_rows(mean(advisor.move_values))
        exceptions = dict(_exceptions(question, question.total, advisor, rows))
    elif position.split_hands > 1 and len(position.moves) == 1:
        # No table holds a split hand that has no choice.
        out = Counter([*seen, *pairs_in(position), *position.hands[0].drawn, position.up.value])
        rows = Exact(rules, position, tuple(out[value] for value in VALUES)).solve()
    else:
        rows = _advisor(rules, seen, pairs_in(position)).hint(position)
    tens = mean(lambda each: {TEN: ten_chance(rules, each, seen)})[TEN]
    tens = shoe[TEN - 1] / sum(shoe) if shoe else tens
    insurance = insurance_value(rules, tens) if position.up.value == ACE else None
    dealer = mean(lambda each: _endings(rules, odds_of(rules, each, seen, shoe)))
    return Answer(rows, dealer, tens, insurance, exceptions)


def edge_without(rules: Rules, cards: Sequence[Card]) -> float:
    """The house edge of the next round, with these cards gone."""
    shoe, hands = shoe_without(rules, cards), max(rules.split_to, rules.hands)
    if sum(value * left for value, left in shoe.items()) <= most_points_used(hands):
        raise BadInput(too_few(shoe))
    from tui_blackjack.solver.calculation.build import solve_edge

    return solve_edge(rules, [card.value for card in cards])


def _advisor(rules: Rules, seen: Sequence[int], pairs: set[int]) -> Advisor:
    return solved_advisor(rules, seen, pairs) if seen else advisor_for(rules)


def _exceptions(
    question: Question, total: Total, advisor: Advisor, rows: list[HintRow]
) -> Iterator[tuple[Hand, Move]]:
    """Among the hands of two or three cards."""
    rules, up = question.rules, question.position.up
    shoe = cards_by_value(rules, [up.value, *question.seen])
    for hand in (*hands_totalling(total, 2, shoe), *hands_totalling(total, 3, shoe)):
        position = play_position(rules, hand, up)
        if no_value_for(rules, position, question.seen):
            continue
        judge = _advisor(rules, question.seen, pairs) if (pairs := pairs_in(position)) else advisor
        by_total = next(row.move for row in rows if row.move in position.moves)
        if (best := judge.best_move(position)) is not by_total:
            yield hand, best


def _endings(rules: Rules, odds: Odds) -> dict[str, float]:
    """A 22 that pushes is no bust."""
    standing = range(17, 23 if rules.dealer_22_pushes else 22)
    return {
        **{str(total): odds.dealer_totals[total] for total in standing},
        "bust": odds.dealer_between(standing.stop),
        "blackjack": odds.dealer_blackjack,
    }
