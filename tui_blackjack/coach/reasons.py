"""One line on why a move is best. Every claim in it is a number from the position itself."""

from collections.abc import Mapping
from typing import assert_never

from tui_blackjack.engine.cards import TEN, value_name
from tui_blackjack.engine.figures import counted, ev, percent
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import EXTRA_BET_MOVES, Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import INSURANCE_PAYS, pays, result_of
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.odds import Odds, odds_of, ten_chance, unseen_cards


def reason(advisor: Advisor, position: Position, chosen: Move) -> str:
    """Sets the best move against the chosen one, or against the next best if it was chosen."""
    rules = advisor.rules
    if position.phase is Phase.INSURANCE:
        return _insurance(rules, position)
    values = advisor.move_values(position)
    if position.phase is Phase.SWITCH:
        return _switch(advisor, position, values)
    best, runner_up, *_ = values
    other = runner_up if chosen is best else chosen
    odds = odds_of(rules, position)

    def priced(move: Move) -> str:
        return f"{move.title()} {ev(values[move], 2)}"

    # An unseen blackjack takes the extra bet. It is named only if that is most of the difference.
    if other in EXTRA_BET_MOVES and values[best] - values[other] < 2 * odds.dealer_blackjack:
        risk = f"No peek: a dealer blackjack ({percent(odds.dealer_blackjack)}) takes both bets"
        return f"{risk}. {priced(other)}. {priced(best)}."

    def explained(move: Move) -> str:
        hand, each = position.hands[0], f"at {ev(values[move] / 2, 2)} each"
        match move:
            case Move.HIT:
                fact = _hit(hand, odds)
            case Move.STAND:
                fact = _stand(rules, hand, odds)
            case Move.DOUBLE:
                fact = f"two bets {each}"
            case Move.SPLIT:
                fact = f"two hands from {value_name(hand.drawn[0])} {each}"
            case Move.SURRENDER:
                fact = "half the bet"
            case Move.INSURE | Move.DECLINE | Move.SWITCH | Move.KEEP:
                raise ValueError(f"{move} is not a move on a hand")
            case _:
                assert_never(move)
        return f"{priced(move)}: {fact}."

    for move in (Move.SPLIT, Move.DOUBLE):
        if move in (best, other):
            rival = other if move is best else best
            busts = (
                "" if rival is Move.SURRENDER else f" {_dealer_busts(rules, odds).capitalize()}."
            )
            return f"{explained(move)} {priced(rival)}.{busts}"
    return f"{explained(best)} {explained(other)}"


def _insurance(rules: Rules, position: Position) -> str:
    unseen = unseen_cards(rules, position)
    return (
        f"{unseen[TEN]} of the {sum(unseen.values())} unseen cards are tens, or "
        f"{percent(ten_chance(rules, position), 1)}. "
        f"Insurance needs over {percent(1 / (INSURANCE_PAYS + 1), 1)}."
    )


def points_sums(advisor: Advisor, position: Position) -> dict[Move, str]:
    scores = advisor.switch_points(position)
    return {move: f"{a} + {b} = {counted(a + b, 'point')}" for move, (a, b) in scores.items()}


def _switch(advisor: Advisor, position: Position, values: Mapping[Move, float]) -> str:
    points = points_sums(advisor, position)
    return " ".join(f"{m.title()}: {points[m]}, EV {ev(value, 2)}." for m, value in values.items())


def _hit(hand: Hand, odds: Odds) -> str:
    if odds.bust:
        return f"{percent(odds.bust)} of cards bust"
    return f"{percent(odds.higher)} of cards help" if hand.total >= 17 else "no card busts"


def _stand(rules: Rules, hand: Hand, odds: Odds) -> str:
    if hand.total < 17:
        pushes = f", 22 pushes {percent(odds.dealer_totals[22])}" if rules.dealer_22_pushes else ""
        return _dealer_busts(rules, odds) + pushes
    ends = {1: 0.0, 0: 0.0, -1: odds.dealer_blackjack}
    for total, chance in odds.dealer_totals.items():
        ends[pays(rules, result_of(rules, hand, Hand(total=total))).wins] += chance
    return "wins {}, pushes {}, loses {}".format(*map(percent, ends.values()))


def _dealer_busts(rules: Rules, odds: Odds) -> str:
    """A 22 that pushes is no bust."""
    return f"dealer busts {percent(odds.dealer_between(23 if rules.dealer_22_pushes else 22))}"
