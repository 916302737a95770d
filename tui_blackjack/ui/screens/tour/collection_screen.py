"""Every favour, trick and place: those that were met, those won with, and outlines of the rest."""

from collections.abc import Iterable
from functools import partial

from rich.columns import Columns
from rich.panel import Panel
from rich.text import Text
from textual.widgets import Static

from tui_blackjack.reports.tour.collected import Item, collection_of
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.widgets.reading import Reading


class CollectionScreen(TabbedScreen):
    def __init__(self, here: Here) -> None:
        tabs = {
            f"{kind}: {sum(each.is_met for each in items)} of {len(items)}": partial(_page, items)
            for kind, items in collection_of(here.player).items()
        }
        super().__init__("Your collection", "★ marks what you have won with", tabs)


async def _page(items: Iterable[Item]) -> Reading:
    return Reading(Static(Columns(map(_card, items), padding=0)))


def _card(item: Item) -> Panel:
    style = "accent" if item.is_won else "heading" if item.is_met else "faint"
    return Panel(
        Text(item.text, "" if item.is_met else "faint"),
        title=Text(f"{'★ ' * item.is_won}{item.name}", style),
        subtitle=Text(item.tag, "faint"),
        border_style=style if item.is_met else "felt.unlit",
        width=25,
        height=6,
        padding=0,
    )
