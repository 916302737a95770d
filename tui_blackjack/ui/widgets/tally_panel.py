"""What a large terminal has room for: how the sitting is going."""

from collections.abc import Iterator

from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.money import Cents, signed_chips
from tui_blackjack.play.tally import Tally
from tui_blackjack.ui.felt.canvas import Canvas, Run
from tui_blackjack.ui.widgets.painted import Painted
from tui_blackjack.ui.widgets.side_panel import labelled

_Line = tuple[Run, Run]  # at the left and at the right


class TallyPanel(Painted):
    DEFAULT_CSS = """
    TallyPanel { display: none; width: 23vw; max-width: 32; height: 1fr; margin: 0 1; }
    """

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading
        self.shown: tuple[Tally, dict[str, str]] = Tally(), {}

    def show(self, tally: Tally, figures: dict[str, str]) -> None:
        if (tally, figures) != self.shown:
            self.shown = tally, figures
            self.repaint()

    def paint(self) -> Canvas:
        canvas = Canvas(*self.size, "page.plain")
        for y, (left, right) in zip(range(canvas.height), self._lines(), strict=False):
            canvas.put(0, y, *labelled(left, right, canvas.width))
        return canvas

    def _lines(self) -> Iterator[_Line]:
        tally, figures = self.shown
        blank = "", "page.plain"
        yield (self._heading, "page.heading"), _gain(tally.net)
        yield (f"{tally.won} won, {tally.even} even, {tally.lost} lost", "page.faint"), blank
        for name, figure in figures.items():
            yield (name, "page.plain"), (figure, "page.accent")
        if tally.latest and self.size.height > len(figures) + 4:  # room for a round beneath
            yield blank, blank
            yield ("Last rounds", "page.heading"), blank
        for hands, dealer, net in tally.latest:
            yours = " ".join(map(_short, hands)) if len(hands) <= 4 else f"{len(hands)} hands"
            yield (f"{yours} against {_short(dealer)}", "page.faint"), _gain(net)


def _short(hand: Hand) -> str:
    return "A,10" if hand.blackjack else str(hand.total)


def _gain(net: Cents) -> Run:
    return signed_chips(net), "page.good" if net > 0 else "page.bad" if net else "page.faint"
