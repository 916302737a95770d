"""Beside the Tour's felt: the twist, the toll, and the favours or the coach's reason."""

from collections.abc import Iterator

from tui_blackjack.engine.money import chips
from tui_blackjack.play.tour.journey import Journey
from tui_blackjack.reports.tour_text import favours_in_force, standing_text
from tui_blackjack.ui.widgets.side_panel import PanelLine, SidePanel, heading, labelled, wrapped


class StopPanel(SidePanel):
    _journey: Journey | None = None
    _advice = ""

    def show(self, journey: Journey, advice: str) -> None:
        self._journey, self._advice = journey, advice
        self.repaint()

    def parts(self, width: int) -> Iterator[list[PanelLine]]:
        if not (journey := self._journey):
            return
        stop = journey.visits[-1].stop
        yield [heading("The twist", "", width), *wrapped(stop.twist, width, "page.plain")]
        tone = "page.good" if journey.purse >= stop.toll else "page.bad"
        covered = min(width * journey.purse // stop.toll, width)
        yield [
            (labelled(("The toll", "page.heading"), (chips(stop.toll), "page.accent"), width), ""),
            ([("━" * covered, tone), ("·" * (width - covered), "page.faint")], ""),
            *wrapped(standing_text(journey), width, tone),
        ]
        if self._advice:
            yield [heading("Next time", "", width), *wrapped(self._advice, width, "page.plain")]
        else:
            felt = "\n".join(favours_in_force(journey))
            yield [heading("Your favours", "", width), *wrapped(felt, width, "page.plain")]
