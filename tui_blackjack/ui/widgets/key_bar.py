"""The keys that work now. Textual's Footer takes 50 ms to change, too long for every move."""

from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui_blackjack.ui.widgets.line import ACCENT, CHOSEN, clickable


class Offer(NamedTuple):
    key: str
    label: str
    action: str


class KeyBar(Widget):
    DEFAULT_CSS = """
    KeyBar { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }
    """

    offers: reactive[tuple[Offer, ...]] = reactive(())
    chosen: reactive[str | None] = reactive(None)  # the action that the arrows have picked
    auto_links = reactive(False)

    def render(self) -> Content:
        return _bar(self.offers, self.chosen, self.size.width)


@lru_cache(maxsize=32)
def _bar(offers: tuple[Offer, ...], chosen: str | None, width: int) -> Content:
    """As many as fit, in order."""
    bar = Content()
    for key, label, action in offers:
        item = Content.assemble((key, ACCENT), f" {label}")
        if action == chosen:
            item = Content.styled(f"▶ {label}", CHOSEN)
        if bar.cell_length + item.cell_length > width:
            break
        bar = Content.assemble(bar, clickable(item, action), "  ")
    return bar
