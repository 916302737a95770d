"""The legal moves, ranked by EV."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_blackjack.coach.judging.reasons import reason
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.moves import Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.reports.hints import points_text
from tui_blackjack.strategy.advisor import Advisor, HintRow
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.ui.widgets.side_panel import PanelLine, SidePanel, heading, ranked, wrapped

_EV_EXPLAINED = "EV is what a move wins on average, in bets. Under it is the same in chips."


class _Subject(NamedTuple):
    advisor: Advisor
    position: Position | None
    idle: str
    why: bool
    bet: Cents


class HintPanel(SidePanel):
    _subject: _Subject | None = None

    def advise(
        self,
        advisor: Advisor,
        position: Position | None,
        bet: Cents,
        idle: str = _EV_EXPLAINED,
        why: bool = True,
    ) -> None:
        """With no position it says `idle`. With `why`, the reason follows the values."""
        if (subject := _Subject(advisor, position, idle, why, bet)) != self._subject:
            self._subject = subject
            self.repaint()

    @property
    def rows(self) -> list[HintRow]:
        subject = self._subject
        return subject.advisor.hint(subject.position) if subject and subject.position else []

    def parts(self, width: int) -> Iterator[list[PanelLine]]:
        if not self._subject:
            return
        advisor, position, words, why, bet = self._subject
        yield [heading("Hint", "EV, chips" if position else "", width)]
        if position:
            yield list(ranked(self.rows, width, 3, bet))
            words = why_text(advisor, position) if why else ""
        yield wrapped(words, width, "page.faint")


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
