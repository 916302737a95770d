"""The legal moves, ranked by EV."""

from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from tui_blackjack.coach.drills import DRILL_BET
from tui_blackjack.coach.reasons import hand_label, reason
from tui_blackjack.engine.figures import ev
from tui_blackjack.engine.money import Cents, chips
from tui_blackjack.engine.moves import Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.reports.hints import points_text
from tui_blackjack.strategy.advisor import Advisor, HintRow
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.ui.felt.canvas import Canvas, Run
from tui_blackjack.ui.keyboard import move_action
from tui_blackjack.ui.widgets.painted import Painted

_EV_EXPLAINED = "EV is what a move wins on average, in bets. Under it is the same in chips."
_CHIPS_WIDTH = 8


class _Subject(NamedTuple):
    advisor: Advisor
    position: Position | None
    idle: str
    why: bool
    bet: Cents


_Line = tuple[list[Run], str]  # with the action for a click on it


class HintPanel(Painted):
    DEFAULT_CSS = """
    HintPanel { width: 23vw; min-width: 22; max-width: 32; margin: 0 1; }
    """
    _subject: _Subject | None = None

    def advise(
        self,
        advisor: Advisor,
        position: Position | None,
        idle: str = _EV_EXPLAINED,
        why: bool = True,
        bet: Cents = DRILL_BET,
    ) -> None:
        """With no position it says `idle`. With `why`, the reason follows the values."""
        if (subject := _Subject(advisor, position, idle, why, bet)) != self._subject:
            self._subject = subject
            self.repaint()

    def paint(self) -> Canvas:
        width, height = self.size
        parts = list(_parts(self._subject, width)) if self._subject else []
        has_room = sum(map(len, parts)) + len(parts) - 1 <= height
        lines = [line for part in parts for line in ([*part, ([], "")] if has_room else part)]
        return _canvas(lines, width, height)


def ranking(rows: list[HintRow]) -> Canvas:
    """Wider and to one more place than the panel, and not for playing from."""
    lines = [(runs, "") for runs, _ in _ranking(rows, 40, places=4, bet=0)]
    return _canvas(lines, 40, len(lines))


def why_text(advisor: Advisor, position: Position) -> str:
    taught = taught_move(advisor, position)
    if position.phase is Phase.SWITCH:
        sums = (
            f"{whole}\n {left}\n {right}\n"
            for whole, (left, right) in points_text(advisor, position)
        )
        return f"{''.join(sums)}The points say {taught}."
    values = advisor.move_values(position)
    also = (
        f" The chart says {taught}, which is fine." if values[taught] < max(values.values()) else ""
    )
    return reason(advisor, position) + also


def _parts(subject: _Subject, width: int) -> Iterator[list[_Line]]:
    advisor, position, words, why, bet = subject
    columns = "EV, chips" if position else ""
    yield [([("Hint".ljust(width - len(columns)), "page.heading"), (columns, "page.faint")], "")]
    if position:
        yield list(_ranking(advisor.hint(position), width, 3, bet))
        words = why_text(advisor, position) if why else ""
    lines = (line for paragraph in words.splitlines() for line in wrap(paragraph, width))
    yield [([(line, "page.faint")], "") for line in lines]


def _canvas(lines: list[_Line], width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, "page.plain")
    for y, (runs, action) in enumerate(lines):
        canvas.put(0, y, *runs, action=action)
    return canvas


def _ranking(rows: list[HintRow], width: int, places: int, bet: Cents) -> Iterator[_Line]:
    """Each move has a bar for its EV and, given a bet, its worth in chips."""

    def line(name: str, value: float, name_style: str, value_style: str) -> list[Run]:
        figure = ev(value, places)
        return [(name.ljust(width - len(figure)), name_style), (figure, value_style)]

    for row in rows:
        name, tone = row.move.title(), "page.good" if row.value >= 0 else "page.bad"
        heading = line(f"  {name}", row.value, "page.heading", tone)
        if row is rows[0]:
            fits = len(f"▶ {name} best {ev(row.value, places)}") <= width
            heading = line(f"▶ {name} best" if fits else f"▶ {name}", row.value, "chosen", "chosen")
        yield heading, move_action(row.move)
        for hand, value in row.hands:
            yield line(f"    {hand_label(hand)}", value, "page.plain", "page.plain"), ""
        worth = round(row.value * bet)
        in_chips = f" {'+' if worth > 0 else ''}{chips(worth, always_cents=True)}" if bet else ""
        room = width - (max(_CHIPS_WIDTH, len(in_chips)) if bet else 0)
        bar = _bar(row.value / max(len(row.hands), 1), room, tone)
        yield [*bar, (in_chips.rjust(width - room), "page.faint")], ""


def _bar(value: float, width: int, tone: str) -> list[Run]:
    """From the middle: to the left for a loss and to the right for a gain, up to one bet."""
    half = (width - 3) // 2
    length = round(min(abs(value), 1) * half)
    loss, gain = (length, 0) if value < 0 else (0, length)
    return [
        (("·" * (half - loss)).rjust(width - 1 - half - loss), "page.faint"),
        ("━" * loss, tone),
        ("│", "page.faint"),
        ("━" * gain, tone),
        ("·" * (half - gain), "page.faint"),
    ]
