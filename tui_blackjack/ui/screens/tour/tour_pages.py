"""The Tour's pages to read: its help, and the collection."""

from collections.abc import Iterable
from functools import partial

from rich.columns import Columns
from rich.panel import Panel
from rich.text import Text
from textual.widgets import Static

from tui_blackjack.play.tour.controller import TourController
from tui_blackjack.play.tour.seeds import format_seed
from tui_blackjack.play.tour.steps import GIVE_UP
from tui_blackjack.reports.common.rules_text import glossary, rules_in_full
from tui_blackjack.reports.tour import choices, stop_text
from tui_blackjack.reports.tour.ending_text import CollectionItem, collection_of
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import priority_binding, remappable_binding
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.menu_screen import ConfirmScreen
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.screens.table.rules_screen import topics
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText

_KEYS = "deal", "hit", "stand", "double", "split", "switch", "keep"


class TourHelpScreen(TabbedScreen):
    BINDINGS = [remappable_binding("rules", "back"), priority_binding("g", "give_up", "Give up")]

    def __init__(self, tour: TourController) -> None:
        tabs = {
            "How it goes": self._how_it_goes,
            "What you hold": self._held,
            "The rules here": self._rules,
            "What the words mean": self._words,
        }
        config = tour.state.config
        super().__init__(config.title, format_seed(config.seed), tabs)
        self._tour = tour

    async def _how_it_goes(self) -> ScrollingText:
        keys = appearance_of(self).keys
        said = [f"{keys[name]} {name}" for name in _KEYS]
        said += [f"{keys['hints']} spends a hint", f"{keys['values']} its values"]
        said.append("a number chooses.")
        return topics([*stop_text.help_topics(self._tour.state), ("Keys", ", ".join(said))])

    async def _held(self) -> ScrollingText:
        state = self._tour.state
        rows = [(each.name, choices.favour_text(each)) for each in state.held.favours]
        rows += [(card.name, card.text) for card in map(choices.trick_card, state.held.tricks)]
        deck = choices.deck_text(state.table.rules.deck) or "It is whole."
        rows += [("The deck", deck), ("", "")]
        for number in range(state.number, len(state.config.stops)):
            if place := state.place_at(number):
                rows.append((place.name, place.twist.sentence))
        return topics(rows)

    async def _rules(self) -> ScrollingText:
        state = self._tour.state
        unasked = () if state.config.asks_everything else ("Insurance",)
        rows = rules_in_full(state.table)
        return topics(row for row in rows if row[0] not in ("Bets", "Boosts", *unasked))

    async def _words(self) -> ScrollingText:
        return topics(glossary().items())

    async def action_give_up(self) -> None:
        async def give_up() -> None:
            if not self._tour.state.is_over:
                self._tour.take(GIVE_UP)
            await app.run_action("tours.show")

        app, question = self.app, "Give this tour up? It counts as a loss."
        await app.push_screen(ConfirmScreen("The Tour", question, "Yes, give it up", give_up))


class CollectionScreen(TabbedScreen):
    def __init__(self, context: PageContext) -> None:
        tabs = {
            f"{kind}: {sum(each.is_met for each in items)} of {len(items)}": partial(_page, items)
            for kind, items in collection_of(context.player).items()
        }
        super().__init__("Your collection", "★ marks what you have won with", tabs)


async def _page(items: Iterable[CollectionItem]) -> ScrollingText:
    return ScrollingText(Static(Columns(map(_card, items), padding=0)))


def _card(item: CollectionItem) -> Panel:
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
