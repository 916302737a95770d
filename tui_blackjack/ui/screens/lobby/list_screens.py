"""The lists that home leads to: the tables, and everything that it has no row for."""

from collections.abc import Iterable, Iterator

from tui_blackjack.config.built_in import GAMES, game_of
from tui_blackjack.config.tables import all_tables
from tui_blackjack.engine import BadInput, Table, chips, pluralise
from tui_blackjack.play.common.player import Player
from tui_blackjack.reports.common.rules_text import edge_in_words, limits, table_summary
from tui_blackjack.solver.edges import known_edge
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.pages import PAGES, PageContext, action_for
from tui_blackjack.ui.screens.common.browse_screen import BrowseScreen, MenuEntry
from tui_blackjack.ui.screens.lobby.home_screen import LOBBY_KEYS, sit_at_number

_CARDS = {"switch": "5h Kc|Qd 6s", "free-bet": "8h 8c", "spanish-21": "6s 7s 8s"}
_GROUPS = {
    "Play": {"practise": "P", "build": "B", "set_out": ""},
    "Look it up": {"chart": "C", "ask": "A", "rules": "?"},
    "For a real casino": {"company": "", "rehearsal": "", "plan": "T", "count": "K"},
    "You": {"records": "R", "collection": "", "stats": "S", "history": "H", "settings": "O"},
}


class TableSelectionScreen(BrowseScreen):
    """The list of tables, in which each game's variants can be folded away."""

    BINDINGS = [
        *LOBBY_KEYS,
        priority_binding("b", "app.open('build')", "Build"),
        priority_binding("l", "learn"),
        priority_binding("right", "fold(False)"),
        priority_binding("left", "fold(True)"),
    ]
    action_pick = sit_at_number

    def __init__(self, player: Player, at: Table) -> None:
        self._name_to_highlight = at.name
        self._unfolded = {game_of(at)} - {at.name}
        super().__init__("Tables", "Choose a game.")
        self.title_bar.heading = "Choose a table"
        self.title_bar.figures = (("Bankroll", chips(player.purse().bankroll())),)

    def entries(self) -> Iterator[MenuEntry]:
        tables, errors = all_tables()
        for game in GAMES:
            family = [table for table in tables if game_of(table) == game]
            variants = [table for table in family if table.name != game]
            yield from (_table_entry(table) for table in family if table.name == game)
            if variants and game in self._unfolded:
                yield from (_table_entry(table, "  ") for table in variants)
            elif variants:
                names = "\n".join(table.title for table in variants)
                label = f"  ▶ {pluralise(len(variants), 'variant')}"
                cards = _CARDS.get(game, "As Kh")
                yield MenuEntry(label, "fold(False)", f"Enter lists them.\n\n{names}", cards)
        own = [_table_entry(table) for table in tables if game_of(table) is None]
        own += [
            MenuEntry("A file with a fault", "tables.play", f"Cannot use {error}")
            for error in errors
        ]
        if own:
            yield from (MenuEntry(""), MenuEntry("Your tables"), *own)

    def first_row(self) -> int:
        names = [each.table.name if each.table else None for each in self.listed]
        at, self._name_to_highlight = self._name_to_highlight, ""
        return names.index(at) if at in names else super().first_row()

    def table_in_view(self) -> Table:
        """Return the highlighted table. On a broken file's row, raise `BadInput` to say why."""
        if self.highlighted.action == "tables.play" and not self.highlighted.table:
            raise BadInput(self.highlighted.about)
        above = self.listed[(self.menu.highlighted or 0) :: -1]
        return next(each.table for each in above if each.table)

    def action_fold(self, away: bool) -> None:
        """Hide the highlighted game's variants if `away`, or else list them."""
        game = game_of(self.table_in_view())
        self._unfolded = self._unfolded - {game} if away else self._unfolded | {game}
        self._name_to_highlight = game if away and game else ""
        self.action_relist()

    async def action_learn(self) -> None:
        await self.run_app_action("learning.open", self.table_in_view())


def _table_entry(table: Table, indent: str = "") -> MenuEntry:
    edge = known_edge(table.rules)
    paragraphs = [table_summary(table), f"Bets are {limits(table.rules).replace('-', ' to ')}."]
    if edge is not None:
        paragraphs.append(edge_in_words(edge))
    about = "\n\n".join(paragraphs)
    cards = _CARDS.get("switch" if table.rules.can_switch else table.name, "As Kh")
    key = str(GAMES.index(table.name) + 1) if table.name in GAMES[:2] else ""
    return MenuEntry(indent + table.title, "tables.play", about, cards, key, table=table)


class MoreScreen(BrowseScreen):
    """The "Everything else" list, of the pages that home has no row for."""

    BINDINGS = LOBBY_KEYS
    action_pick = sit_at_number

    def __init__(self, context: PageContext) -> None:
        super().__init__("More", "These keys work at home too.")
        self.title_bar.heading, self.title_bar.note = "Everything else", context.table.title

    def entries(self) -> Iterable[MenuEntry]:
        for group, pages in _GROUPS.items():
            yield MenuEntry(group)
            if group == "Play":
                about = "The usual casino game, Free Bet, Spanish 21, their variants, and your own."
                yield MenuEntry("More tables", "lobby.choose_table", about, "Ks Ah", "M")
            for name, key in pages.items():
                page = PAGES[name]
                yield MenuEntry(page.title, action_for(name), page.about, page.cards, key)

    def first_row(self) -> int:
        return 1
