"""What the command palette offers: our screens, and every table."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tui_blackjack.config.tables import all_tables
from tui_blackjack.ui.pages import PAGES

_SCREENS = {
    "Home": "home",
    "The Tour": "tour",
    "Today's deal": "daily",
    "Choose a table": "choose_table",
    **{page.title: f"open('{name}')" for name, page in PAGES.items()},
    "Quit": "quit",
}


class Places(Provider):
    """A table's name is the player's text, so every entry is Content and never markup."""

    async def discover(self) -> Hits:
        for name, command in self._commands():
            yield DiscoveryHit(Content(name), command)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for name, command in self._commands():
            score, offsets = matcher.fuzzy_search.match(query, name)
            if score:
                text = Content(name)
                for offset in offsets:
                    text = text.stylize(matcher.match_style, offset, offset + 1)
                yield Hit(score, text, command)

    def _commands(self) -> Iterator[tuple[str, Callable[[], Awaitable[bool]]]]:
        run = self.app.run_action
        for table in all_tables()[0]:
            yield f"Play {table.title}", partial(run, ("app", "sit", (table,)))
        for name, action in _SCREENS.items():
            yield name, partial(run, ("app", "jump", (action,)))
