"""The legal moves, ranked by EV."""

from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui_blackjack.coach.drills import DRILL_BET
from tui_blackjack.coach.reasons import hand_label, reason
from tui_blackjack.engine.figures import ev
from tui_blackjack.engine.money import Cents, chips
from tui_blackjack.engine.moves import Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.reports.hints import points_text
from tui_blackjack.strategy.advisor import Advisor, HintRow
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.ui.keyboard import move_action
from tui_blackjack.ui.widgets.line import CHOSEN, clickable

_EV_EXPLAINED = "EV is what a move wins on average, in bets. Under it is the same in chips."
_CHIPS_WIDTH = 8


class _Subject(NamedTuple):
    advisor: Advisor
    position: Position | None
    idle: str
    why: bool
    bet: Cents


class HintPanel(Widget):
    DEFAULT_CSS = """
    HintPanel { width: 23%; min-width: 22; max-width: 32; margin: 0 1; }
    """

    _subject: reactive[_Subject | None] = reactive(None)
    auto_links = reactive(False)

    def advise(
        self,
        advisor: Advisor,
        position: Position | None,
        idle: str = _EV_EXPLAINED,
        why: bool = True,
        bet: Cents = DRILL_BET,
    ) -> None:
        """With no position it says `idle`. With `why`, the reason follows the values."""
        self._subject = _Subject(advisor, position, idle, why, bet)

    def render(self) -> Content:
        if self._subject is None:
            return Content()
        advisor, position, idle, why, bet = self._subject
        width = self.size.width
        heading = Content.assemble(
            ("Hint".ljust(width - 9), "bold"), ("EV, chips" if position else "", "$faint")
        )
        parts = [heading]
        if position is None:
            parts.append(Content.styled(idle, "$faint"))
        else:
            parts.append(ranking(advisor.hint(position), width, 3, bet))
            if why:
                parts.append(Content.styled(why_text(advisor, position), "$faint"))
        lines = sum(len(wrap(line, width)) for part in parts for line in part.plain.split("\n"))
        return Content("\n\n" if lines + len(parts) - 1 <= self.size.height else "\n").join(parts)


def ranking(rows: list[HintRow], width: int, places: int, bet: Cents = 0) -> Content:
    """Given a bet, each move's value in chips stands under its EV."""
    return Content("\n").join(_lines(rows, width, places, bet))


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


def _lines(rows: list[HintRow], width: int, places: int, bet: Cents) -> Iterator[Content]:
    """Each move has a bar for its EV; at the switch, the two hands that add up to it as well."""

    def line(name: str, value: float, name_style: str = "", value_style: str = "") -> Content:
        figure = ev(value, places)
        return Content.assemble(
            (name.ljust(width - len(figure)), name_style), (figure, value_style)
        )

    for row in rows:
        name, tone = row.move.title(), "$success" if row.value >= 0 else "$error"
        if row is rows[0]:
            best = f"▶ {name} best"
            fits = len(best) + len(ev(row.value, places)) < width
            heading = line(best if fits else f"▶ {name}", row.value, CHOSEN, CHOSEN)
        else:
            heading = line(f"  {name}", row.value, "bold", tone)
        yield clickable(heading, move_action(row.move))
        for hand, value in row.hands:
            yield line(f"    {hand_label(hand)}", value)
        worth = round(row.value * bet)
        in_chips = f"{'+' if worth > 0 else ''}{chips(worth, always_cents=True)}" if bet else ""
        bar = _bar(
            row.value / max(len(row.hands), 1), width - 2 - (_CHIPS_WIDTH if bet else 0), tone
        )
        yield bar.truncate(width - len(in_chips), pad=True) + Content.styled(in_chips, "$faint")


def _bar(value: float, width: int, tone: str) -> Content:
    """From the middle: to the left for a loss and to the right for a gain, up to one bet."""
    half = (width - 1) // 2
    length = round(min(abs(value), 1) * half)
    loss, gain = (length, 0) if value < 0 else (0, length)
    return Content.assemble(
        ("  " + "·" * (half - loss), "$faint"),
        ("━" * loss, tone),
        ("│", "$faint"),
        ("━" * gain, tone),
        ("·" * (half - gain), "$faint"),
    )
