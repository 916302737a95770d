"""The legal moves, ranked by EV."""

from collections.abc import Iterator
from textwrap import wrap

from textual.geometry import Size

from tui_blackjack.coach.reasons import reason, switch_points
from tui_blackjack.engine.figures import ev
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import Move, Phase, Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.reports.hints import HintRow, hint_rows
from tui_blackjack.reports.rounds import total_text
from tui_blackjack.solver.library import solution_for
from tui_blackjack.strategy.chart import hand_name
from tui_blackjack.ui.canvas import Canvas, Run
from tui_blackjack.ui.widgets.lines import Lines

_EV_EXPLAINED = "EV is what a move wins on average, in bets, with best play after it."
_Line = tuple[list[Run], str]  # with the action for a click on it


class HintPanel(Lines):
    def advise(
        self, rules: Rules, position: Position | None, idle: str = _EV_EXPLAINED, why: bool = True
    ) -> None:
        self.draw_from(_panel, rules, position, idle, why)


def ranking(rows: list[HintRow]) -> Canvas:
    """Wider and to one more place than the panel, and not for playing from."""
    return _canvas([(runs, "") for runs, _ in _ranking(rows, 40, places=4)], 40)


def _panel(rules: Rules, position: Position | None, idle: str, why: bool, size: Size) -> Canvas:
    heading = [("Hint".ljust(size.width - 2), "page.heading"), ("EV", "page.faint")]
    lines: list[_Line] = [([], ""), (heading, ""), ([], "")]
    notes = [idle]
    if position:
        rows = hint_rows(rules, solution_for(rules).values, position)
        lines += _ranking(rows, size.width, places=3)
        notes = ["", *_notes(rules, position, rows[0].move)] if why else []
    for note in notes:
        lines += [([(line, "page.faint")], "") for line in wrap(note, size.width) or [""]]
    return _canvas(lines, size.width)


def _canvas(lines: list[_Line], width: int) -> Canvas:
    canvas = Canvas(width, len(lines), "page.plain")
    for y, (runs, action) in enumerate(lines):
        canvas.put(0, y, *runs, action=action)
    return canvas


def _notes(rules: Rules, position: Position, best: Move) -> Iterator[str]:
    if position.phase is not Phase.SWITCH:
        yield from reason(rules, position, best).replace(". ", ".\n").splitlines()
        return
    points = switch_points(rules, position)
    for move in position.moves:
        yield from (f"{move.title()} scores", f" {points[move]}")
    yield from ("", "The chart lists the points for each hand.")


def _ranking(rows: list[HintRow], width: int, places: int) -> Iterator[_Line]:
    """Each move has a bar for its EV; at the switch, the two hands that add up to it as well."""

    def line(name: str, value: float, name_style: str, value_style: str) -> list[Run]:
        figure = ev(value, places)
        return [(name.ljust(width - len(figure)), name_style), (figure, value_style)]

    for row in rows:
        name, tone = row.move.title(), "page.good" if row.value >= 0 else "page.bad"
        best = line(f"▶ {name} best", row.value, "chosen", "chosen")
        other = line(f"  {name}", row.value, "page.heading", tone)
        yield best if row is rows[0] else other, f"move('{row.move}')"
        for hand, value in row.hands:
            yield line(f"    {_hand_label(hand)}", value, "page.plain", "page.plain"), ""
        yield _bar(row.value / max(len(row.hands), 1), width - 2, tone), ""


def _hand_label(hand: Hand) -> str:
    """A pair is named as one, since its value may come from splitting it."""
    return hand_name(hand) if len(set(hand.values)) == 1 and hand.total < 20 else total_text(hand)


def _bar(value: float, width: int, tone: str) -> list[Run]:
    """From the middle: to the left for a loss and to the right for a gain, up to one bet."""
    half = (width - 1) // 2
    length = round(min(abs(value), 1) * half)
    loss, gain = (length, 0) if value < 0 else (0, length)
    return [
        ("  " + "·" * (half - loss), "page.faint"),
        ("━" * loss, tone),
        ("│", "page.faint"),
        ("━" * gain, tone),
        ("·" * (half - gain), "page.faint"),
    ]
