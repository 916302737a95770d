"""One line on why a move is best. Every claim in it is a number from the position itself."""

from collections.abc import Mapping

from tui_blackjack.engine.cards import TEN, value_name
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import EXTRA_BET_MOVES, Move, Phase, Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import INSURANCE_PAYS, pays, result_of
from tui_blackjack.strategy.advice import move_values, ten_chance, unseen_cards
from tui_blackjack.strategy.library import solution_for
from tui_blackjack.strategy.odds import Odds, odds_of
from tui_blackjack.text.figures import ev, percent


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
    if other in EXTRA_BET_MOVES and odds.dealer_blackjack:
        return (
            f"No peek: a dealer blackjack ({percent(odds.dealer_blackjack)}) takes both bets. "
            f"{other.title()} {ev(values[other], 2)}, {best} {ev(values[best], 2)}."
        )
    for move in (Move.SPLIT, Move.DOUBLE):
        if move in (best, other):
            rival = other if move is best else best
            return _extra_bet(rules, position, odds, move, rival, values)
    return _hit_or_stand(rules, position.hands[0], odds)


def _insurance(rules: Rules, position: Position) -> str:
    unseen = unseen_cards(rules, position)
    return (
        f"{unseen[TEN]} of the {sum(unseen.values())} unseen cards are tens, or "
        f"{percent(ten_chance(rules, position), 1)}. "
        f"Insurance needs over {percent(1 / (INSURANCE_PAYS + 1), 1)}."
    )


def switch_points(rules: Rules, position: Position) -> dict[Move, str]:
    scores = solution_for(rules).counts["points"].scores(rules, position)
    return {move: f"{a} + {b} = {a + b} points" for move, (a, b) in scores.items()}


def _switch(rules: Rules, position: Position, values: Mapping[Move, float]) -> str:
    points = switch_points(rules, position)
    return " ".join(f"{m.title()}: {points[m]}, EV {ev(value, 2)}." for m, value in values.items())


def _extra_bet(
    rules: Rules,
    position: Position,
    odds: Odds,
    move: Move,
    rival: Move,
    values: Mapping[Move, float],
) -> str:
    first = value_name(position.hands[0].cards[0].value)
    each = f"A split {first}" if move is Move.SPLIT else "One card"
    return (
        f"{each} is worth {ev(values[move] / 2, 2)}, twice is {ev(values[move], 2)}; "
        f"{rival} is {ev(values[rival], 2)}. Dealer busts {percent(_dealer_busts(rules, odds))}."
    )


def _hit_or_stand(rules: Rules, hand: Hand, odds: Odds) -> str:
    hit = f"A hit busts {percent(odds.bust)}." if odds.bust else "A hit cannot bust."
    if hand.total < 17:
        pushes = f" (22 pushes {percent(odds.dealer_totals[22])})" if rules.dealer_22_pushes else ""
        busts = percent(_dealer_busts(rules, odds))
        return f"{hit} A stand needs a dealer bust: {busts}{pushes}."
    ends = {1: 0.0, 0: 0.0, -1: odds.dealer_blackjack}
    for total, chance in odds.dealer_totals.items():
        ends[pays(rules, result_of(rules, hand, Hand(total=total))).wins] += chance
    wins, pushes, loses = map(percent, ends.values())
    return f"{hit} Standing on {hand.total} wins {wins}, pushes {pushes} and loses {loses}."


def _dealer_busts(rules: Rules, odds: Odds) -> float:
    return odds.dealer_between(23 if rules.dealer_22_pushes else 22)
