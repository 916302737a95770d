"""The hint panel: the best move and its reason, and between rounds how the last one went."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_blackjack.coach.judging.prices import Decision
from tui_blackjack.coach.judging.reasons import explain_move, hint_reason
from tui_blackjack.engine import Cents, Phase, Position
from tui_blackjack.reports.learning.hints import points_in_short
from tui_blackjack.reports.table.remarks import costliest_slip, decision_result_text, decision_text
from tui_blackjack.strategy.advisor import Advisor, HintRow
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.widgets import side_panel
from tui_blackjack.ui.widgets.side_panel import PanelLine

_Parts = Iterator[list[PanelLine]]


class _Advice(NamedTuple):
    advisor: Advisor
    position: Position
    bet: Cents
    only_values: bool


class _LastRound(NamedTuple):
    advisor: Advisor
    decisions: tuple[Decision, ...]


class HintPanel(side_panel.SidePanel):
    """The side panel with advice on a position, a finished round's decisions, or a message."""

    shows_points = False  # beside the values at the switch
    _shown: tuple[_Advice | _LastRound | str, str] = "", ""

    def advise(
        self, advisor: Advisor, position: Position, bet: Cents, only_values: bool = False
    ) -> None:
        """Show the hint for a position."""
        self._show(_Advice(advisor, position, bet, only_values))

    def show_last_round(self, advisor: Advisor, decisions: Sequence[Decision]) -> None:
        """Show how each decision of the last round went."""
        self._show(_LastRound(advisor, tuple(decisions)))

    def say(self, words: str) -> None:
        """Show a message in place of a hint."""
        self._show(words)

    @property
    def rows(self) -> list[HintRow]:
        """The moves and their values, best first; empty unless a position is shown."""
        subject = self._shown[0]
        return subject.advisor.hint(subject.position) if isinstance(subject, _Advice) else []

    def parts(self, width: int) -> _Parts:
        subject, detail = self._shown
        if isinstance(subject, str):
            yield [side_panel.heading("Hint", "", width)]
            yield side_panel.wrapped(subject, width, "page.faint")
        elif isinstance(subject, _LastRound):
            yield from self._last_round(subject, width)
        elif subject.only_values or detail == "values":
            yield from self._with_values(subject, width)
        else:
            yield [side_panel.heading("Hint", "", width)]
            yield [side_panel.move_line(self.rows[0].move, is_best=True)]
            why = hint_reason(subject.advisor, subject.position)
            yield side_panel.wrapped(why, width, "page.plain")
            yield self._values_key("shows")

    def _with_values(self, advice: _Advice, width: int) -> _Parts:
        advisor, position, bet, only_values = advice
        values = list(side_panel.ranked(self.rows, width, bet))
        yield [side_panel.heading("Hint", "on average", width)]
        yield values
        if only_values:
            return
        why = side_panel.wrapped(
            explain_move(advisor, position).partition(". ")[2], width, "page.plain"
        )
        extras = [self._values_key("hides")]
        if self.shows_points and position.phase is Phase.SWITCH and not advisor.rules.boosts:
            points = points_in_short(advisor, position)
            extras.insert(0, side_panel.wrapped(points, width, "page.faint"))
        yield from self._parts_that_fit([why, *extras], taken=1 + len(values))

    def _last_round(self, last: _LastRound, width: int) -> _Parts:
        """Yield every decision if there is room; or else the mistakes, and a count of the rest."""
        slip = costliest_slip(last.decisions)

        def lines(decision: Decision) -> list[PanelLine]:
            tone = "page.bad" if decision.is_mistake else "page.good"
            said = side_panel.wrapped(decision_text(decision), width, "page.plain")
            said += side_panel.wrapped(decision_result_text(decision), width, tone)
            if decision is slip:
                why = hint_reason(last.advisor, decision.position, decision.move)
                said += side_panel.wrapped(why, width, "page.faint")
            return said

        shown = [(decision, lines(decision)) for decision in last.decisions]
        left_out: list[Decision] = []
        while len(shown) > 1 and _height(shown, left_out) > self.size.height:
            least = min(shown, key=lambda each: (each[0].is_mistake, each[0].cost))
            shown.remove(least)
            left_out.append(least[0])
        yield [side_panel.heading("Last round", "", width)]
        yield from (part for _, part in shown)
        if left_out:
            right = sum(not each.is_mistake for each in left_out)
            yield side_panel.wrapped(f"{len(left_out)} more: {right} right.", width, "page.faint")
        elif not shown:
            yield side_panel.wrapped("You had nothing to decide.", width, "page.faint")

    def _parts_that_fit(self, parts: list[list[PanelLine]], taken: int) -> _Parts:
        """Yield the first part, and as many more as fit whole."""
        for part in parts:
            taken += len(part)
            if part is parts[0] or taken <= self.size.height:
                yield part

    def _values_key(self, verb: str) -> list[PanelLine]:
        key = appearance_of(self).keys["values"]
        return [([(key, "page.accent"), (f" {verb} the values", "page.faint")], "values")]

    def _show(self, subject: _Advice | _LastRound | str) -> None:
        if (shown := (subject, appearance_of(self).settings.hints)) != self._shown:
            self._shown = shown
            self.repaint()


def _height(shown: Sequence[tuple[Decision, list[PanelLine]]], left_out: Sequence[Decision]) -> int:
    """Return the lines needed, with the heading and the line that counts what is left out."""
    return 1 + sum(len(part) for _, part in shown) + (1 if left_out else 0)
