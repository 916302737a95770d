"""A hint, as rows of words and figures."""

from typing import NamedTuple

from tui_blackjack.engine.figures import ev
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import Move, Phase, Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.reports.rounds import hand_text
from tui_blackjack.solver.ev_table import EvTable
from tui_blackjack.strategy.advice import move_values, switch_options, switch_values


class HintRow(NamedTuple):
    move: Move
    value: float
    hands: list[tuple[Hand, float]]  # at the switch, the two that make up the value


def hint_rows(rules: Rules, table: EvTable, position: Position) -> list[HintRow]:
    """The legal moves, best first."""
    parts = {}
    if position.phase is Phase.SWITCH:
        values = switch_values(rules, table, position)
        for move, hands in switch_options(rules, position).items():
            parts[move] = list(zip(hands, values[move], strict=True))
    ranked = move_values(rules, table, position)
    return [HintRow(move, value, parts.get(move, [])) for move, value in ranked.items()]


def hint_lines(rows: list[HintRow], places: int = 4) -> list[str]:
    lines = []
    for row in rows:
        best = "  best" if row is rows[0] else ""
        lines.append(f"{row.move:<8}{ev(row.value, places)}{best}")
        lines += [f"        {ev(value, places)}  {hand_text(hand)}" for hand, value in row.hands]
    return lines
