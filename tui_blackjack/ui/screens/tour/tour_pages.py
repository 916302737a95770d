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
from tui_blackjack.reports.tour.ending_text import CollectionItem, collection_of, give_up_question
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import priority_binding, remappable_binding
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.menu_screen import ConfirmScreen
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.screens.table.rules_screen import topics
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText

_KEYS = "deal", "hit", "stand", "double", "split", "switch", "keep"


class TourHelpScreen(TabbedScreen):
    """The Tour's help: how it works, what the player holds, the rules and the glossary."""

    BINDINGS = [remappable_binding("rules", "back"), priority_binding("g", "give_up", "Give up")]

    def __init__(self, tour: TourController) -> None:
        tabs = {
            "How it goes": self._overview_tab,
            "What you hold": self._holdings_tab,
            "The rules here": self._rules_tab,
            "What the words mean": self._glossary_tab,
        }
        config = tour.state.config
        super().__init__(config.title, format_seed(config.seed), tabs)
        self._tour = tour

    async def _overview_tab(self) -> ScrollingText:
        keys = appearance_of(self).keys
        key_texts = [f"{keys[name]} {name}" for name in _KEYS]
        key_texts += [f"{keys['hints']} spends a hint", f"{keys['values']} its values"]
        key_texts.append("a number chooses.")
        return topics([*stop_text.help_topics(self._tour.state), ("Keys", ", ".join(key_texts))])

    async def _holdings_tab(self) -> ScrollingText:
        state = self._tour.state
        rows = [(each.name, choices.held_text(each)) for each in state.held.favours]
        rows += [(card.name, card.text) for card in map(choices.trick_card, state.held.tricks)]
        deck = choices.deck_text(state.table.rules.deck) or "It is whole."
        rows += [("The deck", deck), ("", "")]
        for number in range(state.number, len(state.config.stops)):
            if place := state.place_at(number):
                rows.append((place.name, place.twist.sentence))
        return topics(rows)

    async def _rules_tab(self) -> ScrollingText:
        state = self._tour.state
        unasked = () if state.config.asks_everything else ("Insurance",)
        rows = rules_in_full(state.table)
        return topics(row for row in rows if row[0] not in ("Bets", "Boosts", *unasked))

    async def _glossary_tab(self) -> ScrollingText:
        return topics(glossary().items())

    async def action_give_up(self) -> None:
        async def give_up() -> None:
            if not self._tour.state.is_over:
                self._tour.take(GIVE_UP)
            await app.run_action("tours.show")

        app, question = self.app, give_up_question(self._tour.state)
        await app.push_screen(ConfirmScreen("The Tour", question, "Yes, give it up", give_up))


class CollectionScreen(TabbedScreen):
    """The favours, tricks and places that the player has met, with a tab for each kind."""

    def __init__(self, context: PageContext) -> None:
        tabs = {
            f"{kind}: {sum(each.is_met for each in items)} of {len(items)}": partial(
                _collection_tab, items
            )
            for kind, items in collection_of(context.player).items()
        }
        super().__init__("Your collection", "★ marks what you have won with", tabs)


async def _collection_tab(items: Iterable[CollectionItem]) -> ScrollingText:
    return ScrollingText(Static(Columns(map(_card, items), padding=0)))


def _card(item: CollectionItem) -> Panel:
    if item.is_won:
        title, style = f"★ {item.name}", "accent"
    else:
        title, style = item.name, "heading" if item.is_met else "faint"
    return Panel(
        Text(item.text, "" if item.is_met else "faint"),
        title=Text(title, style),
        subtitle=Text(item.tag, "faint"),
        border_style=style if item.is_met else "felt.unlit",
        width=25,
        height=6,
        padding=0,
    )
