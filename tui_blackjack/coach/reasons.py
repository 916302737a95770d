"""One line on why a move is best. Every claim in it is a number from the position itself."""

from collections.abc import Mapping

from tui_blackjack.engine.cards import TEN, value_name
from tui_blackjack.engine.figures import counted, ev, percent
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import EXTRA_BET_MOVES, Move, Phase, Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import INSURANCE_PAYS, pays, result_of
from tui_blackjack.solver.library import solution_for
from tui_blackjack.strategy.advice import move_values, ten_chance, unseen_cards
from tui_blackjack.strategy.odds import Odds, odds_of


def reason(rules: Rules, position: Position, chosen: Move) -> str:
    """Sets the best move against the chosen one, or against the next best if it was chosen."""
    if position.phase is Phase.INSURANCE:
        return _insurance(rules, position)
    values = move_values(rules, solution_for(rules).values, position)
    if position.phase is Phase.SWITCH:
        return _switch(rules, position, values)
    best, runner_up, *_ = values
    other = runner_up if chosen is best else chosen
    odds = odds_of(rules, position)

    def priced(move: Move) -> str:
        return f"{move.title()} {ev(values[move], 2)}"

    # An unseen blackjack takes the extra bet. It is named only if that is most of the difference.
    if other in EXTRA_BET_MOVES and values[best] - values[other] < 2 * odds.dealer_blackjack:
        risk = f"No peek: a dealer blackjack ({percent(odds.dealer_blackjack)}) takes both bets"
        return f"{risk}. {priced(other)}. {priced(best)}."
    first = value_name(position.hands[0].cards[0].value)
    for move, halves in ((Move.SPLIT, f"hands from {first}"), (Move.DOUBLE, "bets")):
        if move in (best, other):
            rival = other if move is best else best
            return (
                f"{priced(move)}: two {halves} at {ev(values[move] / 2, 2)} each. "
                f"{priced(rival)}. {_dealer_busts(rules, odds).capitalize()}."
            )
    facts = {
        Move.HIT: _hit(position.hands[0], odds),
        Move.STAND: _stand(rules, position.hands[0], odds),
    }
    return " ".join(f"{priced(move)}: {facts[move]}." for move in (best, other))


def _insurance(rules: Rules, position: Position) -> str:
    unseen = unseen_cards(rules, position)
    return (
        f"{unseen[TEN]} of the {sum(unseen.values())} unseen cards are tens, or "
        f"{percent(ten_chance(rules, position), 1)}. "
        f"Insurance needs over {percent(1 / (INSURANCE_PAYS + 1), 1)}."
    )


def switch_points(rules: Rules, position: Position) -> dict[Move, str]:
    scores = solution_for(rules).counts["points"].scores(rules, position)
    return {move: f"{a} + {b} = {counted(a + b, 'point')}" for move, (a, b) in scores.items()}


def _switch(rules: Rules, position: Position, values: Mapping[Move, float]) -> str:
    points = switch_points(rules, position)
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
