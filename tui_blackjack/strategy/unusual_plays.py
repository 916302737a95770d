"""Which of a table's rules make a hand play otherwise than at the ordinary six-deck game.

Found by taking rules back and solving again. The answers for the built-in tables are shipped.
"""

from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from tui_blackjack.config.built_in import USUAL_TABLE, built_in_tables
from tui_blackjack.config.files import read_shipped
from tui_blackjack.engine import Move, Phase, Position, Rules, value_name
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.rules import RULE_IMPACTS, RuleImpact
from tui_blackjack.engine.view import pairs_in, play_position
from tui_blackjack.solver.solution import solution_key
from tui_blackjack.strategy.advisor import Advisor, advisor_for, solved_advisor
from tui_blackjack.strategy.chart import hand_name

SHIPPED_REASONS = "unusual.json"


class UnusualPlay(NamedTuple):
    """The ordinary game's move on a hand, and the rules that change it at this table."""

    usual: Move
    rules: list[str]  # with these as at the usual table, the usual move would be best


def usual_advisor() -> Advisor:
    """Return the advisor for the ordinary six-deck game."""
    return advisor_for(built_in_tables()[USUAL_TABLE].rules)


def find_unusual_play(advisor: Advisor, position: Position) -> UnusualPlay | None:
    """Return how the best move differs from the ordinary game's, or None if it does not.

    It covers only a starting hand whose player has the chips for any move.
    """
    rules = advisor.rules
    hand = position.hands[0]
    up = position.up
    if position.phase is not Phase.PLAY or len(hand.cards) != 2:
        return None
    if position != play_position(rules, hand, up) or hand.past.split:
        return None
    # Those that are shipped are for a hand as dealt, of mixed suits.
    hand = hand_of(*map(card_of_value, hand.drawn))
    plain = play_position(rules, hand, up)
    if advisor.best_move(plain) is not advisor.best_move(position):
        return None
    position = plain
    usual = usual_advisor().best_move(play_position(usual_advisor().rules, hand, up))
    if usual is advisor.best_move(position):
        return None
    known = read_shipped(SHIPPED_REASONS).get(solution_key(rules), {}).get(position_name(position))
    return UnusualPlay(usual, known or rules_behind(rules, position, usual))


def rules_behind(rules: Rules, position: Position, usual: Move) -> list[str]:
    """Return the rules that stop the usual move from being best.

    It reverts the rule that helps that move most, and repeats until the move is best.
    """
    ordinary = usual_advisor().rules._asdict()
    hand = position.hands[0]
    pairs = frozenset(pairs_in(position))

    def without(key: str) -> Rules:
        change: dict[str, Any] = {key: ordinary[key]}
        return rules._replace(**change)

    def lead(changed: Rules) -> float:
        there = play_position(changed, hand, position.up)
        values = dict(_solved(changed, (), pairs).move_values(there))
        return values.pop(usual, -inf) - max(values.values())

    left = [
        key for key in rules.unlike(usual_advisor().rules) if RULE_IMPACTS[key] is RuleImpact.PLAY
    ]
    found: list[str] = []
    while left and not (found and lead(rules) > 0):
        key = max(left, key=lambda key: lead(without(key)))
        found.append(key)
        left.remove(key)
        rules = without(key)
    return found


_solved = lru_cache(maxsize=64)(solved_advisor)


def position_name(position: Position) -> str:
    return f"{hand_name(position.hands[0])} v {value_name(position.up.value)}"
