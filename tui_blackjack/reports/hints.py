"""A hint, as lines of words and figures."""

from tui_blackjack.engine.figures import ev
from tui_blackjack.reports.rounds import hand_text
from tui_blackjack.strategy.advisor import HintRow


def hint_lines(rows: list[HintRow], places: int = 4) -> list[str]:
    lines = []
    for row in rows:
        best = "  best" if row is rows[0] else ""
        lines.append(f"{row.move:<8}{ev(row.value, places)}{best}")
        lines += [f"        {ev(value, places)}  {hand_text(hand)}" for hand, value in row.hands]
    return lines
