"""Past rounds, newest first."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.engine import BadInput
from tui_blackjack.reports.common.rounds import dealer_text, total_text
from tui_blackjack.reports.records.results import gain
from tui_blackjack.store.history import History, PastRound
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.waiting_screens import solved
from tui_blackjack.ui.screens.records.past_round_screen import PastRoundScreen
from tui_blackjack.ui.widgets.cells import RowTable

_PAGE = 100  # rounds, so that a long history opens as fast as a short one
_COLUMNS = {"Round": 6, "When": 12, "Table": 21, "Hands": 20, "Result": 7}


class HistoryScreen(GameScreen):
    AUTO_FOCUS = "DataTable"
    BINDINGS = [
        in_order("right", "turn(1)", "Older"),
        in_order("left", "turn(-1)", "Newer"),
        in_order("home", "newest"),
        in_order("end", "oldest"),
        in_order("p", "other_purse", "Practice"),
    ]

    def __init__(self, here: Here) -> None:
        super().__init__()
        self._player = here.player
        self._list = RowTable(_COLUMNS, figures=("Round", "Result"))
        self._read(here.player.has_only_practised(), page=0)

    def body(self) -> ComposeResult:
        yield self._list
        yield Static("No rounds yet.", classes="column empty")

    def on_mount(self) -> None:
        self._show()

    def has_use(self, action: str) -> bool:
        return action != "turn" or self._count > _PAGE

    def on_data_table_row_selected(self) -> None:
        self.act("step_through")

    async def action_step_through(self) -> None:
        if self._rounds:
            past = self._rounds[self._list.cursor_row]
            past.replay()  # refuses a damaged round
            table = recorded_table(past.record.table, past.record.rules)
            await self.app.push_screen(PastRoundScreen(past, table, await solved(self.app, table)))

    def action_turn(self, by: int) -> None:
        self._read(self._practice, self._page + by)
        self._show()

    def action_newest(self) -> None:
        self.action_turn(-self._page)

    def action_oldest(self) -> None:
        self.action_turn(self._count)
        self._list.move_cursor(row=len(self._rounds) - 1)

    def action_other_purse(self) -> None:
        self._read(not self._practice, page=0)
        self._show()

    def _read(self, practice: bool, page: int) -> None:
        history = History(self._player.purse(practice))
        self._practice, self._count = practice, len(history)
        self._page: int = max(min(page, (self._count - 1) // _PAGE), 0)
        newest = self._count - self._page * _PAGE
        self._rounds = history.between(newest - _PAGE + 1, newest)[::-1]

    def _show(self) -> None:
        self.title_bar.heading = "History: practice" if self._practice else "History"
        self.title_bar.figures = (("Rounds", f"{self._count:,}"),)
        self._list.clear().add_rows(map(_row, self._rounds))
        self.query_one(".empty").display = not self._rounds
        self.refresh_bindings()


def _row(past: PastRound) -> list[Text]:
    net = gain(past.net)
    net.justify = "right"
    return [
        Text(f"{past.number:,}", justify="right"),
        Text(f"{past.ended_at.astimezone():%d %b %H:%M}"),
        Text(recorded_table(past.record.table, past.record.rules).title, overflow="ellipsis"),
        Text(_hands(past), overflow="ellipsis"),
        net,
    ]


def _hands(past: PastRound) -> str:
    try:
        round_ = past.replay()
    except BadInput:
        return "damaged"
    hands = ", ".join(total_text(each.hand) for each in round_.hands)
    return f"{hands} vs {dealer_text(round_.dealer).removeprefix('shows ')}"
