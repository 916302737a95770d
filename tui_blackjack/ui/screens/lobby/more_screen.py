"""Everything that home has no row for."""

from collections.abc import Iterable

from tui_blackjack.ui.pages import PAGES, Here, action_for
from tui_blackjack.ui.screens.common.browse_screen import BrowseScreen, Entry
from tui_blackjack.ui.screens.lobby.lobby_keys import LOBBY_KEYS, sit_at_number

_GROUPS = {
    "Play": {"practise": "P", "build": "B", "set_out": ""},
    "Look it up": {"chart": "C", "ask": "A", "rules": "?"},
    "For a real casino": {"company": "", "rehearsal": "", "plan": "T", "count": "K"},
    "You": {"records": "R", "collection": "", "stats": "S", "history": "H", "settings": "O"},
}


class MoreScreen(BrowseScreen):
    BINDINGS = LOBBY_KEYS

    def __init__(self, here: Here) -> None:
        super().__init__("More", "These keys work at home too.")
        self.title_bar.heading, self.title_bar.note = "Everything else", here.table.title

    def entries(self) -> Iterable[Entry]:
        for group, pages in _GROUPS.items():
            yield Entry(group)
            if group == "Play":
                about = "The usual casino game, Free Bet, Spanish 21, their variants, and your own."
                yield Entry("More tables", "app.choose_table", about, "Ks Ah", "M")
            for name, key in pages.items():
                page = PAGES[name]
                yield Entry(page.title, f"app.{action_for(name)}", page.about, page.cards, key)

    def first_row(self) -> int:
        return 1

    async def action_pick(self, number: int) -> None:
        await sit_at_number(self, number)
