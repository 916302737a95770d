"""Panels beside the felt: lines in parts, and moves ranked by EV."""

from collections.abc import Iterator
from textwrap import wrap

from tui_blackjack.coach.judging.phrases import hand_label
from tui_blackjack.engine import Cents, Move, chips
from tui_blackjack.engine.amounts import ev
from tui_blackjack.strategy.advisor import HintRow
from tui_blackjack.ui.felt.canvas import Canvas, Run, width_of
from tui_blackjack.ui.keyboard import move_action
from tui_blackjack.ui.widgets.canvas_widget import CanvasWidget

_NAME_WIDTH = len("▶ Surrender ")
PanelLine = tuple[list[Run], str]  # with the action for a click on it


class SidePanel(CanvasWidget):
    """The base class of the panels beside the felt. A subclass supplies `parts`."""

    DEFAULT_CSS = """
    SidePanel { width: 23vw; min-width: 22; max-width: 32; margin: 0 1; }
    """

    def parts(self, width: int) -> Iterator[list[PanelLine]]:
        """Yield the panel's groups of lines. A blank line separates them if there is room."""
        raise NotImplementedError

    def paint(self) -> Canvas:
        width, height = self.size
        parts = list(self.parts(width))
        has_room = sum(map(len, parts)) + len(parts) - 1 <= height
        lines = [line for part in parts for line in ([*part, ([], "")] if has_room else part)]
        return canvas_of(lines, width, height)


def labelled(label: Run, figure: Run, width: int) -> list[Run]:
    """Return a line with a label on the left, cut short if need be, and a figure on the right."""
    words, style = label
    room = width - len(figure[0])
    longest = room - 1 if figure[0] else room
    words = words if len(words) <= longest else f"{words[: longest - 1]}…"
    return [(words.ljust(room), style), figure]


def heading(title: str, note: str, width: int) -> PanelLine:
    return labelled((title, "page.heading"), (note, "page.faint"), width), ""


def wrapped(words: str, width: int, style: str) -> list[PanelLine]:
    lines = (line for each in words.splitlines() for line in wrap(each, width) or [""])
    return [([(line, style)], "") for line in lines]


def ranking(rows: list[HintRow]) -> Canvas:
    """Return a canvas of the moves and their values in bets, with nothing to click."""
    lines = [(runs, "") for runs, _ in ranked(rows, 40, bet=0)]
    return canvas_of(lines, 40, len(lines))


def canvas_of(lines: list[PanelLine], width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, "page.plain")
    for y, (runs, action) in enumerate(lines):
        canvas.put(0, y, *runs, action=action)
    return canvas


def ranked(
    rows: list[HintRow], width: int, bet: Cents, advised: Move | None = None
) -> Iterator[PanelLine]:
    """Yield each move with a bar, and under it what it wins: in chips or, with no bet, in bets.

    The first is marked as best, unless another is `advised`, as by a counter's index.
    """

    def line(name: str, value: float, style: str) -> PanelLine:
        worth = round(value * bet)
        sign = "+" if worth > 0 else ""
        amount = f"{sign}{chips(worth, True)} chips" if bet else f"{ev(value, 4)} bets"
        return labelled((f"  {name}", "page.plain"), (amount, style), width), ""

    for row in rows:
        tone = "page.good" if row.value >= 0 else "page.bad"
        name, action = move_line(row.move, is_best=row.move is (advised or rows[0].move))
        bar = _bar(row.value / max(len(row.hands), 1), width - _NAME_WIDTH, tone)
        yield [*name, (" " * (_NAME_WIDTH - width_of(name)), "page.plain"), *bar], action
        for hand, value in row.hands:
            yield line("A,10" if hand.blackjack else hand_label(hand), value, "page.faint")
        yield line("both" if row.hands else "", row.value, tone)


def move_line(move: Move, is_best: bool) -> PanelLine:
    """Return a move's name as a clickable line, highlighted if it is the best."""
    name = (f"▶ {move.title()} ", "chosen") if is_best else (f"  {move.title()}", "page.heading")
    return [name], move_action(move)


def _bar(value: float, width: int, tone: str) -> list[Run]:
    """Return a bar from the middle: left for a loss and right for a gain, up to one bet."""
    half = (width - 1) // 2
    length = round(min(abs(value), 1) * half)
    loss, gain = (length, 0) if value < 0 else (0, length)
    return [
        (("·" * (half - loss)).rjust(width - 1 - half - loss), "page.faint"),
        ("━" * loss, tone),
        ("│", "page.faint"),
        ("━" * gain, tone),
        ("·" * (half - gain), "page.faint"),
    ]
