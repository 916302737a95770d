"""The keys that work now. Textual's Footer takes 50 ms to change, too long for every move."""

from typing import NamedTuple

from textual.reactive import var

from tui_blackjack.ui.felt.canvas import Canvas, width_of
from tui_blackjack.ui.widgets.painted import Painted


class Offer(NamedTuple):
    key: str
    label: str
    action: str


class KeyBar(Painted):
    DEFAULT_CSS = """
    KeyBar { height: 1; }
    """

    offers: var[tuple[Offer, ...]] = var((), init=False)
    chosen: var[str | None] = var(None, init=False)  # the action that the arrows have picked

    def watch_offers(self) -> None:
        self.repaint()

    watch_chosen = watch_offers

    def paint(self) -> Canvas:
        """As many as fit, in order."""
        canvas, x = Canvas(*self.size, "bar.plain"), 1
        for key, label, action in self.offers:
            runs = [(key, "bar.accent"), (f" {label}", "bar.plain")]
            if action == self.chosen:
                runs = [(f"▶ {label}", "chosen")]
            if x + width_of(runs) >= canvas.width:
                break
            canvas.put(x, 0, *runs, action=action)
            x += width_of(runs) + 2
        return canvas
