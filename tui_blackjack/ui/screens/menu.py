"""Table selection."""

from collections.abc import Iterable
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.binding import Binding
from textual.geometry import Size

from tui_blackjack.config.tables import built_in_tables, own_tables
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.figures import percent
from tui_blackjack.engine.money import chips
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.player import Player
from tui_blackjack.reports.rules import limits, rules_line
from tui_blackjack.solver.library import ready_solution
from tui_blackjack.ui.canvas import Canvas
from tui_blackjack.ui.felt.cards import SIZES, draw_card
from tui_blackjack.ui.screens.lists import MOVE, NUMBER_KEYS, ListPage
from tui_blackjack.ui.screens.page import QUIT
from tui_blackjack.ui.widgets.bars import Key, cursor_line, figure, spread, window
from tui_blackjack.ui.widgets.lines import clickable

_PLACES = [
    Key("P", "Practise", "practise"),
    Key("D", "Drills", "drills"),
    Key("C", "Chart", "chart"),
    Key("A", "Ask a hint", "ask"),
    Key("?", "Rules", "rules"),
    Key("H", "History", "history"),
    Key("S", "Stats", "stats"),
    Key("O", "Settings", "settings"),
]


class MenuPage(ListPage):
    """The other screens are imported when they are opened, to keep start-up short."""

    DEFAULT_CLASSES = "two-line-keys"
    BINDINGS = [
        *(Binding(key.name.lower(), key.action) for key in _PLACES),
        *NUMBER_KEYS,
    ]

    def __init__(self, player: Player, at: str) -> None:
        super().__init__()
        self._player = player
        own, self._faults = own_tables()
        self._tables = [*built_in_tables().values(), *own]
        self._edges: dict[Table, float] = {}
        self.cursor = next((row for row, t in enumerate(self._tables) if t.name == at), 0)

    @property
    def table(self) -> Table:
        """A broken file has a row too, and choosing it says what is wrong."""
        if self.cursor >= len(self._tables):
            raise BadInput(f"cannot use {self._faults[self.cursor - len(self._tables)]}")
        return self._tables[self.cursor]

    def heading(self) -> Text:
        return Text("Choose a table", "heading")

    def figures(self) -> Iterable[Text]:
        yield figure("Chips", chips(self._player.purse().bankroll()))

    def keys(self) -> Iterable[Key]:
        return Key("Enter", "Play", "choose"), MOVE, *_PLACES, QUIT

    def standing_notice(self) -> Text:
        if table := self._player.unfinished_table(practice=False):
            return Text(f"Your unfinished round at {table.title} comes first.", "accent")
        return Text()

    def row_count(self) -> int:
        return len(self._tables) + len(self._faults)

    def draw_rows(self, size: Size) -> RenderableType:
        columns = Text(f"{'Bets':>9}{'House edge':>13}", "faint")
        lines, last_needed, group = [], 0, ""
        for row, table in enumerate(self._tables):
            if group != (group := _group_of(table)):
                lines.append(spread(Text(group, "faint"), Text() if row else columns, size.width))
            figures = Text(f"{limits(table.rules):>9}{self._edge(table):>13}")
            name = Text(f"{row + 1 if row < 9 else ' '}  {table.title}", "heading")
            chosen = row == self.cursor
            lines += [
                cursor_line(spread(name, figures, size.width - 2), chosen, f"pick({row})"),
                clickable(
                    Text(f"     {rules_line(table.rules)}", "faint", no_wrap=True), f"pick({row})"
                ),
            ]
            last_needed = len(lines) - 1 if chosen else last_needed
        for row, fault in enumerate(self._faults, len(self._tables)):
            words = Text(f"Cannot use {fault}", "bad")
            for part, line in enumerate(words.wrap(self.app.console, size.width - 2)):
                lines.append(cursor_line(line, row == self.cursor and not part, f"pick({row})"))
            last_needed = len(lines) - 1 if row == self.cursor else last_needed
        room = size.height - len(lines) - 1
        if room > 0:
            return Group(_banner(size.width, room), Text(), *lines)
        return window(lines, last_needed, size.height)

    async def action_choose(self) -> None:
        await self.game.open_table(self.table)

    async def action_back(self) -> None:
        self.notice = Text("This is the first screen. Q quits.")

    async def action_practise(self) -> None:
        from tui_blackjack.ui.screens.practice import style_page

        await self.game.open(style_page(self.game, self.table))

    async def action_drills(self) -> None:
        await self.game.open_drills(self.table)

    async def action_chart(self) -> None:
        from tui_blackjack.ui.screens.chart import ChartPage

        await self.game.open_solved([self.table], partial(ChartPage, self.table))

    async def action_ask(self) -> None:
        from tui_blackjack.ui.screens.ask import AskPage

        await self.game.open_solved([self.table], partial(AskPage, self.table))

    async def action_rules(self) -> None:
        from tui_blackjack.ui.screens.rules import RulesPage

        await self.game.open(RulesPage(self.table))

    async def action_history(self) -> None:
        from tui_blackjack.ui.screens.history import HistoryPage

        await self.game.open(HistoryPage(self._player))

    async def action_stats(self) -> None:
        from tui_blackjack.ui.screens.stats import StatsPage

        await self.game.open(StatsPage(self._player))

    async def action_settings(self) -> None:
        from tui_blackjack.ui.screens.settings import SettingsPage

        await self.game.open(SettingsPage())

    def _edge(self, table: Table) -> str:
        if table not in self._edges and (solution := ready_solution(table.rules)):
            self._edges[table] = solution.house_edge
        return percent(self._edges[table], 3) if table in self._edges else "not solved"


def _group_of(table: Table) -> str:
    if table.name not in built_in_tables():
        return "Your tables"
    return "Variants" if table.base else "Games"


def _banner(width: int, room: int) -> Canvas:
    size = next(size for size in SIZES[2:] if size.height <= room)
    margin = int(room >= size.height + 2)
    canvas = Canvas(width, size.height + 2 * margin, "felt.plain")
    name, tagline = (
        ("TUI BLACKJACK", "felt.accent"),
        ("The exact value of every move", "felt.plain"),
    )
    lines = [[name], [], [tagline]] if size.height > 3 else [[name, ("   ", "felt.plain"), tagline]]
    cards_width = 2 * size.width + 4
    left = (width - cards_width - sum(len(text) for text, _ in lines[-1])) // 2
    for place, card in enumerate(parse_cards("As Jh")):
        draw_card(canvas, left + place * (size.width + 1), margin, card, size)
    for y, runs in enumerate(lines, (canvas.height - len(lines)) // 2):
        canvas.put(left + cards_width, y, *runs)
    return canvas
