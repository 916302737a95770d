"""A hint, as lines of words and figures."""

from collections.abc import Iterator

from tui_blackjack.coach.judging.phrases import hand_label
from tui_blackjack.engine import Position, pluralise
from tui_blackjack.engine.amounts import ev
from tui_blackjack.reports.common.rounds import hand_text
from tui_blackjack.strategy.advisor import Advisor, HintRow


def hint_lines(rows: list[HintRow], places: int = 4, marks_best: bool = True) -> list[str]:
    """List each move with its value, followed by the value of any hands that it makes."""
    width = max(8, *(len(row.move) + 2 for row in rows))
    lines = []
    for row in rows:
        best = "  best" if marks_best and row is rows[0] else ""
        lines.append(f"{row.move:<{width}}{ev(row.value, places)}{best}")
        lines += [f"        {ev(value, places)}  {hand_text(hand)}" for hand, value in row.hands]
    return lines


def points_text(advisor: Advisor, position: Position) -> Iterator[tuple[str, list[str]]]:
    """Yield the total switch points and each hand's share, for keeping and for switching."""
    hands = advisor.switch_options(position)
    for move, points in advisor.switch_points(position).items():
        each = zip(hands[move], points, strict=True)
        shares = [f"{hand_label(hand)} gets {n}" for hand, n in each]
        yield f"{move.title()}: {pluralise(sum(points), 'point')}", shares


def points_added_up(advisor: Advisor, position: Position) -> str:
    """Work through the switch points line by line, ending with the choice."""
    sums = ("\n".join([*shares, whole]) for whole, shares in points_text(advisor, position))
    return "\n\n".join([*sums, f"So you {advisor.points_choice(position)}."])


def points_in_short(advisor: Advisor, position: Position) -> str:
    """State the two totals of switch points on one line."""
    kept, traded = map(sum, advisor.switch_points(position).values())
    return f"Switch points: {kept} as dealt, {traded} if switched."
