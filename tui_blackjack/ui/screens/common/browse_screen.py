"""A list to choose from, beside a picture of the entry that the cursor is on."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from tui_blackjack.engine import Table
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.menu_screen import CHOOSING_KEY, Menu
from tui_blackjack.ui.widgets.pictures import HandsPicture, Headline

_LABEL_WIDTH = 35


class MenuEntry(NamedTuple):
    """One row of a `BrowseScreen`, with the description and cards of its preview."""

    label: str
    action: str = ""  # none for a heading
    about: str = ""
    cards: str = ""  # groups of them, parted by "|"
    key: str = ""
    note: str = ""  # at the right
    table: Table | None = None


class BrowseScreen(GameScreen):
    """A menu beside a preview of the highlighted entry.

    A subclass supplies `entries`, which are listed again whenever the screen is uncovered.
    """

    DEFAULT_CSS = """
    BrowseScreen {
        Horizontal { margin: 1 0; }
        Headline { display: none; }
        Menu { width: 38; height: 100%; background: $page; text-wrap: nowrap; }
        #preview { padding-left: 3; }
        HandsPicture { height: 7; margin-bottom: 1; }
        &.tall Headline { display: block; height: 5; }
        &.tall Horizontal { max-height: 26; }
        &.tall HandsPicture { height: 12; }
    }
    """
    BINDINGS = [CHOOSING_KEY]

    def __init__(self, heading: str, purpose: str, table: Table | None = None) -> None:
        super().__init__(heading, table=table)
        self.menu = Menu()
        self._headline = Headline(heading, purpose)
        self._hands, self._about = HandsPicture(), Static()
        self.listed: list[MenuEntry] = []
        self.action_relist()

    def entries(self) -> Iterable[MenuEntry]:
        raise NotImplementedError

    def first_row(self) -> int:
        """Return the row to put the cursor on when the list has changed."""
        return self.menu.highlighted or 0

    @property
    def highlighted(self) -> MenuEntry:
        return self.listed[self.menu.highlighted or 0]

    def body(self) -> ComposeResult:
        with Vertical(classes="column"):
            yield self._headline
            yield Horizontal(self.menu, Vertical(self._hands, self._about, id="preview"))

    def on_screen_resume(self) -> None:
        if self.was_covered:
            self.act("relist")

    def action_relist(self) -> None:
        if (entries := list(self.entries())) != self.listed:
            self.listed, row = entries, self.menu.highlighted
            self.menu.set_options(Option(_line(each), disabled=not each.action) for each in entries)
            self.menu.highlighted = row
            self.menu.highlighted = self.first_row()
            self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        entry = self.highlighted
        self._hands.groups = tuple(
            (parse_cards(each), "") for each in entry.cards.split("|") if each
        )
        title = entry.table.title if entry.table else entry.label.strip()
        self._about.update(Content.assemble((title, "bold $primary"), "\n\n", entry.about))

    async def action_choose(self) -> None:
        await self.app.run_action(self.highlighted.action, self)


def _line(entry: MenuEntry) -> Content:
    if not entry.action:
        return Content(f" {entry.label}")
    label = Content.assemble((f" {entry.key:1}  ", "bold"), entry.label)
    return label.truncate(_LABEL_WIDTH + 1 - len(entry.note), ellipsis=True, pad=True) + entry.note
