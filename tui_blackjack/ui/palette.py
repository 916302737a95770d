"""What the command palette offers: our screens, and every table."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tui_blackjack.ui.pages import PAGES, action_for

_SCREENS = {
    "Home": ("home", ""),
    "The Tour": ("tour", "A run of eight stops, with favours and tolls."),
    "Today's deal": ("daily", "The daily challenge, the same for everyone."),
    "Today's tour": ("today", "The day's tour, the same for everyone."),
    "Choose a table": ("choose_table", "More games and variants."),
    **{page.title: (action_for(name), page.about) for name, page in PAGES.items()},
    "Save a pocket card": ("save_card", "The chart as a cheat sheet, to print."),
    "Quit": ("quit", "Exit. Everything is saved."),
}
_FOUND_BY_ITS_WORDS = 0.1  # a score below that of any name


class Destinations(Provider):
    """A table's name is the player's text, so every entry is Content and never markup."""

    async def discover(self) -> Hits:
        for name, _, command in self._commands():
            yield DiscoveryHit(Content(name), command)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for name, about, command in self._commands():
            score, offsets = matcher.fuzzy_search.match(query, name)
            text = Content(name)
            for offset in offsets if score else ():
                text = text.stylize(matcher.match_style, offset, offset + 1)
            if len(query) > 2 and query.strip().lower() in f"{name} {about}".lower():
                score += _FOUND_BY_ITS_WORDS
            if score:
                yield Hit(score, text, command)

    def _commands(self) -> Iterator[tuple[str, str, Callable[[], Awaitable[bool]]]]:
        from tui_blackjack.config.tables import all_tables
        from tui_blackjack.reports.rules_text import words_to_find

        run = self.app.run_action
        for table in all_tables()[0]:
            yield (
                f"Play {table.title}",
                words_to_find(table),
                partial(run, ("app", "sit", (table,))),
            )
        for name, (action, about) in _SCREENS.items():
            yield name, about, partial(run, ("app", "jump", (action,)))
