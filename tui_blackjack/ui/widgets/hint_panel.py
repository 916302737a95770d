"""The best move and a reason; and, for a player who asks, what every move is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_blackjack.coach.judging.reasons import advice, charts_near_tie, hands_label, plain_reason
from tui_blackjack.engine import Cents, Phase, Position
from tui_blackjack.reports.learning.hints import points_in_short, switch_margin
from tui_blackjack.strategy.advisor import Advisor, HintRow
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.widgets import side_panel

_IDLE = "The best move appears here when you have a choice."


class _Subject(NamedTuple):
    advisor: Advisor
    position: Position
    bet: Cents
    only_values: bool


class HintPanel(side_panel.SidePanel):
    _shown: tuple[_Subject | str, str] = "", ""

    def advise(
        self, advisor: Advisor, position: Position, bet: Cents, only_values: bool = False
    ) -> None:
        self._show(_Subject(advisor, position, bet, only_values))

    def say(self, words: str = _IDLE) -> None:
        self._show(words)

    @property
    def rows(self) -> list[HintRow]:
        subject = self._shown[0]
        return [] if isinstance(subject, str) else subject.advisor.hint(subject.position)

    def parts(self, width: int) -> Iterator[list[side_panel.PanelLine]]:
        subject, detail = self._shown
        if isinstance(subject, str):
            yield [side_panel.heading("Hint", "", width)]
            yield side_panel.wrapped(subject, width, "page.faint")
            return
        advisor, position, bet, only_values = subject
        if has_values := only_values or detail == "values":
            yield [side_panel.heading("Hint", "on average", width)]
            yield list(side_panel.ranked(self.rows, width, bet))
        else:
            yield [side_panel.heading("Hint", "", width)]
            charts = charts_near_tie(advisor, position)
            yield list(_best([row for row in self.rows if charts in (None, row.move)], width))
        if not only_values:
            why = _in_full(advisor, position) if has_values else _in_short(advisor, position, bet)
            yield side_panel.wrapped(why, width, "page.plain")
            key = appearance_of(self).keys["values"]
            label = " hides the values" if has_values else " shows the values"
            yield [([(key, "page.accent"), (label, "page.faint")], "values")]

    def _show(self, subject: _Subject | str) -> None:
        if (shown := (subject, appearance_of(self).settings.hints)) != self._shown:
            self._shown = shown
            self.repaint()


def _best(rows: list[HintRow], width: int) -> Iterator[side_panel.PanelLine]:
    """At the switch, both pairs of hands."""
    for row in rows if rows[0].hands else rows[:1]:
        yield side_panel.move_line(row.move, is_best=row is rows[0])
        for runs, _ in side_panel.wrapped(
            hands_label(hand for hand, _ in row.hands), width - 4, "page.plain"
        ):
            yield [("    ", "page.plain"), *runs], ""


def _in_short(advisor: Advisor, position: Position, bet: Cents) -> str:
    if position.phase is Phase.SWITCH:
        return switch_margin(advisor, position, bet)
    if charts_near_tie(advisor, position):
        return advice(advisor, position).partition(". ")[2]
    return plain_reason(advisor, position)


def _in_full(advisor: Advisor, position: Position) -> str:
    if advisor.rules.boosts:  # so no chart or points would do
        return plain_reason(advisor, position)
    if position.phase is Phase.SWITCH:
        return points_in_short(advisor, position)
    values, taught = advisor.move_values(position), taught_move(advisor, position)
    also = f" The chart says {taught}, which is fine." * (values[taught] < max(values.values()))
    why = advice(advisor, position)
    return why if charts_near_tie(advisor, position) else why.partition(". ")[2] + also
