"""The legal moves, ranked by EV."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui_blackjack.coach.reasons import points_sums, reason
from tui_blackjack.engine.figures import ev
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.moves import Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.reports.rounds import total_text
from tui_blackjack.strategy.advisor import Advisor, HintRow
from tui_blackjack.strategy.chart import hand_name
from tui_blackjack.ui.keyboard import move_action
from tui_blackjack.ui.widgets.line import CHOSEN, clickable

_EV_EXPLAINED = "EV is what a move wins on average, in bets, with best play after it."


class _Subject(NamedTuple):
    advisor: Advisor
    position: Position | None
    idle: str
    why: bool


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
    ) -> None:
        """With no position it says `idle`. With `why`, the reason follows the values."""
        self._subject = _Subject(advisor, position, idle, why)

    def render(self) -> Content:
        if self._subject is None:
            return Content()
        advisor, position, idle, why = self._subject
        width = self.size.width
        parts = [Content.assemble("\n", ("Hint".ljust(width - 2), "bold"), ("EV", "$faint"))]
        if position is None:
            parts.append(Content.styled(idle, "$faint"))
        else:
            parts.append(ranking(advisor.hint(position), width, places=3))
            if why:
                parts.append(Content.styled(_why(advisor, position), "$faint"))
        return Content("\n\n").join(parts)


def ranking(rows: list[HintRow], width: int, places: int) -> Content:
    return Content("\n").join(_lines(rows, width, places))


def _why(advisor: Advisor, position: Position) -> str:
    if position.phase is not Phase.SWITCH:
        return reason(advisor, position, advisor.best_move(position)).replace(". ", ".\n")
    sums = points_sums(advisor, position)
    scores = "".join(f"{move.title()} scores\n {sums[move]}\n" for move in position.moves)
    return f"{scores}\nThe chart lists the points for each hand."


def _lines(rows: list[HintRow], width: int, places: int) -> Iterator[Content]:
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
            yield line(f"    {_hand_label(hand)}", value)
        yield _bar(row.value / max(len(row.hands), 1), width - 2, tone)


def _hand_label(hand: Hand) -> str:
    """A pair is named as one, since its value may come from splitting it."""
    return hand_name(hand) if len(set(hand.values)) == 1 and hand.total < 20 else total_text(hand)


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
