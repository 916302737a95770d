"""The Tour's pages to read: its help, and the collection."""

from collections.abc import Iterable
from functools import partial

from rich.columns import Columns
from rich.panel import Panel
from rich.text import Text
from textual.widgets import Static

from tui_blackjack.play.tour.keeper import TourKeeper
from tui_blackjack.play.tour.seeds import written
from tui_blackjack.play.tour.steps import GIVE_UP
from tui_blackjack.reports.common.rules_text import glossary, rules_in_full
from tui_blackjack.reports.tour import choices, stop_text
from tui_blackjack.reports.tour.ending_text import Item, collection_of
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import in_order, remappable
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.menu_screen import ConfirmScreen
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.screens.table.rules_screen import topics
from tui_blackjack.ui.widgets.reading import Reading

_KEYS = "deal", "hit", "stand", "double", "split", "switch", "keep"


class TourHelpScreen(TabbedScreen):
    BINDINGS = [remappable("rules", "back"), in_order("g", "give_up", "Give up")]

    def __init__(self, tour: TourKeeper) -> None:
        tabs = {
            "How it goes": self._how_it_goes,
            "What you hold": self._held,
            "The rules here": self._rules,
            "What the words mean": self._words,
        }
        book = tour.journey.book
        super().__init__(book.title, written(book.seed), tabs)
        self._tour = tour

    async def _how_it_goes(self) -> Reading:
        keys = appearance_of(self).keys
        said = [f"{keys[name]} {name}" for name in _KEYS]
        said += [f"{keys['hints']} spends a hint", f"{keys['values']} its values"]
        said.append("a number chooses.")
        return topics([*stop_text.how_it_goes(self._tour.journey), ("Keys", ", ".join(said))])

    async def _held(self) -> Reading:
        journey = self._tour.journey
        rows = [(each.name, choices.favour_text(each)) for each in journey.held.favours]
        rows += [(card.name, card.text) for card in map(choices.trick_card, journey.held.tricks)]
        deck = choices.deck_text(journey.table.rules.deck) or "It is whole."
        rows += [("The deck", deck), ("", "")]
        for number in range(journey.number, len(journey.book.stops)):
            if place := journey.place_at(number):
                rows.append((place.name, place.twist.sentence))
        return topics(rows)

    async def _rules(self) -> Reading:
        journey = self._tour.journey
        unasked = () if journey.book.asks_everything else ("Insurance",)
        rows = rules_in_full(journey.table)
        return topics(row for row in rows if row[0] not in ("Bets", "Boosts", *unasked))

    async def _words(self) -> Reading:
        return topics(glossary().items())

    async def action_give_up(self) -> None:
        async def give_up() -> None:
            if not self._tour.journey.is_over:
                self._tour.take(GIVE_UP)
            await app.run_action("tours.show")

        app, question = self.app, "Give this tour up? It counts as a loss."
        await app.push_screen(ConfirmScreen("The Tour", question, "Yes, give it up", give_up))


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
