"""The legal moves, ranked by EV."""

from rich.text import Text
from textual.geometry import Size

from tui_blackjack.coach.reasons import reason, switch_points
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import Move, Phase, Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.strategy.chart import hand_name
from tui_blackjack.strategy.library import solution_for
from tui_blackjack.text.figures import ev
from tui_blackjack.text.hints import HintRow, hint_rows
from tui_blackjack.text.rounds import total_text
from tui_blackjack.ui.widgets.bars import spread
from tui_blackjack.ui.widgets.lines import Lines, clickable

_EV_EXPLAINED = "EV is what a move wins on average, in bets, with best play after it."


class HintPanel(Lines):
    def advise(
        self, rules: Rules, position: Position | None, idle: str = _EV_EXPLAINED, why: bool = True
    ) -> None:
        self.draw_from(_panel, rules, position, idle, why)


def _panel(rules: Rules, position: Position | None, idle: str, why: bool, size: Size) -> Text:
    heading = spread(Text("Hint", "heading"), Text("EV", "faint"), size.width)
    if position is None:
        return Text.assemble("\n", heading, "\n\n", (idle, "faint"))
    rows = hint_rows(rules, solution_for(rules).values, position)
    note = _note(rules, position, rows[0].move) if why else ""
    return Text.assemble("\n", heading, "\n\n", ranking(rows, size.width), "\n", (note, "faint"))


def _note(rules: Rules, position: Position, best: Move) -> str:
    if position.phase is Phase.SWITCH:
        points = switch_points(rules, position)
        scores = (f"{move.title()} scores\n {points[move]}\n" for move in position.moves)
        return "".join(scores) + "\nThe chart lists the points for each hand."
    return reason(rules, position, best).replace(". ", ".\n")


def ranking(rows: list[HintRow], width: int, places: int = 3, playable: bool = True) -> Text:
    """Each move has a bar for its EV; at the switch, the two hands that add up to it as well."""
    lines = []
    for row in rows:
        best = row is rows[0]
        tone = "good" if row.value >= 0 else "bad"
        name = Text(f"▶ {row.move.title()} best" if best else f"  {row.move.title()}")
        line = spread(name, Text(ev(row.value, places), tone), width)
        line.stylize("chosen" if best else "bold")
        lines.append(clickable(line, f"move('{row.move}')") if playable else line)
        for hand, value in row.hands:
            lines.append(spread(Text(f"    {_hand_label(hand)}"), Text(ev(value, places)), width))
        lines.append(_bar(row.value / max(len(row.hands), 1), width - 2, tone))
    return Text("\n").join([*lines, Text()])


def _hand_label(hand: Hand) -> str:
    """A pair is named as one, since its value may come from splitting it."""
    return hand_name(hand) if len(set(hand.values)) == 1 and hand.total < 20 else total_text(hand)


def _bar(value: float, width: int, tone: str) -> Text:
    """From the middle: to the left for a loss and to the right for a gain, up to one bet."""
    half = (width - 1) // 2
    length = round(min(abs(value), 1) * half)
    loss, gain = (length, 0) if value < 0 else (0, length)
    return Text.assemble(
        ("  " + "·" * (half - loss), "faint"),
        ("━" * loss, tone),
        ("│", "faint"),
        ("━" * gain, tone),
        ("·" * (half - gain), "faint"),
    )
